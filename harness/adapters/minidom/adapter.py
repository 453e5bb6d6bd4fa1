"""xml.dom.minidom, from Python's standard library. It reads no external entities."""

import json
import platform
import sys
from collections.abc import Iterator
from typing import Any
from xml.dom import Node, expatbuilder
from xml.parsers.expat import ExpatError

PROFILE = f"""xmlassay-profile 1
name Python minidom
version {platform.python_version()}
facets expanded-names comments pis
choices namespaces recovers:*
switches namespaces
omits fifth-edition-names
"""


def requests() -> Iterator[dict[str, bytes]]:
    request = {}
    for header in sys.stdin.buffer:
        name, count = header.decode().split()
        request[name] = sys.stdin.buffer.read(int(count) + 1)[:-1]
        if name == "document":
            yield request
            request = {}


def send(*frames: tuple[str, bytes]) -> None:
    for name, content in frames:
        sys.stdout.buffer.write(b"%s %d\n%s\n" % (name.encode(), len(content), content))
    sys.stdout.buffer.flush()


def events(document: Any) -> Iterator[tuple[Any, ...]]:
    """With a stack of its own, because a document may be deeper than Python's."""
    waiting = [document]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield "end", node
            continue
        if node.nodeType == Node.ELEMENT_NODE:
            yield "start", node.tagName, node.namespaceURI
            for attribute in node.attributes.values():
                value = attribute.value or ""  # That of xmlns="" is None, for no namespace.
                yield "attribute", attribute.name, value, attribute.namespaceURI
            waiting.append(node.tagName)
        elif node.nodeType in (Node.TEXT_NODE, Node.CDATA_SECTION_NODE):
            yield "text", node.data
        elif node.nodeType == Node.COMMENT_NODE:
            yield "comment", node.data
        elif node.nodeType == Node.PROCESSING_INSTRUCTION_NODE:
            yield "pi", node.target, node.data
        waiting.extend(reversed(node.childNodes))


def parse(request: dict[str, bytes]) -> tuple[str, str]:
    builder: Any = expatbuilder
    try:
        document = builder.parseString(
            request["document"], b"namespaces" not in request.get("off", b"")
        )
    except ExpatError as error:
        return "not-well-formed", str(error)
    except (LookupError, ValueError) as error:  # How an encoding is refused.
        return "unsupported", str(error)
    lines = (" ".join([keyword, *map(json.dumps, fields)]) for keyword, *fields in events(document))
    return "accept", "\n".join(lines)


def main() -> None:
    send(("xmlassay-adapter", b"1"), ("profile", PROFILE.encode()))
    for request in requests():
        outcome, content = parse(request)
        send(("case", request["case"]), (outcome, content.encode()))


if __name__ == "__main__":
    main()
