"""Errors that need not be fatal, and fatal errors that come after something milder."""

from ..model import (
    PI,
    AttDef,
    Attlist,
    Attribute,
    Document,
    Element,
    ElementDecl,
    Entity,
    ExternalId,
    PERef,
    Ref,
    XmlDecl,
    external_entity,
    in_root,
    in_subset,
    with_dtd,
)
from ..model.files import python_codec
from ..suite import Suite
from .entities import NOTATION, UNPARSED
from .namespaces import bind

# The result of an error is undefined, so these ask only that a parser which goes on does so.
ERRORS: dict[str, dict[str, Document]] = {
    "attribute-entity-unread": {
        "specified": in_subset([], Attribute("b", "1", Ref("e"), "2"), "t"),
        "default": in_subset([Attlist("a", AttDef("b", "CDATA", Ref("e")))], "t"),
        "nested": in_subset([Entity("f", Ref("e"))], Attribute("b", Ref("f")), "t"),
    },
    "system-id-fragment": {"entity": with_dtd([Entity("e", external=ExternalId("s#f"))], "t")},
    "unparsed-in-entity-value": {
        "unused": with_dtd([NOTATION, UNPARSED, Entity("f", Ref("e"))], "t")
    },
    "predefined-declaration": {
        "escaped-once": with_dtd([Entity("lt", "<", literal="&#60;")], "t"),
        "other-text": with_dtd([Entity("gt", "u")], "t"),
        "external": with_dtd([Entity("amp", external=ExternalId("s"))], "t"),
    },
    "ns-uri-reference": {
        "brace": in_root(bind("p", "urn:{x}"), "t"),
        "bad-escape": in_root(bind("", "urn:%x"), "t"),
    },
    "utf16-bom": {
        order: Document(
            XmlDecl("1.0", "UTF-16"),
            Element("a", "t"),
            codec=python_codec(f"utf-16-{order}", "bytes", "utf-16"),
        )
        for order in ("le", "be")
    },
}
# Well-formed documents in which a parser may find something to warn about.
WARNINGS = {
    "undeclared-entity": in_subset([], Ref("e"), "t"),
    "undeclared-parameter": in_subset([PERef("p")], "t"),
    "entity-declared-twice": with_dtd([Entity("e", "1"), Entity("e", "2")], "t"),
    "attribute-declared-twice": with_dtd([Attlist("a", AttDef("b"), AttDef("b"))], "t"),
    "invalid": with_dtd([ElementDecl("a", "EMPTY")], "t"),
    "relative-namespace": in_root(bind("", "b"), "t"),
    "reserved-target": in_root(PI("xml-p"), "t"),
    "later-version": Document(XmlDecl("1.5"), Element("a", "t")),
    "external-entity": with_dtd([external_entity("e", "u")], Ref("e"), "t"),
}
FATAL = {
    "wfc-element-type-match": "t</b>",
    "wfc-unique-att-spec": 't<b c="" c=""/></a>',
    "wfc-legal-character": "t&#0;</a>",
    "element": "t",
    "misc": "t</a>u",
    "document": "t</a><b/>",
    "char": "t</a>\x01",
    "nsc-prefix-declared": "t<q:b/></a>",
}


def add_cases(suite: Suite) -> None:
    milder = {}
    for rule, documents in ERRORS.items():
        about = "a parser that says it recovers from this error does not"
        topic = suite.topic(f"error/{rule}", about, rule, f"recovers:{rule}")
        for name, document in documents.items():
            milder[f"{rule}-{name}"] = document, topic.accept_verdict(name, document)
    about = "a warning stops the parse, or hides a fatal error after it"
    topic = suite.topic("error/after", about, "document")
    for name, document in WARNINGS.items():
        milder[name] = document, topic.accept(f"{name}/twin", document)
    for name, (document, twin) in milder.items():
        for rule, ending in FATAL.items():
            text = document.text().removesuffix("t</a>") + ending
            faulty = twin.source.with_file(None, document.codec.encode(text))
            topic.under(rule).only_full(rule != "element" or name not in WARNINGS).reject(
                f"{name}/{rule}", faulty, twin
            )
