"""The families of cases, one module each."""

from ..case import Case
from ..suite import Suite
from . import sample

# A repeated input keeps the id that it got first, so a new family goes at the end.
FAMILIES = (sample,)


def generate() -> list[Case]:
    suite = Suite()
    for family in FAMILIES:
        family.add_cases(suite)
    return list(suite.cases.values())
