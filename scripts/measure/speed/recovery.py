"""How much text recovery keeps: real documents, each damaged once, against xmllint --recover."""

import html
import random
import re
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.parsers import expat

DOCUMENTS = 1500
MARKUP = re.compile(
    rb"<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|<(?:[^>\"']|\"[^\"]*\"|'[^']*')*>", re.S
)


@dataclass
class Damage:
    """The bytes from `start` to `end` become `replacement`. They hold the damaged token."""

    start: int
    end: int
    replacement: bytes


Damager = Callable[[random.Random, bytes], Damage]


def words(document: bytes) -> list[tuple[int, str]]:
    """Each word of text or of an attribute value, with the offset of the event that has it."""
    found: list[tuple[int, str]] = []
    parser = expat.ParserCreate()
    parser.specified_attributes = True

    def add(text: str) -> None:
        found.extend((parser.CurrentByteIndex, word) for word in text.split())

    parser.CharacterDataHandler = add
    parser.StartElementHandler = lambda _, attributes: add(" ".join(attributes.values()))
    parser.Parse(document, True)
    return found


def in_markup(pattern: bytes, change: Callable[[random.Random, bytes], bytes]) -> Damager:
    def damage(chance: random.Random, document: bytes) -> Damage:
        token = chance.choice(
            [m for m in MARKUP.finditer(document) if re.match(pattern, m[0], re.S)]
        )
        return Damage(token.start(), token.end(), change(chance, token[0]))

    return damage


def in_text(*insertions: bytes) -> Damager:
    """Inserts at the start of a piece of text, so that no word is the damaged token."""

    def damage(chance: random.Random, document: bytes) -> Damage:
        ends = [m.end() for m in MARKUP.finditer(document)]
        place = chance.choice(
            [end for end in ends if re.match(rb"[^<\s]", document[end : end + 1])]
        )
        return Damage(place, place, chance.choice(insertions))

    return damage


def lose_byte(chance: random.Random, token: bytes) -> bytes:
    place = chance.choice([i for i, byte in enumerate(token) if byte in b"<>/=\"'!?-[] "])
    return token[:place] + token[place + 1 :]


def gain_byte(chance: random.Random, token: bytes) -> bytes:
    place = chance.randrange(len(token))
    return token[:place] + bytes([chance.choice(b"<>/=\"'&- ")]) + token[place:]


def cut_off(chance: random.Random, document: bytes) -> Damage:
    token = chance.choice(list(MARKUP.finditer(document)))
    return Damage(token.start(), len(document), token[0][: chance.randrange(len(token[0]))])


ATTRIBUTE = rb'( [\w:]+=)"([^"]*)"'
HAS_ATTRIBUTE = rb"<\w[^>]*" + ATTRIBUTE
KINDS: dict[str, Damager] = {
    "bare & or <": in_text(b"& ", b"R&D ", b"< ", b"a<b ", b"<3 "),
    "HTML entity": in_text(b"&nbsp;", b"&eacute;", b"&mdash;"),
    "bad character reference": in_text(b"&#0;", b"&#27;", b"&#xD83D;", b"&#146 "),
    "control character": in_text(b"\x00", b"\x0b", b"\x1b"),
    "bad byte": in_text(b"\xe9", b"\x92", b"\xc3 ", b"\xff"),
    "stray end tag": in_text(b"</p>", b"</br>"),
    "missing end tag": in_markup(rb"</", lambda _, token: b""),
    "missing start tag": in_markup(rb"<\w.*[^/]>", lambda _, token: b""),
    "end tag in the wrong case": in_markup(rb"</", lambda _, token: token.swapcase()),
    "unquoted attribute": in_markup(
        HAS_ATTRIBUTE, lambda _, tag: re.sub(ATTRIBUTE, rb"\1\2", tag, count=1)
    ),
    "repeated attribute": in_markup(
        HAS_ATTRIBUTE, lambda _, tag: re.sub(ATTRIBUTE, rb"\g<0>\g<0>", tag, count=1)
    ),
    "tag loses a delimiter": in_markup(rb"</?\w", lose_byte),
    "tag gains a delimiter": in_markup(rb"</?\w", gain_byte),
    "other markup loses a delimiter": in_markup(rb"<[!?]", lose_byte),
    "other markup gains a delimiter": in_markup(rb"<[!?]", gain_byte),
    "junk before": lambda chance, _: Damage(0, 0, chance.choice([b"\n", b"Notice: line 3\n"])),
    "junk after": lambda _, document: Damage(len(document), len(document), b"<p>Served in 2 ms"),
    "cut off": cut_off,
}


