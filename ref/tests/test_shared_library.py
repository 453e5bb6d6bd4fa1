"""What a distribution relies on: the exported names, the soname and the numbers of the rules."""

import hashlib
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "ref/include/xmlref"


def output(*command, **options):
    return subprocess.check_output([*map(str, command)], text=True, **options)


def test_it_exports_just_what_the_headers_declare(build):
    text = "".join(header.read_text() for header in HEADERS.glob("*.h"))
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.S)
    inline = re.findall(r"static inline [^(]*\b(xmlref_\w+)\(", text)
    types = re.findall(r"typedef [^(;{]*\b(xmlref_\w+)\(", text)
    declared = set(re.findall(r"\b(xmlref_\w+)\(", text)) - {*inline, *types}
    symbols = output("nm", "--dynamic", "--defined-only", "-j", build / "ref/libxmlref.so")
    assert "xmlref_next" in declared
    assert set(symbols.split()) == declared


def test_it_needs_only_the_c_library(build):
    dynamic = output("readelf", "--dynamic", build / "ref/libxmlref.so")
    assert "[libxmlref.so.0]" in dynamic
    assert re.findall(r"NEEDED.*\[(\w+)", dynamic) == ["libc"]


@pytest.mark.parametrize("heading", ["Pulling events", "Callbacks"])
def test_a_program_of_the_manual_links_with_it(build, tmp_path, heading):
    page = (ROOT / "docs" / "library.md").read_text()
    program = re.search(rf"## {heading}\n.*?```c\n(.*?)```", page, re.S)[1]
    flags = [f"-I{HEADERS.parent}", f"-L{build}/ref", "-lxmlref", f"-Wl,-rpath,{build}/ref"]
    output("cc", "-Wall", "-Wextra", "-Werror", "-xc", "-", *flags, input=program, cwd=tmp_path)
    feed = "<rss><channel><title>T</title></channel></rss>"
    assert "title" in output(tmp_path / "a.out", input=feed).lower()


def test_the_headers_serve_cpp():
    includes = "".join(f'#include "{header}"\n' for header in HEADERS.glob("*.h"))
    output("c++", "-fsyntax-only", "-Wall", "-Werror", "-xc++", "-", input=includes)


def test_rules_keep_their_numbers():
    """A new rule goes at the end of rules.def, which leaves this digest as it is."""
    symbols = re.findall(r"^XMLREF_RULE\((\w+),", (HEADERS / "rules.def").read_text(), re.M)
    assert hashlib.sha256(" ".join(symbols[:204]).encode()).hexdigest()[:16] == "b83cea18415ea633"
