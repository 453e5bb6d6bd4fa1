"""Names, values and shapes that a host language, or a habit from HTML, takes for its own."""

from collections.abc import Callable
from itertools import product

from ..model import (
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
    Part,
    Ref,
    Written,
    in_root,
    with_dtd,
)
from ..model.content import escaped
from ..model.meaning import XML_NAMESPACE
from ..suite import Suite, Topic
from .namespaces import ONE, bind

MEMBERS = (
    "__proto__ constructor prototype hasOwnProperty isPrototypeOf toString valueOf toJSON"
    " __defineGetter__ length size get then push __class__ __init__ self class"
).split()
KEYWORDS = "true false null undefined None nil NaN Infinity".split()
# The keys under which object mappers and trees keep their own data.
KEYS = "_ text _text value name type item children attributes _attributes tagName parent".split()
OF_XML = "version encoding standalone CDATA DOCTYPE ENTITY SYSTEM id xmlish x.y x-y x_y x1".split()
VOID = "area base br col embed hr img input link meta param source track wbr".split()
RAW_TEXT = "script style textarea title xmp iframe noscript plaintext pre".split()
SELF_CLOSING = "html head body p li dd tr td option table form svg template".split()
XHTML = "http://www.w3.org/1999/xhtml"

V, W = Attribute("b", "v"), Attribute("c", "w")
NAME_PLACES: dict[str, tuple[str, Callable[[str], Document]]] = {
    "root": ("element", lambda name: Document(Element(name, V, "t", Element("d")))),
    "child": ("element", lambda name: in_root(Element(name, "t"), Element("d", "u"))),
    "empty-child": ("element", lambda name: in_root(Element(name), "t")),
    "children": ("element", lambda name: in_root(Element(name, "t"), Element(name, "u"))),
    "nested": ("element", lambda name: in_root(Element(name, Element(name, Element("d"))))),
    "attribute": ("attribute", lambda name: in_root(Attribute(name, "1"), "t")),
    "first-attribute": ("attribute", lambda name: in_root(Attribute(name, "1"), V)),
    "last-attribute": ("attribute", lambda name: in_root(V, Attribute(name, "1"), Element("d"))),
    "attribute-and-child": (
        "attribute",
        lambda name: in_root(Attribute(name, "1"), Element(name, "2")),
    ),
    "pi-target": ("pi-target", lambda name: in_root(PI(name, "d"))),
    "prefix": (
        "ns-prefix",
        lambda name: in_root(bind(name, ONE), Element(f"{name}:d", Attribute(f"{name}:b", "v"))),
    ),
    "local-part": (
        "ns-local-part",
        lambda name: in_root(bind("p", ONE), Element(f"p:{name}", Attribute(f"p:{name}", "v"))),
    ),
    "entity": ("entity-included", lambda name: with_dtd([Entity(name, "t")], Ref(name))),
    "default": (
        "attribute-defaults",
        lambda name: with_dtd([Attlist(name, AttDef(name, "CDATA", "v"))], Element(name)),
    ),
}
# Each is well-formed when its second name is the first, or else when it is not.
NAME_FAULTS: dict[str, tuple[str, bool, Callable[[str, str], Document]]] = {
    "repeated-attribute": (
        "wfc-unique-att-spec",
        False,
        lambda name, other: in_root(Attribute(name, "v"), Attribute(other, "w")),
    ),
    "undeclared-prefix": (
        "nsc-prefix-declared",
        True,
        lambda name, other: in_root(bind(other, ONE), Element(f"{name}:d")),
    ),
    "undeclared-attribute-prefix": (
        "nsc-prefix-declared",
        True,
        lambda name, other: in_root(bind(other, ONE), Attribute(f"{name}:b", "v")),
    ),
    "other-end-tag": (
        "wfc-element-type-match",
        True,
        lambda name, other: in_root(Written(f"<{name}>t</{other}>", Element(name, "t"))),
    ),
}
HTML_ENTITIES = "nbsp copy eacute euro hellip AMP LT Tab".split()


