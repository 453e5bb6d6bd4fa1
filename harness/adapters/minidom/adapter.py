"""xml.dom.minidom, from Python's standard library. It reads no external entities."""

import platform
from collections.abc import Iterator
from typing import Any, Optional
from xml.dom import DOMException, Node, expatbuilder, minidom
from xml.parsers.expat import ExpatError

from protocol import Answer, Report, Request, read_events, serve

PROFILE = f"""xmlassay-profile 1
name Python minidom
version {platform.python_version()}
facets expanded-names comments pis
choices namespaces recovers:utf16-bom recovers:vc-entity-declared recovers:undeclared-anywhere
choices recovers:ns-uri-reference recovers:attribute-entity-unread recovers:system-id-fragment
choices recovers:unparsed-in-entity-value recovers:predefined-declaration
choices recovers:deterministic-content-model
writes documents values encodings declarations
switches namespaces
omits fifth-edition-names
"""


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


def build(trace: bytes) -> Any:
    document: Any = minidom.Document()
    parent, in_cdata = document, False
    for keyword, fields in read_events(trace):
        first, second, third = [*fields, None, None, None][:3]
        if keyword == "start":
            parent = parent.appendChild(document.createElementNS(second, first))
        elif keyword == "attribute":
            parent.setAttributeNS(third, first, second)
        elif keyword == "end":
            parent = parent.parentNode
        elif keyword == "text":
            create = document.createCDATASection if in_cdata else document.createTextNode
            parent.appendChild(create(first))
        elif keyword == "comment":
            parent.appendChild(document.createComment(first))
        elif keyword == "pi":
            parent.appendChild(document.createProcessingInstruction(first, second))
        elif keyword == "doctype":
            parent.appendChild(document.implementation.createDocumentType(first, second, third))
        in_cdata = keyword == "start-cdata"
    return document


def handle(request: Request, report: Report) -> Optional[bytes]:
    builder: Any = expatbuilder
    source, namespaces = request["document"], b"namespaces" not in request.get("off", b"")
    document = build(source) if "build" in request else builder.parseString(source, namespaces)
    if request.get("write") == b"default":
        return bytes(document.toxml(), "utf-8", "surrogatepass")
    if "write" in request:
        return bytes(document.toxml(request["write"].decode()))
    if "verdict-only" not in request:
        for event in events(document):
            report(*event)
    return None


def parse(request: Request, report: Report) -> Optional[bytes]:
    try:
        return handle(request, report)
    except Exception as error:
        if isinstance(error, (ExpatError, DOMException)) or type(error) is ValueError:
            raise Answer("not-well-formed", ascii(error))
        if isinstance(error, UnicodeError) or type(error) is LookupError:  # Of an encoding.
            raise Answer("unsupported", ascii(error))
        raise


if __name__ == "__main__":
    serve(PROFILE, parse)
