"""Many faults. A parser that searches for the end of each construct, or goes on after an error,
can read the rest of the document once for each. One that can recover gets them in that mode too."""

from collections.abc import Iterator

from ..case import ACCEPT, NOT_WELL_FORMED
from .many import ATTRIBUTES, ELEMENTS
from .shape import Shape

OPENERS = {
    "less-than": "<a>{<}",
    "tags": "<a>{<b }",
    "bare-attributes": "<a>{<b c }",
    "values": "<a>{<b c='d></b>}",
    "end-tags": "<a>{</b }",
    "comments": "<a>{<!-- }",
    "pis": "<a>{<?p }",
    "pis-with-closers": "<a>{<?p >&}",
    "cdata": "<a>{<![CDATA[}",
    "sections": "<a>{<![ }",
    "bangs": "<a>{<!-x>}",
    "ampersands": "<a>{&}</a>",
    "references": "<a>{&x}</a>",
    "numbers": "<a>{&#1}</a>",
    "ampersands-in-value": '<a b="{&x}"/>',
    "in-prolog": "{<!-- }",
    "xml-decls": "{<?xml }",
    "doctypes": "{<!DOCTYPE '}",
    "subsets": "{<!DOCTYPE a [}",
    "declarations": "<!DOCTYPE a [{<!ELEMENT }",
    "entities": "<!DOCTYPE a [{<!ENTITY e '> <!x \"}",
    "comments-in-subset": "<!DOCTYPE a [{<!-- }]><a/>",
    "brackets": "<!DOCTYPE a {[}",
    "percents": "<!DOCTYPE a [{%e}]><a/>",
}
IN_TAGS = {
    "no-values": "<a{ b@}/>",
    "no-quotes": "<a{ b@=c}/>",
    "no-spaces": '<a a=""{b@="c"}/>',
    "equals": "<a b{=}/>",
    "quotes": '<a b="c"{"}/>',
    "slashes": "<a {/}/>",
    "colons": "<a{:a:}/>",
    "one-attribute": '<a b=""{ b=""}/>',
    "last-repeats-first": '<a{ a@=""} a0=""/>',
    "last-repeats-expanded": '<a xmlns:p="u:p" xmlns:q="u:p"{ p:a@=""} q:a0=""/>',
    "unbound-prefixes": '<a{ p@:b=""}/>',
    "bad-names": '<a{\n:b@="&"}/>',
    "values": '<a b="{& < \x01&#0;&x;}"/>',
}
IN_CONTENT = {
    "one-line": "<a>{& < \x01]]>&#0;&x;}</a>",
    "many-lines": "<a>{&x;\n}</a>",
    "undeclared-entities": "<a>{&e@;}</a>",
    "big-number": "<a>&#1111111{1};</a>",
    "hyphens": "<a><!--{ -- }--></a>",
    "unbound-prefixes": "<a>{<p@:b/>}</a>",
    "stray-end-tags": "<a>{<b>}{</c>}",
    "roots": "<a/>{<a/>}",
    "end-tags-after-root": "<a></a>{</a><!--c-->}",
    "text-before-root": "{.<!--c-->}<a/>",
    "text-after-root": "<a/>{x }",
    "no-markup": "{x }",
    "doctypes": "<!DOCTYPE a>{<!DOCTYPE a>}<a/>",
    "xml-decls": "<a>{<?xml version='1.0'?>}</a>",
    "pseudo-attributes": "<?xml version='1.0'{ a@='b'}?><a/>",
    "encoding-name": "<?xml version='1.0' encoding='x{x}'?><a/>",
    "closers-in-reference": "<a>&{>};</a>",
    "closers-in-end-tag": "<a></{>}</a>",
    "closers-in-parameter": "<!DOCTYPE a [%{>};]><a/>",
    "closers-in-keyword": "<!DOCTYPE a [<!{>}]><a/>",
    "closers-in-subset": "<!DOCTYPE a [{>}]><a/>",
    "end-tag-name": "<a></a{a}>",
    "entity-name": "<a>&a{a};</a>",
    "end-tags-in-entity": "<!DOCTYPE a [<!ENTITY e '</>'>]><a{aaaaaaaa}>{&e;}",
    "entity-loop": '<!DOCTYPE a [{<!ENTITY e@ "&e^;">}<!ENTITY e@ "&e0;">]><a>&e0;</a>',
}
LIKE = {
    "tag/last-repeats-first": (ATTRIBUTES,),
    "tag/last-repeats-expanded": (ATTRIBUTES, "many/attributes/same-prefix"),
    "tag/unbound-prefixes": (ATTRIBUTES,),
    "tag/no-values": (ATTRIBUTES,),
    "tag/no-quotes": (ATTRIBUTES,),
    "tag/no-spaces": (ATTRIBUTES,),
    "tag/bad-names": (ATTRIBUTES,),
    "content/stray-end-tags": (ELEMENTS,),
    "content/entity-loop": ("deep/entities/text",),
    "content/end-tag-name": ("long/start-tag/name/letters",),
    "content/entity-name": ("long/entity-decl/name/letters",),
}


def shapes() -> Iterator[Shape]:
    for kind, mode, verdict, needs in (
        ("faults", "strict", NOT_WELL_FORMED, ""),
        ("recovery", "liberal", ACCEPT, "recovery"),
    ):
        for group, about, documents in (
            ("openers", "many constructs that are never closed", OPENERS),
            ("tag", "many faults in one tag", IN_TAGS),
            ("content", None, IN_CONTENT),
        ):
            for name, document in documents.items():
                what = about or f"many faults ({name.replace('-', ' ')})"
                name = f"{group}/{name}"
                yield Shape(
                    f"{kind}/{name}",
                    what if mode == "strict" else f"recovery from {what}",
                    "enc-name" if "encoding-name" in name else "document",
                    document,
                    verdict=verdict,
                    like=(*LIKE.get(name, ()), f"faults/{name}"),
                    mode=mode,
                    needs=needs,
                )
        yield Shape(
            f"{kind}/content/bytes",
            "many bad bytes" if mode == "strict" else "recovery from many bad bytes",
            "encoding-illegal-bytes",
            '<a b="{x\udcff}">{x\udcff}</a>',
            verdict=verdict,
            mode=mode,
            needs=f"bytes {needs}",
        )
