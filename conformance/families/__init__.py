"""The families of cases, one module each."""

from .. import tiers
from ..case import Case
from ..suite import Suite
from . import (
    attributes,
    bases,
    calling,
    characters,
    content,
    crossings,
    cuts,
    doctype,
    document,
    dtd,
    encodings,
    entities,
    errors,
    far,
    formats,
    grammar,
    growth,
    html,
    line_ends,
    lookalikes,
    names,
    namespaces,
    neighbours,
    openings,
    pairings,
    parameters,
    recovery,
    replacement,
    sizes,
    typos,
    validity,
    vocabulary,
    write,
    xml11,
)

# A family that builds on the cases of others comes after them.
FAMILIES = (
    document,
    content,
    line_ends,
    attributes,
    dtd,
    entities,
    bases,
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
    openings,
    lookalikes,
    vocabulary,
    formats,
    doctype,
    far,
    replacement,
    pairings,
    neighbours,
    calling,
    crossings,
    growth,
    write,
)


def generate() -> list[Case]:
    suite = Suite()
    for family in FAMILIES:
        family.add_cases(suite)
    cases = list(suite.cases.values())
    tiers.assign(cases)
    return cases
