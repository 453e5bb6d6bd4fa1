"""The productions as regular expressions, which never give a case its meaning.

Damage to a document now and then leaves another well-formed one. These patterns match every
well-formed text that one edit of a specimen can give, and some others besides, so the families
drop whatever still matches, and what they keep is certain to be faulty.
"""

import re

S = "[ \t\r\n]+"
GAP = "[ \t\r\n]*"
EQ = f"{GAP}={GAP}"
NAME_START = r"[^\x00-\x39\x3b-\x40\x5b-\x5e\x60\x7b-\xbf\xd7\xf7]"
NAME_CHAR = rf"(?:{NAME_START}|[-.0-9\xb7])"
NAME = f"{NAME_START}{NAME_CHAR}*"
REFERENCE = f"&(?:{NAME}|#[0-9]+|#x[0-9a-fA-F]+);"
PE_REFERENCE = f"%{NAME};"
NESTING = 3  # one more than any specimen has


def quoted(inside: str) -> str:
    return f"(?:\"(?:{inside})\"|'(?:{inside})')"


def literal(character: str) -> str:
    return f"(?:\"(?:(?!\")(?:{character}))*\"|'(?:(?!')(?:{character}))*')"


def alternatives(item: str) -> str:
    return rf"\({GAP}{item}(?:{GAP}\|{GAP}{item})*{GAP}\)"


def children(depth: int) -> str:
    cp = f"(?:{NAME}[?*+]?|{children(depth - 1)})" if depth > 1 else f"{NAME}[?*+]?"
    return rf"\({GAP}{cp}(?:(?:{GAP}\|{GAP}{cp})+|(?:{GAP},{GAP}{cp})*){GAP}\)[?*+]?"


ATT_VALUE = literal(f"[^<&]|{REFERENCE}")
COMMENT = "<!--(?:-?[^-])*-->"
PI = rf"<\?(?![xX][mM][lL](?!{NAME_CHAR})){NAME}(?:[ \t\r\n](?:(?!\?>).)*)?\?>"
CD_SECT = r"<!\[CDATA\[(?:(?!]]>).)*]]>"
OPEN_TAG = f"<{NAME}(?:{S}{NAME}{EQ}{ATT_VALUE})*{GAP}"
END_TAG = f"</{NAME}{GAP}>"
CONTENT = f"(?:(?!]]>)[^<&]|{OPEN_TAG}/?>|{END_TAG}|{REFERENCE}|{CD_SECT}|{PI}|{COMMENT})*"
MISC = f"(?:{COMMENT}|{PI}|[ \t\r\n])*"

VERSION_INFO = f"{S}version{EQ}" + quoted(r"1\.[0-9]+")
ENCODING_DECL = f"{S}encoding{EQ}" + quoted("[A-Za-z][-A-Za-z0-9._]*")
SD_DECL = f"{S}standalone{EQ}" + quoted("yes|no")
XML_DECL = rf"<\?xml{VERSION_INFO}(?:{ENCODING_DECL})?(?:{SD_DECL})?{GAP}\?>"
TEXT_DECL = rf"<\?xml(?:{VERSION_INFO})?{ENCODING_DECL}{GAP}\?>"

PUBLIC_ID = f"PUBLIC{S}" + literal("[- \r\na-zA-Z0-9'()+,./:=?;!*#@$_%]")
EXTERNAL_ID = f"(?:SYSTEM|{PUBLIC_ID}){S}{literal('.')}"
MIXED = rf"\({GAP}#PCDATA(?:(?:{GAP}\|{GAP}{NAME})*{GAP}\)\*|{GAP}\))"
ELEMENT_DECL = f"<!ELEMENT{S}{NAME}{S}(?:EMPTY|ANY|{MIXED}|{children(NESTING)}){GAP}>"
ATT_TYPE = (
    "(?:CDATA|ID|IDREFS?|ENTITY|ENTITIES|NMTOKENS?"
    f"|NOTATION{S}{alternatives(NAME)}|{alternatives(NAME_CHAR + '+')})"
)
DEFAULT_DECL = f"(?:#REQUIRED|#IMPLIED|(?:#FIXED{S})?{ATT_VALUE})"
ATTLIST_DECL = f"<!ATTLIST{S}{NAME}(?:{S}{NAME}{S}{ATT_TYPE}{S}{DEFAULT_DECL})*{GAP}>"
DEFINITION = f"(?:{literal(f'[^%&]|{PE_REFERENCE}|{REFERENCE}')}|{EXTERNAL_ID})"
ENTITY_DECL = (
    f"<!ENTITY{S}(?:(?:%{S})?{NAME}{S}{DEFINITION}|{NAME}{S}{EXTERNAL_ID}{S}NDATA{S}{NAME}){GAP}>"
)
NOTATION_DECL = f"<!NOTATION{S}{NAME}{S}(?:{EXTERNAL_ID}|{PUBLIC_ID}){GAP}>"
DECLARATION = "|".join(
    (ELEMENT_DECL, ATTLIST_DECL, ENTITY_DECL, NOTATION_DECL, PI, COMMENT, PE_REFERENCE, "[ \t\r\n]")
)
DOCTYPE_DECL = rf"<!DOCTYPE{S}{NAME}(?:{S}{EXTERNAL_ID})?{GAP}(?:\[(?:{DECLARATION})*]{GAP})?>"
ELEMENT = f"{OPEN_TAG}(?:/>|>{CONTENT}{END_TAG})"


def ext_subset_decl(depth: int) -> str:
    inside = ext_subset_decl(depth - 1) if depth > 1 else ".*"
    return rf"(?:{DECLARATION}|<!\[{GAP}(?:INCLUDE{GAP}\[{inside}|IGNORE{GAP}\[.*)]]>)*"


DOCUMENT = re.compile(f"(?:{XML_DECL})?{MISC}(?:{DOCTYPE_DECL}{MISC})?{ELEMENT}{MISC}", re.DOTALL)
EXT_PARSED_ENT = re.compile(f"(?:{TEXT_DECL})?{CONTENT}", re.DOTALL)
# A parameter entity may supply any part of a declaration, so with one anything may be right.
EXT_SUBSET = re.compile(f"(?:{TEXT_DECL})?{ext_subset_decl(2)}|.*{PE_REFERENCE}.*", re.DOTALL)


def is_faulty(production: re.Pattern[str], text: str) -> bool:
    return bool(re.search("[\0-\x08\x0b\x0c\x0e-\x1f]", text)) or not production.fullmatch(text)
