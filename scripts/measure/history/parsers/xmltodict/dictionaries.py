"""xmltodict, asked to keep white space and comments. A dictionary loses the order of unlike
siblings and the place of text, so a case that has those fails in every release."""

import importlib
import os
from collections.abc import Iterator
from typing import Any
from xml.parsers.expat import ExpatError

from python_frames import Event, Request, events_of, serve, trace

xmltodict = importlib.import_module("xmltodict")
NAMESPACES = os.environ.get("PARSER_API") == "namespaces"
PROFILE = f"""xmlassay-profile 1
name xmltodict
version {os.environ["RELEASE"]}
facets comments
choices {"namespaces" if NAMESPACES else ""}
omits dtd fifth-edition-names
reads doctype
writes documents values
"""
SEPARATOR = "\x01"  # Between a name's URI and its local part. XML has no way to write it.


def as_written(name: str, prefixes: dict[str, str]) -> str:
    uri, _, local = name.rpartition(SEPARATOR)
    return f"{prefixes[uri]}:{local}" if prefixes.get(uri) else local


def element(name: str, value: Any, prefixes: dict[str, str]) -> Iterator[Event]:
    members = dict(value) if isinstance(value, dict) else {"#text": value}
    bindings = members.pop("@xmlns", {}) if NAMESPACES else {}
    prefixes = prefixes | {uri: prefix for prefix, uri in bindings.items() if uri}
    yield "start", as_written(name, prefixes)
    for prefix, uri in bindings.items():
        yield "attribute", f"xmlns:{prefix}" if prefix else "xmlns", uri or ""
    yield from walk(members, prefixes)
    yield "end", as_written(name, prefixes)


def walk(members: dict[str, Any], prefixes: dict[str, str]) -> Iterator[Event]:
    for key, values in members.items():
        for value in values if isinstance(values, list) else [values]:
            if key.startswith("@"):
                yield "attribute", as_written(key[1:], prefixes), value
            elif key.startswith("#"):
                yield key[1:], value or ""
            else:
                yield from element(key, value, prefixes)


def build(document: bytes) -> Any:
    open_elements: list[dict[str, Any]] = [{}]
    for keyword, first, second, *_ in events_of(document):
        members = open_elements[-1]
        if keyword == "start":
            open_elements.append({})
            members.setdefault(first, []).append(open_elements[-1])
        elif keyword == "end":
            open_elements.pop()
        elif keyword == "attribute":
            members[f"@{first}"] = second
        elif keyword == "text":
            members["#text"] = members.get("#text", "") + first
        elif keyword == "comment":
            members.setdefault("#comment", []).append(first)
    return open_elements[0]


def answer(request: Request) -> bytes:
    if "build" in request:
        members = build(request["document"])
    else:
        members = xmltodict.parse(
            request["document"],
            strip_whitespace=False,
            process_comments=True,
            process_namespaces=NAMESPACES,
            namespace_separator=SEPARATOR,
        )
    if "verdict-only" in request:
        return b""
    if "write" in request:
        return str(xmltodict.unparse(members)).encode(errors="surrogatepass")
    return trace(walk(members, {"http://www.w3.org/XML/1998/namespace": "xml"}))


serve(PROFILE, answer, (ExpatError, LookupError, ValueError))
