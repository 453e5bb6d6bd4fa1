"""The reference, expat and libxml2 give the same trace for real documents that Debian ships."""

import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "folder, least", [("/usr/share/unicode/cldr", 2000), ("/usr/share/mime/packages", 1)]
)
def test_the_parsers_agree(xmlassay, folder, least):
    if not Path(folder).is_dir():
        pytest.skip(f"{folder} is not installed")
    done = xmlassay("diff", "--external", "--timeout=60", folder)
    assert done.returncode == 0, (done.stdout[:4000] + done.stderr).decode()
    agreed = re.fullmatch(rb"The parsers agree on ([\d,]+) of \1 files.\n", done.stdout)
    assert int(agreed[1].replace(b",", b"")) >= least


@pytest.mark.parametrize(
    "start, part",
    [("<a xmlns='urn:example'>", "<b/>"), ("<a>", "caf\u00e9\n"), ("<a>", "<!---->")],
)
def test_diff_holds_less_than_four_times_a_file(build, tmp_path, start, part):
    """The measure is the largest of the runner and its adapter. A new interpreter starts them,
    since a process counts the memory of the one that it was copied from."""
    path = tmp_path / "large.xml"
    path.write_text(start + part * ((8 << 20) // len(part.encode())) + "</a>")
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = build / "bin" / "xmlassay", "diff", path, "--adapter=expat", "--timeout=60"
    printed = subprocess.check_output([sys.executable, "-S", "-c", measure, *command])
    assert b"1 of 1" in printed and int(printed.split()[-1]) << 10 < 4 * path.stat().st_size
