"""Each repetition of each production, made long: whole, left unclosed, and with a fault at its end.

In a specimen, «label:kind» is a place where the grammar repeats something, and a star marks one
that is tried up to a huge size. A label that stands twice is long in both places.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..case import NOT_WELL_FORMED
from .runs import NAME, RUNS
from .shape import ENTITY_NAME, EXTERNAL_SUBSET, HUGE, USUAL, Shape, in_subset

PLACE = re.compile(r"«([-\w]+):([^»*]+)(\*?)»")
KEYWORD = re.compile(r"(?<=<!)--|[A-Z]{3,}(?![-\w])|version|encoding|standalone")
SUBSET = "long/subset/before/spaces"
DELIMITERS = {"equals": "=", "quote": '"', "apostrophe": "'", "slash": "/", "less": "<", "and": "&"}
SPECIALS = {
    "return": "\r",
    "next-line": "\x85",
    "no-break": "\xa0",
    "line-separator": "\u2028",
    "paragraph-separator": "\u2029",
    "astral": "\U0001F600",
}


class Specimen(NamedTuple):
    name: str
    what: str
    rules: str
    text: str
    host: str | None = None  # The document, if the text is its external entity.


def declaration(name: str, what: str, rules: str, text: str) -> Specimen:
    return Specimen(name, what, rules, in_subset(text))


SPECIMENS = (
    Specimen(
        "start-tag",
        "a start-tag",
        "start-tag attribute eq name space",
        '<«name:any-name*»«after-name:lines*»«attribute:any-name*»«before-eq:S?»=«after-eq:S?»"1"'
        '«between:lines»c="2"«at-end:lines?*»></«name:any-name*»>',
    ),
    Specimen(
        "empty-tag",
        "an empty-element tag",
        "empty-elem-tag",
        '<r><«name:Name»«after-name:S?»/><b c="1"«after-value:lines?*»/></r>',
    ),
    Specimen("end-tag", "an end-tag", "end-tag", "<r><a></a«inner:lines?*»></r«last:lines?»>"),
    Specimen("attribute", "an attribute", "att-value", '<a b="«value:AttValue*»"/>'),
    Specimen("apostrophes", "an attribute", "att-value", "<a b='«value:value*»'/>"),
    Specimen("text", "an element", "char-data content", "<a>«text:CharData*»</a>"),
    Specimen("indent", "an element", "content", "<a><b/>«between:indent»<b/></a>"),
    Specimen("comment", "a comment", "comment", "<a><!--«text:Comment*»--></a>"),
    Specimen("pi", "a PI", "pi pi-target", "<a><?«target:any-name*» «text:PI*»?></a>"),
    Specimen("cdata", "a CDATA section", "cdata", "<a><![CDATA[«text:CData*»]]></a>"),
    Specimen(
        "reference",
        "a character reference",
        "char-ref",
        '<a b="&#«decimal-in-value:zeros»65;&#x«hexadecimal-in-value:zeros»41;">'
        "&#«decimal:zeros*»65;&#x«hexadecimal:zeros»41;</a>",
    ),
    Specimen(
        "qualified",
        "a tag with namespaces",
        "ns-qname ns-prefix ns-local-part ns-ncname",
        '<«prefix:Name»:«local:Name» xmlns:«prefix:Name»="«uri:URI»" xmlns="«default:URI*»"'
        ' «prefix:Name»:«attribute:Name»="1"/>',
    ),
    Specimen(
        "outside",
        "the prolog or after the root",
        "prolog misc document",
        "«first:lines?*»<!--c-->«before-root:S?»<a/>«last:lines?*»",
    ),
    Specimen("prolog-comment", "a comment", "comment", "<!--«text:Comment»--><a/>"),
    Specimen("prolog-pi", "a PI", "pi", "<?«target:Name» «text:PI»?><a/>"),
    Specimen(
        "xml-decl",
        "the XML declaration",
        "xml-decl version-info version-num encoding-decl sd-decl",
        '<?xml«before-version:S»version«before-eq:S?»=«after-eq:S?»"1.0«version:zeros»"'
        '«before-encoding:S»encoding«encoding-eq:S?»=«encoding-value:S?»"UTF-8"'
        '«before-standalone:S»standalone«standalone-eq:S?»=«standalone-value:S?»"no"'
        "«at-end:S?*»?>«after:S?»<a/>",
    ),
    Specimen(
        "doctype",
        "the DOCTYPE",
        "doctype-decl external-id system-literal",
        "<!DOCTYPE«before-name:lines»«name:Name*»«after-name:S»SYSTEM«before-system:S»"
        '"«system:SystemLiteral*»"«at-end:S?»>«after:S?»<a/>',
    ),
    Specimen(
        "public",
        "the DOCTYPE",
        "external-id pubid-literal",
        '<!DOCTYPE a PUBLIC«before-public:S»"«public:PubidLiteral*»"«between:S»"x"><a/>',
    ),
    Specimen("bare-doctype", "the DOCTYPE", "doctype-decl", "<!DOCTYPE a«at-end:S?»><a/>"),
    Specimen(
        "subset",
        "the internal subset",
        "int-subset decl-sep",
        "<!DOCTYPE a«before-bracket:S?»[«before:lines?*»<!ELEMENT a ANY>«after:S?»]"
        "«after-bracket:S?»><a/>",
    ),
    declaration("subset-comment", "a comment of the DTD", "comment", "<!--«text:Comment*»-->"),
    declaration("subset-pi", "a PI of the DTD", "pi", "<?«target:Name» «text:PI»?>"),
    declaration(
        "element-decl",
        "an element declaration",
        "element-decl",
        "<!ELEMENT«before-name:S»«name:Name»«after-name:S»EMPTY«at-end:S?»>",
    ),
    declaration(
        "children",
        "an element declaration",
        "children cp choice seq",
        "<!ELEMENT a («first:S?»«name:Name»«before-comma:S?»,«after-comma:S?»(b«before-bar:S?»|"
        "«after-bar:S?»c«choice-end:S?»)*«sequence-end:S?»)>",
    ),
    declaration(
        "mixed-decl",
        "an element declaration",
        "mixed",
        "<!ELEMENT a («first:S?»#PCDATA«before-bar:S?»|«after-bar:S?»«name:Name»«last:S?»)*>"
        "<!ELEMENT b (#PCDATA«alone:S?»)>",
    ),
    declaration(
        "attlist",
        "an attribute-list declaration",
        "attlist-decl att-def default-decl",
        "<!ATTLIST«before-element:S»«element:Name»«before-name:S»«name:Name»«before-type:S»CDATA"
        '«before-default:S»#FIXED«after-fixed:S»"«default:value*»"«at-end:S?»>',
    ),
    declaration(
        "enumeration",
        "an attribute-list declaration",
        "enumeration notation-type nmtoken",
        "<!ATTLIST a b («first:S?»«token:Name»«before-bar:S?»|«after-bar:S?»c«last:S?») #IMPLIED"
        " n NOTATION«after-notation:S»(«notation-first:S?»«notation:Name»«notation-before-bar:S?»|"
        "«notation-after-bar:S?»c«notation-last:S?») #IMPLIED>",
    ),
    Specimen(
        "entity-decl",
        "an entity declaration",
        "ge-decl entity-value entity-ref",
        in_subset(
            '<!ENTITY«before-name:S»«name:Name»«after-name:S»"x"«at-end:S?»>'
            '<!ENTITY unused "«value:EntityValue*»">',
            '<a b="&«name:Name»;">&«name:Name»;</a>',
        ),
    ),
    declaration(
        "parameter-decl",
        "an entity declaration",
        "pe-decl pe-reference",
        '<!ENTITY«before-percent:S»%«after-percent:S»«name:Name»«after-name:S»""«at-end:S?»>'
        '<!ENTITY % unused "«value:EntityValue»">%«name:Name»;',
    ),
    declaration(
        "unparsed-decl",
        "an entity declaration",
        "ndata-decl",
        '<!ENTITY e PUBLIC«before-public:S»"«public:PubidLiteral»"«between:S»'
        '"«system:SystemLiteral»"«before-ndata:S»NDATA«after-ndata:S»«notation:Name»>',
    ),
    declaration(
        "notation-decl",
        "a notation declaration",
        "notation-decl public-id",
        '<!NOTATION«before-name:S»«name:Name»«after-name:S»PUBLIC«before-public:S»"x"«at-end:S?»>',
    ),
    Specimen(
        "text-decl",
        "a text declaration",
        "text-decl ext-parsed-ent",
        '<?xml«first:S»version="1.0"«before-encoding:S»encoding="UTF-8"«at-end:S?»?>x',
        in_subset(f'<!ENTITY e SYSTEM "{ENTITY_NAME}">', "<a>&e;</a>"),
    ),
    Specimen(
        "section",
        "a conditional section",
        "include-sect ignore-sect ignore ignore-sect-contents ext-subset-decl",
        "<![«before-include:S?»INCLUDE«after-include:S?»[«inside:S?»]]>"
        "<![«before-ignore:S?»IGNORE«after-ignore:S?»[«ignored:Ignore»]]>",
        EXTERNAL_SUBSET,
    ),
)


def filled(text: str, label: str, filler: str) -> str:
    return PLACE.sub(lambda place: filler if place[1] == label else RUNS[place[2]].short, text)


def place_shapes(specimen: Specimen, place: re.Match[str]) -> Iterator[Shape]:
    label, kind, huge = place.groups()
    run, stem = RUNS[kind], f"long/{specimen.name}/{label}"
    before, after = specimen.text[: place.start()], specimen.text[place.end() :]
    # Whatever makes one plain run slow makes them all slow, and the same goes for a whole subset.
    plainest = f"{stem}/{next(iter(run.fillers))}"
    inside = (SUBSET,) if "<!DOCTYPE a [" in before and specimen.name != "subset" else ()
    for name, filler in run.fillers.items():
        name = f"{stem}/{name}"
        texts = {
            "": filled(specimen.text, label, filler),
            ".unclosed": filled(before, label, filler) + filler[: filler.index("}") + 1],
            ".fault": filled(before + filler + run.fault + after, label, filler),
        }
        for ending, text in texts.items():
            shape = Shape(
                name + ending,
                f"{run.noun} in {specimen.what}",
                specimen.rules,
                specimen.host or text,
                text if specimen.host else None,
                reach=HUGE if huge and name + ending == plainest else USUAL,
                like=(*inside, plainest, name),
            )
            if not ending:
                yield shape
            elif text != texts[""]:
                about = f"{shape.about} that is unclosed or faulty"
                yield replace(shape, about=about, verdict=NOT_WELL_FORMED)


def misplaced_shapes(specimen: Specimen, place: re.Match[str]) -> Iterator[Shape]:
    """A scanner may go back over a name or gap when one certain delimiter follows it. One that
    reads up to each ">" and tries again is slow on many of those where none may stand."""
    label, run = place[1], RUNS[place[2]]
    if run.fault != "!":
        return
    before, after = specimen.text[: place.start()], specimen.text[place.end() :]
    stem, (name, filler) = f"long/{specimen.name}/{label}", next(iter(run.fillers.items()))
    closers = "{>}" if run.noun == NAME and before[-1] not in " »" else "!{>}"
    faults = {"closers": (closers, run.short, f'many misplaced ">" in {specimen.what}')}
    if specimen.name.endswith("-tag"):
        about = f"{run.noun} in {specimen.what} that is unclosed or faulty"
        faults |= {key: (filler + mark, filler, about) for key, mark in DELIMITERS.items()}
    for key, (here, elsewhere, about) in faults.items():
        text = filled(before + here + after, label, elsewhere)
        yield Shape(
            f"{stem}/{key}.fault",
            about,
            specimen.rules,
            specimen.host or text,
            text if specimen.host else None,
            NOT_WELL_FORMED,
            like=() if key == "closers" else (f"{stem}/{name}",),
        )


def keyword_shapes(specimen: Specimen) -> Iterator[Shape]:
    """A scanner may compare all that it has gathered with each keyword, after every character."""
    short = filled(specimen.text, "", "")
    firsts = {keyword[0]: keyword for keyword in reversed(list(KEYWORD.finditer(short)))}
    for keyword in sorted(firsts.values(), key=re.Match.start):
        stem = f"long/{specimen.name}/keyword/{keyword[0].lower().replace('--', 'hyphens')}"
        start = short[: keyword.start()] + "X{X}"
        for ending, text in ("unclosed", start), ("fault", start + short[keyword.end() :]):
            yield Shape(
                f"{stem}.{ending}",
                "a long word in place of a keyword",
                specimen.rules,
                specimen.host or text,
                text if specimen.host else None,
                NOT_WELL_FORMED,
                like=(SUBSET,) if "<!DOCTYPE a [" in start else (),
            )


def names_with_colons() -> Iterator[Shape]:
    """Without namespaces a name may have many colons, and a parser may still split it at each."""
    for specimen in SPECIMENS:
        labels = [
            place[1] for place in PLACE.finditer(specimen.text) if RUNS[place[2]].noun == NAME
        ]
        for label in dict.fromkeys(labels if specimen.name != "qualified" else ()):
            yield Shape(
                f"without-namespaces/colons/{specimen.name}-{label}",
                "a name with many colons",
                "name",
                filled(specimen.text, label, "a{:a}"),
                like=(f"long/{specimen.name}/{label}/letters",),
                needs="!namespaces",
            )


def special_shapes() -> Iterator[Shape]:
    """Characters that the "." or the white space of a regular expression treats unlike XML."""
    for place, document in {
        "text": '<a>«»<b c="d"/></a>',
        "attribute": '<a b="«»"><b c="d"/></a>',
        "comment": '<a><!--«»--><b c="d"/></a>',
        "pi": '<a><?p «»?><b c="d"/></a>',
        "cdata": '<a><![CDATA[«»]]><b c="d"/></a>',
    }.items():
        for name, special in SPECIALS.items():
            for form, filler in ("last", "{x}" + special), ("many", f"x{{{special}}}x"):
                about = "long text with an unusual space or line end"
                text = document.replace("«»", filler)
                yield Shape(f"long/special/{place}/{name}-{form}", about, "char", text)


def shapes() -> Iterator[Shape]:
    for specimen in SPECIMENS:
        firsts = {place[1]: place for place in reversed(list(PLACE.finditer(specimen.text)))}
        for place in sorted(firsts.values(), key=re.Match.start):
            yield from place_shapes(specimen, place)
            yield from misplaced_shapes(specimen, place)
        yield from keyword_shapes(specimen)
    yield from special_shapes()
