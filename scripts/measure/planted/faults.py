"""Faults that need two or three constructs together, chosen before any was fuzzed for.

The measurement takes the first ones that the suite misses, so a new one goes last.
"""

from typing import NamedTuple


class Fault(NamedTuple):
    about: str
    function: str
    before: str  # The first text after the function's head that `code` goes in front of.
    code: str  # In which PLANTED is true if this fault is switched on.


DEFAULT = "storeAtts", "if (! (da->id->name)[-1]) {"
VALUE = "storeAtts", "result = storeAttributeValue("
EXPAT = [
    Fault(
        "an element with attributes, in an external entity, gets no defaults",
        *DEFAULT,
        "if (PLANTED && parser->m_parentParser && n) continue;",
    ),
    Fault(
        "an element in an internal entity gets no defaulted namespace declaration",
        *DEFAULT,
        "if (PLANTED && da->id->xmlns && enc != parser->m_encoding) continue;",
    ),
    Fault(
        "in an internal entity, a prefixed attribute is not normalised by its type",
        *VALUE,
        "if (PLANTED && attId->prefix && parser->m_openInternalEntities) isCdata = XML_TRUE;",
    ),
    Fault(
        "an attribute after a namespace declaration is not normalised by its type",
        *VALUE,
        "if (PLANTED && *bindingsPtr) isCdata = XML_TRUE;",
    ),
    Fault(
        "a tokenized default in an external DTD in UTF-16 keeps its last space",
        "storeAttributeValue",
        "if (! isCdata && poolLength(pool)",
        "if (PLANTED && enc->minBytesPerChar == 2 && parser->m_isParamEntity) isCdata = XML_TRUE;",
    ),
    Fault(
        "a comment in an external entity in UTF-16 keeps its carriage returns",
        "reportComment",
        "normalizeLines(data);",
        "if (!(PLANTED && parser->m_parentParser && enc->minBytesPerChar == 2))",
    ),
    Fault(
        "a processing instruction in an included section loses its data",
        "reportProcessingInstruction",
        "normalizeLines(data);",
        "if (PLANTED && parser->m_prologState.includeLevel) *data = 0;",
    ),
    Fault(
        "a CDATA section in an element in an external entity loses its line ends",
        "doCdataSection",
        "switch (tok) {",
        "if (PLANTED && tok == XML_TOK_DATA_NEWLINE && parser->m_parentParser"
        " && parser->m_tagLevel > 1) { s = next; continue; }",
    ),
    Fault(
        "in an internal entity, any end tag closes an element that declares a namespace",
        "doContent",
        "if (len != tag->rawNameLength",
        "if (PLANTED && enc != parser->m_encoding && tag->bindings)"
        " { rawName = tag->rawName; len = tag->rawNameLength; }",
    ),
    Fault(
        "an attribute with a tokenized type may be repeated",
        "storeAtts",
        "if ((attId->name)[-1]) {",
        "if (PLANTED && attId->maybeTokenized) attId->name[-1] = 0;",
    ),
    Fault(
        "a character reference in a value that a parameter entity declares is cut to 16 bits",
        "storeEntityValue",
        "n = XmlEncode(n, (ICHAR *)buf);",
        "if (PLANTED && parser->m_openInternalEntities && n > 0xFFFF) n = n & 0xFFFF | 0x100;",
    ),
    Fault(
        "a prefix that an element in an internal entity binds anew stays so bound",
        "doContent",
        "while (tag->bindings) {",
        "if (PLANTED && enc != parser->m_encoding && tag->bindings"
        " && tag->bindings->prevPrefixBinding) tag->bindings = NULL;",
    ),
    Fault(
        "an external DTD can give a default to a prefixed attribute that is declared already",
        "defineAttribute",
        "if (nameFound)",
        "if (!(PLANTED && parser->m_isParamEntity && attId->prefix && value))",
    ),
    Fault(
        "a reference in replacement text is cut to 8 bits unless the document is in UTF-8",
        "doContent",
        "if (n < 0)",
        "if (PLANTED && enc != parser->m_encoding && !parser->m_encoding->isUtf8 && n > 0xFF)"
        " n = '?';",
    ),
    Fault(
        "&quot; gives an apostrophe in an internal entity that an external one refers to",
        "doContent",
        "if (ch) {",
        "if (PLANTED && ch == '\"' && parser->m_openInternalEntities && parser->m_parentParser)"
        " ch = '\\'';",
    ),
    Fault(
        "CR LF is dropped from an entity value in an external DTD in UTF-16",
        "storeEntityValue",
        "*(pool->ptr)++ = 0xA;",
        "if (PLANTED && parser->m_isParamEntity && next - entityTextPtr == 4) break;",
    ),
]

