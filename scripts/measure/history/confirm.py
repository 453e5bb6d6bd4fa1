"""Confirms a bug with its own input: wrong in the release before, and right in the one after."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ..mutation.commands import Failure
from .protocol import Answer, ask
from .records import Bug
from .releases import Release
from .workshop import Workshop

Event = tuple[str | None, ...]
REJECTIONS = "not-well-formed", "namespace-error", "unsupported", "invalid", "limit"
FIELD = re.compile(r'"(?:[^"\\]|\\.)*"|null')
# A cost grows too fast if four times the input takes seven times as much: an exponent of 1.4.
STEP, TOO_FAST, FIXED = 4, 7, 3
MEASURABLE = {"seconds": 0.2, "megabytes": 50.0}


@dataclass
class Fault:
    way: str
    sign: str


def read_event(line: str) -> Event:
    keyword, _, fields = line.partition(" ")
    keyword = {"defaulted": "attribute", "space": "text"}.get(keyword, keyword)
    return keyword, *(json.loads(field, strict=False) for field in FIELD.findall(fields))


def read_trace(trace: bytes, cdata: bool) -> list[Event]:
    """With adjacent text merged, and each element's attributes sorted."""
    events: list[Event] = []
    for line in trace.decode(errors="replace").split("\n"):
        event = read_event(line)
        if not line or event == ("text", "") or (line.endswith("-cdata") and not cdata):
            continue
        if event[0] == "text" and events and events[-1][0] == "text":
            event = "text", f"{events.pop()[1]}{event[1]}"
        place = len(events)
        while event[0] == "attribute" == events[place - 1][0]:
            if str(events[place - 1][1]) <= str(event[1]):
                break
            place -= 1
        events.insert(place, event)
    return events


def begins(event: Event, wanted: Event) -> bool:
    """An empty field and an absent one are the same."""
    return all((had or None) == (due or None) for had, due in zip(event + (None,) * 5, wanted))


def wrong_data(bug: Bug, trace: bytes) -> Fault | None:
    events = read_trace(trace, any(line.endswith("-cdata") for line in bug.events + bug.lacks))
    rest = iter(events)
    for line in bug.events:
        if not any(begins(event, read_event(line)) for event in rest):
            return Fault("data", f"lacks {line} in {events!r:.300}")
    for line in bug.lacks:
        if any(begins(event, read_event(line)) for event in events):
            return Fault("data", f"has {line}")
    return None


def request(bug: Bug, document: bytes) -> list[tuple[str, bytes]]:
    settings = {"write": "default"} if bug.kind == "writer" else {}
    settings |= {"build": "events"} if bug.values else {}
    frames = [("case", b"history")]
    frames += [(name, value.encode()) for name, value in (settings | bug.frames).items()]
    for name, text in bug.entities.items():
        frames += [("entity-name", name.encode()), ("entity", text.encode(bug.encoding))]
    return [*frames, ("document", document)]


def misread(bug: Bug, answer: Answer) -> Fault | None:
    sign = f"{answer.outcome}: {answer.content[:200].decode(errors='replace')}"
    if answer.outcome == "continued":
        return Fault("data", sign)
    if answer.outcome not in ("accept", *REJECTIONS):
        return Fault("crash", sign)
    if bug.right != "accept":
        too_mild = answer.outcome == "accept" or (answer.outcome, bug.right) == (
            "invalid",
            "reject",
        )
        return Fault("accepts", answer.outcome) if too_mild else None
    return wrong_data(bug, answer.content) if answer.outcome == "accept" else Fault("rejects", sign)


def reference_trace(shop: Workshop, written: bytes) -> bytes | None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "written.xml").write_bytes(written)
        done = subprocess.run([shop.xmlref, "events", f"{folder}/written.xml"], capture_output=True)
    return None if done.returncode else done.stdout


def structure(trace: bytes) -> list[str | None]:
    return [event[0] for event in read_trace(trace, False) if event[0] in ("start", "attribute")]


def texts(trace: bytes) -> list[Event]:
    return [event for event in read_trace(trace, False) if event[0] == "text"]


def miswritten(shop: Workshop, bug: Bug, answer: Answer) -> Fault | None:
    if answer.outcome != "accept":
        return misread(bug, answer)
    sign = f"writes {answer.content[:200]!r}"
    trace = reference_trace(shop, answer.content)
    if trace is None or (bug.right == "reject" and structure(trace) != structure(bug.document())):
        return Fault("data", sign)
    if not bug.values and not bug.events:  # A recipe's text is too long to list.
        same = texts(trace) == texts(reference_trace(shop, bug.document()) or b"")
        return None if same else Fault("data", sign)
    return Fault("data", sign) if wrong_data(bug, trace) else None


def check_record(shop: Workshop, bug: Bug) -> None:
    """The reference is a second witness to what a record takes from the specification."""
    if bug.values:
        return
    reference = Release("", (str(shop.build / "libexec" / "xmlassay" / "ref"),))
    frames = [pair for pair in request(bug, bug.document()) if pair[0] not in ("write", "unset")]
    if fault := misread(bug, ask(reference, frames)):
        raise Failure(f"the reference disagrees with the record: {fault.sign}")


def confirm_growth(bug: Bug, before: Release, after: Release) -> Fault:
    old, new = (ask(release, request(bug, bug.document())) for release in (before, after))
    if new.outcome not in ("accept", *REJECTIONS):
        raise Failure(f"{bug.after} still crashes or hangs: {new.content[:200]!r}")
    if old.outcome not in ("accept", *REJECTIONS):
        return Fault("crash", f"crashes or hangs: {old.content[:100]!r}")
    counts = 1, bug.count // STEP
    least, less = (ask(before, request(bug, bug.document(count))) for count in counts)
    signs = []
    for unit, measurable in MEASURABLE.items():
        small, large, fixed = (getattr(a, unit) - getattr(least, unit) for a in (less, old, new))
        signs.append(f"{small:.2f}, then {large:.2f} {unit}, and {fixed:.2f} once fixed")
        if large >= max(measurable, TOO_FAST * small, FIXED * fixed):
            return Fault("crash", signs[-1])
    raise Failure(f"{bug.before} does not grow too fast: {'; '.join(signs)}")


def confirm(shop: Workshop, bug: Bug, before: Release, after: Release) -> Fault:
    """How the release before goes wrong. Raises Failure unless the record holds."""
    if bug.kind == "growth":
        return confirm_growth(bug, before, after)
    check_record(shop, bug)
    answers = [ask(release, request(bug, bug.document())) for release in (before, after)]
    old, new = (
        miswritten(shop, bug, a) if bug.kind == "writer" else misread(bug, a) for a in answers
    )
    if new:
        raise Failure(f"{bug.after} is still wrong: {new.sign}")
    if not old:
        raise Failure(f"{bug.before} is already right")
    return old
