"""Whatever a parser does, it costs one case, bounded time and memory, and leaves nothing behind."""

import json
import os
import pty
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize(
    "document, observed, shown",
    [
        ("crash last words", "crash", "Aborted\nlast words"),
        ("hang", "timeout", "no answer within"),
        ("flood", "flood", "MiB of output"),
        ("raw debug: here\n", "protocol", r"wrote: debug: here\n"),
        ("raw case 5\nother\n", "protocol", r"'case' frame, repeated"),
        ("answer accept 2\r\nxx\r\n", "protocol", r"accept 2\r\n"),
        ("answer accept 1\né\n", "protocol", "count is of bytes"),
        ("answer accept 9\nx\n", "protocol", "expected a line feed"),
        ("crash-free verdict", "protocol", "a frame named accept"),
        ("accept start a", "protocol", "neither a JSON string nor null: start a"),
        ('accept attribute "b" "c"', "protocol", "right after its start line"),
    ],
)
def test_an_adapter_that_misbehaves_loses_one_case(bench, jobs, document, observed, shown):
    for number in range(300):
        bench.add(f"x/{number}", document if number == 150 else "<a/>")
    saved = bench.results(f"--jobs={jobs}", f"--timeout={1 if document == 'hang' else 30}")
    assert saved["observed"] == {"x/150": observed}
    assert shown in saved["details"]["x/150"]["actual"]
    assert (saved["status"], saved["total"]["pass"]) == (1, 299)


OBEDIENT = ["--adapter", sys.executable, "--", "-S", Path(__file__).with_name("obedient.py")]


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("place", [0, 150, 299])
@pytest.mark.parametrize(
    "program, observed",
    [
        ("then = os.abort", "crash"),
        ("then = lambda: print('debug', flush=True)", "protocol"),
    ],
)
def test_a_fault_just_after_an_answer_belongs_to_that_case(bench, jobs, place, program, observed):
    for number in range(300):
        bench.add(f"x/{number}", program if number == place else "<a/>")
    saved = bench.results(f"--jobs={jobs}", parser=OBEDIENT)
    assert saved["observed"] == {f"x/{place}": observed}
    assert "just after the answer 'accept'" in saved["details"][f"x/{place}"]["actual"]
    assert list(saved["cases"].values()).count("pass") == 299


def test_neighbours_that_crash_before_and_after_their_answers_are_each_blamed(bench):
    programs = ["then = os.abort", "os.abort()", "os.abort()", "pass", "then = os.abort", "pass"]
    for number, program in enumerate(programs):
        bench.add(f"x/{number}", program)
    saved = bench.results("--jobs=1", parser=OBEDIENT)
    assert saved["observed"] == {f"x/{number}": "crash" for number in (0, 1, 2, 4)}
    late = [id for id, details in saved["details"].items() if "just after" in details["actual"]]
    assert sorted(late) == ["x/0", "x/4"]


def test_long_answers_among_short_ones_arrive_whole(bench):
    lengths = [5, 300_000, 400_000, 7, 300_000]
    for number, length in enumerate(lengths):
        trace = f'start "a"\ntext "{str(number) * length}"\nend "a"\n'
        bench.add(f"x/{number}", f"accept {trace}", {"verdict": "accept", "trace": trace})
    assert list(bench.results("--jobs=1")["cases"].values()) == ["pass"] * len(lengths)


def test_a_crash_that_needs_earlier_documents_is_not_lost(bench):
    for number, program in enumerate(["memory['spoilt'] = 1", "pass", "memory and os.abort()"]):
        bench.add(f"x/{number}", program)
    assert bench.results("--jobs=1", parser=OBEDIENT)["observed"] == {"x/2": "crash"}


@pytest.mark.parametrize(
    "written, shown",
    [("", ""), ("# A fatal error\\n", "A fatal error")],
    ids=["silently", "with last words on standard output"],
)
def test_a_crash_after_the_case_frame_is_only_a_crash(bench, written, shown):
    bench.add("x/a", f"send(b'case', case); os.write(1, b'{written}'); os.abort()")
    saved = bench.results(parser=OBEDIENT)
    actual = saved["details"]["x/a"]["actual"]
    assert saved["observed"] == {"x/a": "crash"} and shown in actual and "frame" not in actual


def test_a_known_hang_does_not_hide_a_late_wrong_answer(bench, tmp_path):
    slow = tmp_path / "slow"
    wait = f"time.sleep(600 if os.path.exists('{slow}') else 0.5); outcome = b'not-well-formed'"
    bench.add("x/a", wait)
    slow.touch()
    baseline = f"--baseline={tmp_path / 'baseline'}"
    bench.run(baseline, "--update-baseline", "--timeout=1", parser=OBEDIENT)
    assert "timeout" in (tmp_path / "baseline").read_text()
    slow.unlink()
    saved = bench.results(baseline, "--timeout=4", parser=OBEDIENT)
    assert (saved["status"], saved["observed"]) == (1, {"x/a": "not-well-formed"})


def unless_trial(action):
    """A command that accepts <a/> and otherwise does this."""
    return ["--", "sh", "-c", f'[ "$(cat "$1")" = "<a/>" ] || {{ {action}; }}', "sh", "{}"]


