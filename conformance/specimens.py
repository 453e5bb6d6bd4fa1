"""One small example of each alternative of each production, in each place where it can stand.

The families grammar, chunk and truncate respell, damage and cut them. Case ids are made from a
specimen's name and its tokens, so a specimen never changes, and a new one goes last in its table.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from . import grammar
from .case import Source
from .model import (
    PI,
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
    File,
    Ignore,
    Include,
    Notation,
    PERef,
    Parameter,
    Part,
    Ref,
    TextDecl,
    Written,
    XmlDecl,
    in_entity,
    in_root,
    in_subset,
    stored,
    with_dtd,
)
from .model.tokens import Node, Token, text_of

MARK = "\ue123"
WIDE = "\xe9\u4e2d\U00010348"  # two, three and four bytes of UTF-8


@dataclass
class Place:
    name: str
    build: Callable[[Part], Document]
    production: re.Pattern[str] = grammar.DOCUMENT
    path: str | None = None


@dataclass
class Specimen:
    place: Place
    label: str
    node: Node

    @property
    def name(self) -> str:
        return f"{self.place.name}/{self.label}"

    @cached_property
    def tokens(self) -> list[Token]:
        return list(self.node.tokens())

    @cached_property
    def text(self) -> str:
        return text_of([self.node])

    @cached_property
    def marked(self) -> Source:
        return self.place.build(Written(MARK, self.node)).source()

    @cached_property
    def surroundings(self) -> tuple[str, str]:
        """The text of the specimen's file before it and after it."""
        path = self.place.path
        data = dict(self.marked.entities)[path] if path else self.marked.document
        before, after = data.decode().split(MARK)
        return before, after

    def document(self) -> Document:
        return self.place.build(self.node)

    def file_with(self, text: str) -> str:
        return text.join(self.surroundings)

    def source(self, data: bytes) -> Source:
        """The specimen's document, with other bytes for the file that holds the specimen."""
        return self.marked.with_file(self.place.path, data)

    def is_faulty(self, file: str) -> bool:
        return grammar.is_faulty(self.place.production, file)


ROOT = Place("root", lambda node: Document(node))
START = Place("start", lambda node: Document(node, Element("a")))
PROLOG = Place("prolog", lambda node: Document("\n", node, Element("a")))
EPILOG = Place("epilog", lambda node: Document(Element("a"), node))
CONTENT = Place("content", lambda node: in_root(node))
VALUE = Place("value", lambda node: in_root(Attribute("b", "v", node, "w")))
INTERNAL = Place("internal-subset", lambda node: with_dtd([node]))
EXTERNAL = Place("external-subset", lambda node: in_subset([node]), grammar.EXT_SUBSET, "a.dtd")
ENTITY = Place("external-entity", lambda node: in_entity(node), grammar.EXT_PARSED_ENT, "e.ent")
AFTER_PARAMETER = Place("after-parameter", lambda node: with_dtd([Parameter("p", " "), node]))
AFTER_ENTITY = Place("after-entity", lambda node: with_dtd([Entity("e\xe9", "t")], node))


def text(characters: str) -> Node:
    return Written(characters, characters)


