"""The manual's example of a linked target, from an installed tree, with both engines."""

import os
import re
import subprocess
import zipfile
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/fuzz-your-parser.md").read_text()
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE[PAGE.index("## With coverage") :], re.S))
SETUP, LIBFUZZER, AFL = BLOCKS["sh"].split("\n\n")
VARIABLES = "".join(re.findall(r"^\w+=.*\n", SETUP, re.M))

# mxml keeps a carriage return, which the suite shows.
KNOWN = b"<long-name>one\r\ntwo</long-name>"
FINDING = """xmlassay-baseline 2
finding line ends are not normalised
  witness <a>\\r</a>
  near-miss {near_miss}
  trigger {trigger}
  becomes \\n
"""


class Workshop:
    def __init__(self, build, folder):
        self.folder, prefix = folder / "xmlassay-adapter", folder / "installed"
        install = ["cmake", "--install", build, "--prefix", prefix]
        subprocess.run(install, check=True, capture_output=True)
        switches = "NO_UI NO_AFFINITY SKIP_CPUFREQ FAST_CAL I_DONT_CARE_ABOUT_MISSING_CRASHES"
        self.environment = os.environ | {
            "PATH": f"{prefix}/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": str(next(prefix.rglob("pkgconfig"))),
            "CMAKE_PREFIX_PATH": str(prefix),
            **{f"AFL_{name}": "1" for name in switches.split()},
        }
        subprocess.run([prefix / "bin/xmlassay", "init", "c"], cwd=folder, capture_output=True)
        (self.folder / "adapter.c").write_text(BLOCKS["c"])

    def shell(self, commands, **variables):
        done = subprocess.run(
            ["sh", "-ec", commands],
            cwd=self.folder,
            env=self.environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        return done.returncode, done.stdout.decode(errors="replace")

    def must(self, commands, **variables):
        status, output = self.shell(commands, **variables)
        assert status == 0, output[-3000:]
        return output

    def replay(self, data, baseline=None):
        (self.folder / "input").write_bytes(data)
        if baseline is None:
            return self.shell("./libfuzzer input")
        (self.folder / "other").write_text(baseline)
        return self.shell("./libfuzzer input", XMLASSAY_BASELINE="other" if baseline else "")


@pytest.fixture(scope="module")
def shop(build, tmp_path_factory):
    made = Workshop(build, tmp_path_factory.mktemp("kit"))
    made.must(SETUP + "\n" + LIBFUZZER.splitlines()[0])
    made.must("cp fuzz libfuzzer; cp fuzz.baseline libfuzzer.baseline")
    return made


def test_the_example_is_short():
    assert sum(len(BLOCKS[kind].splitlines()) for kind in ("c", "sh")) < 60


def test_libfuzzer_finds_a_fault_that_the_baseline_does_not_list(shop):
    status, output = shop.shell(
        VARIABLES + LIBFUZZER + " -seed=1 -runs=200000", ASAN_OPTIONS="detect_leaks=0"
    )
    assert status and re.search("^  witness .*\n(.*\n)*It is not so that mxml agrees", output, re.M)


def test_afl_runs_with_the_mutator(shop):
    """Few seeds, because AFL++ tries each of them several times."""
    commands = AFL.replace("-i $kit/seeds", "-E 300 -s 1 -i few")
    output = shop.must(VARIABLES + "mkdir few; printf '<a b=\"c\">d</a>' >few/a\n" + commands)
    assert "Custom mutator" in output and "installed successfully" in output
    assert len(list(shop.folder.glob("afl/default/queue/id:*"))) > 1


def test_a_listed_case_excuses_what_is_like_it(shop):
    assert shop.replay(KNOWN)[0] == 0
    status, output = shop.replay(KNOWN, baseline="")
    assert status and re.search(r"^  witness <(.)>\\r</\1>$", output, re.M)


def test_a_witness_excuses_its_own_fault_and_no_other(shop):
    finding = FINDING.format(near_miss="<a>&#13;</a>", trigger="\\r\\n?")
    assert shop.replay(KNOWN, finding)[0] == 0
    status, output = shop.replay(b"<a>\r\xef\xbb\xbf</a>", finding)
    assert status and "\\xEF\\xBB\\xBF" in output


@pytest.mark.parametrize(
    "near_miss, trigger, message",
    [
        ("<a>&#13;</a>", "<a>", ":4: error: the finding would excuse its near miss"),
        ("<a>", "\\r", ":4: error: a near miss must have the right verdict"),
        ("<!DOCTYPE a><a/>", "\\r", ":4: error: this input is not judged"),
        ("<a/>", "x", ":3: error: the finding does not excuse its own witness"),
        ("<a/>", "(", ":5: error: this is no extended regular expression"),
    ],
)
def test_a_bad_finding_is_refused(shop, near_miss, trigger, message):
    status, output = shop.replay(b"<a/>", FINDING.format(near_miss=near_miss, trigger=trigger))
    assert status == 2 and message in output


def test_a_finding_needs_a_near_miss(shop):
    status, output = shop.replay(b"<a/>", "xmlassay-baseline 2\nfinding x\n  witness <a>\\r</a>\n")
    assert status == 2 and "needs both a witness and a near-miss" in output


def test_the_runners_names_do_not_clash_with_a_parsers(shop):
    (shop.folder / "names.c").write_text("int keep, fail, mutate, allocate, load_file;")
    shop.must(VARIABLES + "clang -o clash names.c $flags")


def test_cmake_makes_what_oss_fuzz_looks_for(shop):
    project = "cmake_minimum_required(VERSION 3.21)\nproject(mine C CXX)\n" + BLOCKS["cmake"]
    (shop.folder / "CMakeLists.txt").write_text(project)
    (shop.folder / "input").write_bytes(KNOWN)
    shop.must(
        "cmake -G Ninja -B work -DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$PWD/out; cmake --build work;"
        "mv out moved; moved/fuzz input",
        CC="clang",
        CXX="clang++",
        LIB_FUZZING_ENGINE="-fsanitize=fuzzer",
    )
    names = {path.name for path in (shop.folder / "moved").iterdir()}
    assert names == {"fuzz", "fuzz.baseline", "fuzz.dict", "fuzz.options", "fuzz_seed_corpus.zip"}
    assert len(zipfile.ZipFile(shop.folder / "moved/fuzz_seed_corpus.zip").namelist()) > 100
