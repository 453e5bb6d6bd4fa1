"""An adapter that does what each document says: a verb, a space, and what the verb needs.

A request with an entity has its scripts there, in JSON: one each for reading the document, for
writing it, and for writing again what was written.

Its argument is its profile, with ';' for each line end.
"""

import json
import os
import sys
import time


def send(name, content):
    os.write(1, b"%s %d\n%s\n" % (name, len(content), content))


def script_of(request):
    if b"entity" not in request:
        return request[b"document"]
    scripts = {key: text.encode() for key, text in json.loads(request[b"entity"]).items()}
    if b"write" not in request:
        return scripts["read"]
    again = scripts["write"] == b"accept " + request[b"document"]
    return scripts.get("again", scripts["write"]) if again else scripts["write"]


def act(request):
    verb, _, rest = script_of(request).partition(b" ")
    if verb == b"say":
        verb, _, rest = rest.partition(b" ")
        send(b"case", request[b"case"])
        send(verb, rest)
        return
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
