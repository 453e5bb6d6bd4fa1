"""Section 4.2.2: where a system identifier leads."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from posixpath import join
from urllib.parse import quote

from ..model import (
    Doctype,
    Document,
    Element,
    Entity,
    ExternalId,
    File,
    Parameter,
    Part,
    PERef,
    Ref,
)
from ..suite import READS_ALL, Suite

ABOUT = "a relative system identifier is resolved against the wrong entity"
FOLDERS = {"document": "", "subset": "d", "parameter": "d/f"}


def at(path: str, system: str, *content: Part) -> ExternalId:
    return ExternalId(system, None, File(path, *content))


def document(*declarations: Part, subset: ExternalId | None = None) -> Document:
    return Document(Doctype("a", *declarations, external=subset), Element("a", Ref("e")))


def direct(suite: Suite) -> None:
    topic = suite.topic("entity/base", ABOUT, "system-id-base")
    inner = Entity("e", external=at("d/e.ent", "e.ent", "right"))
    decoy = Entity("f", external=at("e.ent", "e.ent", "wrong"))
    topic.accept("subset", document(decoy, subset=at("d/a.dtd", "d/a.dtd", inner)))
    topic.accept(
        "parameter",
        document(decoy, Parameter("p", external=at("d/p.dtd", "d/p.dtd", inner)), PERef("p")),
    )
    upward = Entity("e", external=at("e.ent", "../e.ent", "right"))
    topic.accept("parent-folder", document(subset=at("d/a.dtd", "d/a.dtd", upward)))
    outer = Entity("e", external=at("d/e.ent", "d/e.ent", Ref("f")))
    topic.accept(
        "declaration-not-reference",
        document(outer, Entity("f", external=at("f.ent", "f.ent", "right"))),
    )


def telling(folder: str) -> dict[str, Part]:
    """Two files, either of which gives the entity `e` a text that names their folder."""
    return {"e.ent": f"in '{folder}'", "q.dtd": Entity("e", f"in '{folder}'")}


def spread(parts: dict[str, list[Part]]) -> Document:
    """Puts declarations into three files in three folders, which are read in the order of FOLDERS.

    Each folder has a file of each name, so that a wrong base gives wrong text and not an error.
    """
    decoys = [
        Entity(f"d{kind}{number}", external=at(join(folder, name), join(folder, name), content))
        for number, folder in enumerate(FOLDERS.values())
        for kind, (name, content) in enumerate(telling(folder).items())
    ]
    parameter = Parameter("z", external=at("d/f/z.dtd", "f/z.dtd", *parts["parameter"]))
    subset = at("d/a.dtd", "d/a.dtd", *parts["subset"], parameter, PERef("z"))
    return document(*decoys, *parts["document"], subset=subset)


def general(folder: str) -> list[Part]:
    return [Entity("e", external=at(join(folder, "e.ent"), "e.ent", telling(folder)["e.ent"]))]


def parameter(folder: str) -> list[Part]:
    content = telling(folder)["q.dtd"]
    return [Parameter("q", external=at(join(folder, "q.dtd"), "q.dtd", content)), PERef("q")]


def through_parameters(suite: Suite) -> None:
    """The base is the file in which the declaration's `<` is read as a declaration."""
    kinds: dict[str, Callable[[str], list[Part]]] = {"general": general, "parameter": parameter}
    places = list(FOLDERS)
    for (kind, declare), written, read in product(kinds.items(), places, places):
        topic = suite.topic(f"entity/base/{kind}", ABOUT, "system-id-base", " ".join(READS_ALL))
        topic = topic.only_full((kind, written, read) != ("general", "subset", "subset"))
        declaration, *use = declare(FOLDERS[read])
        ways: dict[str, tuple[list[Part], list[Part]]] = {
            "internal": ([Parameter("p", declaration)], [PERef("p"), *use]),
            "nested": (
                [Parameter("o", declaration), Parameter("p", PERef("o"))],
                [PERef("p"), *use],
            ),
        }
        if kind == "parameter":
            ways["referred-to"] = declare(FOLDERS[written])[:1], use
        for way, (first, second) in ways.items():
            if places.index(written) <= places.index(read):
                parts: dict[str, list[Part]] = {place: [] for place in places}
                parts[written] += first
                parts[read] += second
                topic.accept(f"{way}/in-{written}-read-in-{read}", spread(parts))


# No file system forbids these. The first few are what a processor has to escape.
FILE_NAMES = {
    "space": "e f",
    "braces": "{e}",
    "caret": "e^f",
    "grave": "e`f",
    "wide": "\u4e2d",
    "plus": "e+f",
    "punctuation": "e!$'(),=@~f",
}


def spellings(suite: Suite) -> None:
    about = "a system identifier is escaped wrongly, or not at all, on the way to its file"
    needs = "external-general external-parameter"
    topic = suite.topic("entity/system-id", about, "system-id-base", needs).only_full()
    ways: dict[str, Callable[[str], str]] = {"raw": str, "escaped": quote}
    for (label, name), (way, spell) in product(FILE_NAMES.items(), ways.items()):
        file = f"{name}.ent"
        topic.accept(
            f"{label}/{way}-entity", document(Entity("e", external=at(file, spell(file), "t")))
        )
        inner = Entity("e", external=at(f"{name}/e.ent", "e.ent", "t"))
        subset = at(f"{name}/a.dtd", spell(f"{name}/a.dtd"), inner)
        topic.accept(f"{label}/{way}-folder", document(subset=subset))
    for label, system in {"dot": "./d/e.ent", "up-and-down": "d/../d/e.ent"}.items():
        topic.accept(label, document(Entity("e", external=at("d/e.ent", system, "t"))))


def add_cases(suite: Suite) -> None:
    direct(suite)
    through_parameters(suite)
    spellings(suite)
