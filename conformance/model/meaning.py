"""What a processor must report for a well-formed model. Nothing here reads XML text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from ..case import ACCEPT, Result
from .content import PI, PREDEFINED, CData, CharRef, Comment, Element, Ref, Written
from .dtd import (
    Attlist,
    Doctype,
    ElementDecl,
    Entity,
    ExternalId,
    Include,
    Notation,
    Parameter,
    PERef,
)
from .files import Document, TextDecl, XmlDecl
from .tokens import Part, text_of
from .trace import Trace

XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"
XMLNS_NAMESPACE = "http://www.w3.org/2000/xmlns/"
SKIPS_UNDECLARED = "recovers:vc-entity-declared"
STANDALONE_SKIPS = SKIPS_SUBSET, SKIPS_PARAMETERS = (
    "standalone-skips-subset",
    "standalone-skips-parameters",
)

# Turns text as written into text as read. Only what comes from a file has its line ends normalised.
Reading = Callable[[str], str]
Bindings = dict[str, str]


class Undefined(Exception):
    """With these choices the specification gives the document no one meaning."""


class Needed(Exception):
    """Only a processor with this choice is bound to go on."""


class Undecided(Exception):
    """The meaning depends on a choice that has not been made."""


def verbatim(text: str) -> str:
    return text


def line_ends_10(text: str) -> str:
    return re.sub("\r\n?", "\n", text)


def line_ends_11(text: str) -> str:
    return re.sub("\r[\n\x85]?|[\x85\u2028]", "\n", text)


def collapse(value: str) -> str:
    return " ".join(word for word in value.split(" ") if word)


def merged(parts: Iterable[Part]) -> Iterator[Part]:
    """Joins adjacent strings, since a line end may lie across two."""
    for is_text, run in groupby(parts, lambda part: isinstance(part, str)):
        yield from [text_of(run)] if is_text else run


class Processor:
    def __init__(self, choices: dict[str, bool]):
        self.choices = choices
        self.trace = Trace()
        self.from_file: Reading = line_ends_10
        self.standalone = False
        self.declaring = True
        self.read_all = True
        self.text_keyword = "text"
        self.models: dict[str, str] = {}
        self.general: dict[str, Entity] = {}
        self.parameter: dict[str, Entity] = {}
        self.attributes: dict[str, dict[str, tuple[str, str | None]]] = {}

    def has(self, choice: str) -> bool:
        if choice not in self.choices:
            raise Undecided(choice)
        return self.choices[choice]

    def reads(self, choice: str, exception: str) -> bool:
        return self.has(choice) and not (self.standalone and self.has(exception))

    def skip(self, keyword: str, name: str, declared: bool) -> None:
        """A processor that has read everything can tell that an undeclared entity is an error."""
        if not declared and self.read_all and SKIPS_UNDECLARED not in self.choices:
            raise Needed(SKIPS_UNDECLARED)
        self.trace.line(keyword, name)

    def document(self, document: Document) -> str:
        for part in document.content:
            if isinstance(part, XmlDecl):
                self.trace.line("xml", part.version, part.encoding, part.standalone)
                self.standalone = part.standalone == "yes"
                if part.version == "1.1" and self.has("xml11"):
                    self.from_file = line_ends_11
            elif isinstance(part, Doctype):
                self.doctype(part)
            elif not isinstance(part, str):
                self.content([part], self.from_file, {"xml": XML_NAMESPACE})
        return str(self.trace)

    def doctype(self, doctype: Doctype) -> None:
        self.trace.line("doctype", doctype.name, *self.identifiers(doctype.external))
        self.declarations(doctype.declarations, self.from_file)
        if doctype.external and self.reads("external-parameter", SKIPS_SUBSET):
            self.declarations(self.load(doctype.external), self.from_file)
        elif doctype.external:
            self.read_all = False
        self.trace.line("end-doctype")

    def load(self, external: ExternalId) -> Sequence[Part]:
        assert external.file, f"{external.system} is read, but has no content"
        return [part for part in external.file.content if not isinstance(part, TextDecl)]

    def identifiers(self, external: ExternalId | None) -> tuple[str | None, str | None]:
        if external is None:
            return None, None
        public = external.public and collapse(re.sub("[\r\n]", " ", external.public))
        return public, external.system and self.from_file(external.system)

    def declarations(self, parts: Iterable[Part], read: Reading) -> None:
        for part in parts:
            if isinstance(part, ElementDecl):
                self.models.setdefault(part.name, part.model)
                self.trace.line("element-decl", part.name, part.model)
            elif isinstance(part, Attlist) and self.declaring:
                self.attribute_list(part, read)
            elif isinstance(part, Entity) and self.declaring:
                self.entity(part)
            elif isinstance(part, Notation):
                self.trace.line("notation-decl", part.name, *self.identifiers(part.external))
            elif isinstance(part, PERef):
                self.parameter_reference(part.name)
            elif isinstance(part, (Include, Written)):
                self.declarations(part.parts(), read)
            elif isinstance(part, (Comment, PI)):
                self.content([part], read, {})

    def attribute_list(self, attlist: Attlist, read: Reading) -> None:
        known = self.attributes.setdefault(attlist.element, {})
        for definition in attlist.definitions:
            name, kind, mode = definition.name, definition.kind, definition.mode
            default = self.value(definition.default, kind, read) if definition.default else None
            if name not in known:
                known[name] = kind, default
                self.trace.line("attribute-decl", attlist.element, name, kind, mode, default)

    def entity(self, entity: Entity) -> None:
        parameter = isinstance(entity, Parameter)
        known = self.parameter if parameter else self.general
        if entity.name in known or (entity.name in PREDEFINED and not parameter):
            return
        known[entity.name] = entity
        text = None if entity.external else text_of(entity.content)
        keyword = "parameter-decl" if parameter else "entity-decl"
        identifiers = self.identifiers(entity.external)
        self.trace.line(keyword, entity.name, text, *identifiers, entity.notation)

    def parameter_reference(self, name: str) -> None:
        entity = self.parameter.get(name)
        if entity and entity.external and self.reads("external-parameter", SKIPS_PARAMETERS):
            self.declarations(self.load(entity.external), self.from_file)
        elif entity and not entity.external and self.reads("internal-parameter", SKIPS_PARAMETERS):
            self.declarations(entity.content, verbatim)
        else:
            self.skip("skipped-parameter", name, entity is not None)
            self.read_all = False
            self.declaring = self.standalone

    def content(self, parts: Iterable[Part], read: Reading, bindings: Bindings) -> None:
        for part in merged(parts):
            if isinstance(part, str):
                self.trace.text(read(part), self.text_keyword)
            elif isinstance(part, Element):
                self.element(part, read, bindings)
            elif isinstance(part, CharRef):
                self.trace.text(chr(part.code))
            elif isinstance(part, Ref):
                self.reference(part.name, bindings)
            elif isinstance(part, Comment):
                self.trace.line("comment", read(part.text))
            elif isinstance(part, PI):
                self.trace.line("pi", part.target, read(part.data))
            elif isinstance(part, CData):
                self.trace.line("start-cdata")
                self.trace.text(read(part.text))
                self.trace.line("end-cdata")
            else:
                assert isinstance(part, Written), f"{part} cannot stand in content"
                self.content(part.meaning, read, bindings)

    def reference(self, name: str, bindings: Bindings) -> None:
        entity = self.general.get(name)
        if name in PREDEFINED:
            self.trace.text(PREDEFINED[name])
        elif entity and not entity.external:
            self.content(entity.content, verbatim, bindings)
        elif entity and entity.external and self.has("external-general"):
            self.content(self.load(entity.external), self.from_file, bindings)
        else:
            self.skip("skipped", name, entity is not None)

    def element(self, element: Element, read: Reading, outer: Bindings) -> None:
        declared = self.attributes.get(element.name, {})
        values = {
            name: ("defaulted", value) for name, (_, value) in declared.items() if value is not None
        }
        for attribute in element.attributes:
            kind, _ = declared.get(attribute.name, ("CDATA", None))
            values[attribute.name] = "attribute", self.value(attribute.value, kind, read)
        bindings = outer | {
            name.partition(":")[2]: value
            for name, (_, value) in values.items()
            if name.partition(":")[0] == "xmlns"
        }
        self.trace.line("start", element.name, self.namespace(element.name, bindings))
        for name, (keyword, value) in sorted(values.items()):
            self.trace.line(keyword, name, value, self.attribute_namespace(name, bindings))
        around, self.text_keyword = self.text_keyword, self.keyword_of_text(element.name)
        self.content(element.content, read, bindings)
        self.text_keyword = around
        self.trace.line("end", element.name)

    def keyword_of_text(self, element: str) -> str:
        """Section 2.10. In a valid document, the text of element content is all white space."""
        model = self.models.get(element, "ANY")
        only_elements = model.startswith("(") and "#PCDATA" not in model
        return "space" if only_elements and self.choices.get("element-space") else "text"

    def namespace(self, name: str, bindings: Bindings) -> str | None:
        if not self.choices["namespaces"]:
            return None
        prefix = name.rpartition(":")[0]
        if prefix and not bindings.get(prefix):
            raise Undefined(f"the prefix of {name} is not bound")
        return bindings.get(prefix) or None

    def attribute_namespace(self, name: str, bindings: Bindings) -> str | None:
        if name.partition(":")[0] == "xmlns":
            return XMLNS_NAMESPACE if self.choices["namespaces"] else None
        return self.namespace(name, bindings) if ":" in name else None

    def value(self, parts: Iterable[Part], kind: str, read: Reading) -> str:
        """Section 3.3.3, step by step."""
        value = ""
        for part in merged(parts):
            if isinstance(part, str):
                value += re.sub("[\t\n\r]", " ", read(part))
            elif isinstance(part, CharRef):
                value += chr(part.code)
            elif isinstance(part, Written):
                value += self.value(part.meaning, "CDATA", read)
            else:
                assert isinstance(part, Ref), f"{part} cannot stand in an attribute value"
                if part.name in PREDEFINED:
                    value += PREDEFINED[part.name]
                elif part.name in self.general:
                    value += self.value(self.general[part.name].content, "CDATA", verbatim)
                else:
                    raise Undefined(f"no declaration of {part.name} was read")
        return value if kind == "CDATA" else collapse(value)


# Each way to do less than everything, and the rule that allows it.
CLAUSES = {
    "!external-general": "entity-skipped",
    "!external-parameter": "after-unread-pe",
    "!internal-parameter": "after-unread-pe",
    SKIPS_SUBSET: "after-unread-pe",
    SKIPS_PARAMETERS: "after-unread-pe",
    "!xml11": "version-num",
}


def results(
    document: Document, choices: dict[str, bool], when: tuple[str, ...] = ()
) -> list[Result]:
    """One result for each way to make the open choices that matter to the document.

    The first is that of a processor that reads everything.
    """
    try:
        trace = Processor(choices).document(document)
    except Undecided as undecided:
        (choice,) = undecided.args
        made = results(document, {**choices, choice: True}, (*when, choice))
        declined = results(document, {**choices, choice: False}, (*when, f"!{choice}"))
        most, less = (declined, made) if choice in CLAUSES else (made, declined)
        if choice == "xml11":
            return most + less
        # Leaving an entity unread explains a result only if it changes that result.
        clauses = {each.trace: each.clause for each in reversed(most)}
        return most + [each._replace(clause=clauses.get(each.trace, each.clause)) for each in less]
    clause = next((CLAUSES[choice] for choice in when if choice in CLAUSES), None)
    return [Result(ACCEPT, when, clause, trace)]
