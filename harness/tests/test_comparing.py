"""diff and reduce. expat keeps to the Fourth Edition's names, which makes it disagree."""

import json
import sys

import pytest

NEW_NAME = "\u0132"


def results(xmlassay, *arguments, **more):
    done = xmlassay("diff", "--json=-", *arguments, **more)
    assert done.stdout, done.stderr
    saved = json.loads(done.stdout)
    failures = [failure for cause in saved["causes"] for failure in cause["failures"]]
    return saved | {"details": {each["id"]: dict(each["details"]) for each in failures}}


def test_diff_walks_folders_and_groups_what_differs(xmlassay, tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "same.xml").write_text("<a xmlns='urn:x' c='1' b='2'>t&amp;<![CDATA[u]]></a>")
    (tmp_path / "both-reject.xml").write_text("<a>")
    (tmp_path / "ignored.txt").write_text(f"<{NEW_NAME}/>")
    (tmp_path / "deep" / "new\x1b.XML").write_text(f"<{NEW_NAME}/>")
    (tmp_path / "other.xml").write_text(f"<a {NEW_NAME}=''/>")
    done = xmlassay("diff", ".", cwd=tmp_path)
    lines = done.stdout.decode().splitlines()
    assert lines[0] == "xmlref and expat differ on 2 of the files:"
    assert lines[1].startswith("FAIL rejects a well-formed") and lines[1].endswith("(2 files)")
    assert lines[2].split() == ["file", "deep/new\ufffd.XML"]
    assert (lines[-1], done.returncode) == ("The parsers agree on 2 of 4 files.", 1)
    assert xmlassay("diff", "--adapter=libxml2", "--", tmp_path).returncode == 0


def test_a_file_that_cannot_be_compared_is_named_and_the_rest_still_are(xmlassay, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere" / "new.xml").write_text(f"<{NEW_NAME}/>")
    folder = tmp_path / "folder"
    folder.mkdir()
    (folder / "link").symlink_to("../elsewhere")
    (folder / "z.xml").write_text("<a/>")
    with open(folder / "huge.xml", "wb") as huge:
        huge.truncate(257 << 20)
    done = xmlassay("diff", folder)
    assert done.returncode == 3 and b"huge.xml is over" in done.stderr and b"1 of 1" in done.stdout
    (folder / "dangling.xml").symlink_to("nothing")
    done = xmlassay("diff", folder)
    assert done.returncode == 2 and b"dangling.xml" in done.stderr and b"1 of 1" in done.stdout
    assert xmlassay("diff", folder / "link").returncode == 1
    assert xmlassay("diff", tmp_path / "missing").returncode == 2


@pytest.mark.parametrize(
    "document, profile, status",
    [
        ("<p:a/>", "choices", "pass"),
        ("<p:a/>", "choices namespaces", "fail"),
        ("<p:a/>", "", "not-applicable"),
        ("<a><b></a>", "", "fail"),
        ("<!DOCTYPE a [<!ELEMENT>]><a/>", "omits dtd", "out-of-scope"),
        ("<?xml\udca0?><a/>", "omits bytes", "out-of-scope"),
        ("<?xml?><a/>", "omits bytes", "fail"),
        ("<?xml version='1.1'?><a>\x01</a>", "choices", "not-applicable"),
        ("<!DOCTYPE a SYSTEM 'a.dtd'><a/>", "choices external-parameter", "not-applicable"),
        ("<!DOCTYPE a SYSTEM 'a.dtd'><a/>", "choices", "pass"),
    ],
)
def test_a_command_is_judged_by_its_profile(xmlassay, tmp_path, document, profile, status):
    (tmp_path / "profile").write_text(f"xmlassay-profile 1\n{profile}\n")
    options = "--profile", tmp_path / "profile", "-", "--", "true"
    given = document.encode(errors="surrogateescape")
    assert results(xmlassay, *options, input=given)["cases"] == {"-": status}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["e", "\u4e2d", "\U00010000"])
def test_a_parser_that_skips_the_dtd_need_not_expand_entities(xmlassay, tmp_path, encoding, name):
    (tmp_path / "profile").write_text("xmlassay-profile 1\nomits dtd\nreads doctype\n")
    options = "--profile", tmp_path / "profile", "-", "--", "grep", "-q", "<a/>", "{}"
    document = f"\ufeff<!DOCTYPE a [<!ENTITY {name} ''>]><a>&{name};</a>".encode(encoding)
    assert results(xmlassay, *options, input=document)["cases"] == {"-": "out-of-scope"}
    assert results(xmlassay, *options, input=b"<!DOCTYPE a><a>&lt;</a>")["cases"] == {"-": "fail"}


