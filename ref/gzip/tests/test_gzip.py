"""Every command reads gzip."""

import gzip
import os
import select
import subprocess
import time

import pytest

FEED = b"<rss><channel><title>caf\xc3\xa9</title>" + b"<item/>" * 30_000 + b"</channel></rss>"
PACKED = gzip.compress(FEED)
COMMANDS = "check events canon encoding recover html feed expand".split()
COMMANDS.append("select --loop=//title --field=t=.")


@pytest.mark.parametrize("command", COMMANDS)
def test_same_result_from_a_file_and_a_pipe(xmlref, tmp_path, command):
    (tmp_path / "any name").write_bytes(PACKED)
    plain = xmlref(*command.split(), "-", input=FEED)
    for operand in tmp_path / "any name", "-":
        done = xmlref(*command.split(), operand, input=PACKED)
        assert (done.returncode, done.stdout) == (0, plain.stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_stream_that_is_not_whole_is_an_error(xmlref, command):
    wrong_sum = PACKED[:-8] + bytes(4) + PACKED[-4:]
    for data in PACKED[:2], PACKED[:99], PACKED[:-1], wrong_sum, PACKED + b"more":
        done = xmlref(*command.split(), "-", input=data)
        assert done.returncode == 2 and b"compressed data" in done.stderr


def test_members_and_padding(xmlref):
    data = gzip.compress(FEED[:70_000]) + gzip.compress(b"") + gzip.compress(FEED[70_000:])
    expected = xmlref("canon", "-", input=FEED).stdout
    assert xmlref("canon", "-", input=data + bytes(999)).stdout == expected


@pytest.mark.parametrize("data", [b"\x1f", b"\x1f<a/>", b"\x1f\x1f\x8b"])
def test_other_bytes_are_left_alone(xmlref, data):
    done = xmlref("check", "-", input=data)
    assert done.returncode == 1 and done.stderr.startswith(b"-:1:1: error: U+001F")


def test_a_slow_pipe(build):
    data = gzip.compress(b"<a>" + b"<b/>" * 99) + gzip.compress(b"</a>")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([build / "bin/xmlref", "events", "-"], **pipes) as process:
        os.write(process.stdin.fileno(), data[:1])
        time.sleep(0.05)
        os.write(process.stdin.fileno(), data[1:-9])
        assert select.select([process.stdout], [], [], 60)[0]
        assert process.communicate(data[-9:])[0].endswith(b'end "a"\n') and not process.returncode


def test_folders_have_compressed_files(xmlref, tmp_path):
    for name in "a.xml.gz", "b.SVGZ", "c.tar.gz":
        (tmp_path / name).write_bytes(PACKED)
    assert xmlref("check", "--list-good", ".", cwd=tmp_path).stdout == b"./a.xml.gz\n./b.SVGZ\n"


def test_limits_count_what_is_unpacked(xmlref):
    data = gzip.compress(b"<a><!--" + b" " * 99_999 + b"--></a>")
    for command, option in ("check", "--max-token"), ("expand", "--max-size"):
        done = xmlref(command, option, "50K", "-", input=data)
        assert done.returncode == 3 and option.encode() in done.stderr
        assert xmlref(command, option, "200K", "-", input=data).returncode == 0


def test_a_compressed_dtd(xmlref, tmp_path):
    dtd = gzip.compress(b"<!ELEMENT a EMPTY>" + b" " * 99_999)
    arguments = "check", "--dtd", tmp_path / "a.dtd.gz", "-"
    for data, more, cause in (
        (dtd, [], b""),
        (dtd, ["--max-size=9K"], b"unpacks"),
        (dtd[:-1], [], b"stops"),
    ):
        (tmp_path / "a.dtd.gz").write_bytes(data)
        done = xmlref(*arguments, *more, input=b"<a/>")
        assert done.returncode == (2 if cause else 0) and cause in done.stderr
