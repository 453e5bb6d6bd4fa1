"""The smallest document for each place where characters, or a name, can stand."""

from collections.abc import Callable

from .model import (
    PI,
    UTF8,
    UTF16BE,
    UTF16LE,
    AttDef,
    Attlist,
    Attribute,
    CData,
    Codec,
    Comment,
    Doctype,
    Document,
    Element,
    ElementDecl,
    Entity,
    ExternalId,
    Ignore,
    Notation,
    PERef,
    Parameter,
    Part,
    Ref,
    in_entity,
    in_root,
    in_subset,
    with_dtd,
)
from .model.files import Stored
from .model.tokens import descendants

Context = Callable[[str], Document]
CODECS = {"utf-8": UTF8, "utf-16le": UTF16LE, "utf-16be": UTF16BE}

WHITE = {"space": " ", "tab": "\t", "lf": "\n", "cr": "\r", "crlf": "\r\n"}
# Characters after which a scanner has to look at the next before it goes on.
PAUSES = WHITE | {"bracket": "]", "brackets": "]]", "hyphen": "-", "question": "?"}

# Each has the production that admits the characters.
DATA: dict[str, tuple[str, Context]] = {
    "text": ("char-data", lambda data: in_root(data)),
    "attribute": ("att-value", lambda data: in_root(Attribute("b", data))),
    "comment": ("comment", lambda data: in_root(Comment(data))),
    "pi": ("pi", lambda data: in_root(PI("p", data))),
    "cdata": ("cdata", lambda data: in_root(CData(data))),
    "prolog-comment": ("comment", lambda data: Document(Comment(data), Element("a"))),
    "epilog-pi": ("pi", lambda data: Document(Element("a"), PI("p", data))),
    "entity-value": (
        "entity-value",
        lambda data: with_dtd([Entity("e", data, literal=data)], Ref("e")),
    ),
    "unused-entity": ("entity-value", lambda data: with_dtd([Entity("e", data, literal=data)])),
    "default": ("att-value", lambda data: with_dtd([Attlist("a", AttDef("b", "CDATA", data))])),
    "system-literal": ("system-literal", lambda data: with_dtd([Notation("n", ExternalId(data))])),
    "ignored": ("ignore", lambda data: in_subset([Ignore(data)])),
    "external-entity": ("ext-parsed-ent", lambda data: in_entity(data)),
}


def tokenized(data: str) -> Document:
    """Parsers tend to have a scanner of its own for a value whose spaces are collapsed."""
    return with_dtd([Attlist("a", AttDef("b", "NMTOKENS"))], Attribute("b", data))


def unread_subset(*parts: Part) -> Document:
    """With an external subset, an undeclared entity is no fatal error."""
    return in_subset([" "], *parts)


NAMES: dict[str, Context] = {
    "element": lambda name: Document(Element(name, "")),
    "child": lambda name: in_root(Element(name)),
    "attribute": lambda name: in_root(Attribute(name, "v")),
    "second-attribute": lambda name: in_root(Attribute("b0", "v"), Attribute(name, "w")),
    "pi-target": lambda name: in_root(PI(name, "d")),
    "entity": lambda name: with_dtd([Entity(name, "t")], Attribute("b", Ref(name)), Ref(name)),
    "reference": lambda name: unread_subset(Ref(name)),
    "bypassed-reference": lambda name: with_dtd([Entity("e0", Ref(name))]),
    "nested-reference": lambda name: with_dtd(
        [Entity(name, "t"), Entity("e0", Ref(name))], Attribute("b", Ref("e0"))
    ),
    "parameter": lambda name: with_dtd([Parameter(name, Comment("c")), PERef(name)]),
    "parameter-reference": lambda name: with_dtd([Parameter("p0", ""), PERef("p0"), PERef(name)]),
    "parameter-in-literal": lambda name: in_subset(
        [Parameter(name, "t"), Entity("e0", "t", literal=f"%{name};")]
    ),
    "doctype": lambda name: Document(Doctype(name), Element("a")),
    "element-decl": lambda name: with_dtd([ElementDecl(name, "ANY")]),
    "attribute-decl": lambda name: with_dtd([Attlist("a", AttDef(name, "CDATA", "v"))]),
    "notation": lambda name: with_dtd([Notation(name, ExternalId("s"))]),
    "ndata": lambda name: with_dtd([Entity("e", external=ExternalId("s"), notation=name)]),
    "particle": lambda name: with_dtd([ElementDecl("a", f"(b0,{name})")]),
    "nmtoken": lambda name: with_dtd([Attlist("a", AttDef("b", f"({name})"))]),
    "prefix": lambda name: Document(Element(f"{name}:a", Attribute(f"xmlns:{name}", "u:v"))),
    "local-part": lambda name: Document(Element(f"p:{name}", Attribute("xmlns:p", "u:v"), "")),
    "default-local-part": lambda name: with_dtd(
        [Attlist("a", AttDef(f"xml:{name}", "CDATA", "v"))]
    ),
    "attribute-local-part": lambda name: in_root(Attribute(f"xml:{name}", "v")),
}


def encoded(document: Document, codec: Codec) -> Document:
    """Puts the document and all of its external entities into this encoding."""
    for node in descendants(document):
        if isinstance(node, Stored):
            node.codec = codec
    return document


def code_name(code: int) -> str:
    return f"u{code:04x}"
