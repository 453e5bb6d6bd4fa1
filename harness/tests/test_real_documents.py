"""The reference, expat and libxml2 give the same trace for real documents that Debian ships."""

import re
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
