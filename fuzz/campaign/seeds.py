"""Turns the generator's cases into inputs of the form that input.h reads.

As a program, it takes the suite file and a folder to write them to.
"""

import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

from .engines import store

MARK = b"\f~"
ENTITY_SLOTS = 4
LARGEST = 2048
LEAST_SHARED = 200

Frames = list[tuple[str, bytes]]


def frames_of(data: bytes) -> Iterator[tuple[str, bytes]]:
    at, shared = 0, list[tuple[str, bytes]]()
    while at < len(data):
        start = data.index(b"\n", at) + 1
        name, count = data[at:start].decode().split()
        at = start + int(count) + 1
        frame = name, data[start : at - 1]
        if int(count) >= LEAST_SHARED:
            shared.append(frame)
        if name == "block":
            yield from frames_of(zlib.decompress(frame[1]))
        else:
            yield shared[int(frame[1])] if name == "again" else frame


def cases(suite: Path) -> Iterator[Frames]:
    frames: Frames = []
    for frame in frames_of(suite.read_bytes()):
        if frame[0] == "case":
            yield frames
            frames = []
        frames.append(frame)
    yield frames


def as_input(frames: Frames) -> bytes:
    """A trial finds an entity by the first character of its name, so each is named by a digit."""
    case = dict(frames)
    names = [content for name, content in frames if name == "entity-name"][:ENTITY_SLOTS]
    entities = [content for name, content in frames if name == "entity"][:ENTITY_SLOTS]
    parts = [case["document"], *(b"%d%s" % entity for entity in enumerate(entities))]
    if "content-type" in case:
        parts.append(b"t" + case["content-type"])
    if "chunks" in case:
        parts.append(b"c" + case["chunks"].split()[0])
    options = b"n" * (b"!namespaces" in case.get("needs", b""))
    options += b"l" * (case.get("mode") == b"liberal")
    seed = MARK.join(parts + [b"o" + options] * bool(options))
    for slot, name in enumerate(names):
        for spelling in (name, name.rpartition(b"/")[2]):
            seed = seed.replace(spelling, b"%d" % slot)
    return seed


def seeds(suite: Path) -> set[bytes]:
    documents = (
        frames
        for frames in cases(suite)
        if dict(frames).keys() & {"document", "build"} == {"document"}
    )
    inputs = map(as_input, documents)
    return {seed for seed in inputs if len(seed) <= LARGEST}


if __name__ == "__main__":
    for seed in seeds(Path(sys.argv[1])):
        store(Path(sys.argv[2]), seed)
