"""An adapter that does what each document says: a verb, a space, and what the verb needs.

Its argument is its profile, with ';' for each line end.
"""

import json
import os
import sys
import time


def send(name, content):
    os.write(1, b"%s %d\n%s\n" % (name, len(content), content))


def act(request):
    verb, _, rest = request[b"document"].partition(b" ")
    if verb == b"crash":
        os.write(2, rest)
        os.abort()
    elif verb == b"hang":
        time.sleep(600)
    elif verb == b"flood":
        os.write(
            1, b"case %d\n%s\naccept 99999999999\n" % (len(request[b"case"]), request[b"case"])
        )
        while True:
            os.write(1, bytes(65536))
    elif verb == b"raw":
        os.write(1, rest)
        return
    send(b"case", request[b"case"])
    if verb == b"<a/>":
        send(b"accept", b'start "a"\nend "a"\n')
    elif verb == b"echo":
        text = json.dumps(request.get(rest, b"absent").decode()).encode()
        send(b"accept", b'start "a"\ntext %s\nend "a"\n' % text)
    elif verb == b"answer":
        os.write(1, rest)
    else:
        send(verb, rest)


send(b"xmlassay-adapter", b"1")
send(b"profile", ("xmlassay-profile 1;name scripted;" + sys.argv[1]).replace(";", "\n").encode())
frames = {}
for header in sys.stdin.buffer:
    name, count = header.split()
    frames[name] = sys.stdin.buffer.read(int(count) + 1)[:-1]
    if name == b"document":
        act(frames)
        frames = {}
