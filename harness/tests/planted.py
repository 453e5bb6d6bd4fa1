"""A relay that gives the reference's adapter a bug: planted.py ADAPTER LOG [ACTION PATTERN]...

For a document that matches a pattern it accepts, rejects, crashes or hangs, or with `once` rejects
it the first time. With `lose`, it loses all text if the trace matches, and with `drop` the lines
that match. It logs each request.
"""

import os
import re
import subprocess
import sys
import time

adapter, log, *words = sys.argv[1:]
bugs = [(action, re.compile(pattern.encode())) for action, pattern in zip(words[::2], words[1::2])]
real = subprocess.Popen([adapter], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
seen = set()


def read(stream):
    name, count = stream.readline().split() or sys.exit()
    return name, stream.read(int(count) + 1)[:-1]


def frame(name, content):
    return b"%s %d\n%s\n" % (name, len(content), content)


def spoil(document, outcome, content):
    traced = {"lose": content, "drop": content}
    found = (what for what, where in bugs if where.search(traced.get(what, document)))
    action = next(found, None)
    if action == "crash":
        os._exit(9)
    if action == "hang":
        time.sleep(600)
    if action == "accept" and outcome != b"accept":
        return b"accept", b'start "a"\nend "a"\n'
    if action == "reject" or (action == "once" and document not in seen):
        seen.add(document)
        return b"not-well-formed", b"planted"
    if action == "lose" and outcome == b"accept":
        return outcome, re.sub(rb"(?m)^text .*\n", b"", content)
    if action == "drop" and outcome == b"accept":
        return outcome, dict(bugs)["drop"].sub(b"", content)
    return outcome, content


greeting, (_, profile) = read(real.stdout), read(real.stdout)
profile = re.sub(rb"(?m)^writes .*", b"", profile)
os.write(1, frame(*greeting) + frame(b"profile", profile))
with open(log, "ab") as requests:
    while True:
        frames = [read(sys.stdin.buffer)]
        while frames[-1][0] != b"document":
            frames.append(read(sys.stdin.buffer))
        request = b"".join(frame(*each) for each in frames)
        requests.write(request)
        real.stdin.write(request)
        real.stdin.flush()
        case, answer = read(real.stdout), read(real.stdout)
        sys.stdout.buffer.write(frame(*case) + frame(*spoil(frames[-1][1], *answer)))
        sys.stdout.buffer.flush()
