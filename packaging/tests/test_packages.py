"""The packages, made from this build. scripts/package makes them from each system's."""

import base64
import csv
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

PACKAGING = Path(__file__).resolve().parents[1]
HERE = "linux-arm64" if os.uname().machine == "aarch64" else "linux-x86_64"
needs_npm = pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")


def python(script, *arguments):
    command = [sys.executable, "-B", PACKAGING / script, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def tree(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tree")
    subprocess.run(["cmake", "--install", build, "--prefix", folder, "--strip"], check=True)
    return folder


@pytest.fixture(scope="module")
def packages(tree, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    done = python("assemble.py", folder, "1.2.3", f"{HERE}={tree}")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def small_tree(tmp_path):
    def make(name, **contents):
        for path, content in {"share/xmlassay/LICENSE": b"MIT", **contents}.items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / path).write_bytes(content)
        return f"{name}={tmp_path / name}"

    return make


@pytest.mark.parametrize("kind", ["wheel", pytest.param("npm", marks=needs_npm), "archive"])
def test_a_package_installs_and_the_kit_runs(packages, kind):
    done = python("try_packages.py", packages, kind)
    assert done.returncode == 0 and " fuzz " in done.stdout, done.stdout + done.stderr


def test_the_wheel_records_each_file(packages):
    wheel = zipfile.ZipFile(next(packages.glob("*.whl")))
    record = "xmlassay-1.2.3.dist-info/RECORD"
    *rows, last = csv.reader(wheel.read(record).decode().splitlines())
    assert [row[0] for row in [*rows, last]] == wheel.namelist()
    for name, digest, size in rows:
        assert int(size) == len(wheel.read(name))
        wanted = hashlib.sha256(wheel.read(name)).digest()
        assert base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=") == wanted


def test_other_systems_get_their_packages_and_the_bytes_repeat(small_tree, tmp_path):
    trees = [
        small_tree("windows-x86_64", **{"bin/xmlassay.exe": b"w"}),
        small_tree("macos-arm64", **{"bin/xmlassay": b"m"}),
    ]
    made = []
    for folder in tmp_path / "first", tmp_path / "second":
        python("assemble.py", folder, "1", *trees)
        made.append({path.name: path.read_bytes() for path in folder.iterdir()})
        os.utime(tmp_path / "macos-arm64/bin/xmlassay", (1, 1))
    assert made[0] == made[1] and sorted(made[0]) == [
        "xmlassay-1-macos-arm64.tar.gz",
        "xmlassay-1-py3-none-macosx_11_0_arm64.whl",
        "xmlassay-1-py3-none-win_amd64.whl",
        "xmlassay-1-windows-x86_64.zip",
        "xmlassay-darwin-arm64-1.tgz",
        "xmlassay-win32-x64-1.tgz",
    ]
    tarball = tarfile.open(folder / "xmlassay-win32-x64-1.tgz")
    manifest = json.load(tarball.extractfile("package/package.json"))
    assert tarball.extractfile(f"package/{manifest['bin']['xmlassay']}").read() == b"w"
    assert manifest["os"] == ["win32"] and {"scripts", "dependencies"}.isdisjoint(manifest)


def test_a_package_of_ten_megabytes_is_refused(small_tree, tmp_path):
    tree = small_tree("freebsd-x86_64", **{"bin/xmlassay": os.urandom(10_000_000)})
    assert "must stay under" in python("assemble.py", tmp_path, "1", tree).stderr


@needs_npm
def test_the_action(packages, tmp_path):
    environment = {
        **os.environ,
        "RUNNER_TEMP": str(tmp_path),
        "RUNNER_OS": "Linux",
        "GITHUB_PATH": str(tmp_path / "path"),
        "GITHUB_ACTION_PATH": str(PACKAGING / "action"),
        "PACKAGE": f"{packages.name}/{next(packages.glob('*.tgz')).name}",
        "OPTIONS": "--id document/root/two -- sh -c 'exit 0' $(touch${IFS}expanded)",
        "npm_config_offline": "true",
    }
    environment.pop("npm_execpath", None)
    install, run = re.findall(r"  run: (.*)", (PACKAGING / "action/action.yml").read_text())
    subprocess.run(["bash", "-c", install], env=environment, cwd=packages.parent, check=True)
    environment["PATH"] = f"{(tmp_path / 'path').read_text().strip()}:{os.environ['PATH']}"
    done = subprocess.run(["bash", "-c", run], env=environment, cwd=tmp_path, capture_output=True)
    assert done.returncode and re.search(b"rerun +xmlassay run .* 'exit 0'", done.stdout)
    assert not (tmp_path / "expanded").exists()