def test_an_adapter_takes_arguments_and_the_first_difference_is_shown(xmlassay, bench):
    parser = "--adapter", sys.executable, "-", "--", bench.script
    assert xmlassay("diff", *parser, "choices", input=b"<a/> <!--c-->").returncode == 0
    saved = results(xmlassay, *parser, "facets comments", input=b"<a/> <!--c-->")
    assert saved["causes"][0]["title"] == 'loses a comment: "c"' and saved["conformance"] is None


def changing(build, script):
    """A command that prints the reference's trace, as sed changes it."""
    command = f"{build}/bin/xmlref events $1 | sed '{script}'"
    return "--output=trace", "--", "sh", "-c", command, "-", "{}"


def test_a_long_document_is_compared_to_its_end(xmlassay, build, tmp_path):
    items = "".join(f"<i n='{n}'>t{n}<e/></i>\n" for n in range(3000))
    (tmp_path / "long.xml").write_text(f"<a>\n{items}</a>")

    def details(script):
        return results(xmlassay, "long.xml", *changing(build, script), cwd=tmp_path)["details"]

    assert not details("")
    assert "line 2,901," in details("s/t2899/x/")["long.xml"]["where"]
    assert details("$d") and details('$a start "more"')
    assert all(details(f"{line}d") for line in range(15003, 15010)), "white space counts too"
    assert "no line of a trace" in details("$a nonsense")["long.xml"]["actual"]


LONG_TEXT = 'caf\u00e9 \U0001f600\\u"\n' * 60000


@pytest.mark.parametrize(
    "parser",
    [["--adapter=expat"], ["--adapter=ref"], ["--adapter=libxml2", "--adapter=expat"]],
)
def test_outputs_that_do_not_fit_in_memory_agree(xmlassay, tmp_path, parser):
    """The last file's trace is 60 times its size, which is no flood."""
    documents = [
        f"<a>{LONG_TEXT}</a>",
        f"<a><![CDATA[{LONG_TEXT * 2}]]><!--{LONG_TEXT * 2}--></a>",
        "<a>" + "<b z='1' xmlns:p='urn:p' p:y='2' x='3'/>" * 20000 + "</a>",
        f"<a xmlns='urn:{'n' * 2000}'>" + "<b/>" * 12000 + "</a>",
    ]
    for number, document in enumerate(documents):
        (tmp_path / f"{number}.xml").write_text(document)
    assert xmlassay("diff", tmp_path, *parser).stdout == b"The parsers agree on 4 of 4 files.\n"


@pytest.mark.parametrize("form, writer", [("trace", "events"), ("canonical", "canon")])
def test_one_wrong_byte_is_found_far_into_a_long_text(xmlassay, build, tmp_path, form, writer):
    (tmp_path / "long.xml").write_text(f"<a>{LONG_TEXT}middle{LONG_TEXT}</a>")

    def details(script):
        command = f"{build}/bin/xmlref {writer} $1 | sed '{script}'"
        words = "long.xml", f"--output={form}", "--", "sh", "-c", command, "-", "{}"
        return results(xmlassay, *words, cwd=tmp_path)["details"]

    assert not details("")
    shown = details("s/middle/muddle/")["long.xml"]
    assert "middle" in shown["expected"] and "muddle" in shown["actual"]
    assert len(shown["actual"]) < 400


@pytest.mark.parametrize("place", ["<a><!--{}--></a>", "<a z='&#9;' b='{0}' c='{0}'/>"])
def test_one_wrong_byte_is_found_far_into_a_long_token(xmlassay, build, tmp_path, place):
    text = (LONG_TEXT + "\\u00e9 \\\u4e2d") * 2
    (tmp_path / "long.xml").write_text(place.format(f"{text}middle{text}"))
    (tmp_path / "profile").write_text("xmlassay-profile 1\nname sed\nfacets comments\n")

    def details(script):
        words = "long.xml", "--profile=profile", *changing(build, script)
        return results(xmlassay, *words, cwd=tmp_path)["details"]

    assert not details("")
    assert "muddle" in details("s/middle/muddle/")["long.xml"]["actual"]


