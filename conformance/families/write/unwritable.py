"""Values that XML cannot hold. Those named "markup" give well-formed XML with more nodes in it."""

from __future__ import annotations

from collections.abc import Callable

from ...suite import Suite
from .topic import XMLNS, Event, Writing, cdata, in_a, lines

Make = Callable[[str], list[Event]]

PLACES: dict[str, Make] = {
    "text": lambda v: in_a(("text", v)),
    "attribute": lambda v: in_a(("attribute", "b", v)),
    "cdata": lambda v: in_a(*cdata(v)),
    "comment": lambda v: in_a(("comment", v)),
    "pi": lambda v: in_a(("pi", "p", v)),
}
ILLEGAL = {
    "nul": "\0",
    "control": "\x01",
    "form-feed": "\f",
    "escape": "\x1b",
    "fffe": "\ufffe",
    "ffff": "\uffff",
    "high-surrogate": "\ud83d",
    "low-surrogate": "\ude00",
    "reversed-surrogates": "\ude00\ud83d",
}
# A check with a regular expression can stop at a line end, or pass over a last one.
BAD_NAMES = {
    "empty": "",
    "space": "b c",
    "gt": "b>",
    "lt": "b<",
    "amp": "b&",
    "quote": 'b"',
    "digit": "1b",
    "hyphen": "-b",
    "times": "b\xd7",
    "control": "b\x01",
    "last-line-feed": "b\n",
}


def doctype(name: str = "a", public: str | None = None, system: str | None = None) -> list[Event]:
    return [("doctype", name, public, system), ("end-doctype",), *in_a()]


TOPICS: dict[str, tuple[str, Make, dict[str, str]]] = {
    "comment": (
        'a comment with "--" or a last "-"',
        PLACES["comment"],
        {
            "hyphens": "x--y",
            "three-hyphens": "x---y",
            "hyphens-twice": "x--y--z",
            "only-hyphens": "--",
            "last-hyphen": "x-",
            "only-hyphen": "-",
            "end": "x-->y",
            "markup": "--><b/><!--",
            "markup-later": "x--y--><b/><!--",
            "markup-after-line": "x\n--><b/><!--",
            "markup-from-three": "---><b/><!--",
        },
    ),
    "pi-data": (
        'a processing instruction with "?>"',
        PLACES["pi"],
        {
            "end": "x?>y",
            "markup": "?><b/><?p ",
            "markup-later": "?>x?><b/><?p ",
            "markup-from-two": "??>><b/><?p ",
            "first-space": " x",
        },
    ),
    "pi-target": (
        "a target that is no legal name",
        lambda v: in_a(("pi", v, "d")),
        BAD_NAMES
        | {
            "xml": "xml",
            "xml-upper-case": "XmL",
            "markup": "p?><b/><?q",
            "markup-after-line": "p\n?><b/><?q",
        },
    ),
    "element-name": (
        "an element name that is no legal name",
        lambda v: in_a(("start", v), ("end", v)),
        BAD_NAMES
        | {"markup-attribute": 'b c="1"', "markup": "b/><c", "markup-after-line": "b\n/><c"},
    ),
    "attribute-name": (
        "an attribute name that is no legal name",
        lambda v: in_a(("attribute", v, "1")),
        BAD_NAMES
        | {
            "markup": 'b="1" c',
            "markup-after-line": 'b\n="1" c',
            "markup-element": "><b/></a><a c",
        },
    ),
    "prefix": (
        "an attribute name that is no legal name",
        lambda v: in_a(("attribute", f"xmlns:{v}", "u:1", XMLNS)),
        {"space": "p q", "digit": "1p", "markup": 'p="u" b'},
    ),
    "namespace-name": (
        "a namespace name that is no URI",
        lambda v: [("start", "p:a", v), ("attribute", "xmlns:p", v, XMLNS), ("end", "p:a")],
        {"lt": "u:<", "quotes": "u:'\"", "markup": 'u:" b="1'},
    ),
    "doctype-name": (
        "a DOCTYPE whose name is no legal name",
        doctype,
        {"space": "a b", "markup": 'a [<!ENTITY e "x">]', "markup-pi": "a><?p ?"},
    ),
    "public-id": (
        "a public identifier with a character that it may not have",
        lambda v: doctype(public=v, system="a.dtd"),
        {"lt": "A<B", "quote": 'A"B', "latin1": "\xe9", "markup": 'A" "b"><?p '},
    ),
    "system-id": (
        "a system identifier with both quotes",
        lambda v: doctype(system=v),
        {"quotes": "a'\"b", "markup": "a'\"><?p ?><?q ?"},
    ),
}


def add_among_lines(suite: Suite) -> None:
    """A check with a regular expression can be content with one line that is right."""
    for prefix, (about, make, values) in TOPICS.items():
        topic = Writing(suite, f"unwritable/{prefix}", about)
        bad = next(value for value in values.values() if value)
        for name, good in {"word": "x", "quoted": '"x"', "in-apostrophes": "'x'"}.items():
            for order, value in {
                "first": f"{good}\n{bad}",
                "last": f"{bad}\n{good}",
                "middle": f"{bad}\n{good}\n{bad}",
            }.items():
                topic.build(f"line/{name}/{order}", lines(make(value)), writable=False)


def add_cases(suite: Suite) -> None:
    characters = Writing(suite, "unwritable/character", "a character that XML forbids")
    for place, make in PLACES.items():
        for name, c in ILLEGAL.items():
            characters.build(f"{place}/{name}", lines(make(f"x{c}y")), writable=False)
        characters.build(f"{place}/last-surrogate", lines(make("x\ud83d")), writable=False)
    for prefix in ("namespace-name", "system-id"):
        characters.build(f"{prefix}/control", lines(TOPICS[prefix][1]("u:\x01")), writable=False)
    for prefix, (about, make, values) in TOPICS.items():
        for name, value in values.items():
            Writing(suite, f"unwritable/{prefix}", about).build(
                name, lines(make(value)), writable=False
            )
    add_among_lines(suite)
    alone = Writing(suite, "unwritable/public-id", "a public identifier with no system identifier")
    alone.build("alone", lines(doctype(public="A")), writable=False)
    twice = Writing(suite, "unwritable/attribute-twice", "an attribute that is given twice")
    twice.build(
        "plain", lines(in_a(("attribute", "b", "1"), ("attribute", "b", "2"))), writable=False
    )
    bindings = [("attribute", f"xmlns:{prefix}", "u:1", XMLNS) for prefix in "pq"]
    both = in_a(*bindings, ("attribute", "p:b", "1", "u:1"), ("attribute", "q:b", "2", "u:1"))
    twice.build("two-prefixes", lines(both), writable=False, needs=["namespaces"])
