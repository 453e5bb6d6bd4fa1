"""Where XML 1.1 and Namespaces 1.1 differ from 1.0."""

from itertools import product

from ..case import NOT_WELL_FORMED, Result
from ..characters import RESTRICTED_11, edges, within
from ..contexts import CODECS, DATA, NAMES, code_name, encoded
from ..model import (
    UTF8,
    Attribute,
    CharRef,
    Document,
    Element,
    Entity,
    Part,
    Ref,
    TextDecl,
    XmlDecl,
    in_entity,
    in_root,
    in_subset,
    with_dtd,
)
from ..model.meaning import results
from ..suite import Suite
from .characters import REFERENCE_PLACES
from .names import EDGES, TYPICAL, one_character
from .namespaces import ONE, TWO, bind

LINE_ENDS = {
    "nel": "\x85",
    "ls": "\u2028",
    "cr-nel": "\r\x85",
    "cr-ls": "\r\u2028",
    "nel-lf": "\x85\n",
    "cr-lf": "\r\n",
    "near": "\u2027\u2029\u20a8\u1028\xc5",
}


def as_11(document: Document) -> Document:
    return Document(XmlDecl("1.1"), *document.content, codec=document.codec)


def restricted(suite: Suite) -> None:
    about = "XML 1.1's control characters are allowed literally, or refused as references"
    codes = [code for code in edges(RESTRICTED_11) if code not in (0x9, 0xA, 0xD, 0x85)]
    for place, (_, build) in DATA.items():
        rule = "xml11-ext-parsed-ent" if place == "external-entity" else "xml11-document"
        topic = suite.topic(f"xml11/char/{place}", about, f"xml11-restricted-char {rule}")
        twin = topic.only_full().accept("twin", as_11(build("x~\xa0\ufffd\U0010ffff")))
        for code in (*codes, 0xFFFE):
            if within(code, RESTRICTED_11) or code in (0, 0xFFFE):
                typical = place == "text" or (place, code) == ("external-entity", 0x80)
                broken = topic if within(code, RESTRICTED_11) else topic.under("xml11-char")
                broken.only_full(not typical).reject(
                    code_name(code), as_11(build(f"x{chr(code)}")), twin
                )
    for place, build_from in REFERENCE_PLACES.items():
        topic = suite.topic(f"xml11/reference/{place}", about, "xml11-char")
        twin = topic.accept(
            "controls",
            as_11(
                build_from(
                    *(CharRef(code) for code in codes if code), CharRef(0x85), CharRef(0x2028)
                )
            ),
        )
        for code in (0, 0xD800, 0xFFFE, 0x110000):
            topic.only_full(place != "text").reject(
                code_name(code), as_11(build_from(CharRef(code))), twin
            )
    topic.accept(
        "control-in-replacement-text",
        as_11(with_dtd([Entity("e", "\x01\x80")], Attribute("b", Ref("e")), Ref("e"))),
    )


def line_ends(suite: Suite) -> None:
    about = "U+0085 and U+2028 are not read as line ends in XML 1.1"
    for place in ("text", "attribute", "comment", "pi", "cdata", "default", "external-entity"):
        topic = suite.topic(f"xml11/line-end/{place}", about, "xml11-line-ends")
        for name, run in LINE_ENDS.items():
            for codec_name, codec in CODECS.items():
                document = encoded(as_11(DATA[place][1](f"x{run}y{run}")), codec)
                case = topic.only_full(place != "text" or codec is not UTF8).accept(
                    f"{name}-{codec_name}", document
                )
                if place == "text":
                    topic.fed(f"{name}-{codec_name}.bytewise", case, 1)
    topic = suite.topic("xml11/line-end", about, "xml11-line-ends")
    document = as_11(in_root(Attribute("b", "v")))
    for name in ("nel", "ls"):
        run = LINE_ENDS[name]
        twin = topic.accept(
            f"{name}-in-tag", document, document.source().replace("<a ", f"{run}<a{run}")
        )
        topic.accept(
            f"{name}-in-replacement-text",
            as_11(with_dtd([Entity("e", run)], Attribute("b", Ref("e")), Ref("e"))),
        )
        inside = topic.under("xml11-line-end-in-declaration")
        inside.reject(f"{name}-in-xml-decl", document.source().replace("?>", f"{run}?>"), twin)
        inside.damage(
            f"{name}-in-text-decl",
            as_11(in_entity(TextDecl("1.1"), "t")),
            " encoding",
            {"literal": f"{run}encoding"},
        )


