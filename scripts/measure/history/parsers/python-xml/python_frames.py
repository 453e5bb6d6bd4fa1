"""The adapter protocol, for the Python libraries here. It has to run on Python 3.5."""

import json
import sys
from typing import Any, Callable, Dict, Iterable, List, Sequence, Tuple, Type

Request = Dict[str, bytes]
Event = Sequence[Any]


def trace(events: Iterable[Event]) -> bytes:
    lines = (" ".join([event[0], *map(json.dumps, event[1:])]) + "\n" for event in events)
    return "".join(lines).encode()


def events_of(document: bytes) -> List[Event]:
    """A trace's lines, each as its keyword and at least three fields."""
    events = []
    for line in document.decode().splitlines():
        keyword, _, rest = line.partition(" ")
        fields = []
        while rest:
            field, end = json.JSONDecoder().raw_decode(rest)
            fields.append(field)
            rest = rest[end + 1 :]
        events.append([keyword, *fields, None, None, None])
    return list(events)


def send(*frames: Tuple[str, bytes]) -> None:
    for name, content in frames:
        sys.stdout.buffer.write(b"%s %d\n%s\n" % (name.encode(), len(content), content))
    sys.stdout.buffer.flush()


def serve(
    profile: str, answer: Callable[[Request], bytes], refusals: Tuple[Type[Exception], ...]
) -> None:
    send(("xmlassay-adapter", b"1"), ("profile", profile.encode()))
    request = {}
    for header in sys.stdin.buffer:
        name, count = header.decode().split()
        request[name] = sys.stdin.buffer.read(int(count) + 1)[:-1]
        if name != "document":
            continue
        try:
            outcome = "accept", answer(request)
        except refusals as error:
            outcome = "not-well-formed", ascii(error).encode()
        except (RecursionError, TypeError, AttributeError) as error:
            outcome = "crash", ascii(error).encode()
        send(("case", request["case"]), outcome)
        request = {}
