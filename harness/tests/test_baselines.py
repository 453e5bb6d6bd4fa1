"""Known failures: that they let nothing new through, and that updating loses nothing."""

import os
import random
import subprocess

import pytest

FIRST, SECOND = "xmlassay-baseline 1\n", "xmlassay-baseline 2\nedition 1\n"
COMPLETE = (
    SECOND + "finding too deep\n  limit x/deep/{one,two}\n\n"
    "finding why\n  not-well-formed y/refuses.twin\n"
)
COMPLETE_FIRST = FIRST + "x/deep/* limit too deep\ny/refuses.twin not-well-formed why\n"


def says(text):
    """A script by which the adapter reports an element with this text."""
    return f'accept start "a"\ntext "{text}"\nend "a"\n'


class Gate:
    """A suite whose parser a test can change, and a baseline."""

    def __init__(self, bench, path):
        self.bench, self.path, self.more, self.header = bench, path, {}, []
        self.cases = {"x/good": "<a/>", "x/deep/one": "limit", "x/deep/two": "limit"}

    def build(self):
        self.bench.frames = list(self.header)
        for id, script in self.cases.items():
            self.bench.add(id, script, **self.more.get(id, {}))
        self.bench.pair("y/refuses", "not-well-formed", good="not-well-formed")
        return self.bench

    def run(self, *options, **more):
        return self.build().run("--baseline", self.path, *options, **more)

    def results(self, *options, **more):
        return self.build().results("--baseline", self.path, *options, **more)

    def status(self, *options, **more):
        return self.run(*options, **more).returncode

    def update(self, *options, **more):
        done = self.run("--update-baseline", *options, **more)
        assert done.returncode == 0, done.stdout + done.stderr
        return self.path.read_text()


@pytest.fixture
def gate(bench, tmp_path):
    (tmp_path / "known").write_text(COMPLETE)
    return Gate(bench, tmp_path / "known")


@pytest.mark.parametrize("text", [COMPLETE, COMPLETE_FIRST])
def test_known_failures_pass_and_a_twin_excuses_its_rejection(gate, text):
    gate.path.write_text(text)
    saved = gate.results()
    assert (saved["status"], saved["total"]["known"], saved["total"]["pass"]) == (0, 4, 1)
    assert [(cause["title"], cause["known"]) for cause in saved["causes"]] == [
        ("too deep", True),
        ("why", True),
    ]


def test_a_new_failure_beside_known_ones_fails(gate):
    gate.cases["x/deep/three"] = "limit"
    assert gate.results()["cases"]["x/deep/three"] == "fail" and gate.status() == 1


def test_a_case_that_was_fixed_cannot_break_again(gate):
    gate.cases["x/deep/two"] = "<a/>"
    done = gate.run()
    assert done.returncode == 1 and f"{gate.path}:4: stale entry".encode() in done.stdout
    assert gate.update() == COMPLETE.replace("{one,two}", "one")
    gate.cases["x/deep/two"] = "limit"
    assert gate.status() == 1


def test_another_outcome_is_a_new_failure_and_keeps_its_reason(gate):
    gate.cases["x/deep/two"] = "crash"
    saved = gate.results()
    assert (saved["status"], saved["total"]["fail"], saved["stale"]) == (1, 1, [])
    assert "has it as 'limit'" in saved["details"]["x/deep/two"]["baseline"]
    assert "too deep\n  limit x/deep/one\n  crash x/deep/two\n\n" in gate.update()


def test_a_wrong_output_that_changes_is_a_new_failure(gate):
    gate.cases["x/text"] = says("wrong")
    assert "wrong-events x/text=" in gate.update()
    gate.cases["x/text"] = 'accept start "a"\ntext "wr"\ntext "ong"\nend "a"\n'
    assert gate.status() == 0
    gate.cases["x/text"] = says("wrong") + 'start "garbage"\nend "garbage"\n'
    saved = gate.results()
    assert saved["status"] == 1 and "another output" in saved["details"]["x/text"]["baseline"]


def test_a_fingerprint_is_the_same_in_every_release(gate):
    """It is FNV-1a of the normal form, folded to 24 bits."""
    gate.cases["x/text"] = says("wrong")
    value = 0x811C9DC5
    for byte in says("wrong").removeprefix("accept ").encode():
        value = (value ^ byte) * 0x01000193 % 2**32
    assert f"x/text={(value ^ value >> 24) % 2**24:06x}\n" in gate.update()