def label(name: str) -> str:
    return name.lower().replace("_", "low-").replace(".", "-dot-").strip("-")


def names(suite: Suite) -> None:
    about = "a name is taken for something of the host language, of HTML or of the parser"
    for name in (*MEMBERS, *KEYWORDS, *KEYS, *OF_XML, *VOID, *RAW_TEXT, *SELF_CLOSING):
        prefix, typical = f"vocabulary/name/{label(name)}", name in ("hasOwnProperty", "script")
        for place, (rule, build) in NAME_PLACES.items():
            suite.topic(prefix, about, rule).only_full(not typical).accept(place, build(name))
        for fault, (rule, same, pair) in NAME_FAULTS.items():
            good, bad = (name, "n") if same else ("n", name)
            topic = suite.topic(prefix, about, rule).only_full()
            topic.reject(fault, pair(name, bad), topic.accept(f"{fault}.twin", pair(name, good)))
    for name in (*MEMBERS, *KEYWORDS, *HTML_ENTITIES):
        topic = suite.topic(f"vocabulary/name/{label(name)}", about, "wfc-entity-declared")
        topic = topic.only_full()
        topic.pair("undeclared-entity", lambda each: in_root(Ref(each)), "amp", name)
        topic.pair(
            "undeclared-in-value", lambda each: in_root(Attribute("b", Ref(each))), "amp", name
        )


def html_habits(suite: Suite) -> None:
    about = "an element is read by the rules that HTML has for its name"
    for name, namespace in product((*VOID, *RAW_TEXT, *SELF_CLOSING), ("", XHTML)):
        prefix = f"vocabulary/{'xhtml' if namespace else 'html'}/{name}"
        topic = suite.topic(prefix, about, "content").only_full(name != "br" or bool(namespace))

        def build(*parts: Part) -> Document:
            return in_root(*([bind("", namespace)] if namespace else []), *parts)

        contents: dict[str, list[Part]] = {
            "references": ["t", Ref("lt"), CharRef(65), Ref("amp")],
            "children": ["t", Element("div", "u"), Element(name, "v"), "w"],
            "markup": [Comment("c"), CData("<"), PI("p")],
            "line-feed": ["\nt"],
        }
        for kind, content in contents.items():
            topic.accept(kind, build(Element(name, *content), "x"))
        topic.accept("empty-tags", build(Element(name), "t", Element(name, ""), "u"))
        topic.accept("upper-case", build(Element(name.upper(), Attribute("ID", "v"), "t")))
        whole, topic = build(Element(name, V, "t u")), topic.only_full()
        for rule, old, faults in (
            ("element", f"</{name}>", {"unclosed": ""}),
            ("wfc-element-type-match", f"</{name}>", {"other-case": f"</{name.upper()}>"}),
            ("char-data", "t u", {"bare-lt": "t < u", "bare-ampersand": "t && u"}),
            ("attribute", 'b="v"', {"valueless": "checked", "unquoted": "b=v"}),
        ):
            topic.under(rule).damage("fault", whole, old, faults)


