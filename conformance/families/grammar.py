"""The grammar, production by production: each specimen respelled, and each token damaged."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from ..case import Case
from ..model import UTF8, UTF16BE, UTF16LE, Codec
from ..model.tokens import DATA, GAP, KEYWORD, NAME, QUOTE, SPACE, Token
from ..specimens import SPECIMENS, Specimen
from ..suite import Suite, Topic

WHITE_SPACE = {"space": " ", "tab": "\t", "lf": "\n", "cr": "\r", "run": " \r\n\t "}
LONG_SPACE = " \t\r\n " * 300
INTRUDERS = {
    "letter": "x",
    "digit": "1",
    "space": " ",
    "lt": "<",
    "gt": ">",
    "ampersand": "&",
    "percent": "%",
    "quote": '"',
    "slash": "/",
    "question": "?",
    "hyphen": "-",
    "open-bracket": "[",
    "close-bracket": "]",
    "open-paren": "(",
    "close-paren": ")",
    "bar": "|",
    "comma": ",",
    "star": "*",
    "semicolon": ";",
    "no-break-space": "\xa0",
    "name": " n ",
    "literal": ' "v" ',
}
STAND_INS = ("letter", "space", "gt", "no-break-space")
# What is most easily taken for a token.
LOOKALIKES = {
    '"': {"apostrophe": "'"},
    "'": {"quote": '"'},
    "|": {"comma": ",", "ampersand": "&"},
    ",": {"bar": "|", "ampersand": "&"},
    "*": {"plus": "+", "question": "?"},
    ")": {"close-bracket": "]"},
    ">": {"close-bracket": "]", "empty-tag-close": "/>", "pi-close": "?>"},
    " ": {"form-feed": "\f", "next-line": "\x85", "comment": " -- c -- "},
}
WIDE_CODECS = {"utf-16le": UTF16LE, "utf-16be": UTF16BE}


def labelled(tokens: list[Token]) -> Iterator[tuple[int, str, Token]]:
    seen: Counter[str] = Counter()
    for index, token in enumerate(tokens):
        seen[token.role] += 1
        yield index, f"{token.role}{seen[token.role]}", token


def with_token(specimen: Specimen, index: int, text: str) -> str:
    texts = [token.text for token in specimen.tokens]
    return specimen.file_with("".join((*texts[:index], text, *texts[index + 1 :])))


def with_roles(specimen: Specimen, roles: tuple[str, ...], text: str) -> str:
    texts = (text if token.role in roles else token.text for token in specimen.tokens)
    return specimen.file_with("".join(texts))


def topic_for(suite: Suite, family: str, about: str, specimen: Specimen) -> Topic:
    rules = dict.fromkeys(token.rule for token in specimen.tokens)
    return suite.topic(f"{family}/{specimen.name}", about, " ".join(rules))


def accept_as(topic: Topic, name: str, specimen: Specimen, file: str, codec: Codec = UTF8) -> Case:
    source = specimen.source(codec.encode(file))
    return topic.needing(*codec.needs).accept(name, specimen.document(), source)


def plain(suite: Suite, specimen: Specimen, codec_name: str = "") -> Case:
    """The specimen as it is, in UTF-8 or one of WIDE_CODECS: the twin of all damage to it."""
    topic = topic_for(suite, "grammar", "a legal construct is refused or misread", specimen)
    file, codec = specimen.file_with(specimen.text), WIDE_CODECS.get(codec_name, UTF8)
    return accept_as(
        topic.only_full(codec is not UTF8), codec_name or "plain", specimen, file, codec
    )


def codec_names(specimen: Specimen) -> list[str]:
    """A specimen that declares UTF-8 stays in it."""
    return [""] if "UTF-8" in specimen.text else ["", *WIDE_CODECS]


def respell(suite: Suite, specimen: Specimen) -> None:
    about = "white space or a quote that the grammar allows is refused, or changes the result"
    topic = topic_for(suite, "grammar", about, specimen)
    for name, white in WHITE_SPACE.items():
        file = with_roles(specimen, (SPACE, GAP), white)
        accept_as(topic.only_full(name != "run"), f"spaced-{name}", specimen, file)
        if name == "run" and len(codec_names(specimen)) > 1:
            accept_as(topic.only_full(), "spaced-utf-16be", specimen, file, UTF16BE)
    if specimen.place.path is None:
        file = with_roles(specimen, (SPACE, GAP), LONG_SPACE)
        accept_as(topic.only_full(), "spaced-long", specimen, file)
    for index, label, token in labelled(specimen.tokens):
        if token.role == GAP:
            file = with_token(specimen, index, "" if token.text else " ")
            accept_as(topic.only_full(), f"{label}/toggled", specimen, file)
    if "'" not in specimen.text:
        accept_as(topic.only_full(), "apostrophes", specimen, with_roles(specimen, (QUOTE,), "'"))


def basic_edits(token: Token) -> Iterator[tuple[str, str]]:
    yield "removed", ""
    if token.role == KEYWORD:
        yield "other-case", token.text.swapcase()
        yield "lengthened", token.text + "X"
    if token.role not in (NAME, DATA) and len(token.text) > 1:
        yield "last-changed", token.text[:-1] + "x"


def further_edits(token: Token) -> Iterator[tuple[str, str]]:
    text = token.text
    yield "doubled", text * 2
    for name, intruder in INTRUDERS.items():
        yield f"after-{name}", intruder + text
    if text:
        stand_ins = {name: INTRUDERS[name] for name in STAND_INS} | LOOKALIKES.get(text, {})
        yield from ((f"replaced-by-{name}", other) for name, other in stand_ins.items())
    if token.role not in (NAME, DATA):
        for at in range(len(text)):
            yield f"character{at + 1}-removed", text[:at] + text[at + 1 :]
            yield f"character{at + 1}-changed", text[:at] + "x" + text[at + 1 :]
            yield f"character{at + 1}-after-space", text[:at] + " " + text[at:]


def setting(specimen: Specimen, index: int) -> tuple[object, ...]:
    """What a parser can tell of a token from its neighbours, less the spelling of names."""
    before = [token for token in specimen.tokens[:index] if token.text][-2:]
    near = (*before, specimen.tokens[index])
    shapes = (role if role in (NAME, DATA) else text for text, _, role in near)
    return specimen.place.name, specimen.tokens[index].rule, *shapes


def is_typical(specimen: Specimen, token: Token, edit: str) -> bool:
    """Whether the damage is one for the tier `core`."""
    repeated = specimen.place.path is not None and "sect" not in token.rule
    return not repeated and edit == ("other-case" if token.role == KEYWORD else "removed")


def damage(suite: Suite, specimen: Specimen, seen: set[tuple[object, ...]]) -> None:
    about = "a construct is accepted with a token missing, misspelled or out of place"
    topic = topic_for(suite, "grammar", about, specimen)
    twins = {name: plain(suite, specimen, name) for name in codec_names(specimen)}

    def reject(topic: Topic, name: str, file: str, codec_name: str = "") -> None:
        if specimen.is_faulty(file):
            data = WIDE_CODECS.get(codec_name, UTF8).encode(file)
            topic.reject(name, specimen.source(data), twins[codec_name])

    for index, label, token in labelled(specimen.tokens):
        novel = setting(specimen, index) not in seen
        seen.add(setting(specimen, index))
        at_token = topic.under(token.rule)
        for name, text in basic_edits(token):
            file = with_token(specimen, index, text)
            reject(
                at_token.only_full(not (novel and is_typical(specimen, token, name))),
                f"{label}/{name}",
                file,
            )
            if novel and "utf-16le" in twins:
                reject(at_token.only_full(), f"{label}/{name}-utf-16le", file, "utf-16le")
        for name, text in further_edits(token) if novel else ():
            reject(at_token.only_full(), f"{label}/{name}", with_token(specimen, index, text))
    for name, intruder in INTRUDERS.items():
        file = specimen.file_with(specimen.text + intruder)
        reject(topic.only_full(), f"before-{name}", file)


def omissions(suite: Suite, specimen: Specimen) -> None:
    """Leaves out whole parts, such as a literal: all from one place for white space to another."""
    topic = topic_for(suite, "grammar", "a construct is accepted with a part missing", specimen)
    twin, texts = plain(suite, specimen), [token.text for token in specimen.tokens]
    places = [
        (index, label)
        for index, label, token in labelled(specimen.tokens)
        if token.role in (SPACE, GAP)
    ]
    for (start, first), (end, last) in combinations(places, 2):
        for name, between in (("omitted", ""), ("blanked", " ")):
            file = specimen.file_with("".join((*texts[:start], between, *texts[end:])))
            if end - start <= 8 and specimen.is_faulty(file):
                at_part = topic.under(specimen.tokens[start + 1].rule).only_full()
                at_part.reject(f"{first}-to-{last}/{name}", specimen.source(file.encode()), twin)


def add_cases(suite: Suite) -> None:
    seen: set[tuple[object, ...]] = set()
    for specimen in SPECIMENS:
        damage(suite, specimen, seen)
        respell(suite, specimen)
    for specimen in SPECIMENS:
        omissions(suite, specimen)
