"""Fixtures for every pytest file. cmake/Testing.cmake sets the environment that they read."""

import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def folder(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable]).resolve()


def command(program):
    def run(*arguments, input=b"", **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 300, **options}
        return subprocess.run([program, *map(str, arguments)], input=input, **options)

    return run


@pytest.fixture(scope="session")
def build():
    return folder("XMLASSAY_BUILD")


@pytest.fixture(scope="session")
def xmlref(build):
    return command(build / "bin" / "xmlref")


@pytest.fixture(scope="session")
def xmlassay(build):
    return command(build / "bin" / "xmlassay")


@pytest.fixture(scope="session")
def xmlconf():
    return folder("XMLASSAY_XMLCONF")


@pytest.fixture(scope="session")
def specs():
    return folder("XMLASSAY_SPECS")


@pytest.fixture(scope="session")
def sources():
    return folder("XMLASSAY_SOURCES")


@pytest.fixture(scope="session")
def feed_encodings():
    return folder("XMLASSAY_FEED_ENCODINGS")
