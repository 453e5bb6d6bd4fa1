"""The document type declaration and what stands in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .files import File
from .tokens import (
    DATA,
    GAP,
    KEYWORD,
    NAME,
    Node,
    Part,
    Token,
    gap,
    quoted,
    space,
    text_of,
    tokens_of,
)

PUNCTUATION = {
    "(": "group-open",
    ")": "group-close",
    "|": "bar",
    ",": "comma",
    "?": "repeat",
    "*": "repeat",
    "+": "repeat",
}


def opening(keyword: str, rule: str) -> Iterator[Token]:
    yield from (Token("<!", "markup-decl", "open"), Token(keyword, rule, KEYWORD), space(rule))


def closing(rule: str) -> Iterator[Token]:
    yield from (gap(rule), Token(">", rule, "close"))


def group(text: str, rule: str, name_rule: str) -> Iterator[Token]:
    """A content model or an enumeration, given with no white space."""
    for piece in re.findall(r"[()|,?*+]|[^()|,?*+]+", text):
        if piece in ")|,":
            yield gap(rule)
        if piece in PUNCTUATION:
            yield Token(piece, rule, PUNCTUATION[piece])
        else:
            yield Token(piece, name_rule, KEYWORD if piece == "#PCDATA" else NAME)
        if piece in "(|,":
            yield gap(rule)


@dataclass
class ExternalId(Node):
    system: str | None
    public: str | None = None
    file: File | None = None

    def tokens(self) -> Iterator[Token]:
        rule = "public-id" if self.system is None else "external-id"
        yield Token("SYSTEM" if self.public is None else "PUBLIC", rule, KEYWORD)
        if self.public is not None:
            yield from (space(rule), *quoted([self.public], "pubid-literal", "pubid-char"))
        if self.system is not None:
            yield from (space(rule), *quoted([self.system], "system-literal"))

    def parts(self) -> Iterable[Part]:
        return (self.file,) if self.file else ()


def stored(file: File, public: str | None = None) -> ExternalId:
    return ExternalId(file.path, public, file)


@dataclass
class ElementDecl(Node):
    name: str
    model: str

    def tokens(self) -> Iterator[Token]:
        yield from opening("ELEMENT", "element-decl")
        yield from (Token(self.name, "element-decl", NAME), space("element-decl"))
        if self.model in ("EMPTY", "ANY"):
            yield Token(self.model, "content-spec", KEYWORD)
        elif "#PCDATA" in self.model:
            yield from group(self.model, "mixed", "mixed")
        else:
            separators = frozenset("|,").intersection(self.model)
            rule = {"|": "choice", ",": "seq"}.get("".join(separators), "children")
            yield from group(self.model, rule, "cp")
        yield from closing("element-decl")


class AttDef(Node):
    """With no default value and no mode, it is #IMPLIED."""

    def __init__(self, name: str, kind: str = "CDATA", *default: Part, mode: str | None = None):
        self.name = name
        self.kind = kind
        self.default = default
        self.mode = mode or (None if default else "#IMPLIED")

    def tokens(self) -> Iterator[Token]:
        yield from (space("att-def"), Token(self.name, "att-def", NAME), space("att-def"))
        if self.kind.startswith("NOTATION"):
            yield from (Token("NOTATION", "notation-type", KEYWORD), space("notation-type"))
            yield from group(self.kind.removeprefix("NOTATION"), "notation-type", "notation-type")
        elif self.kind.startswith("("):
            yield from group(self.kind, "enumeration", "nmtoken")
        else:
            rule = "string-type" if self.kind == "CDATA" else "tokenized-type"
            yield Token(self.kind, rule, KEYWORD)
        yield space("att-def")
        if self.mode:
            yield Token(self.mode, "default-decl", KEYWORD)
        if self.mode and self.default:
            yield space("default-decl")
        if self.default:
            yield from quoted(self.default, "att-value")

    def parts(self) -> Iterable[Part]:
        return self.default


class Attlist(Node):
    def __init__(self, element: str, *definitions: AttDef):
        self.element = element
        self.definitions = definitions

    def tokens(self) -> Iterator[Token]:
        yield from opening("ATTLIST", "attlist-decl")
        yield Token(self.element, "attlist-decl", NAME)
        yield from tokens_of(self.definitions)
        yield from closing("attlist-decl")

    def parts(self) -> Iterable[Part]:
        return self.definitions