def test_messages_make_no_failure_new(gate):
    gate.cases |= {"x/deep/one": "limit at 0x7f3a after 12 ms", "x/deep/two": "limit in /home/me"}
    assert gate.status() == 0


def test_folders_in_an_output_make_no_failure_new_but_other_paths_do(bench, build, tmp_path):
    bench.add("x/a", "<a/>")
    known = tmp_path / "known"

    def status(folder, name, *options):
        (tmp_path / folder).mkdir(exist_ok=True)
        command = ["--output=canonical", "--", "sh", "-c", f'echo "file:$1 $(pwd -P)/{name}"', "-"]
        words = [build / "bin" / "xmlassay", "run", "--suite", bench.save()]
        return subprocess.run(
            [*words, "--baseline", known, *options, *command, "{}"],
            cwd=tmp_path / folder,
            env=os.environ | {"TMPDIR": str(tmp_path / folder)},
            capture_output=True,
        ).returncode

    assert status("one", "d/e.ent", "--update-baseline") == 0
    assert (status("other", "d/e.ent"), status("other", "c/e.ent")) == (0, 1)


def test_a_late_wrong_answer_is_not_taken_for_a_known_hang(bench, tmp_path):
    bench.add("x/slow", "slow")
    (tmp_path / "known").write_text(SECOND + "finding loops\n  timeout x/slow\n")
    command = ["--", "sh", "-c", "grep -q slow $1 || exit 0; sleep 1.2; exit 1", "-", "{}"]
    saved = bench.results("--baseline", tmp_path / "known", "--timeout=10", parser=command)
    assert (saved["status"], saved["observed"]) == (1, {"x/slow": "not-well-formed"})


def test_a_case_that_fails_only_sometimes_may_do_nothing_else(gate):
    gate.path.write_text(COMPLETE + "  sometimes wrong-events x/good\n")
    for script, status in ("<a/>", 0), (says("1"), 0), (says("2"), 0), ("crash", 1):
        gate.cases["x/good"] = script
        assert gate.status() == status


def test_new_cases_are_told_from_regressions(gate):
    gate.header = [b"edition 1\n2\n"]
    gate.cases["z/later"], gate.more["z/later"] = "<a/>", {"since": "2"}
    assert gate.status() == 0
    gate.cases |= {"z/later": "crash", "x/good": "unsupported"}
    shown = gate.run().stdout.decode()
    assert shown.index("FAIL refuses") < shown.index("NEW CASE crashes")
    assert "1 regression, and 1 only in cases that are new" in shown
    gate.cases |= {"z/later": "<a/>", "x/good": "<a/>"}
    assert gate.update() == COMPLETE.replace("edition 1", "edition 2")
    gate.cases["z/later"] = "crash"
    assert [cause["new-cases"] for cause in gate.results()["causes"]] == [False] * 3


@pytest.mark.parametrize("text", [COMPLETE, COMPLETE_FIRST])
def test_an_old_id_still_names_its_case(gate, text):
    gate.path.write_text(text)
    gate.cases["z/moved"] = gate.cases.pop("x/deep/two")
    gate.more["z/moved"] = {"aliases": "x/deep/two"}
    assert gate.status() == 0


@pytest.mark.parametrize("part", ["--family=y", "--id=x/good", "--shard=1/4", "--shard=4/4"])
def test_a_partial_run_leaves_the_rest_alone(gate, part):
    assert gate.update(part) == COMPLETE


@pytest.mark.parametrize("text", [COMPLETE, COMPLETE_FIRST])
def test_another_suite_or_a_narrower_profile_deletes_nothing(gate, text):
    gate.path.write_text(text)
    whole = gate.cases
    gate.cases = {"other/case": "<a/>"}
    assert "too deep" in gate.update()
    gate.cases, gate.more["x/deep/two"] = whole, {"needs": "dtd"}
    assert "too deep" in gate.update(profile="choices;omits dtd")
    assert gate.status() == 0
    assert "pattern" not in gate.update() and gate.status() == 0


