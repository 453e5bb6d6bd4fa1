"""Every subcommand as a user runs it, beside the commands that do the same job."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from . import inputs

Command = list[str | Path]
Job = tuple[str, Command, list[Command]]
XMLLINT: Command = ["xmllint", "--nonet"]
BUDGET = 1.0  # seconds for each command of a job


def seconds(command: Command) -> float:
    start = time.perf_counter()
    status = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if status not in (0, 1):
        raise SystemExit(f"status {status} from {command[:4]}")
    return time.perf_counter() - start


def megabytes(command: Command) -> float:
    """GNU time is small, so the peak that it sees is the command's and not this interpreter's."""
    with tempfile.NamedTemporaryFile("r") as report:
        seconds(["time", "--quiet", "--format=%M", f"--output={report.name}", *command])
        return int(report.read()) / 1024


def xmlref_jobs(xmlref: Path, work: Path) -> Iterator[Job]:
    files, share = inputs.standard_inputs(work), inputs.unpack(work)
    sizes = {"80 bytes": files["80 bytes"], "6 MB": files["namespaces: Gio GIR"]}
    cldr, gigabyte = share / inputs.CLDR, inputs.gigabyte(work)
    checkers: list[Command] = [
        [*XMLLINT, "--noout"],
        [*XMLLINT, "--noout", "--sax"],
        ["xmlwf", "-n"],
    ]
    for size, path in sizes.items():
        yield f"check, {size}", [xmlref, "check", path], [[*tool, path] for tool in checkers]
        yield f"events, {size}", [xmlref, "events", path], [[*XMLLINT, "--sax", path]]
        yield f"canon, {size}", [xmlref, "canon", path], [[*XMLLINT, "--c14n", path]]
        yield f"recover, {size}", [xmlref, "recover", path], [[*XMLLINT, "--recover", path]]
        yield f"encoding, {size}", [xmlref, "encoding", path], []
        yield f"expand, {size}", [xmlref, "expand", path], []
        yield f"fetch file:, {size}", [xmlref, "fetch", path.as_uri()], [[*XMLLINT, path.as_uri()]]
    yield "check, 1 GB", [xmlref, "check", gigabyte], [[*tool, gigabyte] for tool in checkers[1:]]
    every = sorted(cldr.rglob("*.xml"))
    yield "check, CLDR folder", [xmlref, "check", cldr], [[*tool, *every] for tool in checkers]
    registry = files["markup: OpenGL registry"]
    select: Command = [xmlref, "select", "--loop=//enum", "--field=name=@name"]
    yield "select, 3 MB", [*select, registry], [[*XMLLINT, "--xpath", "//enum/@name", registry]]
    yield "select, 1 GB", [*select, gigabyte], []
    yield "feed, 3 MB", [xmlref, "feed", files["entities: feed of HTML"]], []
    page = share / "debian-reference/ch09.en.html"
    yield "html, 390 KB", [xmlref, "html", "--xml", page], [[*XMLLINT, "--html", "--xmlout", page]]


def xmlassay_jobs(xmlassay: Path, work: Path, scratch: Path) -> Iterator[Job]:
    results, disputed = scratch / "expat.json", scratch / "disputed.xml"
    disputed.write_text("<a>" + "<b c='d'>text</b>" * 500 + "<\u2070/></a>")
    pair: Command = ["--adapter=ref", "--adapter=expat"]
    runs: dict[str, Command] = {
        "run, ref": ["run", "--adapter=ref"],
        "run, expat": ["run", "--adapter=expat", f"--json={results}"],
        "run, a command": ["run", "--", "xmllint", "--nonet", "--noout", "{}"],
        "probe": ["probe", "--adapter=expat"],
        "list": ["list"],
        "report": ["report", results],
        "diff, CLDR folder": ["diff", *pair, inputs.unpack(work) / inputs.CLDR],
        "reduce, 9 KB": ["reduce", *pair, disputed],
        "export": ["export", scratch / "cases"],
    }
    runs["show"] = ["show", subprocess.check_output([xmlassay, "list"], text=True).split()[0]]
    for name, arguments in runs.items():
        yield f"xmlassay {name}", [xmlassay, *arguments], []


def row(name: str, ours: Command, peers: list[Command]) -> str:
    """The commands take turns, and each keeps its best time."""
    commands, rounds = [ours, *peers], 0
    best = [float("inf")] * len(commands)
    deadline = time.perf_counter() + BUDGET * len(commands)
    while time.perf_counter() < deadline and rounds < 200:
        best = [min(old, seconds(command)) for old, command in zip(best, commands)]
        rounds += 1
    cells = [name, f"{best[0] * 1000:.1f}", f"{megabytes(ours):.0f}", "", "", ""]
    if peers:
        fastest = min(range(1, len(commands)), key=best.__getitem__)
        words = [word for word in commands[fastest] if isinstance(word, str) and "/" not in word]
        peer = " ".join(word for word in words if word != "--nonet")
        cells[3:] = f"`{peer}`", f"{best[fastest] * 1000:.1f}", f"{best[fastest] / best[0]:.1f}"
    return "| " + " | ".join(cells) + " |"


def compare(programs: Path, work: Path) -> None:
    print("| Job | ms | Peak MB | Fastest peer | ms | Ratio |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for job in xmlref_jobs(programs / "xmlref", work):
            print(row(*job), flush=True)
        for job in xmlassay_jobs(programs / "xmlassay", work, Path(scratch)):
            print(row(*job), flush=True)
