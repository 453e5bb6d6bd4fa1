"""Good documents with one known damage. A liberal parser is scored on the text that it keeps.

No specification says how to recover, so a case asks only for text that the damage did not touch.
"""

from __future__ import annotations

import re
from dataclasses import replace

from ..case import ACCEPT, Case, Result, Source
from ..charsets import CHARSETS, UNICODE_FORMS
from ..model import UTF8, UTF16LE, Attribute, Document, Element, Ref, XmlDecl, in_subset
from ..suite import Suite, Topic

TITLE, FIRST, SECOND, LAST = "Caf\xe9 news", "before it", "after it", "fish & chips <now>"
TEXTS = (TITLE, FIRST, SECOND, LAST)
ESCAPED = ("fish ", Ref("amp"), " chips ", Ref("lt"), "now>")
FEED = Element(
    "feed",
    Element("title", TITLE),
    Element("item", Attribute("id", "1"), FIRST, " + ", Element("b", SECOND)),
    Element("note", *ESCAPED),
)
START, END, ITEM, MIDDLE = "<feed>", "</feed>", '<item id="1">', "+"

LAST_WORDS = "the last words"
LOCAL_FAULTS = (
    "document xml-decl text-decl content attr dtd entity parameter namespace xml11"
    " char name grammar"
).split()
# After a delimiter is lost, no reader can know where the construct was meant to end.
UNDELIMITED = re.compile(r"/(close|quote|subset-close)\d+/|/delimiter/|/holds-root|closes-subset")

# A parser may fairly take the first element for the root, and drop what follows its end.
OUTSIDE_ROOT = "recovers:outside-root"
DISPLACED_ROOT = (
    "html-before-declaration break-before-root comment-after-break text-after-break"
    " html-and-pi-before-root root-closed-early"
).split()
AFTER_ROOT = re.compile(rb"(</a\s*>|<a(\s[^<]*)?/>).*" + LAST_WORDS.encode(), re.DOTALL)

