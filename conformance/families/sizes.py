"""Lengths and counts around the powers of two, and constructs across the edges of buffers."""

from collections.abc import Callable

from ..contexts import DATA, NAMES, encoded
from ..model import (
    PI,
    UTF8,
    UTF16BE,
    UTF16LE,
    AttDef,
    Attlist,
    Attribute,
    CData,
    CharRef,
    Comment,
    Doctype,
    Document,
    Element,
    ElementDecl,
    Entity,
    ExternalId,
    Ignore,
    Include,
    Notation,
    PERef,
    Parameter,
    Part,
    Ref,
    Written,
    XmlDecl,
    external_entity,
    in_entity,
    in_root,
    in_subset,
    with_dtd,
)
from ..model.tokens import text_of
from ..suite import Suite, Topic
from .namespaces import ONE, bind
from .parameters import BOTH

ABOUT = "something breaks where a buffer or a table has to grow"


def around(largest: int) -> list[int]:
    """Tables start at a power of two or at ten times one, and double."""
    sizes = [base << shift for base in (8, 10, 100) for shift in range(14)]
    return sorted({size + step for size in sizes if size <= largest for step in (-1, 0, 1)})


def powers(largest: int) -> list[int]:
    return [size for size in around(largest) if bin(size - 1).count("1") == 1]


def sized(topic: Topic, size: int, usual: int) -> Topic:
    """XML sets no limits, so past a usual size a parser may stop at one of its own."""
    return topic.needing("large") if size > usual else topic


