"""The programs of one target of scripts/cross, run here. scripts/systems names the target."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

TARGET = os.environ.get("XMLASSAY_TARGET", "")
FOLDER = Path(__file__).resolve().parents[3] / "build" / "cross" / TARGET
WINDOWS = TARGET.startswith("windows")
SUFFIX = ".exe" if WINDOWS else ""
LAUNCH = FOLDER / "launch"
# Under qemu a child runs on this machine, so it needs the emulator again.
AGAIN = [LAUNCH] if "qemu" in LAUNCH.read_text() else []
BUILT = (FOLDER / "build" / "CMakeCache.txt").read_text()
RIGHT = re.findall(r"^XMLREF_RIGHT_ENCODINGS:INTERNAL=(.*)", BUILT, re.M)[0].split(";")


def installed(name):
    def run(*arguments, input=b"", **options):
        command = [LAUNCH, FOLDER / "install" / "bin" / (name + SUFFIX), *map(str, arguments)]
        return subprocess.run(command, input=input, capture_output=True, timeout=1800, **options)

    return run


def adapter(path):
    first, *rest = [*AGAIN, path]
    return ["--adapter", first, *(["--", *rest] if rest else [])]


REFERENCE = adapter(FOLDER / "install" / "libexec" / "xmlassay" / "ref" if AGAIN else "ref")


@pytest.fixture
def xmlassay():
    return installed("xmlassay")


@pytest.fixture
def xmlref():
    return installed("xmlref")


@pytest.fixture(scope="session")
def faulty():
    compiler = re.findall(r"^CMAKE_C_COMPILER:\w+=(.*)", BUILT, re.M)[0]
    source, program = Path(__file__).with_name("faulty.c"), FOLDER / f"faulty{SUFFIX}"
    subprocess.run([compiler, "-O3", "-DNDEBUG", "-s", source, "-o", program], check=True)
    return program


@pytest.mark.parametrize("cases", ["--tier=full", "--family=write"])
def test_the_reference_passes(xmlassay, cases):
    done = xmlassay("run", cases, "--timeout=60", "--json=-", *REFERENCE)
    assert done.stdout, done.stderr
    saved = json.loads(done.stdout)
    print(f"\n{TARGET} {cases}: {saved['total']}")
    assert done.returncode == 0, [cause["failures"][0] for cause in saved["causes"][:5]]
    assert saved["total"]["pass"] > 2000
    assert saved["total"]["refused"] == 0 or len(RIGHT) < 90


@pytest.mark.parametrize(
    "document, observed", [("crash",) * 2, ("hang", "timeout"), ("flood",) * 2]
)
def test_an_adapter_that_misbehaves_loses_one_case(bench, faulty, document, observed):
    for number in range(300):
        bench.add(f"x/{number}", document if number == 150 else "<a/>")
    timeout = 5 if document == "hang" else 120
    saved = bench.results("--jobs=2", f"--timeout={timeout}", parser=adapter(faulty))
    assert (saved["observed"], saved["total"]["pass"]) == ({"x/150": observed}, 299)


def test_a_command_is_judged_by_how_it_ends(bench, faulty):
    bench.add("x/good", "good", "accept")
    bench.add("x/bad", "reject", "not-well-formed")
    bench.add("x/crash", "crash", "not-well-formed")
    saved = bench.results("--timeout=120", parser=["--", *AGAIN, faulty, "{}"])
    assert (saved["observed"], saved["total"]["pass"]) == ({"x/crash": "crash"}, 2)


NO_TIMES = pytest.mark.xfail(WINDOWS, reason="Wine 8 gives no other process's processor time")
SPENDING = [pytest.param("burn", 1, marks=NO_TIMES), ("occupy", 1), ("rest", 0)]


@pytest.mark.parametrize("word, observed", SPENDING)
def test_growth_is_measured(bench, faulty, word, observed):
    bench.add("growth/x", "sample", "accept", recipe=f"document {word}\\n{{x}}\nreach 65536")
    saved = bench.results("--family=growth", "--timeout=120", parser=adapter(faulty))
    assert list(saved["observed"].values()) == ["superlinear"] * observed
    peak = max(point[3] for point in saved["growth"]["growth/x"]["points"])
    assert (peak > 30 << 20) == (word == "occupy")


def test_a_baseline_is_written_and_held(bench, faulty, tmp_path):
    bench.pair("x/a", "<b>")
    options = [f"--baseline={tmp_path / 'é日' / 'known'}", "--timeout=120"]
    bench.run(*options, "--update-baseline", parser=adapter(faulty))
    assert [path.name for path in (tmp_path / "é日").iterdir()] == ["known"]
    assert b"\r" not in (tmp_path / "é日" / "known").read_bytes()
    assert bench.run(*options, parser=adapter(faulty)).returncode == 0


def test_fuzzing_finds_no_fault_in_the_reference(xmlassay, tmp_path):
    done = xmlassay("fuzz", "--time=2", "--seed=1", "--timeout=60", "--out", tmp_path, *REFERENCE)
    assert done.returncode == 0, done.stdout + done.stderr


def test_folders_patterns_and_entities(xmlref, tmp_path):
    (tmp_path / "d" / "é").mkdir(parents=True)
    (tmp_path / "d" / "é" / "e.ent").write_bytes(b"one\r\ntwo")
    (tmp_path / "d" / "é" / "日.xml").write_text(
        '<!DOCTYPE a [<!ENTITY e SYSTEM "e.ent">]><a>&e;</a>'
    )
    (tmp_path / "d" / "bad.xml").write_text("<a>")
    for pattern in "--glob=?.XML", r"--match=^[^b]+\.xml$":
        listed = xmlref("check", "--list-good", pattern, "d", cwd=tmp_path)
        assert (listed.returncode, listed.stdout.decode()) == (0, "d/é/日.xml\n")
    path = str(tmp_path / "d" / "é" / "日.xml")
    path = "Z:" + path.replace("/", "\\") if WINDOWS else path
    assert xmlref("canon", "--external", path).stdout == b"<a>one&#10;two</a>"


@pytest.mark.parametrize(
    "name, codec, text",
    [
        ("GB18030", "gb18030", "\u0531\u3400\uac00\U00020000"),
        ("Windows-31J", "cp932", "\uff5e\u2225\uff0d\uffe0\uffe1\uffe2\u2460"),
        ("Shift_JIS", "shift_jis", "\u301c\u8868"),
        ("Big5", "cp950", "\u2027\u4e2d"),
        ("IBM00858", "cp858", "\u20ac"),
        ("IBM037", "cp037", "\xe9"),
        ("windows-1252", "cp1252", "\u20ac"),
    ],
)
def test_an_encoding_is_right_or_unsupported(xmlref, name, codec, text):
    document = f'<?xml version="1.0" encoding="{name}"?><a>{text}</a>'.encode(codec)
    done = xmlref("canon", "-", input=document)
    if name in RIGHT:
        assert (done.returncode, done.stdout.decode()) == (0, f"<a>{text}</a>")
    else:
        assert done.returncode == 3 and b"encoding-unsupported" in done.stderr
