"""`xmlassay init`, and each kit as the steps that it prints use it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ADAPTERS = Path(__file__).parents[1] / "adapters"
DOCS = Path(__file__).parents[2] / "docs"
CRATES = Path("/usr/share/cargo/registry")
TOOLS = dict(python="python3", javascript="npm", java="javac", go="go", rust="cargo", c="cc")
SHARED = {
    "python": "minidom/protocol.py",
    "javascript": "node/protocol.js",
    "java": "jdk/Protocol.java",
    "go": "go/protocol.go",
    "rust": "roxmltree/src/protocol.rs",
    "c": "../protocol/frame.h",
}


def need(language, folder):
    """Skips without the toolchain. Below `folder`, cargo takes the distribution's crates."""
    if not shutil.which(TOOLS[language]) or (language == "rust" and not CRATES.is_dir()):
        pytest.skip(f"there is no toolchain for {language}")
    (folder / ".cargo").mkdir()
    (folder / ".cargo" / "config.toml").write_text(
        f"source.crates-io.replace-with = 'system'\nsource.system.directory = '{CRATES}'\n"
        "profile.release.opt-level = 0\nprofile.dev.debug = false\n"
    )


def shell(build, script, folder):
    path = os.pathsep.join([str(build / "bin"), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "npm_config_prefer_offline": "true"}
    return subprocess.run(
        script, shell=True, cwd=folder, env=environment, capture_output=True, text=True
    )


def failures(path):
    return [each for cause in json.loads(path.read_text())["causes"] for each in cause["failures"]]


@pytest.mark.parametrize("language", TOOLS)
def test_a_kit_runs_as_written(build, tmp_path, language):
    need(language, tmp_path)
    printed = shell(build, f"xmlassay init {language} 'my kit'", tmp_path).stdout
    enter, *steps = dict.fromkeys(re.findall(r"^  (.*)", printed, re.MULTILINE))
    folder = tmp_path / "my kit"
    assert "YOUR PARSER" in (folder / re.search(r"the mark in (\S+)\. ", printed)[1]).read_text()
    shared = ADAPTERS / SHARED[language]
    assert next(folder.rglob(shared.name)).read_text() == shared.read_text().replace("xmlref/", "")

    def status(step):
        step = step.replace("xmlassay run", "xmlassay run -j1 --tier core --json saved.json")
        done = shell(build, f"{enter} && {step.replace('--time 10', '--inputs 100')}", tmp_path)
        assert done.returncode in (0, 1), done.stderr
        return done.returncode

    *making, run, probe, record, fuzz = steps
    assert [status(step) for step in making] == [0] * len(making)
    assert status(run) == 1  # Each of these parsers has faults.
    saved = json.loads((folder / "saved.json").read_text())
    assert saved["total"]["pass"] > 1000 and saved["within-scope"] > 75
    assert {each["observed"] for each in failures(folder / "saved.json")}.isdisjoint(
        ["protocol", "timeout"]
    )
    assert status(probe) == status(record) == 0
    status(fuzz)

    workflow = (folder / "ci.yml").read_text()
    check = workflow.splitlines()[-1].strip()
    assert 'working-directory: "my kit"' in workflow and status(check) == 0
    (folder / "known.txt").write_text("xmlassay-baseline 1\n")
    assert status(check.replace("run", "run --family xml-decl --family namespace", 1)) == 1


def test_the_guide_works_as_written(build, tmp_path):
    guide = (DOCS / "getting-started.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", guide, re.DOTALL))
    script = script.replace("xmlassay run", "xmlassay run --tier core --family xml-decl")
    output = shell(build, script.replace("\n", '; echo "status $?"\n'), tmp_path).stdout
    assert "".join(re.findall(r"^status (.*)", output, re.MULTILINE))[:-1] == "0010100"
    assert len(re.findall(r"^(PASSED|FAILED): [1-9]", output, re.MULTILINE)) == 5


LOOPS = {
    "python": (
        "python",
        "test_loop.py",
        f"{sys.executable} -m pytest -rf --tb=no",
        r"\[(\S+/\S+)]",
    ),
    "javascript": (
        "js",
        "loop.test.js",
        "node --test-reporter=tap loop.test.js",
        r"not ok .*- (.*)",
    ),
    "rust": ("rust", "tests/cases.rs", "cargo test --release --test cases", r'(?m)^"(.*)"$'),
}


