"""W3C-format catalogs, and the comparing of a command's output."""

import json

import pytest


def run_catalog(xmlassay, path, *arguments):
    done = xmlassay("run", "--json=-", "--suite", path, *arguments)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def catalog(tmp_path):
    files = {
        "all.xml": """<!DOCTYPE TESTSUITE [<!ENTITY more SYSTEM "b/more.xml">]><TESTSUITE>
            <TESTCASES xml:base="a/">
              <TEST ID="read" TYPE="valid" URI="read.xml" OUTPUT="out.xml" ENTITIES="general"/>
              <TEST ID="old" TYPE="not-wf" URI="none" EDITION="1 2 3 4"/>
              <TEST ID="either" TYPE="error" URI="none"/>
              <TEST ID="new" TYPE="invalid" URI="colons.xml" NAMESPACE="no" VERSION="1.1"/>
            </TESTCASES><TESTCASES xml:base="wrong/">&more;</TESTCASES></TESTSUITE>""",
        "a/read.xml": '<!DOCTYPE a [<!ENTITY e SYSTEM "../b/e.ent">]><a>&e;</a>',
        "a/out.xml": "<a>text</a>",
        "a/colons.xml": "<a:b:c/>",
        "b/more.xml": '<TEST ID="bad" TYPE="not-wf" URI="e.ent">No <EM>root</EM>\n here</TEST>',
        "b/e.ent": "text",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    return tmp_path / "all.xml"


def test_a_catalog_is_read_with_its_bases_editions_and_entities(xmlassay, catalog):
    saved = run_catalog(xmlassay, catalog, "--adapter=ref")
    assert saved["cases"] == {"read": "pass", "new": "pass", "bad": "pass"}
    for name in "expat", "libxml2":
        cases = run_catalog(xmlassay, catalog, "--adapter", name)["cases"]
        assert cases == {"read": "pass", "new": "not-applicable", "bad": "pass"}
    assert b"No root here" in xmlassay("show", "--suite", catalog, "bad").stdout


@pytest.mark.parametrize("name", ["ref", "libxml2"])
def test_a_wrong_output_fails(xmlassay, catalog, name):
    (catalog.parent / "a" / "out.xml").write_text("<a>other</a>")
    assert run_catalog(xmlassay, catalog, "--adapter", name)["cases"]["read"] == "fail"


def test_validation_is_asked_for_on_request(xmlassay, catalog):
    saved = run_catalog(xmlassay, catalog, "--adapter=libxml2", "--validate")
    assert saved["causes"][0]["failures"][0]["observed"] == "invalid"


@pytest.mark.parametrize(
    "content, message",
    [
        ("<TESTSUITE>", "cannot read the catalog"),
        ("<TESTSUITE/>", "has no cases"),
        ('<TEST ID="a" URI="a"/>', "1:1: this TEST has no TYPE"),
        ('<TEST ID="a" TYPE="valid" URI="missing.xml"/>', "missing.xml"),
        ('<TEST ID="a" TYPE="valid" URI="urn:x:a"/>', "only local files"),
    ],
)
def test_a_bad_catalog_is_refused(xmlassay, tmp_path, content, message):
    (tmp_path / "c.xml").write_text(content)
    done = xmlassay("list", "--suite", tmp_path / "c.xml")
    assert done.returncode == 2 and message in done.stderr.decode()


def test_a_commands_output_is_compared(bench, build):
    xml = '"http://www.w3.org/XML/1998/namespace"'
    trace = f'start "a"\nattribute "xmlns:xml" {xml}\ncomment "c"\nend "a"\n'
    bench.add("x/a", f"<a xmlns:xml={xml}><!--c--></a>", {"verdict": "accept", "trace": trace})
    xmlref = build / "bin" / "xmlref"
    for form, command, status in [
        ("canonical", [xmlref, "canon", "{}"], 0),
        ("canonical", ["cat"], 1),
        ("trace", [xmlref, "events", "-"], 0),
        ("trace", ["true"], 1),
    ]:
        assert bench.run("--output", form, parser=["--", *command]).returncode == status
