"""Each way for an external entity to begin, in each role, with each kind of content after it."""

from collections.abc import Callable
from itertools import product

from ..model import (
    PI,
    UTF8,
    UTF8_MARKED,
    UTF16BE,
    UTF16LE,
    CData,
    Codec,
    Comment,
    Document,
    Element,
    Entity,
    Part,
    PERef,
    Ref,
    TextDecl,
    external_parameter,
    in_entity,
    in_subset,
    with_dtd,
)
from ..suite import READS_ALL, Suite

E = Ref("e")
OPENINGS: dict[str, tuple[list[Part], Codec]] = {
    "plain": ([], UTF8),
    "marked": ([], UTF8_MARKED),
    "declared": ([TextDecl()], UTF8),
    "version": ([TextDecl("1.0")], UTF8),
    "marked-version": ([TextDecl("1.0")], UTF8_MARKED),
    "utf-16le": ([], UTF16LE),
    "utf-16be-version": ([TextDecl("1.0", "UTF-16")], UTF16BE),
}
CONTENTS: dict[str, list[Part]] = {
    "words": ["some text"],
    "element": [Element("b")],
    "text-then-element": ["t", Element("b", "u")],
    "comment": [Comment("c")],
    "pi": [PI("q", "d")],
    "cdata": [CData("t")],
    "reference": [Ref("lt")],
    "quoted": ["'t'"],
    "brackets": ["[t]"],
}
FAULTS = {
    "ampersand": ("reference", "&"),
    "control": ("char", "\x01"),
    "nul": ("wfc-legal-character", "&#0;"),
}

# Each gives the entity `e` this content, by way of an external entity with this opening.
Role = Callable[[list[Part], list[Part], Codec], Document]


def in_value(opening: list[Part], content: list[Part], codec: Codec) -> Document:
    parameter = external_parameter("p", *opening, *content, codec=codec)
    return in_subset([parameter, Entity("e", *content, literal="%p;")], E)


ROLES: dict[str, tuple[str, Role]] = {
    "general": (
        "ext-parsed-ent",
        lambda opening, content, codec: in_entity(*opening, *content, codec=codec),
    ),
    "in-value": ("included-in-literal", in_value),
    "subset": (
        "ext-subset",
        lambda opening, content, codec: in_subset(
            [*opening, Entity("e", *content)], E, codec=codec
        ),
    ),
    "parameter": (
        "decl-sep",
        lambda opening, content, codec: with_dtd(
            [external_parameter("p", *opening, Entity("e", *content), codec=codec), PERef("p")], E
        ),
    ),
}


def add_cases(suite: Suite) -> None:
    about = "an external entity is misread for the way it begins"
    for (role, (rule, build)), (name, (opening, codec)) in product(ROLES.items(), OPENINGS.items()):
        needs = " ".join(READS_ALL - {"external-general"}) if role == "in-value" else ""
        topic = suite.topic(f"entity/opening/{role}/{name}", about, rule, needs).only_full()
        twin = topic.accept("words", build(opening, CONTENTS["words"], codec))
        for size in range(1, 9):
            topic.fed(f"words.every-{size}", twin, size)
            topic.fed(f"words.after-{size}", twin, size, 0)
        for kind, content in CONTENTS.items() if role in ("general", "in-value") else ():
            topic.accept(kind, build(opening, content, codec))
            for fault, (broken, text) in FAULTS.items():
                faulty = build(opening, [*content, text], codec)
                topic.under(broken).reject(f"{kind}-then-{fault}", faulty, twin)
