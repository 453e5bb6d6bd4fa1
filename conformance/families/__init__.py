"""The families of cases, one module each."""

from ..case import Case
from ..suite import Suite
from . import (
    attributes,
    characters,
    content,
    crossings,
    cuts,
    document,
    dtd,
    encodings,
    entities,
    errors,
    grammar,
    html,
    line_ends,
    names,
    namespaces,
    parameters,
    recovery,
    residue,
    sizes,
    typos,
    validity,
    xml11,
)

# A repeated input keeps the id that it got first, so a new family goes last but for crossings.
FAMILIES = (
    document,
    content,
    line_ends,
    attributes,
    dtd,
    entities,
    parameters,
    namespaces,
    xml11,
    errors,
    characters,
    names,
    grammar,
    cuts,
    sizes,
    encodings,
    recovery,
    validity,
    html,
    typos,
    residue,
    crossings,
)


def generate() -> list[Case]:
    suite = Suite()
    for family in FAMILIES:
        family.add_cases(suite)
    return list(suite.cases.values())
