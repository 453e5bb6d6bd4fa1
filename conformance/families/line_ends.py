"""Section 2.11 in every place, and where a line end meets a reference or the edge of an entity."""

from itertools import product

from ..contexts import CODECS, DATA, encoded
from ..model import (
    Attribute,
    CData,
    CharRef,
    Comment,
    Document,
    Entity,
    ExternalId,
    Part,
    Ref,
    external_entity,
    in_entity,
    in_root,
    with_dtd,
)
from ..model.meaning import line_ends_10
from ..suite import Suite

LETTERS = {"\r": "cr", "\n": "lf", "x": "x"}
RUNS = {
    "-".join(LETTERS[letter] for letter in letters): "".join(letters)
    for size in (1, 2, 3)
    for letters in product(LETTERS, repeat=size)
    if "\r" in letters or letters == ("\n",)
}
ABOUT = "a carriage return reaches the application, or a line end is doubled or lost"


def in_literal(written: str) -> Document:
    entity = Entity("e", line_ends_10(written), literal=written)
    return with_dtd([entity], Attribute("b", Ref("e")), Ref("e"))


def everywhere(suite: Suite) -> None:
    places = {place: build for place, (_, build) in DATA.items() if "entity" not in place}
    places |= {"entity-value": in_literal, "external-entity": in_entity}
    for place, build in places.items():
        topic = suite.topic(f"line-end/{place}", ABOUT, "line-ends")
        # The data of a PI begins after its white space.
        lead = "x" if place.endswith("pi") else ""
        for name, run in RUNS.items():
            case = topic.only_full(name not in ("cr", "cr-lf")).accept(name, build(lead + run))
            topic.fed(f"{name}.bytewise", case, 1)
        for codec_name, codec in CODECS.items():
            document = encoded(build("\xe9" + "\xe9".join(RUNS.values())), codec)
            topic.fed(f"{codec_name}.bytewise", topic.accept(codec_name, document), 1)
        topic.accept("other-separators", build("x\x85\r\x85\u2028\u2029"))


def beside_references(suite: Suite) -> None:
    topic = suite.topic("line-end/reference", ABOUT, "line-ends char-ref")
    pairs: dict[str, tuple[Part, ...]] = {
        "cr": (CharRef(13),),
        "cr-lf": (CharRef(13), CharRef(10)),
        "cr-then-literal-lf": (CharRef(13), "\n"),
        "literal-cr-then-lf": ("\r", CharRef(10)),
    }
    for name, parts in pairs.items():
        topic.accept(name, in_root(Attribute("b", *parts), *parts))
    identifier = ExternalId("s\r\nt\ru")
    topic.accept("in-entity-identifier", with_dtd([Entity("e", external=identifier, notation="n")]))
    topic.accept("around-comment", in_root("\r", Comment("\n"), "\n"))
    topic.accept("around-cdata", in_root("\r", CData("\n\r"), "\n"))
    topic = suite.topic("line-end/entity", ABOUT, "line-ends replacement-text")
    topic.accept("cr-then-entity", with_dtd([Entity("e", "\n")], "\r", Ref("e")))
    topic.accept("external-then-lf", with_dtd([external_entity("e", "\r")], Ref("e"), "\n"))
    topic.accept("escaped-twice", with_dtd([Entity("e", CharRef(13), "\n")], Ref("e")))
    # Only external entities have their line ends normalised, so these keep their carriage return.
    kept: dict[str, Part] = {"text": "t\ru", "pair": "t\r\nu", "cdata": CData("t\ru")}
    for name, part in kept.items():
        topic.accept(f"cr-in-{name}", with_dtd([Entity("e", part)], Ref("e")))


def add_cases(suite: Suite) -> None:
    everywhere(suite)
    beside_references(suite)
