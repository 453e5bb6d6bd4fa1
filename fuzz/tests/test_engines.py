"""A short seeded run of each engine, and what scripts/fuzz does with a finding."""

import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "fuzz"))

from campaign import findings  # noqa: E402
from campaign.builds import Target  # noqa: E402
from campaign.engines import LibFuzzer  # noqa: E402
from campaign.schedule import Campaign  # noqa: E402

FAULTY = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int LLVMFuzzerTestOneInput(const char *data, size_t size) {
    if (memmem(data, size, "CDATA", 5)) {
        fputs("It is not so that it copes.\n", stderr);
        abort();
    }
    return memmem(data, size, "ENTITY", 6) && data[size];
}
"""


def fuzz(work, *arguments):
    command = [ROOT / "scripts" / "fuzz", "--work", work, "--seed", "1", "--jobs", "1", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def grown(work):
    committed = {path.name for path in (ROOT / "corpus" / "xml").iterdir()}
    return {path.name for path in work.glob("corpus/strict/*")} - committed


def test_libfuzzer_runs_every_target(build, tmp_path):
    for line in (build / "fuzz" / "targets.txt").read_text().splitlines():
        name, corpus = line.split()
        seeds = sorted((ROOT / "corpus" / corpus).iterdir())[:20]
        options = [
            "-seed=1",
            "-runs=1000",
            "-max_total_time=1",
            "-seed_inputs=" + ",".join(map(str, seeds)),
        ]
        result = subprocess.run(
            [build / "fuzz" / name, *options], cwd=tmp_path, capture_output=True
        )
        assert result.returncode == 0 and b"\nDone " in result.stderr, result.stderr[-3000:]


def test_both_engines_get_their_processor_time(tmp_path):
    process = fuzz(tmp_path, "--engine", "both", "--time", "5", "strict")
    output = process.communicate()[0]
    assert process.returncode == 0 and "Findings: 0," in output, output
    ended = re.findall(r"^strict \((\w+)\): [1-9].* (\d+) s of CPU$", output, re.M)
    assert [(engine, int(seconds) >= 5) for engine, seconds in ended] == [
        ("libfuzzer", True),
        ("afl", True),
    ]
    assert grown(tmp_path)


def test_an_interrupted_campaign_keeps_its_corpus(tmp_path):
    process = fuzz(tmp_path, "--time", "200", "strict")
    while not grown(tmp_path) and process.poll() is None:
        time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    output = process.communicate()[0]
    assert process.returncode == 130 and "Findings: 0," in output, output
    assert grown(tmp_path) and not list(tmp_path.glob("run-*"))


@pytest.fixture
def faulty(tmp_path):
    program = tmp_path / "faulty"
    command = [
        "clang",
        "-D_GNU_SOURCE",
        "-g",
        "-fsanitize=fuzzer,address",
        "-xc",
        "-",
        "-o",
        program,
    ]
    subprocess.run(command, input=FAULTY.encode(), check=True)
    return Target("faulty", "xml", program)


def test_findings_are_minimised_and_kept_once_for_each_cause(faulty, tmp_path):
    campaign = Campaign(lambda *job: LibFuzzer(job[0], tmp_path, job[1], 1, None), tmp_path)
    campaign.run([faulty], seconds=100, jobs=1)
    assert len(campaign.findings) == 1 and not campaign.engine_failed
    for data in (b"<![CDATA[x]]>", b"<!ENTITY e ''>", b"b CDATA #IMPLIED", b"sound"):
        (tmp_path / "input").write_bytes(data)
        campaign.sort(faulty, tmp_path / "input")
    kept = {path.read_bytes(): found.cause for path, found in campaign.findings.items()}
    assert kept.keys() == {b"CDATA", b"ENTITY"}
    assert kept[b"CDATA"] == "not so that it copes" and "heap-buffer-overflow" in kept[b"ENTITY"]

    again = Campaign(campaign.start, tmp_path)
    again.recheck(faulty)
    assert [found.new for found in again.findings.values()] == [False, False]


def test_a_slow_failure_is_kept_as_it_is_once_the_time_is_spent(monkeypatch):
    seconds = iter(range(0, 10**6, findings.MINIMISING_SECONDS // 2))
    monkeypatch.setattr(findings, "children_seconds", lambda: next(seconds))
    assert findings.minimise(b"abcdefgh", lambda _: True) == b"abcd"
