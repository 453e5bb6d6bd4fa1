"""The valid and invalid tests of the W3C XML Conformance Test Suite, validated."""

import json

import pytest


@pytest.mark.parametrize("pieces", [[], ["--chunk=1"]], ids=["whole", "bytewise"])
def test_each_valid_test_passes_and_each_invalid_one_is_reported(xmlassay, xmlconf, pieces):
    catalog = xmlconf / "xmlconf.xml"
    done = xmlassay("run", "--adapter=ref", "--suite", catalog, "--validate", "--json=-", *pieces)
    saved = json.loads(done.stdout)
    assert [failure["id"] for cause in saved["causes"] for failure in cause["failures"]] == []
    assert saved["total"]["good"] == [812, 812]
    assert saved["total"]["bad"] == [1186 + 242] * 2
