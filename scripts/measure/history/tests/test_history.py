"""The instrument, on a parser whose releases are the reference with a fault or two."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.measure.history.records import read_bugs
from scripts.measure.history.suites import SAMPLE_COUNT, as_text

PACKAGE = Path(__file__).parents[1]
NPM = """#!/bin/sh
echo "$@" >>"$0.log"
echo '{"1": "2020-01-01T00:00:00Z", "2": "2021-01-01T00:00:00Z", "3": "2022-01-01T00:00:00Z"}'
"""
PARSER = """
registry = "npm"
package = "scripted"
language = "C"
run = '''
[ "$(readlink /proc/self/ns/net)" != "$OUTER_NETWORK" ]
ref=$BUILD/libexec/xmlassay/ref
case $RELEASE in
1) $ref --disable comment | sed -u -e 's/^text "x/text "y/' -e 's/&lt;/<lt;/' ;;
2) $ref --disable comment ;;
3) $ref ;;
esac
'''
"""
CATALOG = """<TESTCASES>
<TEST ID="hyphens" TYPE="not-wf" URI="hyphens.xml"/><TEST ID="good" TYPE="valid" URI="good.xml"/>
</TESTCASES>"""
HYPHENS = "<a><!-- -- --></a>"
KEEPS_X = """events = ['text "x"']"""
ABOUT_HYPHENS = "document = '<!--.*--[^>]'"


def bug(id, before, after, input, about, right='right = "reject"', kind="verdict"):
    about = "\n".join(f"about.{line}" for line in about.split("\n"))
    return f"""
[[bug]]
id = "{id}"
before = "{before}"
after = "{after}"
source = "this test"
kind = "{kind}"
what = "{id}"
input = '{input}'
{right}
{about}
"""


OPEN = [
    bug("text", 1, 2, "<a>x</a>", "document = '^<a>x'", KEEPS_X),
    bug("escape", 1, 2, "<a>&lt;</a>", "document = '&lt;'", "", kind="writer"),
    bug("hyphens", 2, 3, HYPHENS, ABOUT_HYPHENS),
    # In each of these, cases about other things flip.
    bug("no-case", 1, 3, "<zebra>x</zebra>", "document = '<zebra>'", KEEPS_X),
    bug("still-fails", 1, 2, "<a>x</a>", ABOUT_HYPHENS + "\nways = ['accepts']", KEEPS_X),
    bug("other-way", 2, 3, HYPHENS, ABOUT_HYPHENS + "\nways = ['rejects']"),
    bug("other-failure", 2, 3, HYPHENS, ABOUT_HYPHENS + "\nfailure = 'zebra'"),
    bug("other-frames", 2, 3, HYPHENS, ABOUT_HYPHENS + "\nframes = { chunks = '^98765$' }"),
    bug("not-fixed", 1, 2, HYPHENS, ABOUT_HYPHENS),
    bug("fixed-earlier", 2, 3, "<a>x</a>", ABOUT_HYPHENS, KEEPS_X),
    bug("misjudged", 1, 2, "<a/>", ABOUT_HYPHENS),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("history")
    for name, text in {
        "bin/npm": NPM,
        "parsers/scripted/parser.toml": PARSER,
        "open/scripted.toml": "".join(OPEN),
        "held-out/scripted.toml": bug("secret", 2, 3, HYPHENS, ABOUT_HYPHENS),
        "xmlconf.xml": CATALOG,
        "hyphens.xml": HYPHENS,
        "good.xml": "<a/>",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "bin" / "npm").chmod(0o755)
    return folder


@pytest.fixture(scope="module")
def history(build, folder):
    if subprocess.run("unshare --map-root-user --net true", shell=True).returncode:
        pytest.skip("this machine cannot switch the network off for a process")
    environment = os.environ | {
        "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
        "PYTHONPATH": f"{PACKAGE.parents[1]}:{PACKAGE.parents[2]}",
        "OUTER_NETWORK": os.readlink("/proc/self/ns/net"),
    }

    def run(*arguments):
        command = [
            sys.executable,
            "-B",
            "-m",
            "measure.history",
            "--build",
            build,
            "--data",
            folder,
        ]
        command += ["--xmlconf", folder, "--cache", folder / "cache", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run


@pytest.fixture(scope="module")
def whole(history):
    return history()


def marks(done, id):
    return next(
        line.split()[:2] for line in done.stdout.split("\n") if f"scripted/{id} " in line + " "
    )


def test_a_case_about_the_bug_catches_it(whole):
    assert marks(whole, "text") == ["ours", "-"]
    assert marks(whole, "escape") == ["ours", "-"]
    assert marks(whole, "hyphens") == ["ours", "W3C"]
    assert whole.stdout.endswith("\ncaught: ours 3, W3C 1, of 8\n")


@pytest.mark.parametrize(
    "id", ["no-case", "still-fails", "other-way", "other-failure", "other-frames"]
)
def test_an_unrelated_case_that_flips_does_not_count(whole, id):
    assert marks(whole, id) == ["-", "-"]


def test_a_record_that_does_not_hold_is_not_counted_and_fails_the_run(whole):
    assert "not confirmed: scripted/not-fixed: 2 is still wrong" in whole.stdout
    assert "not confirmed: scripted/fixed-earlier: 2 is already right" in whole.stdout
    assert "not confirmed: scripted/misjudged: the reference disagrees" in whole.stdout
    assert whole.returncode == 1


def test_each_release_is_installed_once_and_without_its_scripts(whole, history, folder):
    assert history("scripted/text").stdout.endswith("caught: ours 1, W3C 0, of 1\n")
    log = (folder / "bin" / "npm.log").read_text().splitlines()
    installs = [line for line in log if line.startswith("install")]
    assert len(installs) == 3 and all("--ignore-scripts" in line for line in installs)


def test_held_out_bugs_are_read_only_on_request_and_counted_apart(whole, history):
    assert "secret" not in whole.stdout
    assert history("scripted/secret").returncode == 2
    done = history("--held-out", "scripted/secret", "scripted/text")
    assert "\nheld out: ours 1, W3C 1, of 1\nopen: ours 1, W3C 0, of 1\n" in done.stdout
    assert done.returncode == 0


def test_the_projects_records_can_be_read():
    names = [bug.name for held_out in (False, True) for bug in read_bugs(PACKAGE, held_out)]
    assert len(names) == len(set(names))


def test_each_criterion_admits_the_input_of_its_own_bug():
    for bug in read_bugs(PACKAGE, False) + read_bugs(PACKAGE, True):
        text = as_text(bug.document(SAMPLE_COUNT if bug.kind == "growth" else None))
        text += "".join(f"\n{name}\n{data}" for name, data in bug.entities.items())
        assert re.search(bug.about.document, text, re.DOTALL), bug.name
