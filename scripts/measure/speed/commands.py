"""Every subcommand as a user runs it, beside the commands that do the same job."""

import functools
import gzip
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import feedparser  # type: ignore[import]

from . import inputs
from .page import table

Command = list[str | Path]
# Given an input, a peer returns its command, or else has done the work itself.
Peer = Callable[[Any], Command | None]
MARPA = Path("/usr/share/doc/libmarpa-r2-perl/examples/marpa_r2_html_fmt.gz")
BUDGET = 0.5  # seconds for each command, on each input
LEAST_ROUNDS = 2


@dataclass
class Job:
    name: str
    inputs: list[Any]  # a small one and a large one
    ours: Callable[[Any], Command]
    peer: str = "–"
    peers: list[Peer] = field(default_factory=list)  # its forms, of which the fastest counts
    statuses: tuple[int, ...] = (0,)


def seconds(tool: Peer, given: Any, statuses: tuple[int, ...]) -> float:
    start = time.perf_counter()
    command = tool(given)
    if command:
        status = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        if status not in statuses:
            raise SystemExit(f"status {status} from {command[:5]}")
    return time.perf_counter() - start


def megabytes(job: Job) -> float:
    """GNU time is small, so the peak that it sees is the command's and not this interpreter's."""
    with tempfile.NamedTemporaryFile("r") as report:
        timer = ["time", "--quiet", "--format=%M", f"--output={report.name}"]
        seconds(lambda given: [*timer, *job.ours(given)], job.inputs[-1], job.statuses)
        return int(report.read()) / 1024


def cell(job: Job, given: Any) -> str:
    """The commands take turns, and each keeps its best time."""
    tools: list[Peer] = [job.ours, *job.peers]
    rounds: list[list[float]] = []
    deadline = time.perf_counter() + BUDGET * len(tools)
    while len(rounds) < LEAST_ROUNDS or time.perf_counter() < deadline:
        rounds.append([seconds(tool, given, job.statuses) for tool in tools])
    ours, *theirs = (min(times) for times in zip(*rounds))
    milliseconds = f"{ours * 1000:.{1 if ours < 0.1 else 0}f}"
    return f"{milliseconds} ({min(theirs) / ours:.1f}×)" if theirs else milliseconds


def on(*words: str | Path) -> Callable[[Any], Command]:
    return lambda given: [*words, given]


def xmllint(*options: str) -> Callable[[Any], Command]:
    return on("xmllint", "--nonet", *options)


def with_feedparser(path: Path) -> None:
    feedparser.parse(path.read_bytes())


def file_jobs(xmlref: Path, work: Path) -> Iterator[Job]:
    feeds, pages = inputs.feeds(work), inputs.pages(work)
    checkers: list[Peer] = [xmllint("--noout"), xmllint("--noout", "--sax"), on("xmlwf", "-n")]
    yield Job("check", feeds, on(xmlref, "check"), "xmlwf, xmllint", checkers)
    validators: list[Peer] = [xmllint("--noout", "--valid"), xmllint("--stream", "--valid")]
    yield Job("check --valid", feeds, on(xmlref, "check", "--valid"), "xmllint", validators)
    for name, option in ("events", "--sax"), ("canon", "--c14n"), ("recover", "--recover"):
        yield Job(name, feeds, on(xmlref, name), "xmllint", [xmllint(option)])
    yield Job("encoding", feeds, on(xmlref, "encoding"))
    select = on(xmlref, "select", "--loop=//item", "--field=title=title")
    yield Job("select", feeds, select, "xmllint", [xmllint("--xpath", "//item/title")])
    yield Job("feed", feeds, on(xmlref, "feed", "--json"), "feedparser", [with_feedparser])
    to_xml = xmllint("--html", "--xmlout")
    yield Job("html --xml", pages, on(xmlref, "html", "--xml"), "xmllint", [to_xml])
    formatter = work / MARPA.stem
    formatter.write_bytes(gzip.decompress(MARPA.read_bytes()))
    yield Job("html", pages, on(xmlref, "html"), "Marpa", [on("/usr/bin/perl", formatter)])


def url_jobs(xmlref: Path, work: Path, site: str) -> Iterator[Job]:
    """`site` serves the files of `work`."""
    feeds = inputs.feeds(work)
    files, urls = [feed.as_uri() for feed in feeds], [f"{site}/{feed.name}" for feed in feeds]
    yield Job("fetch file:", files, on(xmlref, "fetch"), "xmllint", [xmllint()])
    yield Job("fetch http:", urls, on(xmlref, "fetch"), "curl", [on("curl", "--disable", "--fail")])
    documents = []
    for count in 1, 1000:
        documents.append(work / f"requests-{count}.xml")
        documents[-1].write_text("<r>" + f'<parse url="{urls[0]}"/>' * count + "</r>")
    yield Job("expand", documents, on(xmlref, "expand"))


def runner_jobs(xmlassay: Path, work: Path, scratch: Path) -> Iterator[Job]:
    first = subprocess.check_output([xmlassay, "list"], text=True).split()[0]
    cases = [f"--id={first}", "--tier=full"]
    pair, found = ("--adapter=ref", "--adapter=expat"), (0, 1)
    yield Job("xmlassay run", cases, on(xmlassay, "run", "--adapter=expat"), statuses=found)
    shown = [first, subprocess.check_output([xmlassay, "list", cases[1]], text=True).split()[-1]]
    yield Job("xmlassay show", shown, on(xmlassay, "show"))
    yield Job("xmlassay export", cases, on(xmlassay, "export", f"--jsonl={scratch / 'cases'}"))
    paths = [inputs.feeds(work)[0], inputs.unpack(work) / inputs.CLDR]
    yield Job("xmlassay diff", paths, on(xmlassay, "diff", *pair), statuses=found)

    def fuzz(count: int) -> Command:
        fresh = tempfile.mkdtemp(dir=scratch)
        return [xmlassay, "fuzz", "--adapter=ref", f"--inputs={count}", f"--out={fresh}"]

    yield Job("xmlassay fuzz", [100, 100_000], fuzz)


class Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *arguments: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64


def compare(programs: Path, work: Path) -> str:
    os.environ["no_proxy"] = "*"
    handler = functools.partial(Files, directory=str(work))
    with tempfile.TemporaryDirectory() as scratch, Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        jobs = [
            *file_jobs(programs / "xmlref", work),
            *url_jobs(programs / "xmlref", work, f"http://127.0.0.1:{server.server_port}"),
            *runner_jobs(programs / "xmlassay", work, Path(scratch)),
        ]
        rows = [
            [f"`{job.name}`", *(cell(job, given) for given in job.inputs)]
            + [f"{megabytes(job):.0f}", job.peer]
            for job in jobs
        ]
        server.shutdown()
    return table(["Command", "Small", "Large", "MB", "Peer"], rows)
