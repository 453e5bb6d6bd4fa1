"""Liberal HTML, as docs/html.md defines it.

Each case is built as the tree that is expected. Its document is that tree written with some tags
left out, and with others that have no place put in.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from ..case import Source
from ..model import Attribute, Comment, Document, Element, Part, Written
from ..model.tokens import Token, tokens_of
from ..suite import Suite, Topic

GRAMMAR_FILE = "grammar.cfg"


class Tags(Element):
    """An element of which only these are written: "<>" both tags, "<" the start tag, "" neither."""

    def __init__(self, written: str, name: str, *parts: Part):
        super().__init__(name, *parts)
        self.written = written

    def tokens(self) -> Iterator[Token]:
        if "<" in self.written:
            yield from Written(f"<{self.name}").tokens()
            for attribute in self.attributes:
                yield from tokens_of((" ", attribute))
            yield from Written(">").tokens()
        yield from tokens_of(self.content)
        if ">" in self.written:
            yield from Written(f"</{self.name}>").tokens()


def closed(name: str, *parts: Part) -> Tags:
    return Tags("<>", name, *parts)


def unclosed(name: str, *parts: Part) -> Tags:
    return Tags("<", name, *parts)


def supplied(name: str, *parts: Part) -> Tags:
    return Tags("", name, *parts)


def page(*body: Part, head: tuple[Part, ...] = ()) -> Tags:
    return supplied("html", supplied("head", *head), supplied("body", *body))


def add(topic: Topic, name: str, root: Part, grammar: str = "") -> None:
    document = Document(root)
    files = ((GRAMMAR_FILE, f"{grammar}\n".encode()),) if grammar else ()
    case = topic.accept(name, document, Source(document.encoded(), files))
    topic.fed(f"{name}.bytewise", case, 1)


def add_bodies(topic: Topic, bodies: dict[str, list[Part]]) -> None:
    for name, body in bodies.items():
        add(topic, name, page(*body))


TEXT, PHRASE, BLOCK = "one", closed("b", "two"), closed("div", "three")

# What an unclosed element of each flow makes of the text, the phrase and the block after its start
# tag: its content, the text and phrases that it leaves out, and the blocks that it leaves out.
FLOWS: dict[str, tuple[list[Part], list[Part], list[Part]]] = {
    "empty": ([], [TEXT, PHRASE], [BLOCK]),
    "pcdata": ([TEXT], [PHRASE], [BLOCK]),
    "cdata": (["one<b>two</b><div>three</div>"], [], []),
    "inline": ([TEXT, PHRASE], [], [BLOCK]),
    "block": ([supplied("p", TEXT, PHRASE), BLOCK], [], []),
    "mixed": ([TEXT, PHRASE, BLOCK], [], []),
}


def in_paragraph(*parts: Part) -> list[Part]:
    return [supplied("p", *parts)] if parts else []


def add_flows(topic: Topic) -> None:
    for flow, group in product(FLOWS, ("inline", "block", "head", "anywhere")):
        content, phrases, blocks = FLOWS[flow]
        acme = unclosed("acme", *content)
        rest = [*in_paragraph(*phrases), *blocks]
        in_line = [supplied("p", "zero", acme, *phrases), *blocks]
        places = {
            "inline": {
                "first": page(supplied("p", acme, *phrases), *blocks),
                "after-text": page(*in_line),
            },
            "block": {
                "first": page(acme, *rest),
                "after-text": page(supplied("p", "zero"), acme, *rest),
            },
            "head": {
                "first": page(*rest, head=(acme,)),
                "after-text": page(supplied("p", "zero", Written("<acme>"), TEXT, PHRASE), BLOCK),
            },
            "anywhere": {"first": page(*rest, head=(acme,)), "after-text": page(*in_line)},
        }
        for place, root in places[group].items():
            line = f"ELE_acme is a FLO_{flow} included in GRP_{group}"
            add(topic, f"{flow}-in-{group}/{place}", root, line)


def add_grammars(topic: Topic) -> None:
    shelf = "ELE_shelf contains ELE_book included in GRP_block\nELE_book is a FLO_inline\n"
    books = unclosed("book", "one"), unclosed("book", "two")
    add(topic, "children", page(unclosed("shelf", *books), BLOCK), shelf)
    add(topic, "no-place", page(supplied("p", Written("<book>"), "one")), shelf)
    supplying = shelf + "ELE_shelf is supplied before ELE_book"
    add(topic, "supplied", page(supplied("shelf", *books)), supplying)
    add(topic, "override", page("one", PHRASE), "ELE_body is a FLO_mixed")
    unknown = closed("x-y", TEXT, BLOCK)
    add(topic, "unknown", page(closed("p", unknown), closed("ul", unknown)))


def add_lists(topic: Topic) -> None:
    items = unclosed("li", "one"), unclosed("li", "two")
    terms = unclosed("dt", "one"), unclosed("dd", "two"), unclosed("dt", "three"), unclosed("dd")
    options = unclosed("option", "one"), unclosed("option", "two")
    nested = unclosed("li", "outer", closed("ol", *items))
    bodies: dict[str, list[Part]] = {
        "unclosed-items": [closed("ul", *items)],
        "supplied-list": [supplied("ul", *items)],
        "nested": [closed("ul", nested, unclosed("li", "last"))],
        "item-ends-phrase": [closed("ul", unclosed("li", unclosed("b", "bold")), *items)],
        "text-ends-list": [unclosed("ul", closed("li", "one")), supplied("p", "after")],
        "term-after-unclosed-definition": [closed("dl", *terms)],
        "supplied-definitions": [closed("div", supplied("dl", *terms))],
        "unclosed-options": [supplied("p", closed("select", *options))],
        "supplied-select": [supplied("p", supplied("select", *options))],
    }
    add_bodies(topic, bodies)


def add_tables(topic: Topic) -> None:
    for written in product(("<", ""), repeat=4):
        table, section, row, cell = written
        if any(written):
            name = "-".join(n for n, w in zip(("table", "tbody", "tr", "td"), written) if w)
            rows = Tags(row, "tr", Tags(cell, "td", "one"), unclosed("td", "two"))
            add(topic, f"only-{name}", page(Tags(table, "table", Tags(section, "tbody", rows))))
    line = unclosed("tr", unclosed("th", "one"), unclosed("td", unclosed("p", "two")))
    inner = closed("table", supplied("tbody", line, line))
    columns = unclosed("colgroup", unclosed("col"), unclosed("col"))
    sections = [unclosed(name, line) for name in ("thead", "tbody", "tfoot")]
    bodies: dict[str, list[Part]] = {
        "sections": [closed("table", unclosed("caption", "name"), columns, *sections)],
        "nested": [closed("table", supplied("tbody", unclosed("tr", unclosed("td", inner)), line))],
        "ends-paragraph": [unclosed("p", "before"), inner],
    }
    add_bodies(topic, bodies)


def add_frames(topic: Topic) -> None:
    title, paragraph = closed("title", "one"), closed("p", "two")
    ways = {"<>": "both", "<": "start", ">": "end", "": "none"}
    for html, head, body in product(ways, repeat=3):
        root = Tags(html, "html", Tags(head, "head", title), Tags(body, "body", paragraph))
        add(topic, f"html-{ways[html]}.head-{ways[head]}.body-{ways[body]}", root)
    bodies: dict[str, list[Part]] = {
        "nothing": [],
        "unknown-tag-first": [closed("x-y", "one")],
        "text-after-the-end": [supplied("p", "one", Written("</body></html>"), "two")],
        "second-body": [paragraph, Written("<html><head></head><body>"), paragraph],
        "style-in-body": [closed("div", closed("style", "p{}"), "one")],
    }
    add_bodies(topic, bodies)


def add_syntax(topic: Topic) -> None:
    link = Element("a", Attribute("href", "x/y"), Attribute("hidden", ""), "one")
    phrases: dict[str, list[Part]] = {
        "letter-case": [Written("<A HREF='x/y' Hidden=''>one</a>", link)],
        "unquoted": [Written("<a href=x/y hidden>one</a>", link)],
        "repeated-attribute": [Written("<a href=x/y hidden href=z>one</a>", link)],
        "entities": [Written("&eacute;&copy &#x41;&#147;&nosuch; & ", "\xe9\xa9 A“&nosuch; & ")],
        "less-than": ["1 < 2 <3"],
        "void": [unclosed("br"), "one"],
        "empty-element-tag": [Element("span"), "one"],
        "stray-end-tag": [closed("b", "one", Written("</i>"), "two")],
        "overlap": [closed("b", unclosed("i", "one")), "two", Written("</i>")],
        "comment": [Comment(" <b> ")],
        "script": [closed("script", "if (a<b && c) write('</b>&amp;')")],
        "textarea": [closed("textarea", "<b>", Written("&amp;", "&"))],
    }
    add_bodies(topic, {name: [closed("p", *parts)] for name, parts in phrases.items()})


def add_cases(suite: Suite) -> None:
    def topic(name: str, about: str) -> Topic:
        return replace(suite.topic(f"html/{name}", about, "html-grammar", "html"), mode="html")

    add_flows(topic("flow", "an element begins or ends where its line of the grammar does not say"))
    add_grammars(topic("grammar", "a line of the grammar is not obeyed"))
    add_lists(topic("list", "an item nests in the one before it, or starts a new list"))
    add_tables(topic("table", "a missing tag of a table is not supplied"))
    add_frames(topic("frame", "the head or the body is missing, doubled or ended too soon"))
    add_syntax(topic("syntax", "markup that XML would refuse is misread"))
