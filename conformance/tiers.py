"""Which cases are in `core`. No family reads a tier, so a case can move without any id changing."""

from collections.abc import Iterable

from .case import Case


def belongs_in_core(case: Case) -> bool:
    """`core` is for plain commands, which can be asked for no other mode than the strict one."""
    return case.basic and case.mode != "html"


def assign(cases: Iterable[Case]) -> None:
    for case in filter(belongs_in_core, cases):
        case.tier = "core"
        if case.twin:
            case.twin.tier = "core"
