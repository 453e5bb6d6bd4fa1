"""Delimiters, line ends and faults far from the start of a token, where parsers switch paths."""

from collections.abc import Callable
from itertools import product

from ..case import Case
from ..contexts import DATA, NAMES
from ..model import (
    PI,
    Attribute,
    CData,
    CharRef,
    Comment,
    Doctype,
    Document,
    Element,
    Entity,
    Part,
    Ref,
    in_root,
    with_dtd,
)
from ..model.meaning import line_ends_10
from ..model.tokens import text_of
from ..specimens import CONTENT, SPECIMENS
from ..suite import Suite, Topic
from .characters import REFERENCE_PLACES
from .sizes import filler

# Past a vector register, past the few hundred bytes at which text is passed on, and past a page.
LEADS = {
    "40": filler(40),
    "400": filler(400),
    "wide-400": filler(400, "\xe9t"),
    "5000": filler(5000),
}
MEGABYTE = 2**20
USUAL_BUFFERS = 1024, 2048, 4000, 4096, 8192, 16384
LARGEST_BUFFER = max(USUAL_BUFFERS)
FARTHEST = 2**16

ANYWHERE = {
    "end": "",
    "lf": "\n",
    "cr": "\r",
    "crlf": "\r\n",
    "cr-crlf": "\r\r\n",
    "tab": "\t",
    "gt": ">",
    "wide": "\xe9\u4e2d\U00010348",
}
BRACKETS = {"bracket": "]", "brackets": "]]", "three-brackets": "]]]", "bracket-gt": "]>"}
ILLEGAL = {"control": ("char", "\x01"), "noncharacter": ("char", "\uffff")}
MARKUP = {"lt": "< ", "ampersand": "& "}


def entity_value(data: str) -> Document:
    return with_dtd([Entity("e", line_ends_10(data), literal=data)], Ref("e"))


# For each place: what may stand in it, and each fault with its rule.
PLACES: dict[str, tuple[dict[str, str], dict[str, tuple[str, str]]]] = {
    "text": (
        BRACKETS,
        {name: ("char-data", text) for name, text in (MARKUP | {"cdata-close": "]]>"}).items()},
    ),
    "attribute": (
        {"apostrophe": "'", "tag-close": "/>"},
        {name: ("att-value", text) for name, text in MARKUP.items()},
    ),
    "comment": ({"hyphen": "-x", "arrow": "->"}, {"two-hyphens": ("comment", "--x")}),
    "pi": ({"question": "?", "questions": "??"}, {}),
    "cdata": (BRACKETS | MARKUP, {}),
    "entity-value": (
        {"subset-close": "]>", "apostrophe": "'"},
        {"percent": ("entity-value", "% ")},
    ),
}


# The filler keeps the number of events low.
REPEATED: dict[str, Part] = {
    "element": Element("b\xe9", Attribute("cd", "v", Ref("lt")), filler(9)),
    "empty-element": Element("xml:b", Attribute("c", filler(9))),
    "comment": Comment(filler(9)),
    "pi": PI("pq", filler(9)),
    "cdata": CData(filler(9)),
    "predefined": Ref("quot"),
    "character": CharRef(0x10348),
}


def builder(place: str) -> Callable[[str], Document]:
    return entity_value if place == "entity-value" else DATA[place][1]


def cut_everywhere(topic: Topic, name: str, case: Case, start: int, length: int) -> None:
    for count in range(length + 1):
        if start + count < len(case.source.document):
            topic.fed(f"{name}.after-{count}", case, start + count, 0)


def after_long_data(suite: Suite) -> None:
    about = "after long content, a delimiter or a line end is misread, whole or cut"
    for (place, (legal, faults)), (size, lead) in product(PLACES.items(), LEADS.items()):
        topic = suite.topic(f"far/{place}/{size}", about, DATA[place][0]).only_full()
        build, rest = builder(place), "y" * 20
        twin = topic.accept("twin", build(f"{lead}z{rest}"))
        start = twin.source.document.index(lead.encode()) + len(lead.encode())
        for name, tail in (ANYWHERE | legal).items():
            at_tail = topic.under("line-ends") if "\r" in tail else topic
            size_of_tail = len(tail.encode())
            case = at_tail.accept(name, build(lead + tail + rest))
            cut_everywhere(at_tail, name, case, start, size_of_tail)
            if size != "5000":
                # The cuts go on through the longest closing delimiter.
                last = at_tail.accept(f"{name}-last", build(lead + tail))
                cut_everywhere(at_tail, f"{name}-last", last, start, size_of_tail + 3)
        for name, (rule, tail) in (ILLEGAL | faults).items():
            for label, after in ((name, rest), (f"{name}-last", "")):
                case = topic.under(rule).reject(label, build(lead + tail + after), twin)
                cut_everywhere(topic, label, case, start, len(tail.encode()))


