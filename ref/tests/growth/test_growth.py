"""Ten times the input may take little more than ten times the instructions. A count of
instructions needs no clock, and misses no loop, not even one in the C library."""

import re
import subprocess

# A long token is read two to three times, by where its doubling ends, and the first 8 KiB of HTML
# only once. A square law would give 100.
MOST = 20


def test_instructions_grow_with_the_input(build, tmp_path):
    counts = tmp_path / "counts"
    options = ["--zero-before=measured", "--dump-after=measured", "--combine-dumps=yes"]
    command = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={counts}"]
    output = subprocess.check_output([*command, *options, build / "tests" / "growth"], text=True)
    *totals, _ = map(int, re.findall(r"^totals: (\d+)", counts.read_text(), re.MULTILINE))
    pairs = zip(output.splitlines(), totals[::2], totals[1::2], strict=True)
    *growth, control = ((round(large / small, 1), shape) for shape, small, large in pairs)
    print(len(growth), "pairs of parses. The steepest:", *sorted(growth)[-5:], control, sep="\n")
    assert control[0] > MOST
    assert [each for each in growth if each[0] > MOST] == []
