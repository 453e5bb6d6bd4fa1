"""What one construct leaves behind for the next: a flag, a count, or a look ahead."""

from collections.abc import Callable
from itertools import product

from ..case import Source
from ..charsets import CHARSETS
from ..contexts import DATA, NAMES, code_name, tokenized
from ..model import (
    GENERAL,
    PARAMETER,
    PI,
    UTF8,
    UTF16LE,
    AttDef,
    Attlist,
    Attribute,
    CData,
    CharRef,
    Comment,
    Document,
    Element,
    ElementDecl,
    Entity,
    Ignore,
    Include,
    PERef,
    Parameter,
    Part,
    Ref,
    XmlDecl,
    external_entity,
    external_parameter,
    in_entity,
    in_root,
    in_subset,
    with_dtd,
)
from ..model.tokens import GAP, SPACE
from ..suite import Suite
from .characters import BODY
from .namespaces import ONE, TWO, bind
from .parameters import BOTH

# Characters after which a scanner has to look at the next before it goes on.
WHITE = {"space": " ", "tab": "\t", "lf": "\n", "cr": "\r", "crlf": "\r\n"}
PAUSES = WHITE | {"bracket": "]", "brackets": "]]", "hyphen": "-", "question": "?"}
# One begins with another, so that a comparison that stops short is noticed.
NAMES_IN_LOOP = ("chapter", "chapter-two", "chap")


def after_pauses(suite: Suite) -> None:
    about = "the character after white space, or after the start of a delimiter, is not checked"
    places = {place: DATA[place] for place in (*BODY, "entity-value")}
    places["tokens"] = "att-value", tokenized
    places["last-token"] = "att-value", lambda data: tokenized("v" + data[:-1])
    for (place, (rule, build)), (label, pause) in product(places.items(), PAUSES.items()):
        topic = suite.topic(f"char/{place}/after-{label}", about, f"char {rule}").only_full()
        # White space at the start of a PI's data is no part of it.
        lead = "x" + pause if place == "pi" else pause
        twin = topic.accept_verdict("twin", build(f"{lead}yz"))
        for code in (0x0, 0x8, 0xB, 0xC, 0xE, 0x1F, 0xFFFE):
            topic.reject(code_name(code), build(f"{lead}{chr(code)}z"), twin)


def after_names(suite: Suite) -> None:
    about = "a name that is not ASCII is misread when a line end follows it"
    for place, (label, white) in product(NAMES, WHITE.items()):
        topic = suite.topic(f"name/{place}/wide-then-{label}", about, "name line-ends").only_full()
        document = NAMES[place]("n\xe9")
        spaced = (white if role in (SPACE, GAP) else text for text, _, role in document.tokens())
        topic.accept(
            "spaced", document, document.source().with_file(None, "".join(spaced).encode())
        )


def after_encodings(suite: Suite) -> None:
    about = "the rest of the XML declaration is not checked once it has changed the encoding"
    for name, codec in (("ISO-8859-1", CHARSETS["ISO-8859-1"].codec), ("UTF-16", UTF16LE)):
        topic = suite.topic(f"xml-decl/after-{name.lower()}", about, "xml-decl").only_full()
        document = Document(XmlDecl("1.0", name), Element("a"), codec=codec)
        twin = topic.accept("twin", document)
        for label, ending in {
            "no-question": ">",
            "letter-for-question": "x>",
            "no-gt": "?",
            "letter-for-gt": "?x",
            "spaced-close": "? >",
            "unseparated": 'standalone="no"?>',
            "other-field": ' b="c"?>',
        }.items():
            faulty = Source(codec.encode(document.text().replace("?>", ending)))
            topic.fed(f"{label}.bytewise", topic.reject(label, faulty, twin), 1)


def at_entity_ends(suite: Suite) -> None:
    about = "an entity is not checked when it ends where a scanner has to look ahead"
    for (kind, declare), (label, pause) in product(GENERAL.items(), PAUSES.items()):
        rule = "entity-content" if kind == "internal" else "ext-parsed-ent"
        topic = suite.topic(f"entity/balance/{kind}/ends-in-{label}", about, rule).only_full()
        twin = topic.accept_verdict("twin", with_dtd([declare("e", "<b/>" + pause)], Ref("e")))
        faulty = with_dtd([declare("e", "<b>" + pause)], Ref("e"), "</b>")
        topic.fed("unclosed.bytewise", topic.reject("unclosed", faulty, twin), 1)
    for label, pause in WHITE.items():
        topic = suite.topic("dtd/subset", about, "ext-subset").only_full()
        case = topic.accept(f"ends-in-{label}", in_subset([Comment("c"), pause]))
        topic.fed(f"ends-in-{label}.bytewise", case, 1)


