"""diff and reduce. expat keeps to the Fourth Edition's names, which makes it disagree."""

import sys

import pytest

NEW_NAME = "\u0132"


def test_diff_walks_folders_and_shows_the_verdicts(xmlassay, tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "same.xml").write_text("<a xmlns='urn:x' c='1' b='2'>t&amp;<![CDATA[u]]></a>")
    (tmp_path / "both-reject.xml").write_text("<a>")
    (tmp_path / "ignored.txt").write_text(f"<{NEW_NAME}/>")
    (tmp_path / "deep" / "new\x1b.XML").write_text(f"<{NEW_NAME}/>")
    done = xmlassay("diff", ".", cwd=tmp_path)
    lines = done.stdout.decode().splitlines()
    assert lines[0] == "./deep/new\ufffd.XML: xmlref and expat differ in their verdicts"
    assert (lines[-1], done.returncode) == ("The parsers agree on 2 of 3 files.", 1)
    assert xmlassay("diff", "--adapter=libxml2", tmp_path).returncode == 0
    assert xmlassay("diff", tmp_path / "missing").returncode == 2


@pytest.fixture
def scripted(bench, tmp_path):
    path = tmp_path / "scripted"
    path.write_text(f"#!/bin/sh\nexec {sys.executable} {bench.script} ''\n")
    path.chmod(0o755)
    return path


def test_diff_shows_the_first_event_that_differs(xmlassay, scripted):
    done = xmlassay("diff", "--adapter", scripted, "-", input=b"<a/> ")
    assert done.returncode == 0
    scripted.write_text(scripted.read_text().replace("''", "'facets comments'"))
    done = xmlassay("diff", "--adapter", scripted, "-", input=b"<a/> <!--c-->")
    lines = [line.split(None, 1) for line in done.stdout.decode().splitlines()]
    assert lines[0][1] == "xmlref and scripted differ at event 3"
    assert lines[1:3] == [["xmlref", 'comment "c"'], ["scripted", "[nothing more]"]]


def test_no_parser_reads_a_file_unless_asked_to(xmlassay, tmp_path):
    (tmp_path / "a.dtd").write_text(f"<!ELEMENT {NEW_NAME} ANY>")
    (tmp_path / "a.xml").write_text('<!DOCTYPE a SYSTEM "a.dtd"><a/>')
    assert xmlassay("diff", "a.xml", cwd=tmp_path).returncode == 0
    assert xmlassay("diff", "--external", tmp_path / "a.xml").returncode == 1


def test_a_file_over_the_limit_is_refused(xmlassay, tmp_path):
    with open(tmp_path / "huge.xml", "wb") as huge:
        huge.truncate(257 << 20)
    assert xmlassay("diff", tmp_path).returncode == 3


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


def test_reduce_says_when_there_is_nothing_to_reduce(xmlassay):
    done = xmlassay("reduce", "-", input=b"<a/>")
    assert (done.returncode, done.stdout) == (1, b"") and b"agree" in done.stderr
