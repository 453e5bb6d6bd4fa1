"""The reference against the W3C XML Conformance Test Suite, through the runner."""

import subprocess
import json

import pytest


@pytest.mark.parametrize("pieces", [[], ["--chunk=1"]], ids=["whole", "bytewise"])
def test_the_reference_has_every_verdict_and_output(xmlassay, xmlconf, pieces):
    done = xmlassay("run", "--adapter=ref", "--suite", xmlconf / "xmlconf.xml", "--json=-", *pieces)
    saved = json.loads(done.stdout)
    assert [failure["id"] for cause in saved["causes"] for failure in cause["failures"]] == []
    assert saved["total"]["verdicts"] == [2240, 2240]
    assert saved["total"]["outputs"] == [424, 424]
    assert done.returncode == 0


def test_the_exported_catalog_is_valid_against_the_suites_dtd(xmlassay, xmlconf, tmp_path):
    assert xmlassay("export", "--tier=core", tmp_path).returncode == 0
    command = ["xmllint", "--noout", "--nonet", "--dtdvalid", xmlconf / "testcases.dtd"]
    subprocess.run([*command, tmp_path / "xmlconf.xml"], check=True)
