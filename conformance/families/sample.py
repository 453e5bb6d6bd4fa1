"""One case of each shape that the suite file can hold."""

from dataclasses import replace

from ..case import ACCEPT, Result, Source
from ..model import (
    PI,
    UTF16LE,
    AttDef,
    Attlist,
    Attribute,
    CData,
    Comment,
    Document,
    Element,
    Parameter,
    PERef,
    XmlDecl,
    in_entity,
    in_root,
    with_dtd,
)
from ..model.files import python_codec
from ..suite import Suite


def add_cases(suite: Suite) -> None:
    topic = suite.topic("sample", "a construct is misread", "content")
    mixed = topic.accept("mixed", in_root("t\r\n", Comment("c"), PI("p", "d"), CData("<")))
    topic.fed("bytewise", mixed, 1)
    topic.fed("cut", mixed, 5, 0)
    topic.accept("external", in_entity("t", Element("b")))
    topic.accept("utf-16", Document(Element("a", "\xe9"), codec=UTF16LE))
    default = Attlist("a", AttDef("b", "CDATA", "v"))
    topic.accept("parameter", with_dtd([Parameter("p", default), PERef("p")]))
    topic.under("comment").pair("hyphens", lambda text: in_root(Comment(text)), "c-c", "c--c")
    topic.under("nsc-prefix-declared").pair(
        "prefix", lambda name: in_root(Attribute("xmlns:p", "urn:x"), Element(name)), "p:b", "q:b"
    )
    topic.needing("!namespaces").accept("colons", in_root(Element("b:c:d")))
    latin = python_codec("latin-1", "bytes", "encoding:ISO-8859-1")
    topic.accept("latin", Document(XmlDecl("1.0", "ISO-8859-1"), Element("a", "\xe9"), codec=latin))
    served = replace(topic.needing("content-type"), content_type="text/xml; charset=ISO-8859-1")
    served.accept("served", Document(Element("a", "\xe9"), codec=latin))
    liberal = replace(topic.needing("recovery"), mode="liberal")
    liberal.add("ampersand", Source(b"<a>one & two</a>"), Result(ACCEPT, keep=("one ", " two")))