def is_well_formed(document: bytes) -> bool:
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(document, True)
    except (expat.ExpatError, LookupError, ValueError):
        return False
    return True


def draw(chance: random.Random, document: bytes) -> tuple[str, Damage, bytes]:
    """A kind of damage that applies to the document and leaves it ill-formed."""
    while True:
        kind = chance.choice(list(KINDS))
        try:
            damage = KINDS[kind](chance, document)
        except IndexError:
            continue
        damaged = document[: damage.start] + damage.replacement + document[damage.end :]
        if not is_well_formed(damaged):
            return kind, damage, damaged


def text_of(output: bytes, xmlref: Path) -> str:
    if is_well_formed(output):
        return "".join(word for _, word in words(output))
    # expat refuses some names that the fifth edition allows, and that a repair may make.
    subprocess.run([xmlref, "check", "-"], input=output, check=True)
    return "".join(html.unescape(re.sub(r'<[^ >]*|[^ "]*="|[">]', " ", output.decode())).split())


def keeps(output: bytes, wanted: list[str], xmlref: Path) -> bool:
    if not is_well_formed(output):
        # xmllint's output need not be well-formed. It gets the benefit of a second recovery.
        output = subprocess.run([xmlref, "recover", "-"], input=output, capture_output=True).stdout
    text, place = text_of(output, xmlref), 0
    for word in wanted:
        place = text.find(word, place)
        if place < 0:
            return False
        place += len(word)
    return True


def sample(share: Path, chance: random.Random) -> list[Path]:
    """Each package gives no more than two thirds, so that the largest does not rule."""
    paths: list[Path] = []
    for folder in sorted(path for path in share.iterdir() if path.is_dir()):
        found = sorted(
            p
            for suffix in ("xml", "xsl", "gir", "html", "svg")
            for p in folder.rglob(f"*.{suffix}")
        )
        usable = [
            p
            for p in found
            if p.is_file() and 500 < p.stat().st_size < 100_000 and is_well_formed(p.read_bytes())
        ]
        paths += chance.sample(usable, min(len(usable), DOCUMENTS * 2 // 3))
    return chance.sample(paths, min(len(paths), DOCUMENTS))


def compare(xmlref: Path, share: Path, seed: int) -> None:
    chance = random.Random(seed)
    commands: dict[str, list[str | Path]] = {
        "xmlref": [xmlref, "recover", "-"],
        "xmllint": ["xmllint", "--nonet", "--recover", "-"],
    }
    counts: Counter[tuple[str, str]] = Counter()
    for path in sample(share, chance):
        document = path.read_bytes()
        kind, damage, damaged = draw(chance, document)
        wanted = [word for place, word in words(document) if not damage.start <= place < damage.end]
        counts.update([(kind, "documents"), ("all", "documents")])
        for name, command in commands.items():
            if not keeps(
                subprocess.run(command, input=damaged, capture_output=True).stdout, wanted, xmlref
            ):
                counts.update([(kind, name), ("all", name)])
                if name == "xmlref":
                    place = f"{path.relative_to(share)}, byte {damage.start}"
                    print(f"lost text in {place}: {damage.replacement[:200]!r}")
    print("\n| Damage | Documents | xmlref loses text | xmllint loses text |\n|---|---|---|---|")
    for kind in [*KINDS, "all"]:
        print(
            f"| {kind} | "
            + " | ".join(str(counts[kind, name]) for name in ["documents", *commands])
            + " |"
        )
