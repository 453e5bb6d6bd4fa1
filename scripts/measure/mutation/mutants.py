"""Single-token changes to C source."""

import random
import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

TOKEN = re.compile(
    r"""
    /\*.*?\*/ | //[^\n]* | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])+'
    | ^[ \t]*\#[ \t]*(?:if|elif|include|error|pragma)(?:\\\n|[^\n])*
    | \w+ | -> | <<=? | >>=? | \+\+ | -- | && | \|\| | [-+*/%&|^<>=!]= | \S
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)(?:\\\n|[^\n])*", re.MULTILINE)
INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|[1-9][0-9]*|0)([uUlL]*)")

REPLACEMENTS = {
    **dict(zip("< <= > >= == != && ||".split(), "<= < >= > != == || &&".split())),
    **dict(zip("+ - += -= ++ -- << >>".split(), "- + -= += -- ++ >> <<".split())),
    **{"&": "|", "|": "&", "|=": "&=", "&=": "|=", "!": ""},
    **{"XML_TRUE": "XML_FALSE", "XML_FALSE": "XML_TRUE", "true": "false", "false": "true"},
}


class Mutant(NamedTuple):
    file: str
    line: int
    offset: int
    old: str
    new: str

    def apply(self, text: str) -> str:
        return text[: self.offset] + self.new + text[self.offset + len(self.old) :]


def replacement(token: str) -> str | None:
    """A constant moves by one, with 1 going to 0 since the two are often truth values."""
    if number := INTEGER.fullmatch(token):
        value = int(number[1], 0)
        changed = 0 if value == 1 else value + 1
        return (f"0x{changed:X}" if "x" in token.lower() else str(changed)) + number[2]
    if token.startswith("'"):
        return f"({token} + 1)"
    return REPLACEMENTS.get(token)


def macros(text: str) -> Iterator[tuple[str, range]]:
    """The name and lines of each. Much of both peers' scanning is written in macros."""
    for match in MACRO.finditer(text):
        first = text.count("\n", 0, match.start()) + 1
        yield match[1], range(first, first + match[0].count("\n") + 1)


def mutants_of(file: str, text: str, lines: Container[int]) -> Iterator[Mutant]:
    line, counted = 1, 0
    for match in TOKEN.finditer(text):
        line += text.count("\n", counted, match.start())
        counted = match.start()
        if line in lines and (new := replacement(match[0])) is not None:
            yield Mutant(file, line, match.start(), match[0], new)


def shuffled(mutants: Iterable[Mutant], seed: int) -> list[Mutant]:
    """A larger sample with the same seed begins with the smaller one."""
    order = sorted(mutants)
    random.Random(seed).shuffle(order)
    return order