def test_a_baseline_knows_a_files_whole_output(xmlassay, build, tmp_path):
    items = "".join(f"<i>t{n}.</i>" for n in range(3000))
    (tmp_path / "my file.xml").write_text(f"<a>{items}</a>")

    def status(script, *options):
        words = ".", "--baseline=known", *options, *changing(build, script)
        return xmlassay("diff", *words, cwd=tmp_path).returncode

    assert status("s/t7[.]/x/", "--update-baseline") == 0
    assert "wrong-events my%20file.xml=" in (tmp_path / "known").read_text()
    assert [status(each) for each in ("s/t7[.]/x/", "s/t7[.]/x/;s/t2999/y/", "")] == [0, 1, 1]


def test_of_several_adapters_the_first_is_the_authority(xmlassay):
    document = f"<{NEW_NAME}/>".encode()
    assert (
        xmlassay("diff", "--adapter=expat", "--adapter=expat", "-", input=document).returncode == 0
    )
    done = xmlassay("diff", "--adapter=expat", "--adapter=libxml2", "-", input=document)
    assert done.returncode == 1 and done.stdout.startswith(b"expat and libxml2 differ")
    done = xmlassay("diff", "--adapter=libxml2", "--adapter=expat", "-", input=b"<a b='1'>t</a>")
    assert done.returncode == 0


def test_no_parser_reads_a_file_unless_asked_to(xmlassay, tmp_path):
    (tmp_path / "a.dtd").write_text(f"<!ELEMENT {NEW_NAME} ANY>")
    (tmp_path / "a.xml").write_text('<!DOCTYPE a SYSTEM "a.dtd"><a/>')
    assert xmlassay("diff", "a.xml", cwd=tmp_path).returncode == 0
    assert xmlassay("diff", "--external", tmp_path / "a.xml").returncode == 1


def test_no_report_overwrites_a_document(xmlassay, tmp_path):
    (tmp_path / "a.xml").write_text("<a/>")
    assert xmlassay("diff", "--adapter=expat", "--junit=a.xml", ".", cwd=tmp_path).returncode == 2
    assert (tmp_path / "a.xml").read_text() == "<a/>"


@pytest.mark.parametrize("encoding, mark", [("utf-8", ""), ("utf-16-be", "\ufeff")])
def test_reduce_keeps_only_the_disagreement(xmlassay, encoding, mark):
    items = "".join(f"<item id='{n}'><name>text {n}</name><!--c--></item>\n" for n in range(200))
    document = (
        f"{mark}<root>{items}<outer><inner long{NEW_NAME}='v'>t</inner></outer>{items}</root>"
    )
    done = xmlassay("reduce", "--adapter=expat", "-", input=document.encode(encoding))
    small = done.stdout.decode(encoding)
    assert done.returncode == 0 and NEW_NAME in small and len(small) <= 14
    assert xmlassay("diff", "--adapter=expat", "-", input=done.stdout).returncode == 1


def test_reduce_keeps_to_the_rule_that_was_broken(xmlassay):
    done = xmlassay("reduce", "-", "--", "true", input=b"<root><a b='1' b='2'/></root>")
    assert done.returncode == 0 and done.stdout.count(b"b=") == 2 and b"root" not in done.stdout


def test_reduce_keeps_to_the_data_that_was_changed(xmlassay, build):
    done = xmlassay("reduce", "-", *changing(build, "/^text/y/QZ/qz/"), input=b"<a>Q Z</a>")
    assert done.stdout == b"<a>Q</a>"


def test_reduce_says_when_there_is_nothing_to_reduce(xmlassay):
    done = xmlassay("reduce", "-", input=b"<a/>")
    assert (done.returncode, done.stdout) == (1, b"") and b"agree" in done.stderr


def test_reduce_names_the_finding_of_a_baseline_that_is_the_same_bug(xmlassay, tmp_path):
    """expat leaves a carriage return in a system identifier, and takes any version number."""
    known = tmp_path / "known"
    options = "--adapter=expat", "--baseline", known
    xmlassay("run", *options, "--update-baseline", "--id=line-end/system-literal/*")
    reason = known.read_text().partition("\nfinding ")[2].splitlines()[0]
    same = b"<!DOCTYPE feed [<!NOTATION gif SYSTEM 'one\rtwo'>]><feed>text</feed>"
    assert reason in xmlassay("reduce", *options, "-", input=same).stderr.decode()
    other = xmlassay("reduce", *options, "-", input=b"<?xml version='x'?><feed/>")
    assert b"no case with this bug" in other.stderr and other.returncode == 0
