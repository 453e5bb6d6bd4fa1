"""The same verdicts as xmllint --valid, on real documents and on damaged copies of them."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

CLDR = Path("/usr/share/unicode/cldr")
pytestmark = pytest.mark.skipif(not shutil.which("xmllint"), reason="xmllint is not installed")
needs_cldr = pytest.mark.skipif(not CLDR.is_dir(), reason=f"{CLDR} is not installed")


def xmllint(*paths):
    return subprocess.run(["xmllint", "--nonet", "--noout", "--valid", *paths], capture_output=True)


def checked(xmlref, *paths):
    return json.loads(xmlref("check", "--valid", "--external", "--json", *paths).stdout)["files"]


@needs_cldr
def test_every_cldr_file_is_valid_for_both(xmlref):
    files = checked(xmlref, CLDR)
    assert len(files) > 2000
    assert [file for file in files if file["verdict"] != "accepted" or file["problems"]] == []
    assert xmllint(*(file["path"] for file in files)).returncode == 0


def test_the_specification_is_invalid_on_the_same_lines(xmlref, specs):
    path = specs / "xml-1.0-5e.xml"
    (file,), theirs = checked(xmlref, path), xmllint(path)
    assert file["verdict"] == "rejected" and theirs.returncode != 0
    lines = re.findall(rb":(\d+): element \w+: validity error", theirs.stderr)
    assert [problem["line"] for problem in file["problems"]] == list(map(int, lines))


DAMAGE = (
    (r"<\w+[^<>]*/>", ""),
    (r"<\w+[^<>]*/>", r"\g<0>\g<0>"),
    (r"(<\w+[^<>]*/>)(\s*)(<\w+[^<>]*/>)", r"\3\2\1"),
    (r"</\w+>(?=\s*<)", r"\g<0>text"),
    (r' (?!version|encoding)\w+="[^"]*"', ""),
    (r'( (?!version|encoding)\w+=")[^"]*', r"\1a b"),
)


@needs_cldr
def test_damaged_cldr_files_get_the_same_verdicts(xmlref, tmp_path):
    chance = random.Random(1)
    small = sorted(path for path in CLDR.rglob("*.xml") if path.stat().st_size < 20000)
    for number, path in enumerate(chance.sample(small, 300)):
        text = path.read_text("utf-8").replace('SYSTEM "', f'SYSTEM "{path.parent}/', 1)
        pattern, replacement = chance.choice(DAMAGE)
        if places := list(re.finditer(pattern, text)):
            place = chance.choice(places)
            text = text[: place.start()] + place.expand(replacement) + text[place.end() :]
        (tmp_path / f"{number}.xml").write_text(text, "utf-8")
    ours = {file["path"]: file["verdict"] == "accepted" for file in checked(xmlref, tmp_path)}
    assert ours == {path: xmllint(path).returncode == 0 for path in ours}
    assert 50 < sum(ours.values()) < 250
