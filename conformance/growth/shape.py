r"""A shape, and its recipe.

In a template, `{...}` is repeated `count` times. There `@` is the number of the repeat, from 0, and
`^` is one more; outside, `@` is the count. `~` is a name that differs for each repeat.

The suite's frame `recipe` has a line "KEY VALUE" for each of the fields `document`, `entity`,
`reach`, `like`, `blocks` and `expands` that is set. There `\n`, `\r`, `\t` and `\xNN` are bytes.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import cycle

from ..case import ACCEPT, Source

# How far a shape is tried, in bytes. A square law shows well below the first. The others are for
# what breaks only at a size: a stack of calls, or a regular expression's stack of choices.
USUAL, MANY, DEEP, HUGE = 256_000, 1_000_000, 2_000_000, 10_000_000

ENTITY_NAME = "a.ent"
ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}


@dataclass(frozen=True)
class Shape:
    name: str
    about: str  # It follows "crashes on". Shapes that share it, and fail alike, are one finding.
    rules: str
    document: str
    entity: str | None = None
    verdict: str = ACCEPT
    reach: int = USUAL
    like: tuple[str, ...] = ()  # Simpler shapes within this one, whose finding it joins.
    blocks: tuple[str, ...] = ()  # Two words for each bit of a repeat's number, which make `~`.
    expands: bool = False
    mode: str = "strict"
    needs: str = ""
    chunk: int = 0
    codec: str = "utf-8"

    def template(self, text: str) -> bytes:
        """Only the braces are not in the codec, so one that is not like ASCII has no numbers."""
        parts = re.split("([{}])", text)
        return b"".join(
            part.encode("ascii" if part in "{}" else self.codec, "surrogateescape")
            for part in parts
        )

    def recipe(self) -> str:
        simpler = dict.fromkeys(name for name in self.like if name != self.name)
        lines = {
            "document": escaped(self.template(self.document)),
            "entity": self.entity and escaped(self.template(self.entity)),
            "reach": str(self.reach),
            "like": " ".join(f"growth/{name}" for name in simpler),
            "blocks": " ".join(self.blocks),
            "expands": "yes" if self.expands else None,
        }
        return "".join(f"{key} {value}\n" for key, value in lines.items() if value)

    def source(self, count: int) -> Source:
        document = self.expand(self.document, count)
        if self.entity is None:
            return Source(document)
        return Source(document, ((ENTITY_NAME, self.expand(self.entity, count)),))

    def expand(self, text: str, count: int) -> bytes:
        pairs = list(
            zip(range(count.bit_length()), cycle(zip(self.blocks[::2], self.blocks[1::2])))
        )

        def numbered(part: bytes, number: int) -> bytes:
            name = "".join(pair[number >> bit & 1] for bit, pair in pairs).encode()
            part = part.replace(b"@", b"%d" % number).replace(b"^", b"%d" % (number + 1))
            return part.replace(b"~", name)

        return b"".join(
            (
                b"".join(numbered(part, number) for number in range(count))
                if place % 2
                else numbered(part, count)
            )
            for place, part in enumerate(re.split(b"[{}]", self.template(text)))
        )


def escaped(data: bytes) -> str:
    return re.sub(
        r"[^ -\[\]-~]",
        lambda match: ESCAPES.get(match[0], f"\\x{ord(match[0]):02X}"),
        data.decode("latin-1"),
    )


def in_subset(declarations: str, root: str = "<a/>") -> str:
    return f"<!DOCTYPE a [{declarations}]>{root}"


EXTERNAL_SUBSET = f'<!DOCTYPE a SYSTEM "{ENTITY_NAME}"><a/>'
