"""Known failures, stale entries, and rewriting the file."""

import pytest

HEADER = "xmlassay-baseline 1\n"


@pytest.fixture
def known(bench, tmp_path):
    bench.add("x/good", "<a/>")
    bench.add("x/deep/one", "limit")
    bench.add("x/deep/two", "limit")
    bench.pair("y/refuses", "not-well-formed", good="not-well-formed")
    return tmp_path / "known"


COMPLETE = HEADER + "x/deep/* limit too deep\ny/refuses.twin not-well-formed why\n"


def test_known_failures_pass_and_a_twin_excuses_its_rejection(bench, known):
    known.write_text(COMPLETE)
    saved = bench.results("--baseline", known)
    assert (saved["status"], saved["total"]["known"], saved["total"]["pass"]) == (0, 4, 1)
    assert b"too deep" in bench.run("--baseline", known, "--verbose").stdout


def test_known_hangs_are_excused_and_get_no_time_to_start_up(bench, known):
    bench.add("z/hangs", "hang")
    bench.add("z/hangs-in-a-new-process", "hang")
    known.write_text(COMPLETE + "z/* timeout loops\n")
    assert bench.run("--baseline", known, "--timeout=15", timeout=55).returncode == 0


def test_another_outcome_is_a_new_failure(bench, known):
    known.write_text(COMPLETE.replace("limit", "crash"))
    saved = bench.results("--baseline", known)
    assert (saved["status"], saved["total"]["fail"]) == (1, 2)


@pytest.mark.parametrize("pattern", ["x/good", "x/g*", "x/gone"])
def test_a_stale_entry_fails_the_run_and_names_its_line(bench, known, pattern):
    known.write_text(COMPLETE + f"{pattern} accept fixed\n")
    done = bench.run("--baseline", known)
    assert done.returncode == 1 and f"{known}:4: stale entry".encode() in done.stdout


@pytest.mark.parametrize("part", ["--family=y", "--id=x/good", "--shard=1/4", "--shard=4/4"])
def test_a_partial_run_does_not_call_the_rest_stale(bench, known, part):
    known.write_text(COMPLETE)
    assert bench.run("--baseline", known, part, "--update-baseline").returncode == 0
    assert known.read_text() == COMPLETE


def test_updating_makes_a_file_that_then_passes(bench, known):
    assert bench.run("--baseline", known).returncode == 2
    assert bench.run("--baseline", known, "--update-baseline").returncode == 0
    entries = [line.split()[:2] for line in known.read_text().splitlines()[2:]]
    assert entries == [["x/deep/*", "limit"], ["y/refuses.twin", "not-well-formed"]]
    assert bench.run("--baseline", known).returncode == 0


def test_updating_keeps_comments_reasons_line_ends_and_links(bench, known, tmp_path):
    lines = [
        "\ufeff# mine",
        HEADER[:-1],
        "",
        "x/deep/*\tLIMIT  ours",
        "# next",
        "x/good accept old",
    ]
    real = tmp_path / "real"
    real.write_bytes("\r\n".join([*lines, "y/refuses.twin crash bug 12"]).encode())
    real.chmod(0o640)
    known.symlink_to(real)
    assert bench.run("--baseline", known, "--update-baseline").returncode == 0
    expected = [*lines[:-1], "y/refuses.twin  not-well-formed  bug 12", ""]
    assert real.read_bytes() == "\r\n".join(expected).encode()
    assert known.is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert {path.name for path in tmp_path.iterdir()} == {"known", "real", "suite.cases"}


def test_a_run_that_stopped_early_changes_nothing(bench, known):
    known.write_text(HEADER)
    assert bench.run("--baseline", known, "--update-baseline", "--fail-fast").returncode == 1
    assert known.read_text() == HEADER


@pytest.mark.parametrize(
    "content, message",
    [
        (b"# only\n\r", "2: error: the file must begin with"),
        (b"x/good accept\n", "1: error: the file must begin with"),
        (b"\nxmlassay-baseline 2\n", "2: error: this xmlassay reads version 1"),
        (HEADER.encode() + b"\r\nx/good\r\n", "3: error: expected an outcome"),
        (HEADER.encode() + b"x limit a\nx limit b\n", "3: error: 'x limit' is already listed"),
        (HEADER.encode("utf-16"), "1: error: the file has NUL bytes"),
    ],
)
def test_a_mistake_names_its_line_and_the_file_is_left_alone(bench, known, content, message):
    known.write_bytes(content)
    done = bench.run("--baseline", known, "--update-baseline")
    assert done.returncode == 2 and f"{known}:{message}" in done.stderr.decode()
    assert known.read_bytes() == content
