"""How much of the DTD a case asks a parser to understand.

Most parsers outside C and Java pass over the DTD, and some check its syntax or expand its entities.
A case that is put too high only misses those parsers, so whatever is in doubt needs the whole DTD.
"""

import re
from collections.abc import Set

from . import grammar
from .case import Source
from .model import Attlist, Doctype, Document, Element, Entity, PERef, Ref
from .model.content import PREDEFINED
from .model.tokens import Node, descendants
from .rules import RULES

DOCTYPE = frozenset({"doctype"})
SYNTAX = DOCTYPE | {"declaration-syntax"}
ENTITIES = DOCTYPE | {"internal-entities"}
DTD = SYNTAX | ENTITIES | {"dtd"}

ONLY_WITH_DTD = {"dtd", "external-general", "external-parameter", "internal-parameter"}
OF_EXPANSION = (
    "entity-content",
    "wfc-entity-declared",
    "wfc-no-recursion",
    "wfc-no-lt-in-attribute-values",
)
WHOLE_DOCTYPE = re.compile(grammar.DOCTYPE_DECL, re.DOTALL)
REFERENCE = re.compile(f"&(?!(?:{'|'.join(PREDEFINED)});){grammar.NAME};")
PE_REFERENCE = re.compile(grammar.PE_REFERENCE)


def implied(needs: Set[str]) -> frozenset[str]:
    return DTD.union(needs) if ONLY_WITH_DTD & needs else frozenset(needs)


def references(nodes: list[Node]) -> set[str]:
    return {node.name for node in nodes if isinstance(node, Ref)} - PREDEFINED.keys()


def changes_attributes(nodes: list[Node]) -> bool:
    elements = {node.name for node in nodes if isinstance(node, Element)}
    return any(
        definition.default or definition.kind != "CDATA"
        for node in nodes
        if isinstance(node, Attlist) and node.element in elements
        for definition in node.definitions
    )


def to_accept(document: Document) -> frozenset[str]:
    doctype = next((part for part in document.content if isinstance(part, Doctype)), None)
    if not doctype:
        return frozenset()
    nodes = list(descendants(document))
    # A parser that reads the external subset has the whole DTD in any case.
    external = set(map(id, descendants(doctype.external))) if doctype.external else set()
    if changes_attributes([node for node in nodes if id(node) not in external]):
        return DTD
    roots = (part for part in document.content if isinstance(part, Element))
    if not references([node for root in roots for node in descendants(root)]):
        return DOCTYPE
    declared = {part.name for part in doctype.declarations if type(part) is Entity}
    beyond = doctype.external or any(
        isinstance(node, PERef) or (isinstance(node, Entity) and node.external) for node in nodes
    )
    return DTD if beyond or references(nodes) - declared else ENTITIES


def to_reject(faulty: Source, twin: Source, rule: str) -> frozenset[str]:
    """What it takes to see the fault, beyond reading the twin, which has a DOCTYPE."""
    text = faulty.document.decode(errors="surrogateescape")
    doctype = WHOLE_DOCTYPE.search(twin.document.decode(errors="surrogateescape"))
    if not doctype or faulty.entities != twin.entities or PE_REFERENCE.search(text):
        return DTD
    if twin.document.startswith(faulty.document):
        return DOCTYPE
    intact = text.find(doctype[0]) == text.find("<!DOCTYPE") != -1
    if intact and not REFERENCE.search(text.replace(doctype[0], "")):
        return DOCTYPE
    if rule in OF_EXPANSION:
        return DTD if re.search("ATTLIST|SYSTEM|PUBLIC", text) else ENTITIES
    if not RULES[rule].title.startswith("[") or RULES[rule].specification != "XML10":
        return DTD
    expanded = REFERENCE.search(text.rpartition("]>")[2])
    return SYNTAX | ENTITIES if expanded else SYNTAX
