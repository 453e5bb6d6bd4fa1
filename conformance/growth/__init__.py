"""Shapes: documents that can be made at any size, to see how a parser's cost grows."""

from collections.abc import Iterator

from . import collisions, expansion, faults, long, many, modes
from .shape import Shape


def shapes() -> Iterator[Shape]:
    """A shape comes after the simpler ones that it is like."""
    seen = set()
    for module in long, many, collisions, expansion, faults, modes:
        for shape in module.shapes():
            # Two specimens that begin alike are the same when they are cut short.
            key = shape.document, shape.entity, shape.blocks, shape.needs, shape.chunk
            if key not in seen:
                seen.add(key)
                yield shape