def cut_characters(suite: Suite) -> None:
    about = "an external entity may end inside a character"
    value = Entity("e", "\u4e2d", literal="%p;")
    places = {
        "entity": in_entity("\u4e2d"),
        "in-value": in_subset([external_parameter("p", "\u4e2d"), value]),
    }
    for place, document in places.items():
        topic = suite.topic(f"truncate/first-character/{place}", about, "encoding-illegal-bytes")
        twin = topic.only_full().accept("twin", document)
        for count in (1, 2):
            faulty = document.source().replace("\u4e2d", "\u4e2d".encode()[:count])
            case = topic.only_full().reject(f"after-{count}", faulty, twin)
            topic.fed(f"after-{count}.bytewise", case, 1)


def second_use(suite: Suite) -> None:
    about = "an entity stays open after it has been used, or is taken for another"
    first, second, _ = NAMES_IN_LOOP
    for (outer, declare), (inner, other) in product(PARAMETER.items(), repeat=2):
        topic = suite.topic("parameter/literal/twice", about, "included-in-literal", BOTH)
        declarations = [
            other(second, "t"),
            declare(first, "1", PERef(second), "2", PERef(second), "3"),
            Entity("e", "1t2t3-1t2t3", literal=f"%{first};-%{first};"),
            Entity("f", "t.t", literal=f"%{second};.%{second};"),
        ]
        topic.only_full().accept(f"{inner}-in-{outer}", in_subset(declarations, Ref("e"), Ref("f")))
    for kind, declare in PARAMETER.items():
        topic = suite.topic("parameter/literal/twice", about, "included-in-literal", BOTH)
        declarations = [declare("p", "t"), Entity("e", "t.t", literal="%p;.%p;")]
        case = topic.only_full().accept(kind, in_subset(declarations, Ref("e")))
        topic.fed(f"{kind}.bytewise", case, 1)


def loops(suite: Suite) -> None:
    """Each entity of the chain declares a namespace too, which is more for a parser to carry."""
    about = "a loop is missed, or seen where there is none, among internal and external entities"
    topic = suite.topic("entity/loop", about, "wfc-no-recursion").only_full()
    for kinds in (each for size in (1, 2, 3) for each in product(GENERAL, repeat=size)):
        names = NAMES_IN_LOOP[: len(kinds)]

        def build(last: Part) -> Document:
            following = [*map(Ref, names[1:]), last]
            links = [
                GENERAL[kind](name, Element("b", bind(name, ONE), part))
                for kind, name, part in zip(kinds, names, following)
            ]
            return with_dtd(links, Ref(names[0]), Ref(names[-1]), Ref(names[0]))

        twin = topic.accept(f"{'-'.join(kinds)}/twin", build("t"))
        for number, name in enumerate(names, 1):
            topic.reject(f"{'-'.join(kinds)}/back-to-{number}", build(Ref(name)), twin)


def default_bindings(suite: Suite) -> None:
    about = "a namespace declaration from a default is confused with the defaults beside it"
    topic = suite.topic("namespace/dtd/among-defaults", about, "ns-scoping attribute-defaults")
    others = {"outer": ONE, "inner": TWO, "unrelated": "v"}
    for prefix, (label, value), order in product(("p", ""), others.items(), ("first", "last")):
        definitions = [AttDef(bind(prefix).name, "CDATA", TWO), AttDef("c", "CDATA", value)]
        attlist = Attlist("b", *(definitions if order == "first" else definitions[::-1]))
        use = Element("p:d" if prefix else "d")
        document = with_dtd([attlist], bind(prefix, ONE), Element("b", use), use)
        topic.only_full().accept(f"{prefix or 'default'}-{order}-beside-{label}", document)


def nested_references(suite: Suite) -> None:
    about = "a reference in a parameter entity's text is not checked when that goes into a value"
    topic = suite.topic("parameter/literal/nested", about, "pe-reference included-in-literal", BOTH)
    declarations = [Parameter("q", "t"), Parameter("p", PERef("q"), "u")]
    document = in_subset([*declarations, Entity("e", "tu", literal="%p;")])
    faults = {"unclosed": "q u", "nameless": ";u", "spaced": " q;u"}
    topic.only_full().damage("reference", document, "q;u", faults)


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
    topic = suite.topic("size/repeated", about, "document").only_full()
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
    after_pauses(suite)
    after_names(suite)
    after_encodings(suite)
    at_entity_ends(suite)
    cut_characters(suite)
    second_use(suite)
    loops(suite)
    default_bindings(suite)
    nested_references(suite)
    repetition(suite)
