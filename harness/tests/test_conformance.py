"""The reference passes the whole suite, and expat and libxml2 fail where their baselines say."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ADAPTERS = Path(__file__).parents[1] / "adapters"


def results(xmlassay, *arguments):
    done = xmlassay("run", "--json", "-", *arguments)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def new_failures(saved):
    causes = [cause["failures"][0]["details"] for cause in saved["causes"] if not cause["known"]]
    return json.dumps(causes[:5] + saved["stale"][:20], indent=1)


@pytest.mark.parametrize(
    "without",
    [[], ["namespaces"], ["external-general"], ["external-general", "external-parameter"]],
    ids=lambda choices: "+".join(choices) or "all",
)
def test_the_reference_passes_every_case(xmlassay, without):
    status, saved = results(xmlassay, "--adapter=ref", *(f"--without={name}" for name in without))
    assert status == 0, new_failures(saved)
    assert saved["total"]["pass"] > 0
    assert saved["total"]["refused"] == saved["total"]["out-of-scope"] == 0


def installed_version(package):
    if not shutil.which("dpkg-query"):
        return None
    query = ["dpkg-query", "--show", "--showformat=${Version}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout


@pytest.mark.parametrize("name, package", [("expat", "libexpat1"), ("libxml2", "libxml2")])
def test_a_peer_fails_as_its_baseline_says(xmlassay, name, package):
    baseline = ADAPTERS / name / "baseline"
    status, saved = results(xmlassay, "--adapter", name, "--baseline", baseline)
    recorded = re.search(r"Debian's version (\S+)", baseline.read_text())[1]
    if recorded == installed_version(package) and recorded.startswith(saved["parser"]["version"]):
        assert status == 0, new_failures(saved)
    else:
        # Another build has other bugs, and that is no fault here. A broken adapter fails far more.
        assert saved["total"]["fail"] < saved["total"]["pass"] / 20, new_failures(saved)
