"""What lies between values: structure, names, namespaces and the DOCTYPE."""

from itertools import product

from ...case import Source
from ...model import (
    PI,
    AttDef,
    Attlist,
    Attribute,
    CData,
    Comment,
    Doctype,
    Document,
    Element,
    ElementDecl,
    Entity,
    ExternalId,
    Notation,
    Parameter,
    Part,
    PERef,
    Ref,
    XmlDecl,
    in_root,
    with_dtd,
)
from ...suite import Suite
from .topic import XMLNS, Event, Writing, in_a, lines, spelled

XHTML = "http://www.w3.org/1999/xhtml"
XML = "http://www.w3.org/XML/1998/namespace"


def e(name: str, *parts: Part) -> Element:
    return Element(name, *parts)


def bind(prefix: str, uri: str) -> Attribute:
    return Attribute(f"xmlns:{prefix}" if prefix else "xmlns", *spelled(uri))


def nested(depth: int) -> Element:
    element = e("b", "x")
    for _ in range(depth):
        element = e("b", element)
    return element


B, ROOT = e("b"), e("a")
CONTENT: dict[str, list[Part]] = {
    "empty": [],
    "empty-children": [B, e("b", ""), e("c", Attribute("d", ""))],
    "children-only": [e("b", e("c", "x"), e("d")), e("b", "y")],
    "mixed": ["x", e("b", "y"), "z", e("c"), "w"],
    "mixed-spaces": ["x ", e("b", " y "), " ", e("c", "z"), " w"],
    "indented": ["\n  ", e("b", "\n    ", e("c"), "\n  "), "\n"],
    "preserved": [Attribute("xml:space", "preserve"), " ", B, "\n\n"],
    "like-siblings-apart": [e("b", "1"), e("c", "2"), e("b", "3")],
    "child-like-attribute": [Attribute("b", "1"), e("b", "2")],
    "attribute-and-text": [
        e("b", Attribute("c", "1"), "x"),
        e("b", Attribute("c", "2")),
        e("b", "0"),
    ],
    "sections-among-text": ["x", CData("y"), "z", CData(" "), CData("w"), B],
    "section-with-attribute": [e("b", Attribute("c", "1"), CData("x")), e("b", CData("y"))],
    "comments-among-text": ["x", Comment("c"), "y", Comment("d"), Comment("e"), B],
    "pis-among-text": ["x", PI("p", "d"), "y", PI("q"), PI("p", 'b="1" c'), B],
    "many-attributes": [Attribute(f"b{number}", str(number)) for number in range(300)],
    "many-children": [e("b", str(number)) for number in range(300)],
    "deep": [nested(90)],
}
AROUND: dict[str, list[Part]] = {
    "comments": [Comment("c"), ROOT, Comment("d")],
    "pis": [PI("p", "d"), ROOT, PI("q")],
    "stylesheet": [XmlDecl(), PI("xml-stylesheet", 'href="s.xsl?a&amp;b" type="text/xsl"'), ROOT],
    "white-space": [XmlDecl(), "\n\n", Comment("c"), "\n", ROOT, "\n\n"],
    "standalone": [XmlDecl("1.0", "UTF-8", "yes"), ROOT],
    "doctype": [Comment("c"), PI("p"), Doctype("a"), Comment("d"), PI("q"), ROOT],
}
OBJECT_MEMBERS = "constructor toString hasOwnProperty __proto__ length text _".split()
OF_HTML = "br img script style textarea checked".split()
NAMES = {
    "upper-case": "Bb",
    "punctuation": "_b-c.d",
    "latin1": "\xe9",
    "han": "\u4e2d",
    "astral": "\U00010000",
    "like-xml": "xmlb",
    "like-xmlns": "xmlnsb",
    **{name: name for name in (*OBJECT_MEMBERS, *OF_HTML)},
}
NAMESPACES: dict[str, Element] = {
    "default": e("a", bind("", "u:1"), e("b", e("c"))),
    "default-in-child": e("a", e("b", bind("", "u:1"), e("c")), e("d")),
    "default-emptied": e("a", bind("", "u:1"), e("b", bind("", ""), e("c")), e("d")),
    "default-emptied-by-prefixed": e(
        "a", bind("", "u:1"), e("p:b", bind("p", "u:2"), bind("", ""), e("c"))
    ),
    "default-restored": e("a", bind("", "u:1"), e("b", bind("", "u:2"), e("c", bind("", "u:1")))),
    "default-on-prefixed": e("p:a", bind("p", "u:1"), bind("", "u:2"), e("b")),
    "default-and-prefix-alike": e(
        "a", bind("", "u:1"), bind("p", "u:1"), Attribute("p:b", "1"), e("p:c")
    ),
    "attribute-beside-default": e(
        "a", bind("", "u:1"), bind("p", "u:2"), Attribute("b", "1"), Attribute("p:b", "2")
    ),
    "prefixed": e("p:a", bind("p", "u:1"), e("p:b"), e("c")),
    "prefixed-attribute": e("a", bind("p", "u:1"), Attribute("p:b", "1"), Attribute("p:c", "2")),
    "prefix-in-siblings": e("a", e("p:b", bind("p", "u:1")), e("p:c", bind("p", "u:1"))),
    "prefix-in-siblings-attributes": e(
        "a", *(e(name, bind("p", "u:1"), Attribute("p:d", "1"), "x") for name in "bc")
    ),
    "prefix-rebound": e(
        "p:a", bind("p", "u:1"), e("p:b", bind("p", "u:2"), Attribute("p:d", "1")), e("p:c")
    ),
    "prefix-restored": e(
        "p:a", bind("p", "u:1"), e("p:b", bind("p", "u:2"), e("p:c", bind("p", "u:1")))
    ),
    "prefix-shadowed": e(
        "p:a", bind("p", "u:1"), e("p:b", bind("p", "u:2"), e("q:c", bind("q", "u:1")))
    ),
    "prefixes-swapped": e(
        "p:a",
        bind("p", "u:1"),
        bind("q", "u:2"),
        e("p:b", bind("p", "u:2"), bind("q", "u:1"), Attribute("q:c", "1")),
    ),
    "prefixes-of-two-defaults": e(
        "a",
        bind("p", "u:1"),
        bind("q", "u:2"),
        e(
            "b",
            bind("", "u:1"),
            Attribute("p:d", "1"),
            e("c", bind("", "u:2"), e("c", Attribute("p:d", "1"), Attribute("q:e", "2"))),
        ),
    ),
    "two-prefixes": e("p:a", bind("p", "u:1"), bind("q", "u:1"), e("q:b")),
    "used-in-value": e("a", bind("p", "u:1"), Attribute("b", "p:c")),
    "redeclared": e("p:a", bind("p", "u:1"), e("p:b", bind("p", "u:1"))),
    "xml": e(
        "a",
        Attribute("xml:lang", "en"),
        e("b", Attribute("xml:space", "default"), Attribute("xml:base", "x")),
    ),
    "xml-declared": e("a", bind("xml", XML), Attribute("xml:lang", "en")),
    "like-generated": e(
        "a",
        bind("ns0", "u:1"),
        bind("ns1", "u:2"),
        bind("NS1", "u:3"),
        Attribute("ns1:b", "1"),
        Attribute("NS1:b", "2"),
        e("ns0:c"),
    ),
    "same-last-segment": e(
        "a", bind("p", "u:/1/x"), bind("q", "u:/2/x"), Attribute("p:b", "1"), Attribute("q:b", "2")
    ),
    "object-members": e(
        "constructor:a", bind("constructor", "u:1"), e("__proto__:b", bind("__proto__", "u:2"))
    ),
    "ampersand-in-default": e("a", bind("", "u:x?a&b&amp;")),
    "ampersand-in-prefix": e("p:a", bind("p", "u:x?a&b&amp;")),
    "apostrophe": e("p:a", bind("p", "u:x'y")),
}
# A tree can have these, although no document has them with the same prefixes.
CLASHES: dict[str, list[Event]] = {
    "attribute-without-prefix": in_a(("attribute", "b", "1", "u:1")),
    "attribute-in-default": [("start", "a", "u:1"), ("attribute", "b", "1", "u:1"), ("end", "a")],
    "element-and-attribute": [
        ("start", "p:a", "u:1"),
        ("attribute", "p:b", "1", "u:2"),
        ("end", "p:a"),
    ],
    "two-attributes": in_a(("attribute", "p:b", "1", "u:1"), ("attribute", "p:c", "2", "u:2")),
}
IDENTIFIERS = {
    "none": None,
    "system": ExternalId("a.dtd"),
    "public": ExternalId("a.dtd", "-//A//DTD B 1.0//EN"),
    "quote-in-system": ExternalId('a"b.dtd'),
    "apostrophe-in-system": ExternalId("a'b.dtd"),
    "apostrophe-in-public": ExternalId("a.dtd", "A's"),
    "quote-in-system-after-public": ExternalId('a"b.dtd', "A"),
    "markup-in-system": ExternalId("a&b<c>[d].dtd"),
    "reference-in-system": ExternalId("a&amp;b%20c.dtd"),
    "latin1-in-system": ExternalId("\xe9.dtd"),
}
REPEATS = {"optional": "?", "any": "*", "some": "+"}
SUBSETS: dict[str, list[Part]] = {
    "comment": [Comment("]>'"), PI("p", ']>"')],
    "entity": [Entity("e", "x")],
    "entity-with-markup": [Entity("e", e("b", Attribute("c", "1")))],
    "entity-with-entity": [Entity("f", "x"), Entity("e", Ref("f"))],
    "external-entity": [Entity("e", external=ExternalId('e"f.ent', "A's"))],
    "notations": [
        Notation("n", ExternalId(None, "A")),
        Notation("m", ExternalId('m"n')),
        Notation("o", ExternalId("o", "B")),
    ],
    "attribute-types": [
        Attlist(
            "b",
            AttDef("c", "(x|y)", "x"),
            AttDef("d", "ID"),
            AttDef("e", "NMTOKENS", "x y", mode="#FIXED"),
        )
    ],
    "empty-default": [Attlist("b", AttDef("c", "CDATA", ""))],
    "empty-token-default": [Attlist("b", AttDef("c", "NMTOKENS", ""))],
    "empty-fixed-token": [Attlist("b", AttDef("c", "NMTOKENS", "", mode="#FIXED"))],
    "empty-enumerated-default": [Attlist("b", AttDef("c", "(x)", ""))],
    "attribute-redeclared": [
        Attlist("b", AttDef("c", "CDATA", "x"), AttDef("c", "CDATA", "y"), AttDef("c"))
    ],
    "notation-with-empty-public-id": [Notation("n", ExternalId(None, ""))],
    "unparsed-entity-redeclared": [
        Entity("e", external=ExternalId("s"), notation="n"),
        Entity("e", "x"),
    ],
    "entity-with-public-id": [Entity("e", external=ExternalId("s", "A"))],
    **{
        f"entity-with-{name}": [Entity("e", text, literal=text)]
        for name, text in {"nel": "\x85", "ls": "\u2028", "ps": "\u2029"}.items()
    },
    **{
        f"entity-by-parameter-{name}": [Parameter("p", Entity("e", text, literal=text)), PERef("p")]
        for name, text in {"plain": "x", "cr": "\r", "astral": "\U00010000"}.items()
    },
    **{
        f"model-{inner_name}-in-{outer_name}{label}": [
            ElementDecl("b", f"({particle}{inner}){outer}")
        ]
        for (inner_name, inner), (outer_name, outer) in product(REPEATS.items(), repeat=2)
        for label, particle in {"": "c", ".choice": "(c|d)", ".sequence": "(c,d)"}.items()
    },
}


