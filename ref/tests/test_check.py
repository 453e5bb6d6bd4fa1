"""xmlref check on folders."""

import json
import os
import pty

import pytest

GOOD, BAD = b"<a/>", b"<a>\n<b></a>"


def make(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@pytest.fixture
def check(xmlref, tmp_path):
    files = {"b.xml": GOOD, "a.XML": GOOD, "c/d/bad.xml": BAD, "c/é.xml": GOOD, "e.svg": GOOD}
    make(tmp_path / "top", {**files, "notes.txt": b"not XML"})
    return lambda *arguments, **options: xmlref("check", *arguments, cwd=tmp_path, **options)


def test_a_folder_is_walked_in_order_and_summed_up(check):
    done = check("--list-good", "top")
    assert done.returncode == 1
    assert done.stdout.decode() == "top/a.XML\ntop/b.xml\ntop/c/é.xml\n"
    assert done.stderr.startswith(b"top/c/d/bad.xml:2:")
    assert done.stderr.endswith(b"\n4 files: 3 accepted, 1 rejected\n")
    assert check("--list-bad", "-0", "top/").stdout == b"top/c/d/bad.xml\0"


def test_one_good_file_is_passed_in_silence_whatever_its_name(check):
    done = check("top/e.svg")
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize(
    "options, names",
    [
        (["--glob", "*.SVG"], "e.svg"),
        (["--glob", "*.svg", "--glob", "b*"], "b.xml e.svg"),
        (["--glob", "?.xml"], "a.XML b.xml c/é.xml"),
        (["--match", ".+.xml"], "b.xml c/é.xml"),
        (["--match", "^(a|e)"], "a.XML e.svg"),
    ],
)
def test_patterns(check, options, names):
    listed = check("--list-good", *options, "top").stdout.decode().split()
    assert listed == [f"top/{name}" for name in names.split()]


@pytest.mark.parametrize(
    "options, cause",
    [
        (["--glob", "*.none"], b"no file in this folder matches"),
        (["--glob", "c/*.xml"], b"has no '/'"),
        (["--match", "("], b"--match '('"),
        (["--json", "--list-bad"], b"exclude each other"),
        (["-0"], b"-0 goes with"),
    ],
)
def test_mistakes(check, options, cause):
    done = check(*options, "top")
    assert done.returncode == 2 and cause in done.stderr


def test_what_cannot_be_read_does_not_stop_the_rest(check, tmp_path):
    (tmp_path / "top/c/up").symlink_to("..")
    (tmp_path / "top/a-loop.xml").symlink_to("a-loop.xml")
    (tmp_path / "top/link.xml").symlink_to("b.xml")
    os.mkfifo(tmp_path / "top/pipe.xml")
    done = check("--list-good", "missing.xml", "top")
    assert done.returncode == 2
    assert done.stdout.decode().split() == ["top/a.XML", "top/b.xml", "top/c/é.xml", "top/link.xml"]
    for name in b"missing.xml", b"a-loop.xml", b"c/up", b"pipe.xml":
        assert done.stderr.count(name + b": ") == 1
    assert done.stderr.endswith(b"7 files: 4 accepted, 1 rejected, 2 unreadable\n")


def test_json(check):
    report = json.loads(check("--json", "top/c", "missing").stdout)
    assert [(file["path"], file["verdict"]) for file in report["files"]] == [
        ("top/c/d/bad.xml", "rejected"),
        ("top/c/é.xml", "accepted"),
        ("missing", "unreadable"),
    ]
    (problem,) = report["files"][0]["problems"]
    assert (problem["line"], problem["rule"]) == (2, "wfc-element-type-match")
    assert report["summary"] == dict(files=3, accepted=1, rejected=1, unreadable=1, undecided=0)


def test_output_is_the_same_on_any_number_of_threads(check, tmp_path):
    large = b"<a>" + b"<b/>" * 50000 + b"</a>"
    make(tmp_path / "many", {f"{n:03}.xml": [large, BAD, GOOD][n % 3] for n in range(150)})
    one, many = (check("--list-good", "--jobs", jobs, "many") for jobs in (1, 8))
    assert len(one.stdout.split()) == 100
    assert (one.stdout, one.stderr) == (many.stdout, many.stderr)


def test_a_line_break_in_a_name_cannot_add_a_name_to_the_list(check, tmp_path):
    make(tmp_path / "odd", {"a\nb.xml": GOOD})
    done = check("--list-good", "odd")
    assert (done.returncode, done.stdout) == (2, b"") and b"-0" in done.stderr
    assert check("--list-good", "-0", "odd").stdout == b"odd/a\nb.xml\0"


def test_a_terminal_gets_a_progress_bar_that_is_erased(check):
    ours, theirs = pty.openpty()
    check("--glob", "?.xml", "top", stderr=theirs)
    shown = b""
    while not shown.endswith(b"\n"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert shown.endswith(b"#] 3/3\r\x1b[K3 files: 3 accepted\r\n")


def test_a_full_disk_is_an_error(check):
    with open("/dev/full", "wb") as full:
        done = check("--list-good", "top", stdout=full)
    assert done.returncode == 2 and b"cannot write the output" in done.stderr


def test_repairs_that_cannot_be_listed_are_a_failure(xmlref):
    with open("/dev/full", "wb") as full:
        for command in ["recover"], ["events", "--liberal"]:
            assert xmlref(*command, "-", input=b"<a>&</a>", stderr=full).returncode == 2
            assert xmlref(*command, "-", input=b"<a/>", stderr=full).returncode == 0
