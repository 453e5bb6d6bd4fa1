"""Other ways of reading: in pieces, in other encodings, without namespaces, validating, as HTML."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..case import ACCEPT, INVALID
from . import long, many
from .shape import DEEP, MANY, USUAL, Shape, in_subset

PIECE = 32
IN_PIECES = """
    long/start-tag/name/letters long/start-tag/attribute/letters long/start-tag/at-end/spaces
    long/end-tag/inner/spaces long/attribute/value/letters long/attribute/value/closers
    long/attribute/value/references long/text/text/letters long/text/text/blank
    long/text/text/brackets long/text/text/references long/text/text/returns
    long/text/text/non-ascii long/comment/text/letters long/comment/text/closers
    long/comment/text/hyphens long/pi/target/letters long/pi/text/letters long/pi/text/closers
    long/cdata/text/letters long/cdata/text/closers long/cdata/text/brackets
    long/reference/decimal/zeros long/outside/first/spaces long/outside/last/spaces
    long/prolog-comment/text/closers long/prolog-pi/text/closers long/xml-decl/at-end/spaces
    long/doctype/name/letters long/doctype/system/markup long/public/public/letters
    long/subset/before/spaces long/subset-comment/text/closers long/subset-comment/text/markup
    long/subset-pi/text/closers long/attlist/default/letters long/entity-decl/name/letters
    long/entity-decl/value/letters long/entity-decl/value/markup many/attributes/plain
    many/attributes/closers many/siblings/records many/entities/declared many/alternatives/choice
    deep/elements/plain
"""
ENCODED = """
    long/start-tag/name/letters long/attribute/value/words long/text/text/words
    long/comment/text/words long/cdata/text/words many/siblings/records
"""
WITHOUT_NAMESPACES = "many/attributes/plain many/prefixes/declared deep/elements/plain"
VALIDATED = "in-entity/internal/depth in-entity/external/depth in-entity/internal/siblings"

ANY = "<!ELEMENT a ANY>"
VALID = {
    "choice": ("<!ELEMENT a (a{|e@})*>{<!ELEMENT e@ EMPTY>}", "<a>{<e@/>}</a>"),
    "options": ("<!ELEMENT a (a?{,e@?})>{<!ELEMENT e@ EMPTY>}", "<a>{<e@/>}</a>"),
    "mixed": ("<!ELEMENT a (#PCDATA{|e@})*>{<!ELEMENT e@ EMPTY>}", "<a>{<e@/>t}</a>"),
    "children": ("<!ELEMENT a (b,c?)*><!ELEMENT b EMPTY>", "<a>{<b/>}</a>"),
    "depth": ("<!ELEMENT a (a?)>", "{<a>}{</a>}"),
    "deep-model": ("<!ELEMENT a ({(}a{)})?>", "<a/>"),
    "types": (ANY + "{<!ELEMENT e@ (a)>}", "<a>{<e@><a/></e@>}</a>"),
    "enumeration": (ANY + "<!ATTLIST a b (a{|e@}) 'a'>", "<a>{<a b='e@'/>}</a>"),
    "ids": (
        ANY + "<!ATTLIST a i ID #IMPLIED r IDREF #IMPLIED>",
        "<a>{<a r='a@a@a'/>}{<a i='a@a@a'/>}</a>",
    ),
    "notations": (ANY + "{<!ENTITY e@ SYSTEM 'e' NDATA n@>}{<!NOTATION n@ SYSTEM 'n'>}", "<a/>"),
}
# A validating parser may build a tree, and join each piece of text to the one before it.
VALID_CONTENT = {
    "cdata": "<![CDATA[text text]]>",
    "cdata-between-text": "text<![CDATA[text]]>",
    "references": "text &amp;&#65;",
    "entities": "text &e;",
    "comments": "text<!--c-->",
    "pis": "text<?p d?>",
}
NOT_VALID = {
    "undeclared-children": ("<!ELEMENT a (a{|e@})*>", "<a>{<e@/>}</a>"),
    "short-sequence": ("<!ELEMENT a (a?{,e@})>", "<a>{<a/>}</a>"),
    "wrong-children": ("<!ELEMENT a (a*)><!ELEMENT b (a{|e@})>", "<a>{<b><c/></b>}</a>"),
    "wrong-tokens": (ANY + "<!ATTLIST a b (a{|e@}) 'a'>", "<a>{<a b='x'/>}</a>"),
    "required": (ANY + "<!ATTLIST a{ a@ CDATA #REQUIRED}>", "<a>{<a a@=''/>}</a>"),
    "idrefs": (ANY + "<!ATTLIST a r IDREFS #IMPLIED>", "<a r='a{ e@}'/>"),
    "undeclared-notations": (ANY + "{<!ENTITY e@ SYSTEM 'e' NDATA n@>}", "<a/>"),
    "second-ids": (ANY + "{<!ATTLIST a a@ ID #IMPLIED n@ NOTATION (n) #IMPLIED>}", "<a/>"),
    "undeclared": ("<!ELEMENT a EMPTY>", "<a{ a@=''}>{<e@/>}</a>"),
}

HTML = {
    "stray-end-tags": "{<div>}{</i>}",
    "unknown-elements": "{<x>}{</y>}",
    "distinct-elements": "{<a@a@a>}{</b@b@b>}",
    "misplaced-in-inline": "{<b>}{<param>}",
    "misplaced-in-head": "{<div>}{<base>}",
    "implied-parents": "{<div>}{<dt>}",
    "tables": "{<td><table>}",
    "body-ends": "<p>{</body>}{</html> }x",
    "after-body": "</body>{ }{<!---->}x",
    "repeated-attributes": "<a {b }{c='d' }>",
    "attributes": "<a{ a@a@a=b}>",
    "prefixes": "<a{ xmlns:p@=u p@:a=b}>",
    "nested-prefixes": "{<x xmlns:a=b>}{<a:b/>}",
    "comment": "<!--{-- }",
    "unclosed-values": '{<a b="}',
    "unclosed-tags": "{<a }",
    "script": "<script>{</scrip}",
    "references": "{&amp}{&#}",
    "number": "&#{0}65;",
    "doctypes": "{<!DOCTYPE [>}",
    "doctype": "<!DOCTYPE {html    }>",
    "name": "<a{a}>",
    "value": "<a b='{value>&amp;}'>",
    "pi": "<?p {a ? b}>",
    "cdata": "<![CDATA[{]}]]>",
}


def again(names: str, kind: str, about: str | None = None) -> Iterator[Shape]:
    """Each of these shapes under another name. It joins the original's finding if that has one."""
    known = {shape.name: shape for module in (long, many) for shape in module.shapes()}
    for name in names.split():
        label = name.partition("/")[2].replace("/", "-")
        shape = replace(known[name], name=f"{kind}/{label}", reach=USUAL, like=(name,))
        yield replace(shape, about=about or shape.about)


