"""Usage: try_packages.py FOLDER [KIND...]

Installs the packages in FOLDER that suit this machine, each in a temporary folder, and follows the
steps that `xmlassay init` prints. A KIND is wheel, npm or archive, and the default is all three.
It needs only Python and npm, so that it also runs on macOS and Windows.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

WINDOWS = sys.platform == "win32"


def call(command: str, folder: Path, *allowed: int) -> str:
    print(f"$ {command}", flush=True)
    done = subprocess.run(
        command, shell=True, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", errors="replace"
    )
    if done.returncode not in (allowed or [0]):
        sys.exit(f"{done.stdout}That ended with status {done.returncode}.")
    return done.stdout


def expect(text: str, output: str) -> None:
    if text not in output:
        sys.exit(f"{output}That lacks '{text}'.")


def put_on_path(folder: Path) -> None:
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def install_wheel(packages: Path, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True, symlinks=not WINDOWS)
    put_on_path(folder / "venv" / ("Scripts" if WINDOWS else "bin"))
    call(f'python -m pip install --isolated --no-index --find-links "{packages}" xmlassay', folder)


def install_tarball(packages: Path, folder: Path) -> None:
    (folder / "package.json").write_text("{}")
    tarballs = " ".join(f'"{path}"' for path in packages.glob("*.tgz"))
    call(f"npm install --offline --no-audit --save-optional {tarballs}", folder)


def install_archive(packages: Path, folder: Path) -> None:
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    processor = "arm64" if platform.machine() in ("arm64", "aarch64") else "x86_64"
    shutil.unpack_archive(next(packages.glob(f"*-{system}-{processor}.*")), folder)
    put_on_path(next(folder.glob("*/bin")))


def follow_steps(start: str, language: str, folder: Path) -> None:
    (folder / "a.xml").write_text("<a></b>")
    call(f"{start}xmlref check a.xml", folder, 1)
    expect("PASSED", call(f"{start}xmlassay run --family namespace --adapter ref", folder))
    printed = call(f"{start}xmlassay init {language} kit", folder)
    printed = printed.replace(" --adapter", " --timeout 60 --adapter")  # For a busy machine.
    _, *making, run, probe, record, fuzz = dict.fromkeys(re.findall(r"^  (.*)", printed, re.M))
    folder /= "kit"
    for step in making:
        call(step, folder)
    report = call(run.replace(" run ", " run --tier core "), folder, 1)  # The parser has faults.
    expect("1 failed", call(re.findall(r"^  rerun +(.*)", report, re.M)[0], folder, 1))
    call(probe, folder)
    expect("PASSED", call(record.replace(" run ", " run --tier core "), folder))
    expect("200 ", call(fuzz.replace("--time 10", "--inputs 200"), folder, 0, 1))


def main(packages: str, *kinds: str) -> None:
    ways = {
        "wheel": (install_wheel, "", "python"),
        "npm": (install_tarball, "npx --no-install ", "javascript"),
        "archive": (install_archive, "", "python"),
    }
    path = os.environ["PATH"]
    for install, start, language in (ways[kind] for kind in kinds or ways):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name).resolve()
            install(Path(packages).resolve(), folder)
            follow_steps(start, language, folder)
        os.environ["PATH"] = path


if __name__ == "__main__":
    main(*sys.argv[1:])