# By rule: each damage is a name, the text that it replaces, and what takes its place.
DAMAGE: dict[str, dict[str, tuple[str, str]]] = {
    "reference": {
        "bare-ampersand": (MIDDLE, "&"),
        "two-ampersands": (MIDDLE, "&&"),
        "ampersand-in-attribute": (ITEM, '<item id="1 & 2">'),
    },
    "entity-ref": {
        "long-word": (MIDDLE, "&" + "n" * 5000),
        "ampersand-in-word": (MIDDLE, "R&D"),
        "no-semicolon": (MIDDLE, "&amp"),
        "query-in-attribute": (ITEM, '<item id="?a=1&b=2">'),
    },
    "wfc-entity-declared": {
        "html-entity": (MIDDLE, "&nbsp;"),
        "upper-case-entities": (MIDDLE, "&LT; &AMP; &QUOT; &GT;"),
        "html-entity-no-semicolon": (MIDDLE, "&copy &copy=1"),
        "unknown-entity": (MIDDLE, "&unknown;"),
        "html-entity-in-attribute": (ITEM, '<item id="&eacute;">'),
    },
    "char-ref": {
        "no-digits": (MIDDLE, "&#;"),
        "number-no-semicolon": (MIDDLE, "&#233"),
        "capital-x": (MIDDLE, "&#XE9;"),
    },
    "wfc-legal-character": {
        "reference-to-form-feed": (MIDDLE, "&#12;"),
        "reference-to-half-a-pair": (MIDDLE, "&#xD83D;&#65;"),
        "reference-to-nul": (MIDDLE, "&#0;"),
        "reference-to-control": (MIDDLE, "&#27;"),
        "reference-to-surrogates": (MIDDLE, "&#55357;&#56832;"),
        "reference-beyond-unicode": (MIDDLE, "&#x110000;"),
    },
    "char": {
        "nul": (MIDDLE, "\0"),
        "control": (MIDDLE, "\x0b"),
        "noncharacter": (MIDDLE, "\uffff"),
        "control-in-attribute": (ITEM, '<item id="\x1b">'),
        "control-in-cdata": (MIDDLE, "<![CDATA[\x08]]>"),
    },
    "char-data": {
        "bare-lt": (MIDDLE, "<"),
        "lt-before-digit": (MIDDLE, "<3"),
        "section-close": (MIDDLE, "]]>"),
    },
    "xml-decl": {
        "space-before-declaration": (START, f'\n <?xml version="1.0"?>{START}'),
        "unquoted-encoding": (START, f"<?xml version=1.0 encoding=utf-8?>{START}"),
        "no-version": (START, f"<?xml ?>{START}"),
        "declaration-inside": (MIDDLE, '<?xml version="1.0"?>'),
        "late-unknown-encoding": (START, f'\n<?xml version="1.0" encoding="x-none"?>{START}'),
        "late-long-declaration": (
            START,
            f'\n<?xml version="1.0"{" " * 40}encoding="UTF-8"?>{START}',
        ),
    },
    "prolog": {
        "signs-before-root": (START, f"\ufeff\xa0; <{START}"),
        "html-before-declaration": (
            START,
            f'<br />\n<b>Warning</b>: no key<br />\n<?xml version="1.0"?>{START}',
        ),
        "html-before-doctype": (START, f"x<!DOCTYPE feed>{START}"),
        "break-before-root": (START, f"<br />\n{START}"),
        "comment-after-break": (START, f"<br />\n<!--c-->{START}"),
        "text-after-break": (START, f"<br />\nno key\n{START}"),
        "colour-before-root": (START, f"\x1b[31mno key\x1b[0m\n{START}"),
        "html-and-pi-before-root": (START, f"x<b>no key</b><?p?>{START}"),
        "stylesheet-after-junk": (START, f"x<?xml-stylesheet?>{START}"),
        "section-before-root": (START, f"x<![if IE]><?p?>{START}"),
        "log-before-root": (START, "notice: no key\n" * 600 + START),
        "junk-before-root": (START, f"Warning: deprecated\n{START}"),
        "junk-before-declaration": (START, f'1f4\r\n<?xml version="1.0"?>{START}'),
    },
    "misc": {
        "junk-after-root": (END, f"{END}\nserved in 3 ms"),
        "nul-after-root": (END, f"{END}\0\0"),
        "comments-then-junk": (END, f"{END}<!--c--> <?p?> x"),
        "unclosed-comment-after-root": (END, f"{END}<!--c"),
        "declaration-after-root": (END, f'{END}<?xml version="1.0"?>'),
        "end-tag-after-root": (END, END + END),
    },
    "document": {"second-root": (END, f"{END}<script/>")},
    "element": {
        "root-unclosed": (END, ""),
        "missing-end-tag": ("</item>", ""),
        "void-element": (MIDDLE, "<br>"),
    },
    "wfc-element-type-match": {
        "stray-end-tag": (MIDDLE, "</p>"),
        "stray-end-tags": (MIDDLE, "</p></div></td>"),
        "wrong-case": ("</title>", "</TITLE>"),
        "shortened": ("</title>", "</titl>"),
        "lengthened": ("</title>", "</titles>"),
        "misspelled": ("</title>", "</titel>"),
        "misnested": ("</b></item>", "</item></b>"),
        "missing-start-tag": ("<b>", ""),
        "root-closed-early": (MIDDLE, END),
    },
    "end-tag": {
        "end-tag-unclosed": ("</title>", "</title"),
        "end-tag-runs-into-text": ("</title>", "</titletext "),
        "end-tag-with-attribute": ("</title>", '</title id="1">'),
        "end-tag-of-other-unclosed": ("</title>", "</headline "),
        "end-tag-with-long-junk": ("</title>", f"</title{' ' * 40}/>"),
        "end-tag-of-no-name": (MIDDLE, "</3>"),
        "nameless-end-tag": ("</title>", "</>"),
    },
    "start-tag": {
        "unseparated-attributes": (ITEM, '<item id="1"class="2">'),
        "comma-between-attributes": (ITEM, '<item id="1", class="2">'),
        "start-tag-unclosed": (START, "<feed"),
        "doubled-equals": (ITEM, '<item id=="1" b= c>'),
        "no-equals": (ITEM, '<item id"1">'),
        "sign-in-tag": (ITEM, '<item \xd7 id="1" / >'),
        "tag-runs-into-tag": (MIDDLE, '<br id="1" <br/>'),
        "unquoted-in-empty-tag": (MIDDLE, "<br id=1/>"),
        "extra-quote": (ITEM, '<item id="1"">'),
    },
    "attribute": {"valueless": (ITEM, "<item checked>"), "no-value": (ITEM, "<item id=>")},
    "att-value": {
        "unquoted": (ITEM, "<item id=1>"),
        "unquoted-reference": (ITEM, "<item id=1&amp;2&3\x01>"),
        "lt-in-value-then-valueless": (ITEM, '<item id="1 <2> 3" c>'),
        "gt-in-value-then-unquoted": (ITEM, '<item id="1>2" c=3 d="4>5">'),
        "long-value-unclosed": (ITEM, '<item id="1>' + "n " * 5000),
        "value-then-equals": (ITEM, '<item id="1 c= d/><b c="2">'),
        "value-ends-early": (ITEM, '<item id="say "no" <b>" c="1">'),
        "tag-in-value": (ITEM, '<item id="<br/>" c="<i>">'),
        "unquoted-address": (ITEM, "<item id=/a/b?c=d>"),
        "lt-in-value": (ITEM, '<item id="1<2">'),
        "value-unclosed-before-value": (ITEM, '<item id="1 &amp; 2>"x<b/>'),
        "unquoted-with-lt": (ITEM, "<item id=1\t2 c=3<b/>"),
        "two-lts-in-value": (ITEM, '<item id="1<2<3" c="4">'),
        "lt-in-value-then-long-name": (ITEM, f'<item id="1<2" {"c" * 40}="3">'),
        "value-unclosed": (ITEM, '<item id="1>'),
    },
    "wfc-unique-att-spec": {"repeated-attribute": (ITEM, '<item id="1" id="2">')},
    "nsc-prefix-declared": {
        "reserved-name-with-marks": (MIDDLE, '<b xmlns:xml="\u202e\u2067\x85"/>'),
        "emptied-prefix-used": (MIDDLE, '<p:b xmlns:p="" xmlns:q="u" xmlns=""/>'),
        "undeclared-prefix": (MIDDLE, "<media:thumbnail/>"),
        "undeclared-attribute-prefix": (ITEM, '<item rdf:about="1">'),
    },
    "comment": {
        "hyphens-in-long-comment": (MIDDLE, "<!-- -- " + "n " * 5000 + "-->"),
        "hyphens-in-comment": (MIDDLE, "<!-- a -- b -->"),
        "bang-in-close": (MIDDLE, "<!-- a --!> <!---->"),
        "three-hyphens": (MIDDLE, "<!-- a --->"),
        "nested-comment": (MIDDLE, "<!-- a <!-- b --> c -->"),
        "conditional-comment": (MIDDLE, "<![if IE]>"),
    },
    "pi": {
        "no-target": (MIDDLE, "<? echo ?>"),
        "no-space": (MIDDLE, "<?p=1?>"),
        "sgml-close": (MIDDLE, "<?p a><?q b><? c>"),
    },
    "cd-start": {"lower-case-cdata": (MIDDLE, "<![cdata[t]]>")},
    "doctype-decl": {
        "lower-case-doctype": (START, f"<!doctype feed>{START}"),
        "public-alone": (START, f'<!DOCTYPE feed PUBLIC "-//p">{START}'),
        "broken-declaration": (START, f"<!DOCTYPE feed [<!ELEMENT feed>]>{START}"),
        "nameless-doctype": (START, f"<!DOCTYPE [<!ENTITY e 't'>]>{START}"),
        "text-before-close": (START, f"<!DOCTYPE feed [<!ENTITY e 't'>] x>{START}"),
        "reference-before-declaration": (
            START,
            f"<!DOCTYPE feed [<!ATTLIST feed b CDATA '&e;&f;'>]>{START}",
        ),
        "junk-in-subset": (START, f"<!DOCTYPE feed [junk <!ENTITY e '>' x> %]>{START}"),
        "lt-in-subset": (START, f"<!DOCTYPE feed [< <!ENTITY e 't'>]>{START}"),
        "subset-unclosed": (START, f"<!DOCTYPE feed [<!ENTITY e 't'>{START}"),
        "doctype-inside": (MIDDLE, "<!DOCTYPE html>"),
    },
}


