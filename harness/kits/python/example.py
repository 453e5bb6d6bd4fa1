#!/usr/bin/env python3
"""An xmlassay adapter around xml.sax. Replace that with your own parser at the mark below."""

import xml.sax
from typing import Any, Optional

from protocol import Answer, Report, Request, serve

# To import a parser that is not installed, name its folder in PYTHONPATH.

# What `xmlassay probe` cannot find out. It works out the rest, for parser.profile.
# If your parser takes text and not bytes, decode as UTF-8 and add the line: omits bytes utf-16
GREETING = """xmlassay-profile 1
name xml.sax
"""


class Handler(xml.sax.ContentHandler):
    """Text may come in any pieces, and attributes in any order."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report

    def startElement(self, name: str, attributes: Any) -> None:
        self.report("start", name)
        for key, value in attributes.items():
            self.report("attribute", key, value)

    def endElement(self, name: str) -> None:
        self.report("end", name)

    def characters(self, text: str) -> None:
        self.report("text", text)

    def processingInstruction(self, target: str, data: str) -> None:
        self.report("pi", target, data)


def parse(request: Request, report: Report) -> Optional[bytes]:
    """Raises Answer to reject the document. Any other exception counts as a crash."""
    # YOUR PARSER GOES HERE. It must read no file and never the network.
    try:
        xml.sax.parseString(request["document"], Handler(report))
    except xml.sax.SAXException as error:
        raise Answer("not-well-formed", error)
    except (LookupError, ValueError) as error:  # This parser's way to refuse an encoding.
        raise Answer("unsupported", error)
    return None


if __name__ == "__main__":
    serve(GREETING, parse)
