"""Writers: what is read or built, and then written, must mean the same. See docs/writers.md."""

from ...suite import Suite
from . import encodings, reused, shapes, unwritable, values


def add_cases(suite: Suite) -> None:
    for part in (values, shapes, encodings, unwritable, reused):
        part.add_cases(suite)
