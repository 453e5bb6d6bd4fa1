"""xml.etree.ElementTree, which drops prefixes, comments and processing instructions."""

import platform
from typing import Any, Iterator, Tuple
from xml.etree import ElementTree

from python_frames import Event, Request, events_of, serve, trace

PROFILE = """xmlassay-profile 1
name Python ElementTree
version {}
facets expanded-names
hides prefixes namespace-declarations
choices namespaces recovers:*
omits fifth-edition-names
writes documents values namespaces
"""


def split(name: str) -> Tuple[str, str]:
    uri, _, local = name.rpartition("}")
    return local, uri[1:]


def join(name: str, uri: str) -> str:
    return "{" + uri + "}" + name.rpartition(":")[2] if uri else name


def walk(root: Any) -> Iterator[Event]:
    """With a stack of its own, because a document may be deeper than Python's."""
    waiting = [(root, False)]
    while waiting:
        element, ending = waiting.pop()
        local, uri = split(element.tag)
        if ending:
            yield "end", local
        else:
            yield "start", local, uri
            for name, value in element.items():
                yield "attribute", split(name)[0], value, split(name)[1]
            waiting.append((element, True))
            waiting.extend((child, False) for child in reversed(element))
        text = element.tail if ending else element.text
        if text:
            yield "text", text


def build(document: bytes) -> Any:
    builder = ElementTree.TreeBuilder()
    elements = []
    for keyword, first, second, third, *_ in events_of(document):
        if keyword == "start":
            elements.append(builder.start(join(first, second), {}))
        elif keyword == "attribute":
            elements[-1].set(join(first, third), second)
        elif keyword == "text":
            builder.data(first)
        elif keyword == "end":
            builder.end(elements.pop().tag)
    return builder.close()


def answer(request: Request) -> bytes:
    document = request["document"]
    root = build(document) if "build" in request else ElementTree.fromstring(document)
    if "verdict-only" in request:
        return b""
    return ElementTree.tostring(root) if "write" in request else trace(walk(root))


serve(
    PROFILE.format(platform.python_version()),
    answer,
    (ElementTree.ParseError, LookupError, ValueError),
)
