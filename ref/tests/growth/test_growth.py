"""Ten times the input may take little more than ten times the instructions. A count of
instructions needs no clock, and misses no loop, not even one in the C library."""

import re
import subprocess
from dataclasses import replace

from conformance.growth import shapes

# A long token is read two to three times, by where its doubling ends, and the first 8 KiB of HTML
# only once. A square law would give 100.
MOST = 20
PIECE = 13
SHAPES = list(shapes())


def record(shape, count):
    document, entities = shape.source(count)
    entity = entities[0][1] if entities else b""
    namespaces = int("!namespaces" not in shape.needs)
    header = f"{shape.mode} {namespaces} {shape.chunk} {len(document)} {len(entity)}\n"
    return header.encode() + document + entity


def parse(build, records, *valgrind):
    command = [*valgrind, build / "tests" / "growth"]
    return subprocess.check_output(command, input=b"".join(records)).decode().split()


def test_each_shape_is_as_well_formed_as_it_says(build):
    strict = [replace(s, mode="strict") for s in SHAPES if s.mode in ("strict", "valid")]
    for count in 1, 2, 9:
        endings = parse(build, (record(shape, count) for shape in strict))
        assert [
            shape.name
            for shape, ending in zip(strict, endings, strict=True)
            if ending != ("error" if shape.verdict == "not-well-formed" else "read")
        ] == []


def ways_to_read(shape):
    """In small pieces, and past any fault. Expansion is left to the tests of its limit, and one
    fault after a long run would add only one repair to the same reading."""
    if re.match(r"expansion/|pieces/|long/.*\.fault", shape.name):
        return
    if shape.mode == "strict":
        yield replace(shape, mode="strict" if shape.verdict == "accept" else "liberal", chunk=PIECE)
    else:
        yield replace(shape, chunk=PIECE if shape.mode == "html" else 0)
    if shape.name.startswith(("many/", "deep/")) and "<!DOCTYPE" in shape.document:
        yield replace(shape, mode="valid", chunk=500)


def small_count(shape):
    each = len(record(shape, 11)) - len(record(shape, 10))
    return max(1000 // each, 100)


def test_instructions_grow_with_the_input(build, tmp_path):
    # A flush after each piece reads a long token again each time, as parser.h warns.
    comment = next(shape for shape in SHAPES if shape.name == "long/comment/text/closers")
    control = replace(comment, mode="flushing", chunk=PIECE)
    ways = [way for shape in SHAPES for way in ways_to_read(shape)] + [control]
    counts = tmp_path / "counts"
    endings = parse(
        build,
        (record(way, small_count(way) * factor) for way in ways for factor in (1, 10)),
        *("valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={counts}"),
        *("--zero-before=measured", "--dump-after=measured", "--combine-dumps=yes"),
    )
    # A parse that a limit cut short would look linear whatever it did.
    assert [way.name for way, ending in zip(ways, endings[1::2]) if ending == "limit"] == []
    *totals, _ = map(int, re.findall(r"^totals: (\d+)", counts.read_text(), re.MULTILINE))
    pairs = zip(ways, totals[::2], totals[1::2], strict=True)
    *growth, steep = ((round(large / small, 1), way.mode, way.name) for way, small, large in pairs)
    print(len(growth), "pairs of parses. The steepest:", *sorted(growth)[-5:], steep, sep="\n")
    assert steep[0] > MOST
    assert [each for each in growth if each[0] > MOST] == []
