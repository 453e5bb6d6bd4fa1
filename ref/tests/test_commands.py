"""The contract of the xmlref command: exit statuses, diagnostics and safe defaults."""

import os
import pty
import resource

import pytest

WITH_ENTITY = b'<!DOCTYPE a [<!ENTITY e SYSTEM "%s">]><a>&e;</a>'
LAUGHS = (
    '<!DOCTYPE a [<!ENTITY e0 "ha">'
    + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    + "]><a>&e12;</a>"
)


def test_a_diagnostic_has_the_line_a_caret_and_the_start(xmlref):
    result = xmlref("check", "-", input="<a>\n\t<b>日本</a>".encode())
    assert (result.returncode, result.stdout) == (1, b"")
    assert result.stderr.decode().splitlines()[:4] == [
        "-:2:7: error: expected '</b>', found '</a>' [wfc-element-type-match]",
        " <b>日本</a>",
        "        ^",
        "-:2:2: note: what is left unclosed began here",
    ]


@pytest.mark.parametrize("command", ["check", "events", "canon", "encoding", "recover"])
def test_exit_statuses(xmlref, tmp_path, command):
    assert xmlref(command, "-", input=b"<a/>").returncode == 0
    assert xmlref(command, "-", input=b"<a>").returncode == (command not in ("encoding", "recover"))
    assert xmlref(command, tmp_path / "absent.xml").returncode == 2
    assert xmlref(command, "--unheard-of", "-").returncode == 2
    assert xmlref(command, "--chunk", "0", "-").returncode == 2
    assert xmlref(command).returncode == 2
    assert xmlref(command, "--max-depth=1", "-", input=b"<a><b/></a>").returncode == 3
    unknown = xmlref(command, "-", input=b"<?xml version='1.0' encoding='x-none'?><a/>")
    assert unknown.returncode == (0 if command == "recover" else 3)
    assert b"--max-depth" in xmlref(command, "--help").stdout


def test_a_misspelt_option_does_not_show_its_value(xmlref):
    assert xmlref("check", "--pasword=secret").stderr.startswith(
        b"xmlref: unknown option '--pasword'"
    )


def test_canonical_forms(xmlref):
    document = b"<!DOCTYPE a [<!NOTATION n SYSTEM 's'>]><?p?><a c='\"' b='1'>\n<!--c--><d/></a>"
    body = b'<?p ?><a b="1" c="&quot;">&#10;<d></d></a>'
    assert xmlref("canon", "-", input=document).stdout == body
    with_notations = xmlref("canon", "--notations", "-", input=document).stdout
    assert with_notations == b"<!DOCTYPE a [\n<!NOTATION n SYSTEM 's'>\n]>\n" + body


def test_external_entities_are_read_only_on_request(xmlref, tmp_path):
    (tmp_path / "sé cret").write_text("hidden")
    document = tmp_path / "a.xml"
    document.write_bytes(WITH_ENTITY % "sé%20cret".encode())
    assert b'skipped "e"' in xmlref("events", document).stdout
    assert b"<a>&e;</a>" in xmlref("recover", document).stdout
    refused = xmlref("canon", document)
    assert refused.returncode == 2 and b"--external" in refused.stderr
    assert xmlref("canon", "--external", document).stdout == b"<a>hidden</a>"


def test_an_unread_entity_in_a_value_is_not_dropped(xmlref):
    document = b'<!DOCTYPE a SYSTEM "a.dtd"><a b="&amp;&e;"/>'
    assert b'<a b="&amp;&e;"/>' in xmlref("recover", "-", input=document).stdout
    assert b"'e'" in xmlref("canon", "-", input=document).stderr


@pytest.mark.parametrize(
    "name, reason",
    [
        ("pipe", "not a regular file"),
        (".", "not a regular file"),
        ("absent", "No such file"),
        ("http://localhost:9/e", "never the network"),
    ],
)
def test_only_regular_files_are_entities(xmlref, tmp_path, name, reason):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "a.xml").write_bytes(WITH_ENTITY % name.encode())
    result = xmlref("check", "--external", tmp_path / "a.xml")
    assert result.returncode == 2 and reason.encode() in result.stderr


@pytest.mark.parametrize(
    "document, option",
    [
        (lambda: LAUGHS, "--max-expansion"),
        (lambda: "<a>" * 10001, "--max-depth"),
        (lambda: "<a" + "".join(f" a{n}=''" for n in range(100001)) + "/>", "--max-attributes"),
        (lambda: "<a b='" + "x" * (65 << 20) + "'/>", "--max-token"),
    ],
)
def test_default_limits(xmlref, build, document, option):
    def cap_memory():
        # A sanitizer reserves far more address space than it uses.
        if "XMLASSAY_SANITIZE:STRING=\n" in (build / "CMakeCache.txt").read_text():
            resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))

    result = xmlref("check", "-", input=document().encode(), preexec_fn=cap_memory)
    assert result.returncode == 3 and option.encode() in result.stderr


def test_a_large_attribute_just_works(xmlref):
    document = b'<image href="' + b"QUJD\n" * 4_000_000 + b'"></image>'
    assert xmlref("canon", "-", input=document).stdout == document.replace(b"\n", b" ")


@pytest.mark.parametrize("command", ["events", "canon", "encoding", "recover"])
@pytest.mark.parametrize("size", [1, 100_000])
def test_output_that_fails_is_an_error(xmlref, command, size):
    document = b"<a>" + b"<b/>" * size + b"</a>"
    reader, closed_pipe = os.pipe()
    os.close(reader)
    for target in (closed_pipe, os.open("/dev/full", os.O_WRONLY)):
        result = xmlref(command, "-", input=document, stdout=target)
        os.close(target)
        assert result.returncode == 2 and b"cannot write" in result.stderr


def test_text_cannot_command_the_terminal(xmlref, tmp_path):
    path = tmp_path / "\x1b[2J.xml"
    path.write_text("<a>\x9b2J\u202e&</a>")
    for arguments in (["check", path], ["check", "--encoding", "\x1b[2J", path], ["\x1b[2J"]):
        result = xmlref(*arguments)
        assert result.returncode and not set(result.stderr.decode()) & set("\x1b\x9b\u202e")


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_colour_on_a_terminal(xmlref, no_colour):
    screen, terminal = pty.openpty()
    xmlref("events", "-", input=b"<", stderr=terminal, env={"NO_COLOR": no_colour})
    assert (b"\x1b[" in os.read(screen, 1000)) == (not no_colour)
