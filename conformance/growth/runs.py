"""What can be repeated at each kind of place in a token."""

from typing import NamedTuple


class Run(NamedTuple):
    noun: str
    short: str  # What stands there while another place is long.
    fault: str  # What may not follow the run.
    fillers: dict[str, str]  # The first is the plainest.


SPACE, NAME, TEXT = "long white space", "a long name", "long text"
VALUE, IDENTIFIER = "a long value", "a long identifier"

LINE_ENDS = {"line-feeds": "{\n}", "crlf": "{\r\n}"}
REFERENCES = {"references": "{&amp;}", "decimal": "{&#65;}", "hexadecimal": "{x&#x4E2D;}"}

# Trimming by a regular expression is slow on white space that is not at the end.
CHARACTERS = {
    "letters": "{x}",
    "spaces": "x{ }x",
    "words": "{x }",
    **LINE_ENDS,
    "returns": "{x\r}",
    "non-ascii": "{é中\U00010400}",
    "closers": "{>}",
}
QUOTES = {"quotes": "{\"'}"}

RUNS = {
    "S": Run(SPACE, " ", "!", {"spaces": "{ }"}),
    "S?": Run(SPACE, "", "!", {"spaces": "{ }"}),
    "lines": Run(SPACE, " ", "!", {"spaces": "{ }", **LINE_ENDS, "mixed": "{\t\r \n}"}),
    "lines?": Run(SPACE, "", "!", {"spaces": "{ }", **LINE_ENDS, "mixed": "{\t\r \n}"}),
    "Name": Run(NAME, "a", "!", {"letters": "a{a}"}),
    "any-name": Run(NAME, "a", "!", {"letters": "a{a}", "marks": "a{.-_1}", "non-ascii": "a{é中}"}),
    "zeros": Run("many digits", "", "!", {"zeros": "{0}"}),
    "CharData": Run(
        TEXT,
        "x",
        "& ",
        {
            **CHARACTERS,
            **QUOTES,
            **REFERENCES,
            "blank": "{ }",
            "digits": "{0}1",
            "brackets": "{]}",
            "near-ends": "{]]x]>}",
            "escaped-references": "{&amp;amp;}",
        },
    ),
    "indent": Run(SPACE, "", "& ", {"spaces": "{ }", "lines": "{\n  }"}),
    "AttValue": Run(
        VALUE,
        "x",
        "<",
        {
            **CHARACTERS,
            **REFERENCES,
            "blank": "{ }",
            "tabs": "{x\t}",
            "digits": "{0}1",
            "quotes": "{'}",
            "attributes": "{ c='d'}",
            "tag-ends": "{/>}",
        },
    ),
    "value": Run(VALUE, "x", "<", {"letters": "{x}", "spaces": "x{ }x", "references": "{&amp;}"}),
    "Comment": Run(
        TEXT,
        "x",
        "--x",
        {**CHARACTERS, **QUOTES, "hyphens": "{-x}", "near-ends": "{->}", "markup": "{<!-x<?&]}"},
    ),
    "PI": Run(
        TEXT,
        "x",
        "\x01",
        {
            **CHARACTERS,
            **QUOTES,
            "blank": "{ }",
            "marks": "{?}",
            "openers": "{<?p }",
            "attributes": '{a@="b" }',
            "markup": "{<!--&]}",
        },
    ),
    "CData": Run(
        TEXT,
        "x",
        "\x01",
        {**CHARACTERS, "brackets": "{]}", "near-ends": "{]]x]>}", "openers": "{<![CDATA[&}"},
    ),
    "EntityValue": Run(
        VALUE,
        "x",
        "& ",
        {
            "letters": "{x}",
            "spaces": "x{ }x",
            "crlf": "{\r\n}",
            **REFERENCES,
            "markup": "{<b/>]>}",
            "quotes": "{'}",
            "openers": "{<!--}",
        },
    ),
    "SystemLiteral": Run(
        IDENTIFIER,
        "x",
        '"!',
        {"letters": "{x}", "path": "{x/../}", "escapes": "{%41é}", "markup": "{<'[>]}"},
    ),
    "PubidLiteral": Run(
        IDENTIFIER, "x", "<", {"letters": "{x}", "spaces": "x{ }x", "words": "{x \r\n}"}
    ),
    "URI": Run(
        IDENTIFIER, "u:x", "<", {"letters": "u:{x}", "path": "u:{x/../}", "escapes": "u:{%41}"}
    ),
    "Ignore": Run(
        TEXT,
        "x",
        "\x01",
        {"letters": "{x}", "brackets": "{]}", "near-starts": "{<!}", "quotes": "{\"'}"},
    ),
}
