"""A parser whose documents are programs: the first line is Python, in which `n` is the length of
the rest. With the argument of a file it is a plain command, and with none an adapter."""

import os
import sys
import time


def send(name, content):
    sys.stdout.buffer.write(b"%s %d\n%s\n" % (name, len(content), content))
    sys.stdout.flush()


def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


def occupy(size):
    return b"x" * int(size)


def obey(document, case):
    """The program may set `outcome` and `content`, or `then` to what is done after the answer."""
    program, _, rest = document.partition(b"\n")
    names = {**globals(), "n": len(rest), "case": case, "then": lambda: None}
    names |= {"outcome": b"accept", "content": b""}
    if document.startswith(b"<a>"):  # The runner is finding out how fast plain text is read.
        burn(len(document) * float(os.environ.get("OBEDIENT_PACE", 0)))
    elif document != b"<a/>":
        exec(program, names)
    return names


def serve():
    send(b"xmlassay-adapter", b"1")
    send(b"profile", b"xmlassay-profile 1\nname obedient\nhides events\n")
    frames = {}
    for header in sys.stdin.buffer:
        name, count = header.split()
        frames[name] = sys.stdin.buffer.read(int(count) + 1)[:-1]
        if name == b"document":
            names = obey(frames[name], frames[b"case"])
            send(b"case", frames[b"case"])
            send(names["outcome"], names["content"])
            names["then"]()


memory = {}  # for a program that remembers earlier documents
if len(sys.argv) > 1:
    with open(sys.argv[1], "rb") as file:
        os._exit(obey(file.read(), b"")["outcome"] != b"accept")
serve()
