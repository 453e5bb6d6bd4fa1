"""Runs the tools that a measurement needs."""

import shlex
import subprocess
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[3]


class Failure(Exception):
    """The measurement cannot go on. The message is for the user."""


def run(*arguments: str | Path, folder: Path | None = None) -> str:
    command = [str(argument) for argument in arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise Failure(f"{shlex.join(command)} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def build(source: Path, folder: Path, target: str, *options: str) -> None:
    run("cmake", "-G", "Ninja", "-S", source, "-B", folder, *options)
    run("cmake", "--build", folder, "--target", target)