@pytest.mark.parametrize("language", LOOPS)
def test_a_loop_of_the_manual_fails_where_the_runner_does(build, tmp_path, language):
    need(language, tmp_path)
    label, name, command, failure = LOOPS[language]
    printed = shell(build, f"xmlassay init {language} .", tmp_path).stdout
    _, *making, run = re.findall(r"^  (.*)", printed.partition("Put your")[0], re.MULTILINE)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    manual = (DOCS / "export.md").read_text()
    (tmp_path / name).write_text(re.search(f"```{label}\n(.*?)```", manual, re.DOTALL)[1])
    with open(tmp_path / "parser.profile", "a") as profile:
        profile.write("hides events\n")
    if language == "rust":
        making.insert(0, re.search("`(cargo add .*?)`", manual)[1])
    for step in *making, re.search("xmlassay export .*", manual)[0]:
        assert (done := shell(build, step, tmp_path)).returncode == 0, done.stderr

    run = run.replace("python3", sys.executable)  # Another Python may have another expat.
    shell(build, run.replace(" run ", " run --tier core --json saved.json "), tmp_path)
    found = failures(tmp_path / "saved.json")
    expected = {each["id"] for each in found if each["observed"] != "unearned"}
    done = shell(build, command, tmp_path)
    assert done.returncode and set(re.findall(failure, done.stdout)) == expected != set()


def test_a_missing_adapter_of_a_peer_says_where_it_comes_from(build, tmp_path):
    shutil.copytree(build / "share", tmp_path / "share")
    (tmp_path / "bin").mkdir()
    program = shutil.copy(build / "bin" / "xmlassay", tmp_path / "bin")
    done = shell(build, f"{program} run --id line-end/text/cr --adapter saxes", tmp_path)
    assert done.returncode == 2 and "scripts/matrix saxes" in done.stderr


def test_what_a_parser_prints_is_no_frame_and_what_it_raises_is_a_crash(build, tmp_path):
    shell(build, "xmlassay init py .", tmp_path)
    mark = "    # YOUR PARSER"
    fault = "    print('noise')\n    assert b'<!--' not in request['document']\n"
    adapter = tmp_path / "adapter.py"
    adapter.write_text(adapter.read_text().replace(mark, fault + mark))
    run = "xmlassay run --id 'line-end/*/cr' --json saved.json --adapter ./adapter.py"
    assert shell(build, run, tmp_path).returncode == 1
    found = failures(tmp_path / "saved.json")
    assert {each["observed"] for each in found} == {"crash"}
    assert all("comment" in each["id"] for each in found)


@pytest.mark.parametrize("make", [Path.touch, Path.mkdir, lambda path: path.symlink_to("absent")])
def test_nothing_is_written_if_one_file_exists(xmlassay, tmp_path, make):
    make(tmp_path / "parser.profile")
    done = xmlassay("init", "python", tmp_path)
    assert done.returncode == 2 and b"parser.profile exists" in done.stderr
    assert os.listdir(tmp_path) == ["parser.profile"]


@pytest.mark.parametrize("operands", [[], ["cobol"], ["../suite"], ["c", ""], ["c", "a", "b"]])
def test_a_mistake_names_the_languages(xmlassay, tmp_path, operands):
    done = xmlassay("init", *operands, cwd=tmp_path)
    assert done.returncode == 2 and b"javascript" in done.stderr and not os.listdir(tmp_path)


def test_the_steps_work_for_a_program_that_is_not_on_path(build, tmp_path):
    (tmp_path / "here").symlink_to(build / "bin")
    printed = subprocess.check_output(["here/xmlassay", "init", "python"], cwd=tmp_path, text=True)
    enter, run = re.findall(r"^  (.*)", printed, re.MULTILINE)[:2]
    script = f"{enter} && {run.replace(' run ', ' run --id line-end/text/cr ')}"
    assert "PASSED" in subprocess.check_output(script, shell=True, cwd=tmp_path, text=True)


def test_so_does_the_rerun_command_but_a_saved_report_has_no_path(build, tmp_path):
    (tmp_path / "my copy").symlink_to(build / "bin")
    run = "'my copy/xmlassay' run --id document/root/two --json saved.json -- true"
    rerun = re.search("rerun +(.*)", shell(build, run, tmp_path).stdout)[1]
    assert rerun == run.replace(" --json saved.json", "")
    assert "my copy" not in (tmp_path / "saved.json").read_text()