def liberal(suite: Suite, name: str, about: str, rule: str) -> Topic:
    return replace(suite.topic(f"recovery/{name}", about, rule, "recovery"), mode="liberal")


def keeping(*texts: str) -> Result:
    return Result(ACCEPT, keep=texts)


def damaged_markup(suite: Suite) -> None:
    good = Document(FEED).source()
    about = "correct text is lost beside a fault"
    liberal(suite, "undamaged", about, "document").add("feed", good, keeping(*TEXTS))
    for rule, damages in DAMAGE.items():
        topic = liberal(suite, rule, about, rule)
        for name, (old, new) in damages.items():
            needs = [OUTSIDE_ROOT] if name in DISPLACED_ROOT else []
            case = topic.needing(*needs).add(name, good.replace(old, new), keeping(*TEXTS))
            topic.fed(f"{name}.bytewise", case, 1)
    # What follows an opening that is never closed may fairly be taken as part of it.
    for rule, opening in {"comment": "<!--", "cd-sect": "<![CDATA[", "pi": "<?p "}.items():
        topic = liberal(suite, rule, about, rule)
        topic.add("unclosed", good.replace(MIDDLE, opening), keeping(TITLE, FIRST))
    for name, ending in {
        "two-pis": "<?p a> <?q b>",
        "bare-pi": "<? a",
        "bare-end-tag": "</",
    }.items():
        source = good.replace(END, ending)
        liberal(suite, "pi", about, "pi").only_full().add(
            f"ends-with-{name}", source, keeping(*TEXTS)
        )
    rootless = good.replace(START, "").replace(END, "")
    topic = liberal(suite, "document", about, "document").needing(OUTSIDE_ROOT)
    topic.add("no-root", rootless, keeping(*TEXTS))


