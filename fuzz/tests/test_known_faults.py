"""The records of expat's and libxml2's faults, and what the differential target makes of them. The
peers are those that the build found, and their commands those first on PATH."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "fuzz"))

from campaign import records  # noqa: E402

WITNESSED = [each for peer in records.TRIED for each in records.read(peer) if each.witnesses]
each_record = pytest.mark.parametrize("record", WITNESSED, ids=lambda record: record.reason[:40])


def explain(build, folder, *inputs):
    for number, data in enumerate(inputs):
        (folder / str(number)).write_bytes(data)
    command = [build / "fuzz/differential", *(folder / str(n) for n in range(len(inputs)))]
    done = subprocess.run(command, env=os.environ | {"XMLASSAY_EXPLAIN": "1"}, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    return done.stderr.decode()


@pytest.fixture(scope="module")
def failed(build, tmp_path_factory):
    """For each peer, its version and the lines of the witnesses that it fails. The target starts
    only if no finding would excuse its near miss."""
    text = explain(build, tmp_path_factory.mktemp("input"), b"")
    return {
        peer: (
            re.search(rf"^{peer} (\S+)", text, re.M)[1],
            set(map(int, re.findall(rf"^{peer} \S+ fails the witness on line (\d+)", text, re.M))),
        )
        for peer in records.TRIED
    }


def test_the_page_is_made_from_the_records():
    assert (ROOT / "docs/findings.md").read_text() == records.page()


@each_record
def test_a_witness_fails_on_just_the_versions_listed(failed, record):
    version, lines = failed[record.peer]
    if version not in records.TRIED[record.peer]:
        pytest.skip(f"nothing is recorded of {record.peer} {version}")
    assert bool(lines & record.witnesses.keys()) == (version in record.versions)


def test_every_witness_is_excused(build, tmp_path):
    explain(build, tmp_path, *(data for each in WITNESSED for data in each.witnesses.values()))


def test_one_known_fault_does_not_hide_another(build, tmp_path):
    data = b'\xef\xbb\xbf<?xml version="1.0" encoding="US-ASCII"?><!DOCTYPE p:1><a/>'
    text = explain(build, tmp_path, data)
    assert len(set(re.findall(r"expat is excused by the finding on line (\d+)", text))) == 2


def expat_crashes_on(build, case):
    command = [build / "bin/xmlassay", "run", "--adapter=expat", f"--id={case}"]
    return b"FAIL crashes" in subprocess.run(command, capture_output=True).stdout


def disable_rules(build, *arguments):
    """The peers run in this program's own process, and reducing a case can empty its entity."""
    done = subprocess.run([build / "fuzz/disabled_rules", *arguments], capture_output=True)
    died = done.returncode == -signal.SIGSEGV
    if died and expat_crashes_on(build, "parameter/literal/external-empty"):
        pytest.skip("this expat crashes on an empty external parameter entity (CVE-2026-32776)")
    assert done.returncode == 0, done.stdout.decode()
    return done.stdout.decode()


def test_a_wrong_verdict_of_expat_is_not_taken_for_its_crash(build):
    assert not expat_crashes_on(build, "entity/opening/in-value/declared/words")


def test_no_excuse_hides_a_disabled_rule_of_the_reference(build):
    printed = disable_rules(build, "3")
    assert int(re.search(r"^(\d+) of \d+ rules", printed, re.M)[1]) > 80
    # Both peers break this rule for UTF-16. They reject one case in EBCDIC, which is not judged.
    assert re.findall(r"^(\S+) +0 caught", printed, re.M) == ["encoding-undeclared"]


@pytest.mark.parametrize("ids", ["entity/opening/in-value/*/words*", "parameter/literal/*-lf"])
def test_a_shared_fault_hides_no_disabled_rule(build, ids):
    assert disable_rules(build, "999", ids).endswith(" 0 excused\n")


def own_command(peer, folder, options):
    """The version of the peer's command, whether it accepted, and the document as it read it."""
    if peer == "expat":
        banner = subprocess.run(["xmlwf", "-v"], capture_output=True, text=True).stdout
        done = subprocess.run(["xmlwf", "-p", "-n", "a.xml"], cwd=folder, capture_output=True)
        (folder / "out").mkdir()
        subprocess.run(["xmlwf", "-p", "-d", "out", "a.xml"], cwd=folder, capture_output=True)
        read = b"".join(path.read_bytes() for path in (folder / "out").iterdir())
        return re.search(r"expat_([\d.]+)", banner)[1], done.returncode == 0, read
    banner = subprocess.run(["xmllint", "--version"], capture_output=True, text=True).stderr
    number = int(re.search(r"version (\d+)", banner)[1])
    options = ["--nonet", "--noent", "--dtdattr", "--dropdtd", "--nocdata", *options]
    done = subprocess.run(["xmllint", *options, "a.xml"], cwd=folder, capture_output=True)
    accepted = done.returncode == 0 and b"namespace error" not in done.stderr
    return f"{number // 10000}.{number // 100 % 100}.{number % 100}", accepted, done.stdout


def is_shown_by_own_command(xmlref, peer, version, data, folder):
    document, *parts = data.split(b"\f~")
    settings = {part[:1].decode(): part[1:] for part in parts}
    valid, pieces = settings.pop("o", None), int(settings.pop("c", 0))
    if times := settings.pop("*", None):
        before, repeated, after = document.split(b"\v")
        document = before + repeated * int(times) + after
    if pieces:
        # xmllint pushes 4,096 bytes at a time, so this puts its cut near the witness's second.
        document = b" " * (4096 - 2 * pieces) + document
    folder.mkdir()
    for name, content in {"a.xml": document, **settings}.items():
        (folder / name).write_bytes(content)
    options = ["--valid"] * bool(valid)
    found, accepted, read = own_command(peer, folder, options + ["--push"] * bool(pieces))
    if found != version:
        pytest.skip(f"the command is of {peer} {found}")
    if accepted != (xmlref("check", "--external", *options, folder / "a.xml").returncode == 0):
        return True
    right = xmlref("canon", folder / "a.xml").stdout
    if peer == "libxml2":
        read = xmlref("canon", "-", input=read).stdout
    return bool(accepted and read) and read != right


@each_record
def test_the_peers_own_command_shows_the_fault(xmlref, failed, record, tmp_path):
    version, lines = failed[record.peer]
    shown = [
        is_shown_by_own_command(xmlref, record.peer, version, data, tmp_path / str(line))
        for line, data in record.witnesses.items()
        if line in lines
    ]
    if not shown:
        pytest.skip(f"{record.peer} {version} does not have it")
    assert any(shown)
