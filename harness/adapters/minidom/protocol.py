"""xmlassay's adapter protocol, version 1, which docs/adapters.md in its manual defines."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from typing import Optional

Request = dict[str, bytes]
Report = Callable[..., None]


class Answer(Exception):
    """Raised to give an outcome other than `accept`, such as `not-well-formed`."""

    def __init__(self, outcome: str, message: object) -> None:
        self.outcome, self.message = outcome, message


def requests() -> Iterator[Request]:
    request: Request = {}
    for header in sys.stdin.buffer:
        name, count = header.decode().split()
        content = sys.stdin.buffer.read(int(count) + 1)[:-1]
        if name == "entity":
            name += " " + request.pop("entity-name").decode()
        request[name] = content
        if name == "document":
            yield request
            request = {}


def read_events(trace: bytes) -> Iterator[tuple[str, list[Optional[str]]]]:
    """The keywords and fields of a trace, which is the document of a request to `build`."""
    for line in trace.decode().splitlines():
        fields = re.findall(r'"(?:[^"\\]|\\.)*"|null', line)
        yield line.partition(" ")[0], [json.loads(field) for field in fields]


def answer(
    request: Request, parse: Callable[[Request, Report], Optional[bytes]]
) -> tuple[str, bytes]:
    lines = []

    def report(keyword: str, *fields: Optional[str]) -> None:
        if "verdict-only" not in request:
            lines.append(" ".join([keyword, *map(json.dumps, fields)]) + "\n")

    try:
        written = parse(request, report)
    except Answer as rejection:
        return rejection.outcome, str(rejection.message).encode(errors="backslashreplace")
    except Exception as error:
        return "crash", ascii(error).encode()
    return "accept", "".join(lines).encode() if written is None else written


def serve(profile: str, parse: Callable[[Request, Report], Optional[bytes]]) -> None:
    """Calls `parse(request, report)` for each request, until the runner has no more.

    The request maps the name of each frame to its bytes, and "entity PATH" to an external entity.
    `parse` calls `report(keyword, *fields)` for each event, or for a request to `write` returns the
    XML. It raises Answer to reject the document. Any other exception counts as a crash.
    """
    output, sys.stdout = sys.stdout.buffer, sys.stderr  # What the parser prints is no frame.

    def send(*frames: tuple[str, bytes]) -> None:
        for name, content in frames:
            output.write(b"%s %d\n%s\n" % (name.encode(), len(content), content))
        output.flush()

    send(("xmlassay-adapter", b"1"), ("profile", profile.encode()))
    for request in requests():
        send(("case", request["case"]), answer(request, parse))
