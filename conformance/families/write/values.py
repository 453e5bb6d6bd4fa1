"""Every awkward value, in every place that can hold it."""

from collections.abc import Callable, Iterator

from ...model import (
    PI,
    AttDef,
    Attlist,
    Attribute,
    CData,
    CharRef,
    Comment,
    Document,
    Element,
    Entity,
    Ref,
    XmlDecl,
    in_root,
    with_dtd,
)
from ...model.content import escaped
from ...suite import Suite
from .topic import Event, Writing, cdata, in_a, lines, spelled

# Each is tried alone, and twice among letters, for an escaper that stops at the first.
CHARACTERS = {
    "space": " ",
    "tab": "\t",
    "lf": "\n",
    "cr": "\r",
    "crlf": "\r\n",
    "delete": "\x7f",
    "c1": "\x80",
    "nel": "\x85",
    "no-break-space": "\xa0",
    "latin1": "\xe9",
    "ls": "\u2028",
    "ps": "\u2029",
    "ideographic-space": "\u3000",
    "euro": "\u20ac",
    "before-surrogates": "\ud7ff",
    "bom": "\ufeff",
    "replacement": "\ufffd",
    "astral": "\U0001f600",
    "last": "\U0010ffff",
    "lt": "<",
    "gt": ">",
    "amp": "&",
    "quot": '"',
    "apos": "'",
    "both-quotes": "'\"",
    "percent": "%",
    "backslash": "\\",
    "bracket": "]",
    "brackets": "]]",
    "section-end": "]]>",
    "long-section-end": "]]]>",
    "hyphen": "-",
    "question-mark": "?",
}
STRINGS = {
    "empty": "",
    "padded": "  x  y  ",
    "indented": "\n  x\n",
    "entity": "&amp;",
    "other-entities": "&lt;&gt;&quot;&apos;",
    "entity-twice-escaped": "&amp;lt;",
    "decimal": "&#65;",
    "hexadecimal": "&#x41;",
    "line-feed-reference": "&#10;",
    "unknown-entity": "&e;",
    "html-entity": "&nbsp;",
    "query": "x?a=1&copy=2&b",
    "element": "<b/>",
    "end-tag": "</a><a>",
    "comment": "<!--c-->",
    "pi": "<?p d?>",
    "section": "<![CDATA[x]]>",
    "out-of-section": "]]><b/><![CDATA[",
    "out-of-quotes": '" c="1',
    "out-of-apostrophes": "' c='1",
    "out-of-tag": '"><b/></a><a c="',
    "tag-end": "x/>",
    "replacement-patterns": "$&$1$`$'$$\\1\\g<0>",
    "formats": "%s%n%d{0}${x}",
    "escapes": "\\n\\u0041\\\\",
    "true": "true",
    "false": "false",
    "null": "null",
    "undefined": "undefined",
    "zero": "0",
    "padded-number": "007",
    "exponent": "1e3",
    "decimal-fraction": "1.50",
    "large-number": "12345678901234567891",
    "object": "[object Object]",
}
# Against a buffer's edge, at every offset, for buffers of up to 16 KiB.
LONG = {
    "long-astral": "x\U0001f600" * 7000,
    "long-markup": "x<&]]>\xe9" * 3000,
    "long-plain": "x" * 20000 + "<",
}


def all_values() -> Iterator[tuple[str, str]]:
    for name, value in CHARACTERS.items():
        yield name, value
        yield f"{name}.twice", f"x{value}y{value}z"
    yield from (STRINGS | LONG).items()


def in_sections(value: str) -> Document:
    first, *others = value.split("]]>")
    pieces = [first, *(f">{other}" for other in others)]
    return in_root(*(CData(piece + "]]") for piece in pieces[:-1]), CData(pieces[-1]))


Place = tuple[str, Callable[[str], bool], Callable[[str], Document]]
PLACES: dict[str, Place] = {
    "text": ("text", lambda v: True, lambda v: in_root(*spelled(v))),
    "attribute": (
        "an attribute value",
        lambda v: True,
        lambda v: in_root(Attribute("b", *spelled(v))),
    ),
    "cdata": ("a CDATA section", lambda v: "\r" not in v, in_sections),
    "comment": (
        "a comment",
        lambda v: "\r" not in v and "--" not in v + "-",
        lambda v: in_root(Comment(v)),
    ),
    "pi": (
        "a processing instruction",
        lambda v: "\r" not in v and "?>" not in v and v == v.lstrip(" \t\n"),
        lambda v: in_root(PI("p", v)),
    ),
}
CONTROLS_OF_XML11 = {
    "c0": 0x1,
    "escape": 0x1B,
    "delete": 0x7F,
    "c1": 0x9F,
    "nel": 0x85,
    "ls": 0x2028,
}
# Nodes that are harmless apart, and that a writer which looks at one at a time runs together.
NEIGHBOURS = {
    "brackets-gt": ("]]", ">"),
    "bracket-rest": ("]", "]>"),
    "amp-name": ("&", "amp;"),
    "lt-name": ("<", "b/>"),
    "empty-text": ("", "x"),
    "two-empty": ("", ""),
}


def add_declarations(suite: Suite) -> None:
    entity = Writing(suite, "entity-value", "an entity's value")
    default = Writing(suite, "default", "an attribute's default")
    for name, value in CHARACTERS.items():
        default.trip(name, with_dtd([Attlist("a", AttDef("b", "CDATA", "x", *spelled(value)))]))
        if "]]>" not in value:
            parts = escaped(value)
            entity.trip(name, with_dtd([Entity("e", "x", *parts)], Ref("e")))


def add_neighbours(suite: Suite) -> None:
    topic = Writing(suite, "neighbours", "text and CDATA sections side by side")
    kinds: dict[str, Callable[[str], list[Event]]] = {
        "text": lambda text: [("text", text)],
        "cdata": cdata,
    }
    for name, (left, right) in NEIGHBOURS.items():
        for first, make_first in kinds.items():
            for second, make_second in kinds.items():
                label = f"{name}/{first}-{second}"
                topic.build(label, lines(in_a(*make_first(left), *make_second(right))))
                sides = ((first, left), (second, right))
                parts = [
                    part
                    for kind, text in sides
                    for part in (spelled(text) if kind == "text" else [CData(text)])
                ]
                topic.trip(label, in_root(*parts))


def add_cases(suite: Suite) -> None:
    for place, (about, can_hold, make) in PLACES.items():
        for name, value in all_values():
            if can_hold(value):
                Writing(suite, place, about).both(name, make(value))
    for place, part in {
        "text": CharRef(0x2029),
        "attribute": Attribute("b", CharRef(0x2029)),
    }.items():
        Writing(suite, place, PLACES[place][0]).trip("ps.by-reference", in_root(part))
    whole = Writing(suite, "cdata", 'a CDATA section with "]]>"')
    for name, value in all_values():
        if "]]>" in value:
            whole.build(f"{name}.whole", lines(in_a(*cdata(value))))
    xml11 = Writing(suite, "xml11", "a character that XML 1.1 wants as a reference")
    for name, code in CONTROLS_OF_XML11.items():
        for place, part in {
            "text": CharRef(code),
            "attribute": Attribute("b", CharRef(code)),
        }.items():
            xml11.trip(f"{place}/{name}", Document(XmlDecl("1.1"), Element("a", part)))
    add_declarations(suite)
    add_neighbours(suite)