def versions(suite: Suite) -> None:
    about = "an entity is read by its own version, and not by the document's"
    topic = suite.topic(
        "xml11/entity", about, "xml11-governs-entities xml11-entity-version", "xml11"
    )
    declarations: dict[str, Part] = {
        "1.0": TextDecl("1.0"),
        "1.1": TextDecl("1.1"),
        "unsaid": TextDecl(),
        "none": "",
    }
    for name, declaration in declarations.items():
        twin = topic.accept(f"{name}-in-1.1", as_11(in_entity(declaration, "t\x85", CharRef(1))))
        topic.under("xml11-ext-parsed-ent").reject(
            f"{name}-restricted", as_11(in_entity(declaration, "t\x80")), twin
        )
    # Erratum E38 to the Second Edition of XML 1.0, which the W3C suite tests as well.
    topic = topic.under("xml11-entity-version")
    topic.pair("1.1-in-1.0", lambda version: in_entity(TextDecl(version), "t"), "1.0", "1.1")
    topic.pair("1.1-subset-in-1.0", lambda version: in_subset([TextDecl(version)]), "1.0", "1.1")

    about = "a document of version 1.1 is read neither as 1.1 nor, by section 2.8, as 1.0"
    topic = suite.topic("xml11/either", about, "version-num", "fifth-edition-versions")
    document = as_11(in_root("t\x85u"))
    twin = topic.add("line-end", document.source(), *results(document, {"namespaces": True}))
    cases: list[tuple[str, Part, str, str]] = [
        ("control-reference", CharRef(2), "wfc-legal-character", "xml11"),
        ("literal-control", "t\x81", "xml11-restricted-char", "!xml11"),
    ]
    for name, part, rule, reader in cases:
        document = as_11(in_root(part))
        expected = [
            result if result.when == (reader,) else Result(NOT_WELL_FORMED, result.when, rule)
            for result in results(document, {"namespaces": True})
        ]
        topic.add(name, document.source(), *expected, twin=twin)


def namespaces(suite: Suite) -> None:
    about = "a prefix cannot be undeclared in XML 1.1, or can be used afterwards"
    topic = suite.topic("xml11/undeclare", about, "ns11-prefix-undeclaring")
    use = Element("p:c")

    def build(*inside: Part) -> Document:
        return as_11(in_root(bind("p", ONE), Element("b", bind("p", ""), *inside), use))

    twin = topic.accept("twin", build(Element("c")))
    topic.accept("declared-again", build(Element("p:c", bind("p", TWO))))
    topic.accept("never-declared", as_11(in_root(bind("p", ""))))
    topic.reject("element", build(use), twin)
    topic.reject("attribute", build(Attribute("p:d", "v")), twin)
    topic.under("nsc-reserved-prefixes").reject("xml", as_11(in_root(bind("xml", ""))), twin)
    topic.under("ns-comparison").accept(
        "iri", as_11(Document(Element("p:a", bind("p", "urn:x:\xe9"))))
    )


def names(suite: Suite) -> None:
    """A parser may keep the Fourth Edition's names for XML 1.0, and so have two tables."""
    about = "the characters of a name are not those of XML 1.1"
    for place, position in product(NAMES, ("first", "later")):
        topic = suite.topic(f"xml11/name/{place}", about, "xml11-names").only_full()
        for code in EDGES if place in ("element", "attribute", "entity") else TYPICAL:
            if code > 0x7F:
                one_character(topic, place, as_11, position, code)


def add_cases(suite: Suite) -> None:
    restricted(suite)
    line_ends(suite)
    versions(suite)
    namespaces(suite)
    names(suite)
