"""Servers, and ways to run fetch and expand that keep the machine's proxies and cache out of it."""

import json
import os
import socket
import ssl
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from ref.fetch.tests.servers import Server, reply


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def server():
    with Server() as started:
        yield started


@pytest.fixture
def other():
    with Server() as started:
        yield started


@pytest.fixture
def closed_port():
    """A port that is ours for the whole test, and on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture
def run(xmlref, tmp_path):
    def run(*arguments, **options):
        path = tmp_path / "report.json"
        path.unlink(missing_ok=True)
        done = xmlref(*arguments, "--report", path, **options)
        report = path.read_text() if path.exists() else ""
        requests = json.loads(report)["requests"] if report else []
        out, err = (done.stdout or b"").decode(), done.stderr.decode()
        last = requests[-1] if requests else {}
        return SimpleNamespace(
            code=done.returncode,
            out=out.rstrip("\n"),
            err=err,
            requests=requests,
            status=last.get("status"),
            message=last.get("message"),
            everything=out + err + report,
        )

    return run


@pytest.fixture
def fetch(run):
    return lambda *arguments, **options: run("fetch", *arguments, **options)


@pytest.fixture
def home(tmp_path):
    """The folder of the document that is expanded."""
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def expand(run, home):
    def expand(text, *arguments):
        (home / "document.xml").write_text(text)
        return run("expand", home / "document.xml", *arguments)

    return expand


@pytest.fixture(scope="session")
def keys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    signed = f"{new} -CA ca.pem -CAkey ca.key"
    for command in [
        f"{new} -subj /CN=authority -keyout ca.key -out ca.pem",
        f"{signed} -subj /CN=server -addext subjectAltName=IP:127.0.0.1 -keyout server.key"
        " -out server.pem",
        f"{signed} -subj /CN=client -keyout client.key -out client.pem",
        "x509 -in client.pem -outform der -out client.der",
        "pkey -in client.key -outform der -out key.der",
        "pkey -in client.key -aes128 -passout pass:hunter2 -out locked.key",
        "pkcs12 -export -in client.pem -inkey client.key -passout pass:hunter2 -out client.p12",
    ]:
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def secure(keys):
    """Starts TLS servers. /who names the client's certificate."""

    def who(handler):
        certificate = handler.connection.getpeercert()
        reply("<client/>" if certificate else "<anonymous/>")(handler)

    def start(identity="server", newest=ssl.TLSVersion.TLSv1_3):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(keys / f"{identity}.pem", keys / f"{identity}.key")
        context.load_verify_locations(keys / "ca.pem")
        context.verify_mode, context.maximum_version = ssl.CERT_OPTIONAL, newest
        started = stack.enter_context(Server(context))
        started("/who", who)
        return started

    with ExitStack() as stack:
        yield start


@pytest.fixture
def preload(tmp_path):
    """Compiles a stand-in for a function of libc, and returns an environment that loads it."""

    def preload(source):
        library = tmp_path / "stand-in.so"
        command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", library]
        subprocess.run(command, input=source.encode(), check=True)
        sanitizer = "detect_leaks=0:verify_asan_link_order=0"
        return {**os.environ, "LD_PRELOAD": str(library), "ASAN_OPTIONS": sanitizer}

    return preload
