"""The reports of a run, list and show, and that what a parser says stays text in each."""

import re
import shlex
import shutil
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest

HOSTILE = "not-well-formed \x1b[2J\u202e </failure>]]> &\nok 9 # SKIP\n  ...\n".encode() + b"\0\xff"


@pytest.fixture
def mixed(bench, tmp_path):
    bench.add("x/pass", "<a/>")
    bench.add("x/it's #1", HOSTILE)
    bench.add("x/known", "limit")
    bench.add("x/omitted", "<a/>", needs="dtd")
    bench.add("x/elsewhere", "<a/>", needs="namespaces")
    (tmp_path / "known").write_text("xmlassay-baseline 1\nx/known limit <r>\nx/pass crash old\n")

    def run(*options):
        return bench.run("--baseline", tmp_path / "known", *options, profile="choices;omits dtd")

    return run


def test_the_text_shows_the_failure_and_no_control_character(mixed):
    shown = mixed().stdout.decode()
    assert not re.search("[\0-\t\v-\x1f\u202e]", shown)
    assert "XML 1.0 section 3, [39] element" in shown
    assert r"document  not-well-formed \x1B[2J" in shown
    assert shown.endswith("1 failed in 1 finding, 1 known to fail, 1 stale in the baseline\n")


def test_the_rerun_command_runs_that_case_alone(mixed, xmlassay):
    command = re.search(r"rerun +(.*)", mixed().stdout.decode())[1]
    done = xmlassay(*shlex.split(command)[1:])
    assert done.returncode == 1 and b"FAILED: 0 passed, 1 failed" in done.stdout


def test_junit(mixed):
    suite = ElementTree.fromstring(mixed("--junit=-").stdout).find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "skipped")] == ["5", "2", "2"]
    tags = [[child.tag for child in case] for case in suite]
    assert tags == [[], ["failure"], ["skipped"], ["skipped"], ["failure"]]
    assert "</failure>]]> &" in suite[1][0].text and suite[2][0].get("message") == "<r>"


def test_tap(mixed):
    lines = mixed("--tap=-").stdout.decode().splitlines()
    assert lines[:2] == ["TAP version 13", "1..5"]
    tests = [line for line in lines[2:] if not line.startswith("  ")]
    assert tests[:2] == ["ok 1 - x/pass", r"not ok 2 - x/it's \#1"]
    assert re.fullmatch(r"not ok 3 - x/known # \w+ <r>", tests[2])
    assert "# SKIP" in tests[3] and "stale" in tests[4] and len(tests) == 5
    assert lines.count("  ...") == 1


def test_utf16_is_shown_in_hexadecimal_and_a_long_document_is_cut(bench):
    bench.add("x/wide", "<a/><b/>".encode("utf-16-be"), "not-well-formed")
    bench.add("x/long", "x" * 100_000, "not-well-formed")
    details = bench.results(parser=["--", "true"])["details"]
    assert details["x/wide"]["document"].startswith("00 3C 00 61")
    assert "bytes left out" in details["x/long"]["document"]


def test_list_and_show(bench, xmlassay):
    bench.pair("x/bad", b"<a>\xff")
    suite = f"--suite={bench.save()}"
    assert xmlassay("list", suite).stdout == b"x/bad.twin\nx/bad\n"
    assert xmlassay("list", suite, "-l", "*d").stdout.split()[:2] == [b"x/bad", b"not-well-formed"]
    assert xmlassay("show", suite, "--raw", "x/bad").stdout == b"<a>\xff"
    shown = xmlassay("show", suite, "x/bad").stdout.decode()
    assert all(part in shown for part in [r"<a>\xFF", "[39] element", "x/bad.twin", "<a/>"])
    assert xmlassay("show", suite, "x/none").returncode == 2


def test_a_damaged_suite_is_refused(bench, xmlassay):
    bench.add("x/a", "<a/>")
    bench.path.write_bytes(bench.save().read_bytes()[:-3])
    done = xmlassay("list", "--suite", bench.path)
    assert done.returncode == 2 and b"is damaged" in done.stderr


def test_the_man_page_has_every_command_and_option(xmlassay, request):
    page = (request.path.parents[1] / "xmlassay.1").read_text().replace("\\-", "-")
    commands = re.findall(r"^  (\w+) ", xmlassay("--help").stdout.decode(), re.M)
    assert len(commands) == 10
    for command in commands:
        assert f"xmlassay {command}" in page
        for option in re.findall(r"--[a-z-]+", xmlassay(command, "--help").stdout.decode()):
            assert option in page


def test_an_adapter_that_fails_at_exit_is_red_in_every_format(bench):
    bench.add("x/a", "<a/>")
    python, _, *arguments = bench.adapter()[1:]
    parser = ["--adapter=sh", "--", "-c", '"$@"; echo leaked >&2; exit 3', "-", python, *arguments]
    done = bench.run("--junit=-", parser=parser)
    suite = ElementTree.fromstring(done.stdout).find("testsuite")
    assert (done.returncode, suite.get("tests"), suite.get("failures")) == (1, "2", "1")
    assert "leaked" in suite[1][0].text
    assert b"1..2\nok 1 - x/a\nnot ok 2" in bench.run("--tap=-", parser=parser).stdout
    assert "leaked" in bench.results(parser=parser)["exit-failure"]
    assert b"\nFAILED: 1 passed" in bench.run(parser=parser).stdout


# A program that writes each literal's bytes, and the command that runs it.
PROGRAMS = {
    "c": (
        "a.c",
        "#include <stdio.h>\nint main(void) {%s}",
        "fwrite(@, 1, sizeof @ - 1, stdout);",
        "cc -std=c11 a.c && ./a.out",
    ),
    "python": ("a.py", "import sys\n%s", "sys.stdout.buffer.write(@)\n", "python3 a.py"),
    "javascript": ("a.js", "%s", "process.stdout.write(@);", "node a.js"),
    "java": (
        "A.java",
        'class A { static void p(String s) throws Exception { p(s.getBytes("UTF-8")); }'
        " static void p(byte[] b) throws Exception { System.out.write(b); System.out.flush(); }"
        " public static void main(String[] a) throws Exception {%s} }",
        "p(@);",
        "java A.java",
    ),
    "go": (
        "a.go",
        'package main\nimport "os"\nfunc main() {%s}',
        "os.Stdout.WriteString(@);",
        "go run a.go",
    ),
    "rust": (
        "a.rs",
        "use std::io::Write; fn main() {%s}",
        "std::io::stdout().write_all(AsRef::<[u8]>::as_ref(@)).unwrap();",
        "rustc a.rs && ./a",
    ),
}


@pytest.mark.parametrize("language", PROGRAMS)
def test_a_literal_compiles_to_the_documents_bytes(bench, xmlassay, tmp_path, language):
    name, program, statement, command = PROGRAMS[language]
    if not shutil.which(command.split()[0]):
        pytest.skip(f"there is no {command.split()[0]}")
    text = '\ufeff<a b="\\u0041">??/\x011\r\n\t\x7f\xe9\u2028\U00010348${x}</a>'.encode()
    documents = [text, bytes(range(256)) + b"\0" + b"1f", "\u4e2d".encode() * 22_000]
    for number, document in enumerate(documents):
        bench.add(f"x/{number}", document)
    options = "show", "--suite", bench.save(), "--literal", language
    literals = [xmlassay(*options, f"x/{n}").stdout.decode("ascii").strip() for n in range(3)]
    (tmp_path / name).write_text(program % "".join(statement.replace("@", x) for x in literals))
    done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True)
    assert done.stdout == b"".join(documents), done.stderr
