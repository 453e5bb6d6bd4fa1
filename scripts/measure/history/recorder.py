"""An adapter with no parser. It saves what the runner sends, for a criterion to choose from.

Usage: python3 -m measure.history.recorder PROFILE FILE
"""

import json
import sys
from pathlib import Path

from .protocol import frame, read_frames

EDGE = 1024  # Of a longer text, a criterion sees this many characters at each end.
# XML 1.0, appendix F. A byte order mark stays in the text.
SIGNATURES = {
    (b"\0\0\xfe\xff", b"\0\0\0<"): "utf-32-be",
    (b"\xff\xfe\0\0", b"<\0\0\0"): "utf-32-le",
    (b"\xfe\xff", b"\0<"): "utf-16-be",
    (b"\xff\xfe", b"<\0"): "utf-16-le",
    (b"\x4c\x6f\xa7\x94",): "cp037",
}


def as_text(content: bytes) -> str:
    codec = next((name for starts, name in SIGNATURES.items() if content.startswith(starts)), None)
    text = content.decode(codec or "utf-8", errors="replace")
    return text if len(text) <= 4 * EDGE else text[:EDGE] + text[-EDGE:]


def main(profile: str, file: str) -> None:
    out = sys.stdout.buffer
    out.write(frame("xmlassay-adapter", b"1") + frame("profile", profile.encode()))
    out.flush()
    cases, frames, entities = [], {}, ""
    for name, content in read_frames(sys.stdin.buffer):
        if name in ("entity-name", "entity"):
            entities += f"\n{as_text(content)}"
        elif name != "document":
            frames[name] = as_text(content)
        else:
            case = frames.pop("case")
            cases.append([case, len(content), as_text(content) + entities, frames])
            trace = content if "write" in frames else b'start "a"\nend "a"\n'
            out.write(frame("case", case.encode()) + frame("accept", trace))
            out.flush()
            frames, entities = {}, ""
    Path(file).write_text(json.dumps(cases))


if __name__ == "__main__":
    main(*sys.argv[1:])