def add_bindings(topic: Writing) -> None:
    """Two declarations, on one element or on two, and inside them a name with each prefix."""
    bindings = {
        "d1": ("", "u:1"),
        "d2": ("", "u:2"),
        "none": ("", ""),
        "p1": ("p", "u:1"),
        "p2": ("p", "u:2"),
        "q1": ("q", "u:1"),
    }
    for (name, first), (other, second) in product(bindings.items(), repeat=2):
        prefixes = sorted({first[0], second[0]} - {""})
        uses = [B, *(e(f"{prefix}:b", Attribute(f"{prefix}:c", "1")) for prefix in prefixes)]
        inner = e("c", bind(*second), *uses)
        topic.both(f"nested/{name}-{other}", Document(e("a", bind(*first), inner, B)))
        if first[0] != second[0]:
            topic.both(f"together/{name}-{other}", in_root(bind(*first), bind(*second), *uses))


def add_sizes(suite: Suite) -> None:
    """Past the stack of a writer that recurses, and past the arguments that one call can take."""
    topic = Writing(suite, "size", "a large document")
    depth, width = 9000, 130_000
    deep = 'start "a"\n' * depth + 'end "a"\n' * depth
    wide = 'start "a"\n' + 'start "b"\nend "b"\n' * width + 'end "a"\n'
    for name, text, trace in (
        ("deep", "<a>" * depth + "</a>" * depth, deep),
        ("wide", f"<a>{'<b/>' * width}</a>", wide),
    ):
        topic.add("trip", name, Source(text.encode()), trace, ["large"], (("write", "default"),))
    topic.build("deep", deep, needs=["large"])