def filler(length: int, alphabet: str = "abcdefghijklmnopqrstuvw") -> str:
    """Its period is prime, so that a block that is lost, repeated or moved shows."""
    return (alphabet * (length // len(alphabet) + 1))[:length]


WIDE = "\xe9b\u4e2dc\u0416"


def lengths(suite: Suite) -> None:
    for place, build in NAMES.items():
        topic = suite.topic(f"size/name/{place}", ABOUT, "name")
        thorough = place in ("element", "attribute", "local-part", "nested-reference", "nmtoken")
        for size in around(1024) if thorough else powers(1024):
            named = sized(topic, size, 100)
            named.only_full(size != 1025).accept(f"{size}", build(filler(size)))
            if size < 300 or size == 1025:
                named.only_full().accept(f"wide-{size}", build(filler(size, WIDE)))
        topic = topic.needing("large")
        topic.only_full().accept("4097", build(filler(4097)))
        topic.only_full().accept("wide-4097", build(filler(4097, WIDE)))
        if thorough:
            topic.only_full().accept("widest-2049", build(filler(2049, "\U00010348\U00020000")))
        topic.only_full().accept("utf-16-1025", encoded(build(filler(1025, WIDE)), UTF16LE))
    for place, (rule, build) in DATA.items():
        topic = suite.topic(f"size/data/{place}", ABOUT, rule)
        for size in (*around(1024), 4097):
            topic.only_full(size != 1025).accept(f"{size}", build(filler(size)))
        for size in (*powers(1024), 301, 4097):
            text = filler(size, WIDE + "\U00010348x")
            case = topic.only_full(size != 1025).accept(f"wide-{size}", build(text))
            wide = topic.only_full().accept(f"utf-16-{size}", encoded(build(text), UTF16BE))
            if size == 1025:
                topic.fed("wide-1025.in-pieces", case, 97)
                topic.fed("utf-16-1025.in-pieces", wide, 97)
                topic.fed("1025.in-pieces", topic.accept("1025", build(filler(size))), 97)
                late = topic.under("char").only_full()
                late.reject("wide-1025-then-control", build(text + "\x01"), case)
    topic = suite.topic("size/end-tag", ABOUT, "wfc-element-type-match").only_full()
    for size in powers(1024):
        document = NAMES["element"](filler(size - 1) + "x")
        sized(topic, size, 100).damage(f"{size}", document, "x></", {"last-differs": "y></"})


def nest(depth: int, wrap: Callable[[int, Part], Part], inner: Part = "t") -> Part:
    for level in range(depth):
        inner = wrap(level, inner)
    return inner


def chain(
    count: int, declare: Callable[..., Part], refer: Callable[[str], Part], last: Part
) -> list[Part]:
    links = [declare(f"e{at}", refer(f"e{at + 1}")) for at in range(count - 1)]
    return [*links, declare(f"e{count - 1}", last)]


def attributes(count: int, prefix: str = "") -> list[Part]:
    return [Attribute(f"{prefix}b{at}", f"v{at}") for at in range(count)]


def bindings(count: int) -> list[Part]:
    return [bind(f"p{at}", f"urn:x:{at}") for at in range(count)]


def uses(count: int) -> list[Part]:
    return [Attribute(f"p{at}:b", "v") for at in range(count)]


def definitions(count: int) -> list[AttDef]:
    return [AttDef(f"b{at}", ("CDATA", "NMTOKEN")[at % 2], f" w{at}") for at in range(count)]


def names(count: int, separator: str) -> str:
    return separator.join(f"n{at}" for at in range(count))


E0 = Ref("e0")
# Each has the largest count that it is made with, and its rule.
COUNTS: dict[str, tuple[int, str, Callable[[int], Document]]] = {
    "attributes": (
        256,
        "start-tag",
        lambda count: in_root(*attributes(count), Element("c", *attributes(2))),
    ),
    "prefixed-attributes": (
        128,
        "ns-attribute",
        lambda count: in_root(
            bind("p", "u:v"),
            Element("c", *attributes(3, "p:")),
            Element("c", *attributes(count, "p:")),
        ),
    ),
    "bindings": (
        128,
        "ns-scoping",
        lambda count: in_root(*bindings(count), Element("c", *uses(count))),
    ),
    "depth": (
        256,
        "element",
        lambda count: in_root(nest(count, lambda at, inner: Element(f"b{at}", inner, "u"))),
    ),
    "nested-bindings": (
        128,
        "ns-scoping",
        lambda count: in_root(
            nest(
                count,
                lambda at, inner: Element("p:b", bind("p", f"urn:x:{at}"), inner, Element("p:c")),
            )
        ),
    ),
    "namespace-name": (
        256,
        "ns-scoping",
        lambda count: in_root(
            Element("p:b", bind("p", "u:v")),
            Element("p:b", bind("p", "u:" + filler(count)), Element("p:" + filler(count), "")),
        ),
    ),
    "siblings": (
        128,
        "content",
        lambda count: in_root(
            *(Element(f"b{at}", Attribute(f"c{at}", "v")) for at in range(count))
        ),
    ),
    "references": (
        256,
        "reference",
        lambda count: in_root(
            Attribute("b", *[CharRef(0x10348), Ref("amp")] * count), *[Ref("lt")] * count
        ),
    ),
    "defaults": (
        128,
        "attribute-defaults",
        lambda count: with_dtd([Attlist("a", *definitions(count))], *attributes(count // 2)),
    ),
    "entities": (
        128,
        "entity-included",
        lambda count: with_dtd(
            [Entity(f"e{at}", f"{at} ") for at in range(count)],
            *(Ref(f"e{at}") for at in range(count)),
        ),
    ),
    "entity-depth": (
        16,
        "entity-included",
        lambda count: with_dtd(chain(count, Entity, Ref, "t"), Attribute("b", E0), E0),
    ),
    "entity-tree": (
        16,
        "entity-included",
        lambda count: with_dtd(
            [
                Entity("e2", "t"),
                Entity("e1", *[Ref("e2")] * count),
                Entity("e0", *[Ref("e1")] * count),
            ],
            Attribute("b", E0),
            E0,
        ),
    ),
    "external-depth": (
        16,
        "entity-included",
        lambda count: with_dtd(chain(count, external_entity, Ref, "t"), E0),
    ),
    "parameter-depth": (
        16,
        "decl-sep",
        lambda count: with_dtd([*chain(count, Parameter, PERef, Comment("c")), PERef("e0")]),
    ),
    "entity-in-attribute": (
        1024,
        "included-in-literal",
        lambda count: with_dtd(
            [Entity("f", filler(count, WIDE)), Entity("e0", filler(count), Ref("f"))],
            Attribute("b", "v", E0, E0),
        ),
    ),
    "declared-in-external": (
        128,
        "entity-included",
        lambda count: with_dtd(
            [
                Attlist("c", *definitions(count)),
                external_entity("e0", Element("c", *attributes(2))),
            ],
            *bindings(count),
            E0,
        ),
    ),
    "particles": (
        128,
        "seq",
        lambda count: with_dtd(
            [
                ElementDecl("a", f"({names(count, ',')})"),
                ElementDecl("b", f"(#PCDATA|{names(count, '|')})*"),
            ]
        ),
    ),
    "group-depth": (
        100,
        "children",
        lambda count: with_dtd([ElementDecl("a", "(b," * count + "c" + ")" * count)]),
    ),
    "enumeration": (
        128,
        "enumeration",
        lambda count: with_dtd([Attlist("a", AttDef("b", f"({names(count, '|')})"))]),
    ),
    "section-depth": (
        128,
        "include-sect",
        lambda count: in_subset(
            [
                nest(count, lambda at, inner: Include(inner if at else Comment("c"))),
                Ignore("<![" * count + "]]>" * count),
            ]
        ),
    ),
    "public-id": (
        1024,
        "pubid-literal",
        lambda count: with_dtd([Notation("n", ExternalId(None, filler(count)))]),
    ),
}


def counts(suite: Suite) -> None:
    for name, (largest, rule, build) in COUNTS.items():
        topic = suite.topic(f"size/{name}", ABOUT, rule)
        for count in around(largest):
            counted = sized(topic, count, 20 if largest > 16 else 4)
            counted.only_full(count != (129 if largest > 100 else 17)).accept(
                f"{count}", build(count)
            )
    for name in ("attributes", "depth"):
        topic = suite.topic(f"size/{name}", ABOUT, COUNTS[name][1], "!namespaces").only_full()
        for count in powers(128):
            sized(topic, count, 20).accept(f"{count}.no-namespaces", COUNTS[name][2](count))
    for count in powers(256):
        topic = suite.topic("size/repeated-attribute", ABOUT, "wfc-unique-att-spec").only_full(
            count != 17
        )
        topic, last = sized(topic, count, 20), f" b{count - 1}="
        topic.damage(
            f"{count}",
            in_root(*attributes(count)),
            last,
            {"first": " b0=", "previous": f" b{count - 2}="},
        )
        document = in_root(*bindings(count), *uses(count))
        topic.under("nsc-attributes-unique").damage(
            f"{count}-expanded", document, f'"urn:x:{count - 1}"', {"first": '"urn:x:0"'}
        )


def padded(unit: list[Part], shift: int, width: int) -> list[Part]:
    """Content for `<a>` in which `unit` begins `shift` characters before each edge."""
    parts: list[Part] = []
    position = len("<a>") + (width - 1)
    size = len(text_of(unit).encode() if width == 1 else text_of(unit).encode("utf-16-le")) // width
    for edge in (1024, 4096, 8192, 16384, 32768, 65536):
        room = edge // width - shift - position
        # White space in a tag leaves no trace, which keeps the suite small.
        parts += [Written("<p" + " " * (room - 24) + "/>", Element("p")), filler(20), *unit]
        position += room + size
    return parts


# Each way in which characters are added to a value that is being put together.
PIECES: dict[str, tuple[Part, ...]] = {
    "letters": ("vw",),
    "spaces": (" ",),
    "line-feeds": ("\n",),
    "words": ("v \t",),
    "ampersands": (CharRef(38),),
    "predefined": (Ref("lt"),),
    "characters": (CharRef(0x10348),),
    "entities": (Ref("f"),),
}


def long_values(suite: Suite) -> None:
    short, tokens = Entity("f", "\xe9 "), Attlist("a", AttDef("b", "NMTOKENS"))
    for name, piece in PIECES.items():
        topic = suite.topic(f"size/value/{name}", ABOUT, "attribute-normalization").only_full()
        topic = topic.needing("large")
        for count in (150, 700, 4200 // len(text_of(piece))):
            run = piece * count
            for place, document in {
                "cdata": with_dtd([short], Attribute("b", *run)),
                "tokens": with_dtd([short, tokens], Attribute("b", *run)),
                "around-token": with_dtd([short, tokens], Attribute("b", *run, "x", *run)),
                "entity": with_dtd([short, Entity("e0", *run)], Attribute("b", E0), E0),
                "parameter": in_subset(
                    [short, Parameter("p", text_of(run)), Entity("e0", text_of(run), literal="%p;")]
                ),
            }.items():
                # In an entity value, a character reference is replaced once more.
                if place != "parameter" or not isinstance(piece[0], CharRef):
                    topic.needing(*["internal-parameter"] * (place == "parameter")).accept(
                        f"{place}-{count}", document
                    )


def long_entity_values(suite: Suite) -> None:
    topic = suite.topic("size/entity-value", ABOUT, "replacement-text").only_full()
    for name, (written, meant) in {
        "line-ends": ("\r\n", "\n"),
        "letters": ("&#65;", "A"),
        "wide": ("&#x4E2D;", "\u4e2d"),
    }.items():
        topic.accept(name, with_dtd([Entity("e0", meant * 2100, literal=written * 2100)], E0))


def buffer_edges(suite: Suite) -> None:
    about = "a construct is misread when it lies across the edge of a read buffer"
    unit: list[Part] = [
        "\xe9\u4e2d\U00010348\r\n",
        Ref("amp"),
        CharRef(65),
        Comment("c"),
        PI("p", "d"),
        CData("]"),
        Element("b", Attribute("c", "v\r\n"), ""),
    ]
    topic = suite.topic("size/edge", about, "content")
    for shift in range(1, len(text_of(unit).encode())):
        topic.only_full(shift > 12).accept(f"utf-8/{shift}", in_root(*padded(unit, shift, 1)))
        if shift < 8:
            document = encoded(in_root(*padded(unit, shift, 2)), UTF16LE)
            topic.only_full().accept(f"utf-16/{shift}", document)


def long_documents(suite: Suite) -> None:
    """Dense markup whose period drifts, so that every construct meets every kind of refill."""
    about = "a long document is misread where the parser refills or moves its buffer"
    topic = suite.topic("size/long", about, "document")
    content: list[Part] = []
    declarations: list[Part] = []
    for at in range(60):
        text = filler(at * 7 % 61 + 1, WIDE)
        inner = Element(
            f"p:{text}",
            bind("p", f"urn:x:{at}"),
            Attribute("c", text, "\r\n", Ref("lt")),
            Attribute("p:d", filler(at)),
            text,
        )
        content += [
            inner,
            "\r\n",
            Comment(text),
            PI("p", text),
            CData(text),
            CharRef(0x10348),
            filler(at),
        ]
        declarations += [
            Entity(f"e{at}", text),
            "\n",
            ElementDecl(f"n{text}", f"({text}|b)*"),
            Attlist(f"b{at}", AttDef(text, "(v|w)", "v")),
            Comment(text),
            Notation(f"n{at}", ExternalId(filler(at + 1), "p")),
        ]
    spaces = " \r\n" * 2000
    for name, document in {
        "content": in_root(*content),
        "internal-subset": with_dtd(declarations, Ref("e59")),
        "external-subset": in_subset(declarations, Ref("e59")),
        "external-entity": in_entity(*content),
        "white-space": Document(
            XmlDecl(), spaces, Doctype("a", spaces), spaces, Element("a", spaces), spaces
        ),
    }.items():
        for codec_name, codec in (("utf-8", UTF8), ("utf-16", UTF16BE)):
            case = topic.accept(f"{name}-{codec_name}", encoded(document, codec))
            for size in () if "external" in name else (61, 1000, 4096):
                topic.fed(f"{name}-{codec_name}.every-{size}", case, size)
    twin = (
        topic.only_full().needing("large").accept("comment", in_root(Comment("+" + filler(70000))))
    )
    early = (
        topic.under("char")
        .only_full()
        .reject("comment-control-first", twin.source.replace("+", "\x01"), twin)
    )
    topic.fed("comment-control-first.every-4096", early, 4096)
    declared = Document(XmlDecl("1.0", "UTF-8", "yes"), Element("a", "\xe9"))
    for size in (300, 5000):
        spaced = declared.source().replace(" encoding", " " * size + "encoding")
        topic.fed(
            f"xml-decl-{size}.every-61", topic.accept(f"xml-decl-{size}", declared, spaced), 61
        )


REPEATS = 1100
IN_DTD: dict[str, Callable[[int], list[Part]]] = {
    "entities": lambda at: [Entity(f"e{at}", "t")],
    "parameters": lambda at: [Parameter(f"p{at}", " "), PERef(f"p{at}"), "\n"],
    "parameters-in-values": lambda at: [Entity(f"e{at}", "t", literal="%p;")],
    "groups": lambda at: [ElementDecl(f"b{at}", "((c|d),(e))")],
    "defaults": lambda at: [Attlist(f"b{at}", AttDef("c", "CDATA", Ref("e")))],
    "sections": lambda at: [Include(Ignore("<![]]>"))],
}
IN_CONTENT: dict[str, Part] = {
    "references": Ref("e"),
    "nested-references": Ref("f"),
    "references-in-values": Element("b", Attribute("c", Ref("f"), CharRef(9))),
    "bindings": Element("p:b", bind("p", ONE), ""),
    "markup": Element("b", CData("t"), Comment("c"), PI("p")),
}


def repetition(suite: Suite) -> None:
    about = "a depth or a stack does not go back down, and so runs out in a long flat document"
    topic = suite.topic("size/repeated", about, "document", "large").only_full()
    known = [Entity("e", "t"), Entity("f", Ref("e"), "u"), Parameter("p", "t")]
    for name, declare in IN_DTD.items():
        declarations = [part for at in range(REPEATS) for part in declare(at)]
        topic.needing(*BOTH.split()).accept(name, in_subset([*known, *declarations]))
    for name, part in IN_CONTENT.items():
        parts = [part] * REPEATS
        topic.accept(name, with_dtd(known, *parts) if "references" in name else in_root(*parts))
    for label, codec in (("utf-8", UTF8), ("utf-16", UTF16LE)):
        external = external_entity("e", "t", codec=codec)
        topic.accept(f"external-{label}", with_dtd([external], *[Ref("e")] * (REPEATS // 10)))


def add_cases(suite: Suite) -> None:
    lengths(suite)
    counts(suite)
    long_values(suite)
    long_entity_values(suite)
    buffer_edges(suite)
    long_documents(suite)
    repetition(suite)
