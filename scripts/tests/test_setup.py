"""What scripts/setup installs, on a pretended Debian that has no package."""

import shutil
import subprocess
from pathlib import Path

import pytest

SETUP = Path(__file__).resolve().parents[1] / "setup"


def installed(folder, groups, on_path):
    for name in "awk", "bash", "dirname", "sh", "sort":
        (folder / name).symlink_to(shutil.which(name))
    pretended = {
        "dpkg-query": "exit 1",
        "sudo": '[ "$1" = -n ] || "$@"',
        "apt-get": f'echo "$@" >"{folder}/asked"',
    }
    for name, body in (pretended | dict.fromkeys(on_path, "")).items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    asked = folder / "asked"
    asked.touch()
    subprocess.run([SETUP, *groups], env={"PATH": str(folder)}, check=True)
    return [word for word in asked.read_text().split()[1:] if not word.startswith("-")]


@pytest.mark.parametrize(
    "groups, on_path, packages",
    [
        (["npm", "go"], [], ["golang-go", "npm"]),
        (["npm", "go"], ["npm"], ["golang-go"]),
        (["npm", "go"], ["npm", "go"], []),
        (["wine"], ["wine"], ["wine", "wine64"]),
    ],
)
def test_only_a_toolchain_on_the_path_replaces_its_group(tmp_path, groups, on_path, packages):
    assert installed(tmp_path, groups, on_path) == packages
