"""Times xmlref fetch and expand against a server of its own on the loopback address."""

import os
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BLOCK = b'<item id="1"><name>Some text</name></item>\n' * 25_000
BLOCKS = 10**9 // len(BLOCK) + 1


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        pieces = [b"<a>", *[BLOCK] * BLOCKS, b"</a>"] if self.path == "/large" else [b"<a/>"]
        time.sleep(0.2 if self.path == "/slow" else 0)
        self.send_response(200)
        self.send_header("Content-Length", str(sum(map(len, pieces))))
        self.end_headers()
        self.wfile.writelines(pieces)

    def log_message(self, format: str, *arguments: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64


def measure(title: str, command: list[str], document: str = "") -> None:
    """The best time and worst memory of three runs. GNU time keeps Python's memory out of it."""
    seconds, kilobytes = [], []
    for _ in range(3):
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-f%M", *command],
            input=document.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env={**os.environ, "no_proxy": "*"},
            check=True,
        )
        seconds.append(time.perf_counter() - start)
        kilobytes.append(int(done.stderr))
    print(f"{title:40}{min(seconds):8.3f} s{max(kilobytes) * 1024 / 1e6:8.1f} MB")


def report(xmlref: Path) -> None:
    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        for title, path, count in (
            ("20 siblings of 200 ms", "slow", 20),
            ("1,000 siblings", "small", 1000),
            ("10,000 siblings", "small", 10_000),
        ):
            document = "<r>" + f'<parse url="{url}/{path}"/>' * count + "</r>"
            measure(f"expand, {title}", [str(xmlref), "expand", "-"], document)
        for command in "check", "fetch":
            options = ["--max-size=2G", "--timeout=-1", f"{url}/large"]
            measure(f"{command}, 1 GB", [str(xmlref), command, *options])
        measure("check, 4 bytes from a URL", [str(xmlref), "check", f"{url}/small"])
        measure("check, 4 bytes from standard input", [str(xmlref), "check", "-"], "<a/>")
        server.shutdown()
