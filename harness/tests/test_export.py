"""The cases as plain files, and as one file of JSON lines."""

import base64
import json
import random
import re
import subprocess

import pytest
from test_catalogs import run_catalog


@pytest.fixture(scope="module")
def exported(xmlassay, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    assert xmlassay("export", "--tier=core", folder).returncode == 0
    return folder


def test_the_manifest_describes_the_files(xmlassay, xmlref, exported):
    cases = [json.loads(line) for line in (exported / "manifest.jsonl").read_text().splitlines()]
    ids = {case["id"] for case in cases}
    assert ids >= set(xmlassay("list", "--tier=core").stdout.decode().split())
    for case in cases:
        assert (exported / case["file"]).is_file() and case["rules"]
        assert case["verdict"] in ("accept", "reject") and case.get("twin", case["id"]) in ids
        assert case["mode"] in ("strict", "liberal", "valid", "html")
        assert set(case.get("when", [])) <= set(case["needs"]) and "dtd" not in case["needs"]
    plain = [case for case in cases if not case["needs"] and case["mode"] == "strict"]
    for case in plain[:: len(plain) // 40]:
        done = xmlref("events", "--external", exported / case["file"])
        assert (done.returncode == 0) == (case["verdict"] == "accept"), case
        if "trace" in case:
            assert done.stdout == (exported / case["trace"]).read_bytes()


def test_the_exported_catalog_gives_the_same_verdicts(xmlassay, exported):
    saved = run_catalog(xmlassay, exported / "xmlconf.xml", "--adapter=ref")
    assert set(saved["cases"].values()) == {"pass"} and saved["total"]["pass"] > 1500

    def wrong_verdicts(results):
        failures = [failure for cause in results["causes"] for failure in cause["failures"]]
        verdicts = ("accept", "not-well-formed", "namespace-error")
        return {failure["id"] for failure in failures if failure["observed"] in verdicts}

    done = xmlassay("run", "--json=-", "--suite", exported / "xmlconf.xml", "--adapter=libxml2")
    catalogued = json.loads(done.stdout.replace(b"__", b"/"))
    direct = json.loads(xmlassay("run", "--json=-", "--tier=core", "--adapter=libxml2").stdout)
    judged = [
        {id for id, status in results["cases"].items() if status in ("pass", "fail")}
        for results in (catalogued, direct)
    ]
    strict = {
        case["id"]
        for case in map(json.loads, (exported / "manifest.jsonl").read_text().splitlines())
        if case["mode"] == "strict"
    }
    both = judged[0] & judged[1] & strict
    assert len(both) > 1000
    assert wrong_verdicts(catalogued) & both == wrong_verdicts(direct) & both


@pytest.mark.parametrize("name", ["xmlconf.xml", "LICENSE", ".gitattributes"])
def test_another_project_is_not_overwritten(xmlassay, tmp_path, name):
    (tmp_path / name).write_text("theirs")
    assert xmlassay("export", tmp_path).returncode == 2
    assert (tmp_path / name).read_text() == "theirs"


def test_windows_can_hold_every_name(xmlassay, tmp_path):
    assert xmlassay("export", "--id=*/nul*", "--id=*/con*", tmp_path).returncode == 0
    parts = {part.lower() for path in tmp_path.rglob("*") for part in path.parts}
    assert "nul_.xml" in parts
    assert [part for part in parts if re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", part)] == []


def test_git_keeps_the_line_ends(xmlassay, tmp_path):
    assert xmlassay("export", "--id=line-end/text/cr-lf", tmp_path).returncode == 0
    git = ["git", "-C", tmp_path, "-c", "core.autocrlf=true"]
    subprocess.run([*git, "init", "--quiet"], check=True)
    subprocess.run([*git, "add", "."], check=True)
    stored = subprocess.check_output([*git, "cat-file", "blob", ":cases/line-end/text/cr-lf.xml"])
    assert stored == b"<a>\r\n</a>"
    assert "MIT" in (tmp_path / "LICENSE").read_text()


def test_each_id_of_the_catalog_is_a_name(exported):
    ids = re.findall(r' ID="(.*?)"', (exported / "xmlconf.xml").read_text())
    assert len(set(ids)) == len(ids) > 1500
    assert [name for name in ids if not re.fullmatch(r"[a-z][\w.-]*", name)] == []


def test_the_lines_hold_what_the_files_do(xmlassay, exported):
    data = xmlassay("export", "--tier=core", "--jsonl=-").stdout
    assert data.isascii() and len(data) < 2_000_000
    lines = list(map(json.loads, data.splitlines()))
    manifest = list(map(json.loads, (exported / "manifest.jsonl").read_text().splitlines()))
    assert len(lines) == len(manifest) and "MIT" in lines[0]["licence"]
    for line, entry in zip(lines, manifest):
        document = exported / entry["file"]
        assert base64.b64decode(line["document"]) == document.read_bytes()
        for name, content in line.get("entities", {}).items():
            assert base64.b64decode(content) == (document.parent / name).read_bytes()
        if "trace" in entry:
            text = (" ".join([kind, *map(json.dumps, rest)]) for kind, *rest in line["events"])
            # The normal form has no empty identifier, no declaration of the prefix xml, and one
            # spelling for other namespace declarations.
            trace = (exported / entry["trace"]).read_text()
            trace = re.sub(r'(?m)^\w+ "xmlns:xml" \S+ \S+\n', "", trace)
            trace = re.sub(
                r'(?m)^\w+ (.*) "http://www.w3.org/2000/xmlns/"$', r"attribute \1", trace
            )
            assert list(text) == re.sub(r'(?m)^(notation-decl \S+) ""$', r"\1", trace).splitlines()


def test_cases_that_need_the_runner_are_left_out(xmlassay):
    for pattern in ("call/unset/text/*", "growth/*", "write/*"):
        assert xmlassay("export", "--jsonl=-", "--id", pattern).returncode == 2


def test_part_of_the_suite_gives_what_the_whole_does(xmlassay):
    """An id or a family inflates only some blocks, and a second filter makes it all of them."""

    def lines(*filters):
        return xmlassay("export", "--jsonl=-", *filters).stdout.splitlines()

    ids = random.Random(1).sample(xmlassay("list").stdout.decode().split(), 150)
    options = [f"--id={name}" for name in ids]
    families = {f"--family={name.partition('/')[0]}" for name in ids}
    assert lines(*options) == lines(*options, *families) and len(lines(*options)) > 150
    assert lines("--family=xml-decl") == lines("--family=xml-decl", "--id=*") != []
    for name in ids[:50]:
        shown = xmlassay("show", name)
        assert shown.returncode == 0 and shown.stdout.startswith(f"{name}\n".encode())
