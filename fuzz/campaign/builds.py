"""The builds of the targets: a folder under build/ for each engine, sanitizer and set of peers."""

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

SANITIZERS: dict[str, list[str]] = {
    "address": ["address", "undefined"],
    "memory": ["memory"],
    "none": [],
}
COVERAGE_FLAGS = "-O0 -DXMLREF_NO_ARENA -fprofile-instr-generate -fcoverage-mapping"


@dataclass(frozen=True)
class Target:
    name: str
    corpus: str
    program: Path
    engine: str = "libfuzzer"

    @property
    def committed(self) -> Path:
        return ROOT / "corpus" / self.corpus

    @property
    def dictionary(self) -> Path | None:
        path = ROOT / "fuzz" / "dictionaries" / f"{self.corpus}.dict"
        return path if path.exists() else None


def quietly(*command: str | Path) -> None:
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        sys.stderr.buffer.write(result.stdout)
        result.check_returncode()


def make(folder: Path, *goals: str) -> None:
    quietly("cmake", "--build", folder, "--target", *goals)


def configure(name: str, preset: str, **settings: str) -> Path:
    folder = ROOT / "build" / name
    print(f"Building in {folder}", flush=True)
    quietly("cmake", "--preset", preset, "-B", folder, *(f"-D{k}={v}" for k, v in settings.items()))
    return folder


def for_engine(engine: str, sanitizer: str, peers: Path | None = None) -> Path:
    """The default is the preset `fuzz` itself."""
    name = "fuzz" if engine == "libfuzzer" else engine
    name += "" if sanitizer == "address" else f"-{sanitizer}"
    settings = {"XMLASSAY_SANITIZE": ",".join(SANITIZERS[sanitizer] + ["fuzzer-no-link"])}
    if engine == "afl":
        settings = {
            "XMLASSAY_SANITIZE": ",".join(SANITIZERS[sanitizer]),
            "XMLASSAY_FUZZ_ENGINE": "-fsanitize=fuzzer",
            "CMAKE_C_COMPILER": "afl-clang-fast",
        }
    if peers:
        name += "-with" + "-".join(peers.parts).lstrip("/")
        settings["CMAKE_PREFIX_PATH"] = str(peers)
    return configure(name, "fuzz", **settings)


def for_coverage() -> Path:
    """Unoptimised, so that each branch of the source is an edge that a merge can see."""
    return configure(
        "fuzz-coverage", "fuzz", XMLASSAY_SANITIZE="fuzzer-no-link", CMAKE_C_FLAGS=COVERAGE_FLAGS
    )


def plain(goal: str) -> Path:
    folder = configure("release", "release")
    make(folder, goal)
    return folder


def targets(folder: Path, names: Sequence[str] = (), but: Sequence[str] = ()) -> list[Target]:
    """Builds the named targets, or else all but some."""
    listed = dict(line.split() for line in (folder / "fuzz/targets.txt").read_text().splitlines())
    if unknown := [name for name in names if name not in listed]:
        raise LookupError(f"no target is named '{unknown[0]}'; there are: {', '.join(listed)}")
    names = names or [name for name in listed if name not in but]
    make(folder, *(f"fuzz_{name}" for name in names))
    return [Target(name, listed[name], folder / "fuzz" / name) for name in names]