def test_shards_that_update_at_once_lose_nothing(gate, build):
    gate.cases |= {f"z/{number}": "crash" if number % 3 else "limit" for number in range(12)}
    bench = gate.build()
    gate.path.unlink()
    words = [build / "bin" / "xmlassay", "run", "--suite", bench.save(), "-j1"]
    words += ["--baseline", gate.path, "--update-baseline"]
    shards = [
        subprocess.Popen([*words, f"--shard={number}/4", *bench.adapter()], stdout=subprocess.PIPE)
        for number in range(1, 5)
    ]
    assert [(shard.communicate(), shard.returncode)[1] for shard in shards] == [0] * 4
    assert gate.status() == 0


def test_a_change_made_during_the_run_stays(bench, tmp_path):
    bench.add("x/a", "bad")
    known = tmp_path / "known"
    known.write_text(SECOND)
    script = f"grep -q bad $1 || exit 0; echo '# meanwhile' >>{known}; exit 1"
    bench.run(
        "--baseline", known, "--update-baseline", parser=["--", "sh", "-c", script, "-", "{}"]
    )
    assert "# meanwhile\n" in known.read_text() and "x/a\n" in known.read_text()


@pytest.mark.parametrize("option", ["--json", "--junit", "--tap"])
def test_no_report_overwrites_the_baseline(gate, option, tmp_path):
    (tmp_path / "link").symlink_to(gate.path)
    for path in gate.path, tmp_path / "link", f"{tmp_path}/./known":
        assert gate.status(option, path) == 2 and gate.path.read_text() == COMPLETE
    gate.path.unlink()
    assert gate.status(option, tmp_path / "link", "--update-baseline") == 2
    assert gate.status() == 0


def test_any_id_is_written_so_that_it_names_itself_alone(gate):
    rng = random.Random(1)
    parts = ["a", "b", " ", "*", "{", "}", ",", "=", "%", "%41", "#", ".", "/", "/", "é", "\\", "["]
    ids = sorted({"".join(rng.choices(parts, k=rng.randint(1, 6))) for _ in range(400)})
    gate.cases |= {id: rng.choice(["<a/>", "limit", says("1"), says("2")]) for id in ids}
    gate.update()
    assert gate.status() == 0
    gate.cases |= {id: "limit" if gate.cases[id] == "<a/>" else "<a/>" for id in ids}
    saved = gate.results()
    assert saved["total"]["fail"] + len(saved["stale"]) == len(ids)


def test_ten_thousand_failures_take_few_lines_and_a_fix_changes_few(gate):
    ids = [f"c/{a}/{b}/u{c}" for a in range(20) for b in range(25) for c in range(10)]
    gate.cases |= {id + suffix: "limit" for id in ids for suffix in ("", ".bytewise")}
    before = gate.update().splitlines()
    gate.cases["c/7/7/u7"] = "<a/>"
    after = gate.update().splitlines()
    assert len(before) < 40 and len(set(before) ^ set(after)) < 10
    assert gate.results()["total"]["known"] == 10_003


def test_a_new_file_has_a_block_for_each_finding(gate):
    gate.path.unlink()
    assert gate.status() == 2
    assert gate.update() == (
        SECOND + "\nfinding stops at a limit of its own, as in limit\n  limit x/deep/{one,two}\n\n"
        "finding rejects a well-formed document, as in not-well-formed\n"
        "  not-well-formed y/refuses.twin\n"
    )


def test_a_like_failure_joins_its_block_and_another_does_not(gate):
    gate.cases |= {"x/deep/three": "limit", "x/other": "crash"}
    text = gate.update()
    assert "  limit x/deep/{one,two}\n  limit x/deep/three\n\n" in text
    assert "\nfinding crashes" in text


def test_a_block_goes_with_its_last_case_but_a_comment_stays(gate):
    gate.path.write_text(COMPLETE.replace("finding too", "# mine\nfinding too"))
    gate.cases |= {"x/deep/one": "<a/>", "x/deep/two": "<a/>"}
    assert gate.update() == SECOND + "# mine\nfinding why\n  not-well-formed y/refuses.twin\n"


