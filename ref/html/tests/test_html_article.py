"""The six examples of the Ocean of Awareness article on Marpa::R2::HTML, read from its text."""

import re

import pytest


@pytest.mark.parametrize("number", range(6))
def test_example(xmlref, sources, tmp_path, number):
    article = (sources / "configurable-html.txt").read_text("utf-8")
    examples = re.findall(r"^(ELE_acme [^\n]*\n).*?^(<html>\n.*?^</html>\n)", article, re.M | re.S)
    assert len(examples) == 6
    line, expected = examples[number]
    document = re.search(r"^<acme>.*\n", article, re.M)[0].encode()
    (tmp_path / "test.cfg").write_bytes(xmlref("html", "--dump-config").stdout + line.encode())
    (tmp_path / "line.cfg").write_text(line)
    for option, name in (("--compile", "test.cfg"), ("--config", "line.cfg")):
        result = xmlref("html", "--no-added-tag", option, tmp_path / name, input=document)
        assert result.stdout == expected.encode()