def entity_value(replacement: str) -> str:
    """A literal from which section 4.5 constructs this replacement text."""
    special = '%|"|&(?=#)|[\x01-\x08\x0b-\x1f\x7f-\x9f\u2028]'
    return re.sub(special, lambda match: f"&#{ord(match[0])};", replacement)


class Entity(Node):
    """A general entity. `content` is its replacement text, and `literal` a way to write that."""

    rules = "ge-decl", "entity-def"

    def __init__(
        self,
        name: str,
        *content: Part,
        literal: str | None = None,
        external: ExternalId | None = None,
        notation: str | None = None,
    ):
        self.name = name
        self.content = content
        self.literal = literal
        self.external = external
        self.notation = notation

    def tokens(self) -> Iterator[Token]:
        rule, definition = self.rules
        yield from opening("ENTITY", "entity-decl")
        if isinstance(self, Parameter):
            yield from (Token("%", rule, "percent"), space(rule))
        yield from (Token(self.name, rule, NAME), space(definition))
        if self.external:
            yield from self.external.tokens()
        else:
            literal = entity_value(text_of(self.content)) if self.literal is None else self.literal
            yield from quoted([literal], "entity-value")
        if self.notation is not None:
            yield from (space("ndata-decl"), Token("NDATA", "ndata-decl", KEYWORD))
            yield from (space("ndata-decl"), Token(self.notation, "ndata-decl", NAME))
        yield from closing(rule)

    def parts(self) -> Iterable[Part]:
        return (self.external,) if self.external else self.content


class Parameter(Entity):
    rules = "pe-decl", "pe-def"


@dataclass
class PERef(Node):
    name: str

    def tokens(self) -> Iterator[Token]:
        yield Token("%", "pe-reference", "open")
        yield Token(self.name, "pe-reference", NAME)
        yield Token(";", "pe-reference", "close")


@dataclass
class Notation(Node):
    name: str
    external: ExternalId

    def tokens(self) -> Iterator[Token]:
        yield from opening("NOTATION", "notation-decl")
        yield from (Token(self.name, "notation-decl", NAME), space("notation-decl"))
        yield from self.external.tokens()
        yield from closing("notation-decl")


def section(keyword: str, rule: str, inside: Iterable[Token]) -> Iterator[Token]:
    yield from (Token("<![", "conditional-sect", "open"), gap(rule), Token(keyword, rule, KEYWORD))
    yield from (gap(rule), Token("[", rule, "bracket"), *inside, Token("]]>", rule, "close"))


class Include(Node):
    def __init__(self, *declarations: Part):
        self.declarations = declarations

    def tokens(self) -> Iterator[Token]:
        return section("INCLUDE", "include-sect", tokens_of(self.declarations, "decl-sep"))

    def parts(self) -> Iterable[Part]:
        return self.declarations


@dataclass
class Ignore(Node):
    text: str

    def tokens(self) -> Iterator[Token]:
        return section("IGNORE", "ignore-sect", [Token(self.text, "ignore", DATA)])


class Doctype(Node):
    """With no declarations it has no internal subset; with "", an empty one."""

    def __init__(self, name: str, *declarations: Part, external: ExternalId | None = None):
        self.name = name
        self.declarations = declarations
        self.external = external

    def tokens(self) -> Iterator[Token]:
        rule = "doctype-decl"
        yield from (Token("<!", rule, "open"), Token("DOCTYPE", rule, KEYWORD), space(rule))
        yield Token(self.name, rule, NAME)
        if self.external:
            yield from (space(rule), *self.external.tokens())
        if self.declarations:
            yield from (Token(" ", rule, GAP), Token("[", "int-subset", "subset-open"))
            yield gap("decl-sep")
            yield from tokens_of(self.declarations, "decl-sep")
            yield from (gap("decl-sep"), Token("]", "int-subset", "subset-close"))
        yield from closing(rule)

    def parts(self) -> Iterable[Part]:
        return (*self.declarations, self.external) if self.external else self.declarations