def damaged_subsets(suite: Suite) -> None:
    about = "text is lost after a fault in the external subset"
    topic = liberal(suite, "subset", about, "wfc-external-subset").needing(
        "dtd", "external-parameter"
    )
    for name, text in {
        "model-undeclared": "<!ELEMENT a %model;><!ELEMENT b ANY>",
        "keyword-undeclared": "<![%draft;[<!ELEMENT a ANY>]]>",
        "html-page": "<!DOCTYPE html><title>Not found</title>",
    }.items():
        topic.only_full().add(name, in_subset([text], LAST_WORDS).source(), keeping(LAST_WORDS))


def cut_off(suite: Suite) -> None:
    topic = liberal(
        suite, "cut", "text that arrived whole is lost when the rest does not", "element"
    )
    data = Document(FEED).encoded()
    ends = {text: data.index(text.encode()) + len(text.encode()) for text in TEXTS[:-1]}
    ends[LAST] = data.index(b"</note>")
    for length in range(len(START), len(data)):
        whole = [text for text, end in ends.items() if end <= length]
        typical = length in ends.values()
        topic.only_full(not typical).add(f"after-{length}", Source(data[:length]), keeping(*whole))


def encodings(suite: Suite) -> None:
    about = "a fault in the encoding costs more than the bytes at fault"
    topic = liberal(suite, "encoding", about, "encoding-illegal-bytes").needing("bytes")
    good = Document(FEED).source()
    later = good.replace(SECOND, "apr\xe8s \u4e2d")
    for name, digits in {
        "latin-1-byte": "E9",
        "smart-quote": "92",
        "cut-character": "E4B8",
        "surrogate": "EDA080",
    }.items():
        source = later.replace(MIDDLE, bytes.fromhex(digits))
        topic.add(name, source, keeping(TITLE, FIRST, "apr\xe8s \u4e2d", LAST))
    # Of a text whose encoding is misstated, only what is ASCII is sure.
    ascii_only = keeping("Caf", " news", *TEXTS[1:])
    for name, rule, claim, codec in (
        ("undeclared-latin-1", "encoding-undeclared", None, CHARSETS["ISO-8859-1"].codec),
        ("latin-1-says-utf-8", "encoding-illegal-bytes", "UTF-8", CHARSETS["ISO-8859-1"].codec),
        ("utf-8-says-ascii", "encoding-illegal-bytes", "US-ASCII", UTF8),
        ("utf-8-says-utf-16", "encoding-mismatch", "UTF-16", UTF8),
        ("utf-16-says-utf-8", "encoding-mismatch", "UTF-8", UTF16LE),
        ("unknown", "encoding-unsupported", "x-none", UTF8),
    ):
        topic.under(rule).add(
            name, Document(XmlDecl("1.0", claim), FEED, codec=codec).source(), ascii_only
        )
    served = topic.needing("content-type").only_full()
    for name, charset, codec in (
        ("unknown", "x-none", UTF8),
        ("utf-16", "utf-16", UTF8),
        ("utf-8", "utf-8", UNICODE_FORMS["utf-16le"][1]),
    ):
        source = Document(XmlDecl(), FEED, codec=codec).source()
        replace(served, content_type=f"text/xml; charset={charset}").add(
            f"served-as-{name}", source, ascii_only
        )
    for name in ("US-ASCII", "Shift_JIS", "EUC-JP", "ISO-8859-3", "ISO-2022-JP"):
        legacy = CHARSETS[name]
        text = Document(XmlDecl("1.0", name), FEED).text().replace("\xe9", "e")
        illegal = bytes.fromhex(legacy.illegal.split()[0])
        source = Source(legacy.encode(text)).replace(MIDDLE, illegal)
        case = (
            topic.needing(*legacy.codec.needs)
            .only_full()
            .add(f"illegal-in-{name.lower()}", source, ascii_only)
        )
        topic.fed(f"illegal-in-{name.lower()}.bytewise", case, 1)
    long = later.replace(MIDDLE, (b"\xe9 " + b"x" * 3000) * 30)
    case = topic.only_full().add("scattered", long, keeping(TITLE, FIRST, "apr\xe8s \u4e2d", LAST))
    topic.fed("scattered.every-4096", case, 4096)
    smart = Document(
        XmlDecl("1.0", "ISO-8859-1"), FEED, codec=CHARSETS["ISO-8859-1"].codec
    ).source()
    latin = topic.needing("encoding:ISO-8859-1").only_full()
    latin.add("windows-1252-says-latin-1", smart.replace(MIDDLE, b"\x93\x81\x94"), keeping(*TEXTS))
    latin.add("unclosed-declaration", smart.replace('"?>', '">'), keeping(*TEXTS))
    forms = {label: UNICODE_FORMS[label] for label in ("utf-16-be-bom", "utf-32-le-bom")}
    forms |= {name.lower(): (name, CHARSETS[name].codec) for name in ("windows-1252", "IBM037")}
    for label, (name, codec) in forms.items():
        topic = liberal(suite, label, "recovery works in UTF-8 only", "document").needing(
            *codec.needs
        )
        text = Document(XmlDecl("1.0", name), FEED).text()
        for rule in ("reference", "element", "att-value", "char-data"):
            damage, (old, new) = next(iter(DAMAGE[rule].items()))
            source = Source(codec.encode(text.replace(old, new)))
            topic.under(rule).only_full(rule != "reference").add(damage, source, keeping(*TEXTS))