def markup_after_long_text(suite: Suite) -> None:
    about = "markup is misread when it is cut after long text"
    lead = LEADS["400"]
    for specimen in SPECIMENS:
        if specimen.place is CONTENT:
            topic = suite.topic(f"far/markup/{specimen.label}", about, specimen.tokens[0].rule)
            case = topic.only_full().accept("whole", in_root(lead, specimen.node, "t"))
            cut_everywhere(topic, "whole", case, len(f"<a>{lead}"), len(specimen.text.encode()))
    references: dict[str, Part] = {"predefined": Ref("amp"), "character": CharRef(0x10348)}
    for name, reference in references.items():
        topic = suite.topic("far/markup", about, "att-value").only_full()
        case = topic.accept(f"{name}-in-value", in_root(Attribute("b", lead, reference, "v")))
        cut_everywhere(topic, f"{name}-in-value", case, len(f'<a b="{lead}'), 9)


def at_any_edge(
    topic: Topic, build: Callable[[str, int], Document], period: int, reach: int
) -> None:
    """`build` repeats something after a lead. With a lead of each length below the period, each of
    its bytes falls once on the edge of any buffer, whatever size a parser has chosen for that."""
    for shift in range(period):
        topic.only_full().accept(f"{shift}", build("y" * shift, reach // period + 2))


def across_buffer_edges(suite: Suite) -> None:
    """For a parser that reads by itself, so that nobody else can choose where its input is cut."""
    about = "inside a long token, a delimiter or a line end is misread at the edge of a buffer"
    for place, (legal, faults) in PLACES.items():
        build, rule = builder(place), DATA[place][0]
        tails = {"crlf": "\r\n", "astral": "\U00010348"} | dict([*legal.items()][:2])
        for name, tail in tails.items():
            topic = suite.topic(f"far/{place}/edge/{name}", about, rule, "large")
            unit = f"z{tail}"
            reach = FARTHEST if place == "text" or name == "astral" else LARGEST_BUFFER
            at_any_edge(
                topic, lambda lead, count: build(lead + unit * count), len(unit.encode()), reach
            )
        topic = suite.topic(f"far/{place}/edge", about, rule, "large").only_full()
        twin = topic.accept("twin", build(filler(LARGEST_BUFFER)))
        start = twin.source.document.index(filler(9).encode())
        for (name, (rule, tail)), edge in product(faults.items(), USUAL_BUFFERS):
            for shift in range(1, len(tail)):
                faulty = build(filler(edge - shift - start) + tail + "y")
                topic.under(rule).reject(f"{name}-{edge}-{shift}", faulty, twin)
    about = "markup is misread at the edge of a buffer"
    for name, part in REPEATED.items():
        topic = suite.topic(f"far/markup/edge/{name}", about, "content", "large")
        period = len(text_of([part]).encode())
        at_any_edge(
            topic, lambda lead, count: in_root(lead, *[part] * count), period, LARGEST_BUFFER
        )


def after_long_space(suite: Suite) -> None:
    about = "outside the root, markup is misread when long white space ends near a buffer's edge"
    comment, root = Comment("c"), Element("a")
    places: dict[str, Callable[[str], Document]] = {
        "prolog": lambda space: Document(comment, space, comment, PI("p"), root),
        "before-doctype": lambda space: Document(comment, space, Doctype("a"), root),
        "subset": lambda space: with_dtd([comment, space, comment]),
        "epilog": lambda space: Document(root, space, comment, PI("p")),
    }
    for (place, build), edge, shift in product(places.items(), USUAL_BUFFERS, range(10)):
        topic = suite.topic(f"far/space/{place}", about, "misc").only_full()
        start = build("\t").encoded().index(b"\t")
        topic.accept(f"{edge}-{shift}", build(" " * (edge - shift - start)))


def long_expansions(suite: Suite) -> None:
    about = "a character from a reference is split or lost where the buffer for its result fills"
    for (place, build), lead in product(REFERENCE_PLACES.items(), range(2)):
        topic = suite.topic(f"far/references/{place}", about, "char-ref", "large").only_full()
        references = [CharRef(65)] * lead + [CharRef(0x10348)] * (LARGEST_BUFFER // 2 + 1)
        topic.accept(f"{lead}", build(*references))


def huge_tokens(suite: Suite) -> None:
    about = "a token of over a megabyte is cut short, split or misread"
    text = filler(MEGABYTE + 4321)
    documents = {place: (DATA[place][0], builder(place)(f"{text}\r\n\xe9")) for place in PLACES}
    documents["name"] = "name", NAMES["child"](text)
    for place, (rule, document) in documents.items():
        topic = suite.topic(f"far/{place}", about, rule, "large").only_full()
        topic.fed("megabyte.every-65536", topic.accept("megabyte", document), 65536)
    topic = suite.topic("far/tag", about, "start-tag", "large").only_full()
    document = in_root(Element("b", Attribute("c", "v")))
    topic.accept("megabyte", document, document.source().replace(" ", " \n" * (MEGABYTE // 2 + 9)))


def add_cases(suite: Suite) -> None:
    after_long_data(suite)
    markup_after_long_text(suite)
    across_buffer_edges(suite)
    after_long_space(suite)
    long_expansions(suite)
    huge_tokens(suite)