@pytest.mark.parametrize(
    "action, words",
    [
        ("true", "accepted every document"),
        ("false", "accepted none of the documents"),
        ("kill -SEGV $$", "FAIL crashes"),
        ("sh -c 'kill -SEGV $$'; exit", "FAIL crashes"),
        ("sleep 600", "FAIL hangs"),
        ("yes >&2", "FAIL hangs"),
        ("yes", "FAIL floods its output"),
    ],
)
def test_a_useless_command_is_named_and_scores_nothing(bench, tmp_path, action, words):
    for number in range(20):
        bench.pair(f"x/{number}", "<b>", good="<b/>")
    hangs = "hangs" in words
    options = ["--give-up=2", f"--timeout={0.5 if hangs else 30}", "--json", tmp_path / "saved"]
    done = bench.run(*options, parser=unless_trial(action))
    assert done.returncode == 1 and words in done.stdout.decode()
    assert json.loads((tmp_path / "saved").read_text())["total"]["score"] == 0
    assert ("The run stopped" in done.stdout.decode()) == (hangs or "floods" in words)


@pytest.mark.parametrize(
    "parser, words",
    [
        (["--", "sh", "-c", "echo no such flag >&2; exit 9"], "no such flag"),
        (["--", "/no/such/program"], "cannot run"),
        (["--adapter", "echo", "--", "hello there"], r"wrote: hello there\n"),
        (["--adapter", "sh", "--", "-c", "echo ImportError >&2"], "ImportError"),
        (["--adapter", "printf", "--", r"xmlassay-adapter 1\n2\n"], "expected the greeting"),
        (["--timeout=0.1", "--adapter", "sleep", "--", "600"], "flushes its output"),
    ],
)
def test_a_parser_that_cannot_parse_a_stops_the_run(bench, parser, words):
    bench.add("x/a", "<a/>")
    done = bench.run(parser=parser)
    assert (done.returncode, done.stdout) == (2, b"") and words in done.stderr.decode()


def test_an_adapter_that_fails_on_its_way_out_fails_the_run(bench):
    bench.add("x/a", "<a/>")
    script = '"$@"; echo leak >&2; exit 23'
    done = bench.run(
        parser=["--adapter=sh", "--", "-c", script, "sh", sys.executable, bench.script, ""]
    )
    assert done.returncode == 1 and b"leak" in done.stderr


def test_a_command_gets_its_entities_and_no_shell(bench, tmp_path):
    bench.add("x/$(touch made)", "$(touch made)", "accept", entity_name="d/e.ent", entity="inner")
    bench.add("x/next", "`touch made`", "not-well-formed")
    script = 'grep -q "<a/>" "${1#file=}" || grep -q inner "$(dirname "${1#file=}")/d/e.ent"'
    parser = ["--", "sh", "-c", script, "sh", "file={}"]
    assert bench.run("--jobs=1", parser=parser, cwd=tmp_path).returncode == 0
    assert not (tmp_path / "made").exists()


def is_running(process):
    status = Path(f"/proc/{process}/stat")
    return status.exists() and status.read_text().rpartition(") ")[2][0] != "Z"


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_child_and_no_file(bench, build, tmp_path, ending):
    bench.add("x/a", "<b/>")
    noted, temporary = tmp_path / "grandchild", tmp_path / "temporary"
    temporary.mkdir()
    parser = unless_trial(f"sleep 600 & echo $! > {noted}; wait")
    runner = subprocess.Popen(
        [build / "bin" / "xmlassay", "run", "--timeout=600", "--suite", bench.save(), *parser],
        env={**os.environ, "TMPDIR": str(temporary)},
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
    )
    wait_until(lambda: noted.exists() and noted.read_text())
    assert list(temporary.iterdir())
    runner.send_signal(ending)
    assert runner.wait(30) == -ending
    wait_until(lambda: not is_running(noted.read_text().strip()))
    assert not list(temporary.iterdir())


def test_fail_fast_stops_at_the_first_failure(bench):
    for number in range(5):
        bench.add(f"x/{number}", "limit" if number in (1, 3) else "<a/>")
    saved = bench.results("--fail-fast", "--jobs=1")
    assert list(saved["cases"].values()) == ["pass", "fail", "not-run", "not-run", "not-run"]


def test_progress_and_colour_appear_only_on_a_terminal(bench):
    bench.add("x/a", "<a/>")
    piped = bench.run()
    assert b"\x1b" not in piped.stdout and not piped.stderr
    for no_colour in "", "1":
        ours, theirs = pty.openpty()
        bench.run(stdout=theirs, stderr=theirs, env={**os.environ, "NO_COLOR": no_colour})
        shown = b""
        while b"failed\r\n" not in shown:
            shown += os.read(ours, 65536)
        assert b"###] 1 of 1" in shown and (b"\x1b[1;32m" in shown) != bool(no_colour)
        os.close(ours), os.close(theirs)


@pytest.mark.parametrize("options", [[], ["--json=/dev/full"], ["--tap=-"]])
def test_a_full_disk_is_an_error(bench, options):
    bench.add("x/a", "<a/>")
    with open("/dev/full", "wb") as full:
        done = bench.run(*options, stdout=full)
    assert done.returncode == 2 and b"cannot write" in done.stderr
