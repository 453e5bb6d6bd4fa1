"""How a node is written: tokens that know their production and the part that they play in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Union

# Roles with a meaning to the families that respell or damage tokens.
SPACE = "space"  # S
GAP = "gap"  # S?
QUOTE = "quote"
NAME = "name"
KEYWORD = "keyword"
DATA = "data"


class Token(NamedTuple):
    text: str
    rule: str
    role: str


class Node:
    def tokens(self) -> Iterator[Token]:
        raise NotImplementedError

    def parts(self) -> Iterable["Part"]:
        """The nodes inside this one, wherever they are written."""
        return ()


# A string stands for its characters, written literally.
Part = Union[Node, str]


def tokens_of(parts: Iterable[Part], rule: str = "char-data") -> Iterator[Token]:
    for part in parts:
        if isinstance(part, str):
            yield Token(part, rule, DATA)
        else:
            yield from part.tokens()


def text_of(parts: Iterable[Part]) -> str:
    return "".join(token.text for token in tokens_of(parts))


def descendants(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending += (part for part in current.parts() if isinstance(part, Node))


def space(rule: str) -> Token:
    return Token(" ", rule, SPACE)


def gap(rule: str) -> Token:
    return Token("", rule, GAP)


def equals() -> Iterator[Token]:
    yield from (gap("eq"), Token("=", "eq", "equals"), gap("eq"))


def quoted(parts: Iterable[Part], rule: str, inner_rule: str | None = None) -> Iterator[Token]:
    """A literal, between apostrophes if it holds a quotation mark."""
    inside = list(tokens_of(parts, inner_rule or rule))
    quote = Token("'" if any('"' in token.text for token in inside) else '"', rule, QUOTE)
    yield from (quote, *inside, quote)