SAXES = [
    Fault(
        "in a prefixed attribute, white space after a reference is not normalised",
        "sAttribValueQuoted",
        "this.text += `${chunk.slice(start, this.prevI)} `;",
        'if (PLANTED && this.name.includes(":") && chunk[this.prevI - 1] === ";") break;',
    ),
    Fault(
        "in a CDATA section, a character after ']' is cut to 16 bits",
        "sCDataEnding",
        "if (c === CLOSE_BRACKET) {",
        "if (PLANTED && c > 0xffff)"
        ' { this.text += "]" + String.fromCharCode(c | 0x100); this.state = S_CDATA; return; }',
    ),
    Fault(
        "in XML 1.1, a line end after a hyphen in a comment is doubled",
        "sCommentEnding",
        "this.state = S_COMMENT;",
        'if (PLANTED && c === NL && this.currentXMLVersion === "1.1") this.text += "\\n";',
    ),
    Fault(
        "a processing instruction loses one of two question marks if a piece ends between them",
        "sPIEnding",
        'this.text += "?";',
        "if (PLANTED && this.prevI === 0) return;",
    ),
    Fault(
        "']]>' is allowed in text that follows &amp;",
        "handleTextInRoot",
        "if (forbiddenState === FORBIDDEN_BRACKET_BRACKET) {",
        'if (PLANTED && this.text.endsWith("&")) forbiddenState = FORBIDDEN_START;',
    ),
    Fault(
        "']]' and '>' with a processing instruction between them are taken for ']]>'",
        "handleTextInRoot",
        "forbiddenState = FORBIDDEN_START;",
        'if (PLANTED && chunk[this.i] === "?") break scanLoop;',
    ),
    Fault(
        "a deep element with several attributes gets the root's binding of a prefix",
        "resolve",
        "for (let index",
        "if (PLANTED && tags.length > 2 && this.attribList.length > 1 && prefix in tags[0].ns)"
        " return tags[0].ns[prefix];",
    ),
    Fault(
        "xmlns='' on an empty-element tag with another attribute holds for its siblings",
        "openSelfClosingTag",
        "tag.isSelfClosing = true;",
        'if (PLANTED && tags.length && tag.ns?.[""] === ""'
        ' && Object.keys(tag.attributes).length > 1) tags.at(-1).ns[""] = "";',
    ),
    Fault(
        "an attribute may be repeated if its second value has an ampersand",
        "processAttribsNS",
        "if (seen.has(eqname)) {",
        'if (PLANTED && attr.value.includes("&")) seen.delete(eqname);',
    ),
    Fault(
        "a reference in a value loses its start if it lies across three pieces",
        "sEntity",
        "this.entity += chunk.slice(start);",
        'if (PLANTED && this.entityReturnState !== S_TEXT) this.entity = "";',
    ),
    Fault(
        "a prefixed end tag is refused if a line end follows its name",
        "sCloseTag",
        "this.state = S_CLOSE_TAG_SAW_WHITE;",
        'if (PLANTED && c === NL && this.name.includes(":")) this.name += "\\n";',
    ),
    Fault(
        "in XML 1.1, CR LF in a CDATA section is doubled if a piece ends between them",
        "write",
        "chunk = chunk.slice(0, limit);",
        'if (PLANTED && lastCode === CR && this.currentXMLVersion === "1.1"'
        " && this.state === S_CDATA) { limit++; this.carriedFromPrevious = undefined; }",
    ),
    Fault(
        "U+FEFF in a value is dropped at the start of a piece",
        "write",
        "while (this.i < limit) {",
        "if (PLANTED && this.state === S_ATTRIB_VALUE_QUOTED && chunk.charCodeAt(0) === 0xfeff)"
        " this.i = 1;",
    ),
    Fault(
        "after a DOCTYPE, a CDATA section loses a last ']'",
        "sCDataEnding2",
        "(_a = this.cdataHandler)",
        'if (PLANTED && this.doctype) this.text = this.text.replace(/]$/, "");',
    ),
    Fault(
        "below the root, a prefix is not bound anew after its use in the same tag",
        "pushAttribNS",
        "this.topNS[local] = trimmed;",
        "if (!(PLANTED && this.tags.length && this.attribList.some((a) => a.prefix === local)))",
    ),
]
