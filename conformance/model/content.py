"""Elements and what stands in them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .tokens import DATA, KEYWORD, NAME, Node, Part, Token, equals, gap, quoted, space, tokens_of

PREDEFINED = {"lt": "<", "gt": ">", "amp": "&", "apos": "'", "quot": '"'}


@dataclass
class CharRef(Node):
    code: int
    form: str = "x{:X}"

    def tokens(self) -> Iterator[Token]:
        yield Token("&", "reference", "open")
        yield Token("#", "char-ref", "hash")
        yield Token(self.form.format(self.code), "char-ref", "digits")
        yield Token(";", "char-ref", "close")


@dataclass
class Ref(Node):
    name: str

    def tokens(self) -> Iterator[Token]:
        yield Token("&", "reference", "open")
        yield Token(self.name, "entity-ref", NAME)
        yield Token(";", "entity-ref", "close")


@dataclass
class Comment(Node):
    text: str

    def tokens(self) -> Iterator[Token]:
        yield Token("<!--", "comment", "open")
        yield Token(self.text, "comment", DATA)
        yield Token("-->", "comment", "close")


@dataclass
class PI(Node):
    target: str
    data: str = ""

    def tokens(self) -> Iterator[Token]:
        yield Token("<?", "pi", "open")
        yield Token(self.target, "pi-target", NAME)
        yield from (space("pi"), Token(self.data, "pi", DATA)) if self.data else (gap("pi"),)
        yield Token("?>", "pi", "close")


@dataclass
class CData(Node):
    text: str

    def tokens(self) -> Iterator[Token]:
        yield Token("<![", "cd-start", "open")
        yield Token("CDATA", "cd-start", KEYWORD)
        yield Token("[", "cd-start", "bracket")
        yield Token(self.text, "cdata", DATA)
        yield Token("]]>", "cd-end", "close")


class Attribute(Node):
    def __init__(self, name: str, *value: Part):
        self.name = name
        self.value = value

    def tokens(self) -> Iterator[Token]:
        yield Token(self.name, "attribute", NAME)
        yield from equals()
        yield from quoted(self.value, "att-value")

    def parts(self) -> Iterable[Part]:
        return self.value


class Element(Node):
    """With no content it is an empty-element tag; with the content "", a pair of tags."""

    def __init__(self, name: str, *parts: Part):
        self.name = name
        self.attributes = [part for part in parts if isinstance(part, Attribute)]
        self.content = [part for part in parts if not isinstance(part, Attribute)]

    def tokens(self) -> Iterator[Token]:
        rule = "start-tag" if self.content else "empty-elem-tag"
        yield from (Token("<", rule, "open"), Token(self.name, rule, NAME))
        for attribute in self.attributes:
            yield space(rule)
            yield from attribute.tokens()
        yield from (gap(rule), Token(">" if self.content else "/>", rule, "close"))
        if self.content:
            yield from tokens_of(self.content)
            yield from (Token("</", "end-tag", "open"), Token(self.name, "end-tag", NAME))
            yield from (gap("end-tag"), Token(">", "end-tag", "close"))

    def parts(self) -> Iterable[Part]:
        return (*self.attributes, *self.content)


class Written(Node):
    """Means what its parts mean, but is written as `text`: through a parameter entity, say."""

    def __init__(self, text: str, *meaning: Part):
        self.text = text
        self.meaning = meaning

    def tokens(self) -> Iterator[Token]:
        yield Token(self.text, "document", DATA)

    def parts(self) -> Iterable[Part]:
        return self.meaning


def escaped(text: str, special: str = "<&") -> list[Part]:
    """The text, with a predefined entity for each of the special characters."""
    entities = {character: name for name, character in PREDEFINED.items()}
    pieces = re.split(f"([{special}])", text)
    return [Ref(entities[piece]) if at % 2 else piece for at, piece in enumerate(pieces)]
