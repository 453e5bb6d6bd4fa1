"""Which cases are in `core`. No family reads a tier, so a case can move without any id changing."""

from collections.abc import Iterable

from .case import Case

# `core` is to be small enough to vendor, so few of its documents are long.
LONGEST = 2500
LONG_IN_CORE = "size/edge/utf-8/10"  # It has a line end across each edge of a buffer.


def belongs_in_core(case: Case) -> bool:
    size = len(case.source.document) + sum(len(data) for _, data in case.source.entities)
    return case.basic and case.mode != "html" and (size <= LONGEST or case.id == LONG_IN_CORE)


def assign(cases: Iterable[Case]) -> None:
    for case in filter(belongs_in_core, cases):
        case.tier = "core"
        if case.twin:
            case.twin.tier = "core"
