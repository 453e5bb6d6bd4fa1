"""Time, memory and stack. Each case is a shape of conformance/growth, which the runner makes at any
size. Its document is only a sample, and its verdict is never judged, so it needs few features."""

from ..case import Case, Result
from ..growth import shapes
from ..suite import Suite

SAMPLE_COUNT = 2


def add_cases(suite: Suite) -> None:
    for shape in shapes():
        case = Case(
            f"growth/{shape.name}",
            shape.about,
            tuple(shape.rules.split()),
            shape.source(SAMPLE_COUNT),
            (Result(shape.verdict),),
            frozenset(shape.needs.split()),
            mode=shape.mode,
            chunks=(shape.chunk,) if shape.chunk else (),
            recipe=shape.recipe(),
            tier="all",
        )
        suite.add(case)