VALUES = {
    "zero": "0",
    "one": "1",
    "leading-zeros": "007",
    "negative-zero": "-0",
    "plus": "+1",
    "trailing-zero": "1.50",
    "whole-decimal": "1.0",
    "no-integer-part": ".5",
    "no-fraction": "1.",
    "exponent": "1e3",
    "small-exponent": "0E-10",
    "hexadecimal": "0x1F",
    "binary": "0b11",
    "grouped": "1_000",
    "beyond-double": "9007199254740993",
    "beyond-64-bits": "123456789012345678901234567890",
    "padded-number": " 12 ",
    "date": "2001-02-03T04:05:06.000+00:00",
    "json": '{"k":[1,null]}',
    "empty-list": "[]",
    "object": "[object Object]",
    **{word.lower(): word for word in (*KEYWORDS, "yes", "constructor")},
    "upper-true": "TRUE",
    # What a function that replaces or formats text would expand.
    "dollar-match": "t$&u",
    "dollar-group": "t$1u",
    "dollar-twice": "t$$u",
    "dollar-before": "t$`u$'",
    "backslash-group": "t\\1u\\g<0>\\0",
    "template": "${t}#{u}{0}{{v}}",
    "format": "%s%d%n%%",
    # What some other layer would unescape.
    "backslash-letters": "t\\n\\t\\\\u",
    "backslash-code": "\\u0041\\x41",
    "backslash-last": "t\\",
    "percent": "%41+%20%",
    "entity-like": "&lt;&amp;&quot;",
    "reference-like": "&#65;&#x41;",
    "html-entity-like": "&nbsp;&copy",
    "pattern": "(t|[u]*.+?^",
    # What a language's own idea of white space or of equal strings would change.
    **{
        f"edges-u{code:04x}": f"{chr(code)}t{chr(code)}"
        for code in (0x85, 0xA0, 0x1680, 0x2003, 0x200B, 0x2028, 0x2029, 0x3000, 0xFEFF, 0xFFFD)
    },
    "only-no-break-space": "\xa0",
    "only-ideographic-space": "\u3000",
    "decomposed": "e\u0301\u212b\ufb01",
    "case-changes-length": "\u0130\xdf\u0149",
    "emoji": "\U0001f469\u200d\U0001f4bb\ufe0f",
    "right-to-left": "\u202e\u05d0\u202c",
}


def in_value(text: str) -> list[Part]:
    return escaped(text, '<&"')


VALUE_PLACES: dict[str, tuple[str, Callable[[str], Document]]] = {
    "text": ("char-data", lambda text: in_root(*escaped(text))),
    "child": ("char-data", lambda text: in_root(Element("b", *escaped(text)), Element("b", "t"))),
    "mixed": ("char-data", lambda text: in_root(V, *escaped(text), Element("d"), *escaped(text))),
    "beside-reference": ("char-data", lambda text: in_root(*escaped(f"{text}<{text}"))),
    "references": ("char-ref", lambda text: in_root(*map(CharRef, map(ord, text)))),
    "attribute": ("att-value", lambda text: in_root(Attribute("b", *in_value(text)), W)),
    "attribute-beside-reference": (
        "att-value",
        lambda text: in_root(Attribute("b", *in_value(f"{text}<{text}"))),
    ),
    "cdata": ("cdata", lambda text: in_root(CData(text))),
    "comment": ("comment", lambda text: in_root(Comment(text))),
    "pi": ("pi", lambda text: in_root(PI("p", text.lstrip(" ")))),
    "entity": ("entity-included", lambda text: with_dtd([Entity("e", *escaped(text))], Ref("e"))),
    "entity-in-attribute": (
        "included-in-literal",
        lambda text: with_dtd([Entity("e", *escaped(text))], Attribute("b", "v", Ref("e"))),
    ),
    "default": (
        "attribute-defaults",
        lambda text: with_dtd([Attlist("a", AttDef("b", "CDATA", *in_value(text)))]),
    ),
}


def values(suite: Suite) -> None:
    about = "a value is converted, expanded or trimmed by the rules of the host language"
    for (name, text), (place, (rule, build)) in product(VALUES.items(), VALUE_PLACES.items()):
        typical = name in ("leading-zeros", "dollar-match") and place in ("text", "entity")
        topic = suite.topic(f"vocabulary/value/{name}", about, rule)
        topic.only_full(not typical).accept(place, build(text))
    about = "an attribute may be given twice when the host language takes its value for none"
    topic = suite.topic("vocabulary/value/repeated", about, "wfc-unique-att-spec").only_full()
    for text in ("", "0", "false", "null"):
        topic.pair(
            text or "empty",
            lambda name: in_root(Attribute("b", text), Attribute(name, "v")),
            "c",
            "b",
        )


