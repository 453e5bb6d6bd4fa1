"""Each specimen cut at every byte: by the end of a chunk, of a file, or of an internal entity."""

from .. import grammar
from ..model import (
    UTF8,
    Codec,
    Document,
    Entity,
    PERef,
    Parameter,
    Ref,
    external_parameter,
    in_entity,
    in_subset,
    with_dtd,
)
from ..specimens import CONTENT, INTERNAL, SPECIMENS, Specimen
from ..suite import Suite
from .grammar import WIDE_CODECS, codec_names, plain, topic_for, with_roles


def span(specimen: Specimen, codec: Codec) -> range:
    """The offsets of the specimen's bytes in its file."""
    before, _ = specimen.surroundings
    return range(len(codec.encode(before)), len(codec.encode(before + specimen.text)))


def chunks(suite: Suite, specimen: Specimen, codec_name: str) -> None:
    about = "the result depends on where a piece of input ends"
    topic = topic_for(suite, "chunk", about, specimen)
    case, label = plain(suite, specimen, codec_name), codec_name or "utf-8"
    for size in (1, 2, 3):
        topic.fed(f"{label}/every-{size}", case, size)
    # The sizes of the pieces count from the start of the document, not of an external entity.
    if codec_name != "utf-16be" and specimen.place.path is None:
        offsets = span(specimen, WIDE_CODECS.get(codec_name, UTF8))
        for count, offset in enumerate(offsets, 1):
            if offset + 1 < len(case.source.document):
                topic.fed(f"{label}/after-{count}", case, offset + 1, 0)
    if not codec_name:
        spaced = with_roles(specimen, ("space", "gap"), " \r\n\t ").encode()
        whole = topic.only_full().accept("spaced", specimen.document(), specimen.source(spaced))
        topic.fed("spaced/every-1", whole, 1)


def truncations(suite: Suite, specimen: Specimen, codec_name: str) -> None:
    topic = topic_for(suite, "truncate", "input that stops short is accepted", specimen)
    twin, codec = plain(suite, specimen, codec_name), WIDE_CODECS.get(codec_name, UTF8)
    text, _ = specimen.surroundings
    data, count = codec.encode(specimen.file_with(specimen.text)), 0
    for token in specimen.tokens:
        for position, character in enumerate(token.text):
            start, end = len(codec.encode(text)), len(codec.encode(text + character))
            for offset in range(start, end):
                if offset > start or specimen.is_faulty(text):
                    rule = token.rule if offset == start else "encoding-illegal-bytes"
                    typical = (position, token.role, codec_name) == (
                        0,
                        "close",
                        "",
                    ) and specimen.place is not INTERNAL
                    name = f"{codec_name or 'utf-8'}/after-{count}"
                    short = specimen.source(data[:offset])
                    case = topic.under(rule).only_full(not typical).reject(name, short, twin)
                    if position == 0 and not codec_name:
                        topic.fed(f"{name}.every-2", case, 2)
                count += 1
            text += character


def in_literal(text: str) -> str:
    """An entity value whose replacement text is exactly this."""
    return "".join(f"&#{ord(each)};" if each in '&%"\r' else each for each in text)


def entity_edges(suite: Suite, specimen: Specimen) -> None:
    """The specimen begins in an internal entity, and ends after the reference to it."""
    general = specimen.place is CONTENT

    def build(inside: str, outside: str) -> Document:
        literal = in_literal(inside)
        if general:
            return with_dtd([Entity("z", specimen.node, literal=literal)], Ref("z"), outside)
        return with_dtd([Parameter("z", specimen.node, literal=literal), PERef("z"), outside])

    rule = "entity-content" if general else "wfc-pe-between-declarations"
    about = "markup is allowed to begin in an entity and end outside it"
    topic = suite.topic(f"truncate/entity/{specimen.name}", about, rule)
    twin = topic.only_full().accept("whole", build(specimen.text, ""))
    production = grammar.EXT_PARSED_ENT if general else grammar.EXT_SUBSET
    for count in range(1, len(specimen.text)):
        inside, outside = specimen.text[:count], specimen.text[count:]
        if grammar.is_faulty(production, inside):
            last = len(outside) == 1
            topic.only_full(not (last and general)).reject(
                f"after-{count}", build(inside, outside), twin
            )
            if general or last:
                topic.only_full().reject(f"only-{count}", build(inside, ""), twin)


def cut_characters(suite: Suite) -> None:
    about = "an external entity may end inside a character"
    value = Entity("e", "\u4e2d", literal="%p;")
    places = {
        "entity": in_entity("\u4e2d"),
        "in-value": in_subset([external_parameter("p", "\u4e2d"), value]),
    }
    for place, document in places.items():
        topic = suite.topic(f"truncate/first-character/{place}", about, "encoding-illegal-bytes")
        twin = topic.only_full().accept("twin", document)
        for count in (1, 2):
            faulty = document.source().replace("\u4e2d", "\u4e2d".encode()[:count])
            case = topic.only_full().reject(f"after-{count}", faulty, twin)
            topic.fed(f"after-{count}.bytewise", case, 1)


def add_cases(suite: Suite) -> None:
    for specimen in SPECIMENS:
        for codec_name in codec_names(specimen):
            chunks(suite, specimen, codec_name)
            # In UTF-16, one declaration of each kind stands for the rest.
            common = specimen.place is not INTERNAL or specimen.label in ("entity", "wide-element")
            if not codec_name or (codec_name == "utf-16be" and common):
                truncations(suite, specimen, codec_name)
        # Section 2.11 and its readers differ on a carriage return in replacement text.
        if specimen.place in (CONTENT, INTERNAL) and "\r" not in specimen.text:
            entity_edges(suite, specimen)
    cut_characters(suite)