def shapes() -> Iterator[Shape]:
    for shape in again(IN_PIECES, "pieces", "a long token that arrives in small pieces"):
        yield replace(shape, chunk=PIECE)
    for codec, start, needs in (
        ("utf-16-le", "\ufeff", "bytes utf-16"),
        ("iso-8859-1", '<?xml version="1.0" encoding="ISO-8859-1"?>', "bytes"),
    ):
        for shape in again(ENCODED, f"encoded/{codec}", "a long token that is not in UTF-8"):
            document = start + shape.document.replace("x ", "é ")
            yield replace(shape, document=document, codec=codec, needs=needs, reach=4 * USUAL)
    for shape in again(WITHOUT_NAMESPACES, "without-namespaces"):
        yield replace(shape, needs="!namespaces")
    yield from long.names_with_colons()
    for table, verdict in (VALID, ACCEPT), (NOT_VALID, INVALID):
        for name, (subset, root) in table.items():
            about = "validating a large document" if verdict == ACCEPT else "many validity errors"
            shape = Shape(f"validity/{name}", about, "vc-element-valid", in_subset(subset, root))
            yield replace(shape, verdict=verdict, mode="valid", needs="validating")
    for name, item in VALID_CONTENT.items():
        document = in_subset(ANY + '<!ENTITY e "text">', f"<a>{{{item}}}</a>")
        about = "validating text in many pieces"
        shape = Shape(f"validity/content/{name}", about, "vc-element-valid", document, reach=MANY)
        yield replace(shape, mode="valid", needs="validating")
    for shape in again(VALIDATED, "validity"):
        yield replace(shape, mode="valid", needs="validating", reach=DEEP)
    for name, document in HTML.items():
        yield Shape(f"html/{name}", "HTML", "html-grammar", document, mode="html", needs="html")
