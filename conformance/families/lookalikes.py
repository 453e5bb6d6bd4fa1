"""Each piece of markup as plain data, in each construct that may hold it.

A parser that searches for the end of a construct, or cuts a document up with patterns, finds these.
"""

from collections.abc import Callable
from itertools import product

from ..contexts import WHITE
from ..model import PI, Attribute, CData, Comment, Document, Element, Part, XmlDecl, in_root
from ..model.tokens import GAP, QUOTE, SPACE
from ..specimens import TAGS, XML_DECLS
from ..suite import Suite

MARKUP = {
    "gt": ">",
    "lt": "<",
    "slash": "/",
    "empty-tag-close": "/>",
    "start-tag": "<a>",
    "end-tag": "</a>",
    "equals": "=",
    "quote": '"',
    "apostrophe": "'",
    "both-quotes": "'\"",
    "attribute": ' c="w"',
    "attribute-in-apostrophes": " c='w'",
    "namespace": " xmlns='u'",
    "ampersand": "&",
    "reference": "&lt;",
    "unknown-reference": "&e;",
    "character-reference": "&#0;",
    "semicolon": ";",
    "comment-open": "<!--",
    "comment-close": "-->",
    "hyphen": "-",
    "pi-open": "<?",
    "pi-close": "?>",
    "question": "?",
    "xml-decl": '<?xml version="1.0"',
    "cdata-open": "<![CDATA[",
    "cdata-close": "]]>",
    "open-bracket": "[",
    "close-bracket": "]",
    "subset-close": "]>",
    "doctype": "<!DOCTYPE a [",
    "entity-decl": "<!ENTITY e 't'>",
    "backslash": "\\",
    "line-feed": "\n",
    "tab": "\t",
    "spaces": "  ",
}
POSITIONS = {"alone": "{}", "first": "{}x", "inside": "x{}y", "last": "x{}"}


def fits_value(data: str) -> bool:
    return not {"<", "&"} & set(data) and not {"'", '"'} <= set(data)


def fits_pi(data: str) -> bool:
    return "?>" not in data and not data[0].isspace()


def fits_comment(data: str) -> bool:
    return "--" not in data + "-"


def twice(node: Callable[[str], Part]) -> Callable[[str], Document]:
    """The second one has the delimiter that a search which overshoots will find."""
    return lambda data: in_root(node(data), "t", node("z"))


def around(node: Callable[[str], Part], first: bool) -> Callable[[str], Document]:
    return lambda data: Document(*[node(data), Element("a", "t"), node("z")][:: 1 if first else -1])


def instruction(data: str) -> Part:
    return PI("p", data)


def valued(*content: Part) -> Callable[[str], Part]:
    return lambda data: Element("d", Attribute("b", data), *content)


HOLDERS: dict[str, tuple[str, Callable[[str], bool], Callable[[str], Document]]] = {
    "text": (
        "char-data",
        lambda data: not {"<", "&"} & set(data) and "]]>" not in data,
        twice(lambda data: Element("d", data)),
    ),
    "root-attribute": (
        "att-value",
        fits_value,
        lambda data: in_root(Attribute("b", data), Attribute("f", "z"), "t"),
    ),
    "start-tag": ("att-value", fits_value, twice(valued(""))),
    "empty-tag": ("att-value", fits_value, twice(valued())),
    "cdata": ("cdata", lambda data: "]]>" not in data, twice(CData)),
    "comment": ("comment", fits_comment, twice(Comment)),
    "prolog-comment": ("comment", fits_comment, around(Comment, True)),
    "epilog-comment": ("comment", fits_comment, around(Comment, False)),
    "pi": ("pi", fits_pi, twice(instruction)),
    "prolog-pi": ("pi", fits_pi, around(instruction, True)),
    "epilog-pi": ("pi", fits_pi, around(instruction, False)),
}


def hidden_markup(suite: Suite) -> None:
    about = "what only looks like markup ends a construct, or begins one"
    for (place, (rule, fits, build)), (name, markup) in product(HOLDERS.items(), MARKUP.items()):
        topic = suite.topic(f"content/lookalike/{place}/{name}", about, rule).only_full()
        for position, template in POSITIONS.items():
            if fits(data := template.format(markup)):
                case = topic.accept(position, build(data))
                if position == "inside":
                    topic.fed(f"{position}.bytewise", case, 1)


def layouts(suite: Suite) -> None:
    """One place at a time, since a pattern that fails at one may not be reached by the others."""
    about = "a tag or the XML declaration is misread for one kind of white space or quote"
    for name, node in (TAGS | XML_DECLS).items():
        is_tag = not isinstance(node, XmlDecl)
        document = in_root(node, "t") if is_tag else Document(node, Element("a"))
        tokens = list(document.tokens())
        texts = [token.text for token in tokens]

        def respell(label: str, rule: str, changes: dict[int, str]) -> None:
            text = "".join(changes.get(at, text) for at, text in enumerate(texts))
            topic = suite.topic(f"content/layout/{name}", about, rule).only_full()
            topic.accept(label, document, document.source().with_file(None, text.encode()))

        gaps = [at for at, token in enumerate(tokens) if token.role in (SPACE, GAP)]
        for (number, at), (kind, white) in product(enumerate(gaps, 1), WHITE.items()):
            respell(f"gap{number}-{kind}", tokens[at].rule, {at: white})
        quotes = [at for at, token in enumerate(tokens) if token[::2] == ('"', QUOTE)]
        for number, pair in enumerate(zip(quotes[::2], quotes[1::2]), 1):
            respell(f"apostrophes{number}", tokens[pair[0]].rule, dict.fromkeys(pair, "'"))


def add_cases(suite: Suite) -> None:
    hidden_markup(suite)
    layouts(suite)
