"""The installed tree, once moved, and each way in which another project can use it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]


def call(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    call("cmake", "--install", build, "--prefix", folder / "first", "--strip")
    return (folder / "first").rename(folder / "moved")


def test_no_installed_file_names_the_checkout(prefix, build):
    for path in filter(Path.is_file, prefix.rglob("*")):
        content = path.read_bytes()
        for place in f"{SOURCE}/", f"{build}/", prefix.with_name("first"):
            assert os.fsencode(place) not in content, path
    assert (prefix / "share/man/man1/xmlassay.1").is_file()


def test_the_main_job_needs_neither_the_checkout_nor_python(prefix, build, tmp_path):
    # Where the system allows it, the checkout is covered over in a mount namespace of our own.
    cover = 'mount -t tmpfs none "$0" && mount -t tmpfs none "$1" && shift && exec "$@"'
    hidden = ["unshare", "--map-root-user", "--mount", "sh", "-c", cover, build, SOURCE]
    if (
        SOURCE in prefix.parents
        or subprocess.run([*hidden, "true"], capture_output=True).returncode
    ):
        hidden = []
    xmlassay = [*hidden, "env", "PATH=/nowhere", prefix / "bin" / "xmlassay"]
    assert "PASSED" in call(*xmlassay, "run", "--adapter=ref", "--json=ref.json", cwd=tmp_path)
    assert "<table" in call(*xmlassay, "report", "ref.json", cwd=tmp_path)
    assert "1 of 1" in call(*xmlassay, "diff", "-", input="<a/>", cwd=tmp_path)


@pytest.mark.parametrize("package", ["xmlref", "xmlref-shared"])
def test_pkg_config(prefix, tmp_path, package):
    environment = {**os.environ, "PKG_CONFIG_PATH": str(next(prefix.rglob("pkgconfig")))}
    flags = call("pkg-config", "--cflags", "--libs", package, env=environment).split()
    call("cc", Path(__file__).with_name("consumer") / "check.c", *flags, "-o", tmp_path / "check")
    if package == "xmlref-shared":
        environment["LD_LIBRARY_PATH"] = str(next(prefix.rglob("libxmlref.so.0")).parent)
    call(tmp_path / "check", "/dev/stdin", input="<a/>", env=environment)


def try_consumer(folder, option):
    source = shutil.copytree(Path(__file__).with_name("consumer"), folder / "consumer")
    (source / "known.txt").write_text("xmlassay-baseline 1\n")
    call("cmake", "-G", "Ninja", "-S", source, "-B", folder / "build", option)
    call("cmake", "--build", folder / "build")
    ctest = ["ctest", "--output-on-failure", "--test-dir", folder / "build"]
    assert subprocess.run([*ctest, "-R", "lenient"], capture_output=True).returncode != 0
    call("cmake", "--build", folder / "build", "--target", "lenient-update-baseline")
    assert "0 tests failed out of 3" in call(*ctest)


def test_find_package(prefix, tmp_path):
    try_consumer(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")


def test_fetch_content(tmp_path):
    ignored = shutil.ignore_patterns(".*", "build", "corpus", "__pycache__")
    repository = shutil.copytree(SOURCE, tmp_path / "repository", ignore=ignored)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    call(*git, "init", "--initial-branch=main")
    call(*git, "add", ".")
    call(*git, "commit", "--no-gpg-sign", "--message=test")
    try_consumer(tmp_path, f"-DXMLASSAY_URL={repository.as_uri()}")


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="this is not Debian")
def test_the_packages(build, tmp_path):
    call("cpack", "--config", build / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    deb, tarball = next(tmp_path.glob("*.deb")), next(tmp_path.glob("*.tar.gz"))
    depends = call("dpkg-deb", "--field", deb, "Depends")
    assert "libjansson" in depends and "python" not in depends
    call("dpkg-deb", "--extract", deb, tmp_path / "deb")
    call("tar", "--extract", "--file", tarball, cwd=tmp_path)
    for root in tmp_path / "deb" / "usr", tmp_path / tarball.name.removesuffix(".tar.gz"):
        assert "PASSED" in call(root / "bin" / "xmlassay", "run", "--adapter=ref", "--tier=core")