def add_html(suite: Suite) -> None:
    """A writer that also writes HTML must not take its habits to XML."""
    topic = Writing(suite, "html", "XML with the names of HTML")
    content = e(
        "head",
        e("title", "t"),
        e("script", *spelled("a<b&&c]]>")),
        e("style", *spelled("</style><b/>")),
        e("script"),
    )
    body = e(
        "body",
        e("br"),
        e("br", "x"),
        e("p"),
        e("input", Attribute("checked", ""), Attribute("disabled", "disabled")),
        e("pre", "\nx"),
        e("a", Attribute("href", "\xe9 x"), Attribute("name", "n")),
    )
    strict = Doctype(
        "html", external=ExternalId("xhtml1-strict.dtd", "-//W3C//DTD XHTML 1.0 Strict//EN")
    )
    for name, part in {"head": content, "body": body}.items():
        topic.both(f"{name}/no-namespace", Document(e("html", part)))
        topic.both(f"{name}/xhtml", Document(e("html", bind("", XHTML), part)))
        topic.both(f"{name}/doctype", Document(strict, e("html", bind("", XHTML), part)))


def add_cases(suite: Suite) -> None:
    for name, parts in CONTENT.items():
        Writing(suite, "content", "elements with their content").both(name, in_root(*parts))
    for name, parts in AROUND.items():
        Writing(suite, "around", "what stands around the root element").both(name, Document(*parts))
    names = Writing(suite, "name", "a legal name")
    for name, text in NAMES.items():
        names.both(f"element/{name}", in_root(e(text, "x"), e(text)))
        names.both(f"attribute/{name}", in_root(Attribute(text, text), Attribute("c", "1")))
    namespaces = Writing(suite, "namespace", "names in namespaces")
    for name, root in NAMESPACES.items():
        namespaces.both(name, Document(root))
    for name, events in CLASHES.items():
        namespaces.build(name, lines(events), declared=False)
    partly = in_a(("attribute", "xmlns:p", "u:1", XMLNS), ("start", "p:b", "u:2"), ("end", "p:b"))
    namespaces.build("declared-otherwise-above", lines(partly), declared=False)
    doctype = Writing(suite, "doctype", "a DOCTYPE")
    for name, identifier in IDENTIFIERS.items():
        doctype.both(name, Document(Doctype("a", external=identifier), ROOT))
        doctype.trip(
            f"{name}.subset", Document(Doctype("a", Entity("e", "x"), external=identifier), ROOT)
        )
    for name, declarations in SUBSETS.items():
        doctype.trip(f"subset/{name}", with_dtd(declarations))
    from_entity = with_dtd([Entity("e", CData("x\r"))], Ref("e"))
    doctype.trip("section-with-cr-from-entity", from_entity)
    add_bindings(namespaces)
    add_sizes(suite)
    add_html(suite)
