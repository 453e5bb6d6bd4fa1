"""The document entity and external entities: what has bytes, and so an encoding."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..case import Source
from .tokens import KEYWORD, Node, Part, Token, descendants, equals, gap, quoted, space, tokens_of


class Codec(NamedTuple):
    encode: Callable[[str], bytes]
    needs: frozenset[str] = frozenset()


def python_codec(name: str, *needs: str, mark: bool = False) -> Codec:
    """Lone surrogates are let through, for the cases that are about them."""
    start = "\ufeff" if mark else ""
    return Codec(lambda text: (start + text).encode(name, "surrogatepass"), frozenset(needs))


UTF8 = python_codec("utf-8")
UTF8_MARKED = python_codec("utf-8", mark=True)
UTF16LE = python_codec("utf-16-le", "bytes", "utf-16", mark=True)
UTF16BE = python_codec("utf-16-be", "bytes", "utf-16", mark=True)


@dataclass
class XmlDecl(Node):
    version: str | None = "1.0"
    encoding: str | None = None
    standalone: str | None = None
    rule = "xml-decl"

    def tokens(self) -> Iterator[Token]:
        yield from (Token("<?", self.rule, "open"), Token("xml", self.rule, KEYWORD))
        for keyword, value, rule, value_rule in (
            ("version", self.version, "version-info", "version-num"),
            ("encoding", self.encoding, "encoding-decl", "enc-name"),
            ("standalone", self.standalone, "sd-decl", "sd-decl"),
        ):
            if value is not None:
                yield from (space(rule), Token(keyword, rule, KEYWORD), *equals())
                yield from quoted([value], rule, value_rule)
        yield from (gap(self.rule), Token("?>", self.rule, "close"))


@dataclass
class TextDecl(XmlDecl):
    version: str | None = None
    encoding: str | None = "UTF-8"
    rule = "text-decl"


class Stored(Node):
    path: str | None = None

    def __init__(self, *content: Part, codec: Codec = UTF8):
        self.content = content
        self.codec = codec

    def tokens(self) -> Iterator[Token]:
        return tokens_of(self.content)

    def parts(self) -> Iterable[Part]:
        return self.content

    def text(self) -> str:
        return "".join(token.text for token in self.tokens())

    def encoded(self) -> bytes:
        return self.codec.encode(self.text())


class File(Stored):
    """An external entity. `path` starts from the document's folder."""

    path: str

    def __init__(self, path: str, *content: Part, codec: Codec = UTF8):
        super().__init__(*content, codec=codec)
        self.path = path


class Document(Stored):
    def source(self) -> Source:
        files = {node.path: node.encoded() for node in descendants(self) if isinstance(node, File)}
        return Source(self.encoded(), tuple(sorted(files.items())))
