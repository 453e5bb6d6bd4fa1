"""What the W3C suite's documents show beyond their verdicts, which the runner's tests check."""

import json
import re
import subprocess

import pytest


@pytest.mark.parametrize("encoding", ["euc-jp", "iso-2022-jp", "shift_jis"])
def test_legacy_japanese_documents_have_the_same_text(xmlref, xmlconf, encoding):
    def canonical(name):
        return xmlref("canon", "--external", xmlconf / f"japanese/weekly-{name}.xml").stdout

    assert canonical(encoding) == canonical("utf-8") != b""


def ill_formed_documents(xmlref, xmlconf):
    for part in re.findall(r'<!ENTITY \S+\s+SYSTEM "(.*?)"', (xmlconf / "xmlconf.xml").read_text()):
        wrapper = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{part}">]><a>&e;</a>'.encode()
        trace = xmlref("events", "--external", "-", input=wrapper, cwd=xmlconf).stdout.decode()
        for test in trace.split('start "TEST"\n')[1:]:
            lines = re.findall(r'^attribute "(\w+)" (.*)', test.split("\nend ")[0], re.MULTILINE)
            fields = {name: json.loads(value) for name, value in reversed(lines)}
            if fields["TYPE"] == "not-wf":
                yield (xmlconf / part).parent / fields["URI"]


def test_invariants_of_recovery(xmlref, xmlconf, build):
    paths = list(ill_formed_documents(xmlref, xmlconf))
    assert len(paths) == 1498
    assert subprocess.run([build / "tests/ref_invariants", *paths]).returncode == 0
