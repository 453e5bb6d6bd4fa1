"""The same model with other names."""

from __future__ import annotations

import re
from collections.abc import Mapping
from copy import deepcopy

from .content import PI, Attribute, Element, Ref, Written
from .dtd import AttDef, Attlist, Doctype, Entity, PERef
from .files import Document
from .tokens import Node, descendants


def hides_names(node: Node) -> bool:
    """Whether the node holds markup as plain text, in which no name can be changed."""
    if isinstance(node, Written) or (isinstance(node, Entity) and node.literal is not None):
        return True
    return any(isinstance(part, str) and re.search("[<&%]", part) for part in node.parts())


def renamed(
    document: Document, names: Mapping[str, str], attributes: Mapping[str, str]
) -> Document | None:
    """`names` replaces any name, prefix or local part, and `attributes` an attribute's whole name.

    Gives None for a model whose names cannot all be reached, or in which two might become one.
    """
    nodes = list(descendants(document))
    used = {getattr(node, "name", "") for node in nodes}
    if any(map(hides_names, nodes)) or used & {*names.values(), *attributes.values()}:
        return None

    def rename(name: str) -> str:
        return ":".join(names.get(part, part) for part in name.split(":"))

    copy = deepcopy(document)
    for node in {id(node): node for node in descendants(copy)}.values():
        if isinstance(node, (Attribute, AttDef)):
            node.name = attributes.get(node.name) or rename(node.name)
        elif isinstance(node, (Element, Doctype, Entity, Ref, PERef)):
            node.name = rename(node.name)
        elif isinstance(node, Attlist):
            node.element = rename(node.element)
        elif isinstance(node, PI):
            node.target = rename(node.target)
    return copy