TAGS: dict[str, Node] = {
    "empty-tag": Element("b"),
    "tag-pair": Element("bc", ""),
    "empty-tag-attribute": Element("b", Attribute("c", "v")),
    "attributes": Element("b", Attribute("c", ""), Attribute("de", '"w'), "t"),
    "wide-names": Element("\xe9\u4e2d", Attribute("\u4e2d\xe9", WIDE), Attribute("\xe9", ""), "t"),
    "prefixes": Element("p:b", Attribute("xmlns:p", "u:v"), Attribute("p:c", "v"), ""),
}
REFERENCES: dict[str, Node] = {
    "decimal": CharRef(233, "{}"),
    "hexadecimal": CharRef(0x20AC),
    "predefined": Ref("amp"),
}
MISC: dict[str, Node] = {
    "comment": Comment("c-d"),
    "empty-comment": Comment(""),
    "wide-comment": Comment(f"{WIDE}\r\n-\xe9"),
    "pi": PI("pq", "d?e?"),
    "bare-pi": PI("p"),
    "wide-pi": PI("\xe9\u4e2d", f"{WIDE}\r\n"),
}
TEXT: dict[str, Node] = {
    "cdata": CData("c]d]]e]"),
    "empty-cdata": CData(""),
    "wide-cdata": CData(f"{WIDE}\n]"),
    "brackets": text("]t]]u]]] >]"),
    "wide-text": text(f"{WIDE}t{WIDE}"),
    "line-ends": text("\r\nt\r\r\nu\n\r"),
}
XML_DECLS: dict[str, Node] = {
    "version": XmlDecl(),
    "encoding": XmlDecl("1.0", "UTF-8"),
    "standalone": XmlDecl("1.0", None, "no"),
    "encoding-standalone": XmlDecl("1.0", "UTF-8", "yes"),
}
TEXT_DECLS: dict[str, Node] = {"text-decl": TextDecl(), "text-decl-version": TextDecl("1.0")}
SUBSET = File("a.dtd", Attlist("a", AttDef("b", "CDATA", "v")))
DOCTYPES: dict[str, Node] = {
    "doctype": Doctype("a"),
    "doctype-subset": Doctype("a", ""),
    "doctype-system": Doctype("a", external=stored(SUBSET)),
    "doctype-public": Doctype("a", external=stored(SUBSET, "-//p")),
    "doctype-both": Doctype("a", ElementDecl("a", "ANY"), external=stored(SUBSET)),
}
MODELS = {
    "empty": "EMPTY",
    "any": "ANY",
    "text": "(#PCDATA)",
    "text-repeated": "(#PCDATA)*",
    "mixed": "(#PCDATA|b|c)*",
    "one": "(b)",
    "seq": "(b,c?,d*)+",
    "choice": "(b+|c|d)?",
    "nested": "((b|c)*,(d,e))",
    "nested-choice": "((b,c)+|(d)?)*",
}
TYPES = "ID IDREF IDREFS ENTITY ENTITIES NMTOKEN NMTOKENS".split()
DECLARATIONS: dict[str, Node] = {
    **{f"element-{label}": ElementDecl("a", model) for label, model in MODELS.items()},
    "attlist-empty": Attlist("a"),
    "attlist-implied": Attlist("a", AttDef("b")),
    "attlist-required": Attlist("c", AttDef("b", mode="#REQUIRED"), AttDef("d", "CDATA", "")),
    "attlist-default": Attlist("a", AttDef("b", "CDATA", "v", Ref("lt"), CharRef(9), WIDE)),
    "attlist-fixed": Attlist("a", AttDef("b", "CDATA", "v", mode="#FIXED"), AttDef("c")),
    **{f"attlist-{kind.lower()}": Attlist("a", AttDef("b", kind)) for kind in TYPES},
    "attlist-enumeration": Attlist("a", AttDef("b", "(1|v|-w)", "v")),
    "attlist-notation": Attlist("a", AttDef("b", "NOTATION(m|n)")),
    "entity": Entity("e", "t", Ref("f"), WIDE, "A\n", literal=f"t&f;{WIDE}&#65;\n"),
    "entity-system": Entity("e", external=ExternalId("s")),
    "entity-public": Entity("e", external=ExternalId("s", "p")),
    "entity-unparsed": Entity("e", external=ExternalId("s"), notation="n"),
    "parameter": Parameter("p", "t"),
    "parameter-system": Parameter("p", external=ExternalId("s")),
    "parameter-public": Parameter("p", external=ExternalId("s", "p")),
    "notation-system": Notation("n", ExternalId("s")),
    "notation-public": Notation("n", ExternalId(None, "p")),
    "notation-both": Notation("n", ExternalId("s", "p")),
    "wide-element": ElementDecl("\xe9\u4e2d", "(\u4e2d\xe9?,\xe9)"),
    "wide-attlist": Attlist("\xe9", AttDef("\u4e2d\xe9", "(\xb7\u4e2d|\u3005)")),
}
SECTIONS: dict[str, Node] = {
    "include": Include(Attlist("a", AttDef("b", "CDATA", "v"))),
    "include-nested": Include(Include(), Ignore("")),
    "ignore": Ignore(f"<!x]<{WIDE}]]y"),
    "ignore-nested": Ignore("<![x]]><![]]>"),
}


def few(table: dict[str, Node], labels: str) -> dict[str, Node]:
    return {label: table[label] for label in labels.split()}


def specimens() -> Iterator[Specimen]:
    external = "element-mixed element-nested attlist-fixed entity parameter-public notation-both"
    tables: list[tuple[Place, dict[str, Node]]] = [
        (ROOT, few(TAGS, "empty-tag tag-pair attributes")),
        (CONTENT, TAGS | REFERENCES | MISC | TEXT),
        (VALUE, REFERENCES | few(TEXT, "line-ends")),
        (START, XML_DECLS | DOCTYPES),
        (PROLOG, few(MISC, "comment pi")),
        (EPILOG, few(MISC, "comment pi wide-comment")),
        (INTERNAL, DECLARATIONS | few(MISC, "comment pi")),
        (AFTER_PARAMETER, {"reference": PERef("p")}),
        (AFTER_ENTITY, {"reference": Ref("e\xe9")}),
        (EXTERNAL, TEXT_DECLS | SECTIONS | few(DECLARATIONS, external) | few(MISC, "comment pi")),
        (ENTITY, TEXT_DECLS | few(TAGS, "attributes") | few(TEXT, "cdata brackets line-ends")),
    ]
    for place, table in tables:
        for label, node in table.items():
            yield Specimen(place, label, node)


SPECIMENS = list(specimens())
