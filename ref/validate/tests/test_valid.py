"""xmlref check --valid and --dtd."""

import json
import os
import select
import subprocess

import pytest

from conformance.case import INVALID
from conformance.families import validity
from conformance.suite import Suite

DTD = "<!ELEMENT a (b+)><!ELEMENT b EMPTY>"


def test_each_invalid_case_breaks_its_own_rule_and_no_other(xmlref, tmp_path):
    suite = Suite()
    validity.add_cases(suite)
    rules = {}
    for number, case in enumerate(suite.cases.values()):
        if case.results[0].verdict == INVALID:
            (folder := tmp_path / str(number)).mkdir()
            for name, data in (("document.xml", case.source.document), *case.source.entities):
                (folder / name).write_bytes(data)
            rules[str(folder / "document.xml")] = case
    files = json.loads(xmlref("check", "--valid", "--external", "--json", *rules).stdout)["files"]
    assert len(files) == len(rules) > 300
    for file in files:
        case, reported = rules[file["path"]], {problem["rule"] for problem in file["problems"]}
        assert reported - {"deterministic-content-model"} == {case.rules[0]}, case.id


def test_validation_is_off_by_default(xmlref):
    document = f"<!DOCTYPE a [{DTD}]><a/>".encode()
    assert xmlref("check", "-", input=document).returncode == 0
    done = xmlref("check", "--valid", "-", input=document)
    message = b"error: in 'a', expected 'b', found the end of the element [vc-element-valid]\n"
    assert (done.returncode, done.stdout) == (1, b"") and message in done.stderr


def test_an_ambiguous_model_is_a_warning(xmlref):
    done = xmlref("check", "--valid", "-", input=b"<!DOCTYPE a [<!ELEMENT a (a?,a?)>]><a/>")
    assert done.returncode == 0 and b": warning: " in done.stderr


@pytest.mark.parametrize(
    "document",
    [
        "<!DOCTYPE a SYSTEM 'a.dtd'><a><b/></a>",
        "<!DOCTYPE a [<!ENTITY % p SYSTEM 'a.dtd'>%p;]><a><b/></a>",
        f"<!DOCTYPE a [{DTD}<!ENTITY e SYSTEM 'e.ent'>]><a>&e;</a>",
    ],
)
def test_a_document_does_not_pass_with_a_file_unread(xmlref, tmp_path, document):
    for name, text in {"a.dtd": DTD, "e.ent": "<b/>", "a.xml": document}.items():
        (tmp_path / name).write_text(text)
    done = xmlref("check", "--valid", tmp_path / "a.xml")
    assert done.returncode == 2 and b"--external" in done.stderr
    assert xmlref("check", "--valid", "--external", tmp_path / "a.xml").returncode == 0


@pytest.mark.parametrize("options", [[], ["--external"]])
def test_a_dtd_on_the_web_is_not_fetched(xmlref, tmp_path, options):
    document = b"<!DOCTYPE a PUBLIC 'p' 'http://dtd.invalid/a.dtd'><a><b/></a>"
    done = xmlref("check", "--valid", *options, "-", input=document)
    assert done.returncode == 2 and b"never fetched" in done.stderr and b"--dtd" in done.stderr
    (tmp_path / "a.dtd").write_text(DTD)
    assert xmlref("check", "--dtd", tmp_path / "a.dtd", "-", input=document).returncode == 0


@pytest.mark.parametrize("name", ["a.dtd", "a%20b #1.dtd", "v2:a.dtd", "\xe9.dtd"])
def test_a_named_dtd_is_found_from_the_current_folder(xmlref, tmp_path, name):
    (tmp_path / name).write_text(DTD)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/good.xml").write_text("<?xml version='1.0' standalone='yes'?><a> <b/></a>")
    (tmp_path / "in/other-root.xml").write_text("<b/>")
    (tmp_path / "in/bad.xml").write_text("<a/>")
    done = xmlref("check", "--dtd", name, "--list-bad", "in", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, b"in/bad.xml\n")


def test_a_named_dtd_does_not_let_a_document_read_other_files(xmlref, tmp_path):
    (tmp_path / "a.dtd").write_text(DTD)
    (tmp_path / "e.ent").write_text("<b/>")
    document = b"<!DOCTYPE a [<!ENTITY e SYSTEM 'e.ent'>]><a>&e;</a>"
    done = xmlref("check", "--dtd", "a.dtd", "-", input=document, cwd=tmp_path)
    assert done.returncode == 2 and b"--external" in done.stderr


def test_a_missing_dtd_is_an_error(xmlref, tmp_path):
    done = xmlref("check", "--dtd", tmp_path / "none.dtd", "-", input=b"<a/>")
    assert done.returncode == 2 and b"none.dtd" in done.stderr


def test_values_are_shown_short_and_as_text(xmlref):
    value = "&#x1B;[2J&#10;" + "\xe9" * 1000
    doctype = "<!DOCTYPE a [<!ELEMENT a ANY><!ATTLIST a x ID #IMPLIED>]>"
    document = f"<?xml version='1.1'?>{doctype}<a x='{value}'/>"
    message = xmlref("check", "--valid", "-", input=document.encode()).stderr.decode()
    assert all(line.isprintable() and len(line) < 200 for line in message.split("\n"))
    assert "\xe9...'" in message
    assert "'&#27;[2J&#10;" in message


