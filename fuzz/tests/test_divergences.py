"""Each row of docs/findings.md against its witness, the differential target, and the peer's own
command. The peers are those that the build found, and the commands those first on PATH."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[2]
WITNESSES = ROOT / "corpus" / "divergences"
TRIED = {"expat": ["2.5.0", "2.8.5"], "libxml2": ["2.9.14", "2.15.4"]}
MARK = b"\f~"


class Row(NamedTuple):
    peer: str
    section: str
    name: str
    shown: str
    versions: str

    @property
    def path(self):
        return WITNESSES / self.peer / self.name


def read_rows():
    peer = section = None
    for line in (ROOT / "docs" / "findings.md").read_text().splitlines():
        if line.startswith("## "):
            peer = line[3:]
        elif line.startswith("### "):
            section = line[4:]
        elif line.startswith("| `"):
            name, _, shown, _, versions = line[2:-2].split(" | ")
            yield Row(peer, section, name.strip("`"), shown, versions)


ROWS = list(read_rows())
FAULTS = [row for row in ROWS if row.section != "Both are right"]


def each(rows):
    return pytest.mark.parametrize("row", rows, ids=lambda row: f"{row.peer}/{row.name}")


def split(data):
    document, *settings = data.split(MARK)
    return document, {part[:1].decode(): part[1:] for part in settings}


def explain(build, path):
    """Whether the target passes, and each peer's version and the divergences that it met."""
    result = subprocess.run(
        [build / "fuzz" / "differential", path],
        env=os.environ | {"XMLASSAY_EXPLAIN": "1"},
        cwd=build,
        capture_output=True,
    )
    lines = re.findall(r"^(\w+) ([\d.]+), known:(.*)", result.stderr.decode(), re.MULTILINE)
    return result.returncode == 0, {peer: (version, met.split()) for peer, version, met in lines}


def skip_untried(row, version):
    if version not in TRIED[row.peer]:
        pytest.skip(f"nothing is recorded of {row.peer} {version}")


@pytest.mark.parametrize("peer", TRIED)
def test_predicates_witnesses_and_rows_have_the_same_names(peer):
    source = (ROOT / "fuzz" / "differential" / f"{peer}.c").read_text()
    predicates = sorted(re.findall(r'^    \{"([-\w]+)",', source, re.MULTILINE))
    assert predicates == sorted(path.name for path in (WITNESSES / peer).iterdir())
    assert predicates == sorted(row.name for row in ROWS if row.peer == peer)


@each(ROWS)
def test_row_shows_the_bytes_of_its_witness(row):
    document, settings = split(row.path.read_bytes())
    shown = [
        text.encode().decode("unicode-escape").encode("latin-1")
        for text in re.findall("`([^`]*)`", row.shown)
    ]
    assert shown == [document, *(data for key, data in settings.items() if key != "c" and data)]


@each(ROWS)
def test_witness_diverges_on_just_the_versions_listed(build, row):
    passed, peers = explain(build, row.path)
    version, met = peers[row.peer]
    skip_untried(row, version)
    assert passed
    assert set(met) == ({row.name} if version in row.versions.split(", ") else set())


def test_one_divergence_does_not_hide_another(build, tmp_path):
    path = tmp_path / "input"
    path.write_bytes(b'<!DOCTYPE a SYSTEM "a\rb"><\xe2\xb0\x80/>')
    assert explain(build, path)[1]["expat"][1] == ["fourth-edition-names", "return-in-system-id"]


def run_peer(row, folder, pieces):
    """The version of the peer's command, whether it accepted, and the document as it read it."""
    if row.peer == "expat":
        banner = subprocess.run(["xmlwf", "-v"], capture_output=True, text=True).stdout
        output = folder / "out"
        output.mkdir()
        options = ["-n"] if "accepts" in row.section else ["-N", "-d", output]
        result = subprocess.run(["xmlwf", "-p", *options, "a.xml"], cwd=folder, capture_output=True)
        read = b"".join(path.read_bytes() for path in output.iterdir())
        return re.search(r"expat_([\d.]+)", banner)[1], result.returncode == 0, read
    banner = subprocess.run(["xmllint", "--version"], capture_output=True, text=True).stderr
    number = int(re.search(r"version (\d+)", banner)[1])
    version = f"{number // 10000}.{number // 100 % 100}.{number % 100}"
    options = ["--nonet", "--noent", "--dtdattr", "--dropdtd", "--nocdata", *["--push"] * pieces]
    result = subprocess.run(["xmllint", *options, "a.xml"], cwd=folder, capture_output=True)
    return (
        version,
        result.returncode == 0 and b"namespace error" not in result.stderr,
        result.stdout,
    )


@each(FAULTS)
def test_the_peers_own_command_shows_the_fault(xmlref, row, tmp_path):
    document, settings = split(row.path.read_bytes())
    pieces = int(settings.pop("c", 0))
    if pieces:
        # xmllint pushes 4,096 bytes at a time, so this puts its cut near the witness's second.
        document = b" " * (4096 - 2 * pieces) + document
    for name, data in {"a.xml": document, **settings}.items():
        (tmp_path / name).write_bytes(data)
    version, accepted, read = run_peer(row, tmp_path, bool(pieces))
    skip_untried(row, version)
    if version not in row.versions.split(", "):
        pytest.skip(f"{row.peer} {version} does not have it")
    well_formed = (
        xmlref("check", *["--external"] * bool(settings), tmp_path / "a.xml").returncode == 0
    )
    assert well_formed == ("accepts" not in row.section)
    assert accepted == ("rejects" not in row.section)
    if well_formed and accepted:
        right = xmlref("canon", "--notations", tmp_path / "a.xml")
        if row.peer == "libxml2":
            read = xmlref("canon", "--notations", "-", input=read).stdout
        assert right.stdout and read and read != right.stdout
