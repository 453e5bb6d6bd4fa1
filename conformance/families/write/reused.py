"""The other families' plain documents, one for each meaning."""

from __future__ import annotations

import re

from ...case import ACCEPT, Case
from ...features import CAPACITY, CHOICES
from ...suite import Suite
from .topic import Writing

LARGEST = 4096
WHOLE_FAMILIES = ("format/", "namespace/")
# An entity that is left unread, and what only an entity's value can put into a comment or a PI.
UNFIT = re.compile(
    r'^(skipped|doctype "[^"]*" |(comment|pi|entity-decl|notation-decl) .*\\(r|u00[0189]|u2028))',
    re.MULTILINE,
)


def is_fit(case: Case) -> bool:
    """Whether the document means one thing to every parser, and needs nothing but its bytes."""
    (result, *others) = case.results
    choices = {need.lstrip("!") for need in case.needs} & {*CHOICES, *CAPACITY}
    return (
        (case.basic or case.id.startswith(WHOLE_FAMILIES))
        and not (others or result.when or case.source.entities)
        and not (case.chunks or case.frames or case.content_type or case.mode != "strict")
        and choices <= {"namespaces", "xml11"} & case.needs
        and len(case.source.document) <= LARGEST
        and result.verdict == ACCEPT
        and result.trace is not None
        and not UNFIT.search(result.trace)
    )


def add_cases(suite: Suite) -> None:
    """Even a library without namespaces must keep them, so no case here needs that choice."""
    topic = Writing(suite, "from", "a document of another family")
    chosen: dict[str | None, Case] = {}
    for case in filter(is_fit, suite.cases.values()):
        chosen.setdefault(case.results[0].trace, case)
    for trace, case in chosen.items():
        needs = case.needs - {"namespaces"}
        topic.add("trip", case.id, case.source, trace, needs, (("write", "default"),))