def with_text(case: Case) -> Source | None:
    """Puts LAST_WORDS at the end of the root, in a document that ends with its root `a`."""
    text = case.source.document
    if text.endswith(b"</a>"):
        start = text.removesuffix(b"</a>")
    elif re.search(rb"<a( [^<]*)?/>$", text):
        start = text.removesuffix(b"/>") + b">"
    else:
        return None
    return case.source.with_file(None, start + b" " + LAST_WORDS.encode() + b"</a>")


def other_families(suite: Suite) -> None:
    """Every fault that leaves each delimiter in its place, with text after it."""
    for case in list(suite.cases.values()):
        family = case.id.partition("/")[0]
        local = family in LOCAL_FAULTS and not UNDELIMITED.search(case.id)
        chosen = case.basic or (family in ("entity", "namespace") and not case.chunks)
        if chosen and case.rejects and case.mode == "strict" and local:
            if source := with_text(case):
                topic = liberal(suite, "after", "text is lost after a fault", case.rules[0])
                outside = [OUTSIDE_ROOT] if AFTER_ROOT.search(source.document) else []
                topic = topic.needing(*case.needs, *outside).only_full()
                topic.fed(f"{case.id}.bytewise", topic.add(case.id, source, keeping(LAST_WORDS)), 1)


def add_cases(suite: Suite) -> None:
    damaged_markup(suite)
    damaged_subsets(suite)
    cut_off(suite)
    encodings(suite)
    other_families(suite)
