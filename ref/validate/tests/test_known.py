"""Each divergence that the fuzz target `validity` excuses is real."""

import re
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[3]
SOURCE = (PROJECT / "fuzz/targets/validity.c").read_text("utf-8")
VERSIONS = dict(re.findall(r'#define (OLD|NEW) "(.*)"', SOURCE))


@pytest.mark.parametrize("name, which", re.findall(r'\{"([-a-z]+)", (OLD|NEW|BOTH)', SOURCE))
def test_a_divergence_has_a_witness(build, name, which):
    command = [build / "fuzz/validity", PROJECT / f"corpus/validity/divergence-{name}"]
    done = subprocess.run(command, env={"XMLASSAY_EXPLAIN": "1"}, capture_output=True, text=True)
    version, met = re.search(r"libxml2 (\S+), known:(.*)", done.stderr).groups()
    if version in VERSIONS.values():
        assert met.split() == ([name] if VERSIONS.get(which, version) == version else [])
