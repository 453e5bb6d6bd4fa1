"""Puts one request to an adapter, without the runner."""

import os
import resource
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO

from ..mutation.commands import Failure
from .releases import Release
from .workshop import OFFLINE

MOST_SECONDS = 10  # of processor time, after which a parser is taken to hang
MOST_MEMORY = 2 << 30


def frame(name: str, content: bytes) -> bytes:
    return b"%s %d\n%s\n" % (name.encode(), len(content), content)


def read_frames(stream: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    """Up to the end of the stream, or the first thing that is no whole frame."""
    for line in stream:
        name, _, count = line.strip().partition(b" ")
        if not count.isdigit() or len(content := stream.read(int(count) + 1)) <= int(count):
            return
        yield name.decode("latin-1"), content[:-1]


@dataclass
class Answer:
    profile: str
    outcome: str
    content: bytes
    seconds: float
    megabytes: float


def set_limits() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def ask(release: Release, frames: Iterable[tuple[str, bytes]] = ()) -> Answer:
    """With no frames, only the profile is of use. No answer at all is the outcome `crash`."""
    with tempfile.TemporaryFile() as request, tempfile.TemporaryFile() as errors:
        request.writelines(frame(*pair) for pair in frames)
        request.seek(0)
        with subprocess.Popen(
            [*OFFLINE, *release.command],
            stdin=request,
            stdout=subprocess.PIPE,
            stderr=errors,
            preexec_fn=set_limits,
        ) as adapter:
            assert adapter.stdout
            received = list(read_frames(adapter.stdout))
            adapter.stdout.close()
            usage = os.wait4(adapter.pid, 0)[2]
        errors.seek(0)
        complaint = errors.read(1000)
    if len(received) < 2:
        raise Failure(f"the adapter does not start: {complaint.decode(errors='replace')}")
    outcome, content = received[3] if len(received) > 3 else ("crash", complaint)
    seconds = usage.ru_utime + usage.ru_stime
    return Answer(received[1][1].decode(), outcome, content, seconds, usage.ru_maxrss / 1024)