def shapes(suite: Suite) -> None:
    """What is lost when children are kept in a map by their names."""
    about = "the order, the number or the text of like siblings is lost"
    topic = suite.topic("vocabulary/shape", about, "content")
    kinds: dict[str, Callable[[str], Part]] = {
        "b": lambda text: Element("b", text),
        "c": lambda text: Element("c", Attribute("d", text)),
        "e": lambda _: Element("b"),
        "t": lambda text: text,
        "s": lambda _: " ",
        "x": CData,
    }
    for size, alphabet in ((2, "bcetsx"), (3, "bcetsx"), (4, "bct")):
        for word in map("".join, product(alphabet, repeat=size)):
            parts = [kinds[letter](f"t{at}") for at, letter in enumerate(word)]
            topic.only_full(word != "bcb").accept(word, in_root(*parts))


XML_ATTRIBUTES = {
    "lang": ("en", "fr"),
    "space": ("preserve", "default"),
    "base": ("d/", "f/"),
    "id": ("i", "j"),
}


def xml_attribute(topic: Topic, local: str, first: str, second: str) -> None:
    name = f"xml:{local}"
    one, other = Attribute(name, first), Attribute(name, second)
    kind = {"space": "(default|preserve)", "id": "ID"}.get(local, "NMTOKEN")
    default = Attlist("a", AttDef(name, kind if local == "space" else "CDATA", first))
    for case, (rule, document) in {
        "alone": ("attribute", in_root(one, " ")),
        "beside-unprefixed": ("attribute", in_root(Attribute(local, second), one)),
        "beside-other-prefix": ("attribute", in_root(bind("p", ONE), Attribute(f"p:{local}"), one)),
        "declared-prefix": ("attribute", in_root(bind("xml", XML_NAMESPACE), one)),
        "not-inherited": ("attribute", in_root(one, Element("b"), Element("b", other), " ")),
        "in-entity": ("attribute", with_dtd([Entity("e", Element("b", one))], Ref("e"))),
        "reference": ("att-value", in_root(Attribute(name, CharRef(ord(first[0])), first[1:]))),
        "tokenized": (
            "attribute-normalization",
            with_dtd([Attlist("a", AttDef(name, kind))], Attribute(name, f" {first} ")),
        ),
    }.items():
        topic.under(rule).accept(case, document)
    if local != "id":
        defaults = topic.under("attribute-defaults")
        defaults.accept("defaulted", with_dtd([default], V))
        defaults.accept("overridden", with_dtd([default], other))
        defaults.accept("defaulted-beside-unprefixed", with_dtd([default], Attribute(local, "v")))
    around: dict[str, tuple[list[Part], list[Part]]] = {
        "twice": ([], []),
        "twice-apart": ([], [V]),
        "twice-after-declaration": ([bind("xml", XML_NAMESPACE)], []),
        "twice-among-prefixed": ([bind("p", ONE), Attribute("p:b")], [Attribute("p:c")]),
    }
    for case, (before, between) in around.items():
        topic.under("wfc-unique-att-spec").pair(
            case, lambda last: in_root(*before, one, *between, last), W, other
        )


def xml_attributes(suite: Suite) -> None:
    about = "the attributes with the prefix xml are spared a rule that holds for all attributes"
    for local, (first, second) in XML_ATTRIBUTES.items():
        for suffix, needs in (("", ""), ("-no-namespaces", "!namespaces")):
            topic = suite.topic(f"vocabulary/xml-{local}{suffix}", about, "attribute", needs)
            xml_attribute(topic.only_full(local != "lang" or bool(needs)), local, first, second)


def add_cases(suite: Suite) -> None:
    names(suite)
    html_habits(suite)
    values(suite)
    shapes(suite)
    xml_attributes(suite)