def test_an_error_is_shown_before_the_input_ends(build):
    command = [build / "bin/xmlref", "check", "--valid", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        os.write(process.stdin.fileno(), f"<!DOCTYPE a [{DTD}]><a><a>{'<b/>' * 500}".encode())
        assert select.select([process.stderr], [], [], 60)[0]
        assert b"expected 'b', found 'a'" in process.stderr.readline()
        process.communicate()


@pytest.mark.parametrize(
    "body, line, column",
    [
        ("\n  <b c='1'/> <b/>\n", "  <b c='1'/> <b/>", 5),
        ("\n<b/>  text\n", "<b/>  text", 6),
        ("\n <b to='none'/>\n" + "<b/>\n" * 40_000, " <b to='none'/>", 4),
        ("\n<b/>&none;\n", "<b/>&none;", 4),
    ],
    ids=["attribute", "text", "reference long before the end", "entity"],
)
def test_an_error_has_its_line_and_a_caret(xmlref, body, line, column):
    subset = f"{DTD}<!ATTLIST b to IDREF #IMPLIED><!ENTITY % p ''>%p;"
    done = xmlref("check", "--valid", "-", input=f"<!DOCTYPE a [{subset}]><a>{body}</a>".encode())
    assert done.stderr.decode().splitlines()[1:3] == [line, " " * column + "^"]


ORDER = """<!ENTITY % lax 'IGNORE'><![%lax;[<!ELEMENT x ANY>]]><!ENTITY % items '(item+)'>
<!ELEMENT order %items;><!ELEMENT item (#PCDATA)><!ENTITY tea 'tea'>
<!ATTLIST item sku CDATA #REQUIRED unit (box|piece) 'box' v CDATA #FIXED '1'>"""


@pytest.mark.parametrize(
    "subset, body, valid",
    [
        ("<!ELEMENT x (#PCDATA)>", "<x>anything</x>", False),
        ("<!ATTLIST item sku CDATA #IMPLIED>", "<order><item/></order>", False),
        ("<!ATTLIST item sku CDATA 'given'>", "<order><item/></order>", False),
        ("<!ATTLIST item more CDATA #IMPLIED>", "<order><item sku='' more=''/></order>", False),
        ("<!ATTLIST item unit CDATA #IMPLIED>", "<order><item sku='' unit='x'/></order>", False),
        ("<!ATTLIST item v CDATA #FIXED '2'>", "<order><item sku='' v='2'/></order>", False),
        ("<!ENTITY % items 'ANY'>", "<order>text</order>", False),
        ("<!ENTITY % lax 'INCLUDE'>", "<x/>", False),
        ("<!ENTITY tea '<x/>'>", "<item sku=''>&tea;</item>", False),
        ("<!ELEMENT item EMPTY><!ELEMENT item ANY>", "<item sku=''>text</item>", True),
        ("<!ATTLIST item more CDATA #REQUIRED>", "<item sku=''/>", True),
        ("<!ENTITY own '<item sku=\"\"/>'>", "<order>&own;</order>", True),
    ],
)
def test_the_named_dtd_alone_decides(xmlref, tmp_path, subset, body, valid):
    (tmp_path / "order.dtd").write_text(ORDER)
    (tmp_path / "a.xml").write_text(f"<!DOCTYPE x [{subset}]>{body}")
    assert xmlref("check", "--dtd=order.dtd", "a.xml", cwd=tmp_path).returncode == (not valid)
    command = "xmllint --nonet --noout --noent --dtdvalid order.dtd a.xml".split()
    assert (subprocess.run(command, cwd=tmp_path).returncode == 0) == valid


def test_the_named_dtd_gives_its_entities_and_defaults(xmlref, tmp_path):
    (tmp_path / "a.dtd").write_text(
        "<!ELEMENT p:a (#PCDATA)><!ENTITY e 'x'>"
        "<!ATTLIST p:a xmlns:p CDATA #FIXED 'urn:p' k (one|two) #REQUIRED>"
    )
    done = xmlref("check", "--dtd=a.dtd", "-", input=b"<p:a k=' one '>&e;</p:a>", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("fault", ["<!ELEMENT b ANY>", "<!ELEMENT"])
def test_a_fault_in_the_named_dtd_rejects_every_document(xmlref, tmp_path, fault):
    (tmp_path / "a.dtd").write_text(f"{DTD}\n{fault}")
    for name in "1.xml", "2.xml":
        (tmp_path / name).write_text("<b/>")
    done = xmlref("check", "--dtd=a.dtd", "--json", ".", cwd=tmp_path)
    for file in json.loads(done.stdout)["files"]:
        [problem] = file["problems"]
        assert (file["verdict"], problem["source"], problem["line"]) == ("rejected", "a.dtd", 2)
    assert done.stderr.decode().count(f"\n{fault}\n") == 2
