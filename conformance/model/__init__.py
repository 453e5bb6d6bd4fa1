"""The document model. A node knows how it is written, and meaning.py what it means."""

from .content import PI, Attribute, CData, CharRef, Comment, Element, Ref, Written
from .dtd import (
    AttDef,
    Attlist,
    Doctype,
    ElementDecl,
    Entity,
    ExternalId,
    Ignore,
    Include,
    Notation,
    Parameter,
    PERef,
    stored,
)
from .files import UTF8, UTF8_MARKED, UTF16BE, UTF16LE, Codec, Document, File, TextDecl, XmlDecl
from .shapes import external_entity, external_parameter, in_entity, in_root, in_subset, with_dtd
from .tokens import Part

__all__ = [
    "PI",
    "UTF8",
    "UTF8_MARKED",
    "UTF16BE",
    "UTF16LE",
    "AttDef",
    "Attlist",
    "Attribute",
    "CData",
    "CharRef",
    "Codec",
    "Comment",
    "Doctype",
    "Document",
    "Element",
    "ElementDecl",
    "Entity",
    "ExternalId",
    "File",
    "Ignore",
    "Include",
    "Notation",
    "PERef",
    "Parameter",
    "Part",
    "Ref",
    "TextDecl",
    "Written",
    "XmlDecl",
    "external_entity",
    "external_parameter",
    "in_entity",
    "in_root",
    "in_subset",
    "stored",
    "with_dtd",
]
