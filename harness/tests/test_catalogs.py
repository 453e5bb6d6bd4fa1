"""W3C-format catalogs, read and exported, and the comparing of a command's output."""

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

    catalogued = run_catalog(xmlassay, exported / "xmlconf.xml", "--adapter=libxml2")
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


def test_another_suite_is_not_overwritten(xmlassay, tmp_path):
    (tmp_path / "xmlconf.xml").write_text("theirs")
    assert xmlassay("export", tmp_path).returncode == 2
    assert (tmp_path / "xmlconf.xml").read_text() == "theirs"