def test_migration_keeps_comments_reasons_line_ends_and_links(gate, tmp_path):
    lines = ["\ufeff# mine", FIRST[:-1], "", "# wide", "x/*\tLIMIT  ours", "x/good accept old"]
    lines += ["x/text wrong-events ours", "# next", "y/refuses.twin crash bug 12"]
    real = tmp_path / "real"
    real.write_bytes("\r\n".join(lines).encode())
    real.chmod(0o640)
    gate.path.unlink()
    gate.path.symlink_to(real)
    gate.cases["x/text"] = says("wrong")
    gate.update()
    *got, fingerprinted = real.read_bytes().decode().partition("=")[0].split("\r\n")
    assert got[:3] == ["\ufeff# mine", "xmlassay-baseline 2", "edition 1"]
    assert got[3:] == ["", "# wide", "finding ours", "  limit x/deep/{one,two}"]
    assert fingerprinted == "  wrong-events x/text"
    assert real.read_bytes().endswith(
        b"\r\n# next\r\nfinding bug 12\r\n  not-well-formed y/refuses.twin\r\n"
    )
    assert gate.path.is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert {path.name for path in tmp_path.iterdir()} == {"known", "real", "suite.cases"}
    gate.cases["x/good"] = "limit"
    assert gate.status() == 1


def test_migration_by_a_partial_run_is_whole_and_adds_nothing_outside_it(gate):
    gate.path.write_text(COMPLETE_FIRST)
    gate.cases["x/deep/other"] = "crash"
    assert gate.update("--id=x/good").split() == COMPLETE.split()


def test_a_pattern_of_version_1_is_pointed_out_and_excuses_no_later_case(gate):
    gate.path.write_text(COMPLETE_FIRST)
    assert b"could hide a new failure: 1." in gate.run().stdout
    gate.cases["x/deep/later"], gate.more["x/deep/later"] = "limit", {"since": "2"}
    assert gate.status() == 1


@pytest.mark.parametrize("pattern", ["x/good", "x/g*"])
def test_an_entry_of_version_1_goes_stale(gate, pattern):
    gate.path.write_text(COMPLETE_FIRST + f"{pattern} accept fixed\n")
    done = gate.run()
    assert done.returncode == 1 and f"{gate.path}:4: stale entry".encode() in done.stdout


def test_a_dangling_link_stays_a_link(gate, tmp_path):
    gate.path.unlink()
    gate.path.symlink_to("real")
    assert gate.update() == (tmp_path / "real").read_text() and gate.path.is_symlink()


def test_a_run_that_stopped_early_changes_nothing(gate):
    gate.path.write_text(FIRST)
    assert gate.status("--update-baseline", "--fail-fast") == 1
    assert gate.path.read_text() == FIRST


BLOCK = SECOND + "finding x\n"


@pytest.mark.parametrize(
    "content, message",
    [
        ("# only\n\r", "2: error: the file must begin with"),
        ("\nxmlassay-baseline 3\n", "2: error: this xmlassay reads up to version 2"),
        (FIRST + "\r\nx/good\r\n", "3: error: expected an outcome"),
        (FIRST + "x limit a\nx limit b\n", "3: error: 'x limit' is already listed"),
        (FIRST.encode("utf-16"), "1: error: the file has NUL bytes"),
        (SECOND + "limit x\n", "3: error: expected a line 'finding REASON'"),
        (BLOCK + "edition 2\n", "4: error: the edition is given once"),
        (BLOCK + "limit x/*\n", "4: error: 'x/*' is a pattern"),
        (BLOCK + "limit x because\n", "4: error: expected one word of ids"),
        (BLOCK + "limit x/{a,{b}}\n", "4: error: the braces do not pair"),
        (BLOCK + "limit " + "{a,b}" * 80, "4: error: the braces stand for too many"),
        (BLOCK + "wrong-events x=12\n", "4: error: '12' is no fingerprint"),
        (BLOCK + "limit x%4\n", "4: error: expected an id"),
        (BLOCK + "<<<<<<< HEAD\n", "4: error: expected 'finding' or an outcome"),
    ],
)
def test_a_mistake_names_its_line_and_the_file_is_left_alone(gate, content, message):
    content = content if isinstance(content, bytes) else content.encode()
    gate.path.write_bytes(content)
    done = gate.run("--update-baseline")
    assert done.returncode == 2 and f"{gate.path}:{message}" in done.stderr.decode()
    assert gate.path.read_bytes() == content
