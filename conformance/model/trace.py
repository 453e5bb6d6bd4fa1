"""Writes a trace in the normal form of docs/trace.md."""

from __future__ import annotations

import json


class Trace:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pending: list[str] = []
        self.keyword = "text"

    def text(self, text: str, keyword: str = "text") -> None:
        self.pending.append(text)
        self.keyword = keyword

    def line(self, keyword: str, *values: str | None) -> None:
        if text := "".join(self.pending):
            self.lines.append(f"{self.keyword} {json.dumps(text)}\n")
        self.pending.clear()
        while values and values[-1] is None:
            values = values[:-1]
        self.lines.append(" ".join((keyword, *map(json.dumps, values))) + "\n")

    def __str__(self) -> str:
        return "".join(self.lines)
