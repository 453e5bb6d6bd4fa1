"""Optional encodings, made with Python's codecs, and the characters whose mapping is undisputed."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

from .model import UTF8, UTF8_MARKED, UTF16BE, UTF16LE, Codec
from .model.files import python_codec

UCS2, UCS4 = "ISO-10646-UCS-2", "ISO-10646-UCS-4"


@dataclass
class Charset:
    name: str  # as IANA registers it
    python: str
    aliases: str = ""
    disputed: str = ""  # bytes, in hexadecimal, on which vendors or editions differ
    illegal: str = ""  # sequences, in hexadecimal, that every definition leaves unassigned
    # A code page that Python lacks is one that it has, with these characters exchanged.
    exchanged: tuple[str, ...] = ()

    def exchange(self, text: str) -> str:
        pairs = "".join(self.exchanged)
        return text.translate(str.maketrans(pairs, "".join(pair[::-1] for pair in self.exchanged)))

    def encode(self, text: str) -> bytes:
        return self.exchange(text).encode(self.python)

    @property
    def codec(self) -> Codec:
        return Codec(self.encode, frozenset({"bytes", f"encoding:{self.name}"}))

    def encodes(self, character: str) -> bytes:
        try:
            return self.encode(character)
        except UnicodeEncodeError:
            return b""

    @cached_property
    def repertoire(self) -> str:
        """Beyond ASCII: all that is printable of a one-byte encoding, or a spread of the rest."""
        if self in MULTI_BYTE:
            # By itself, a character of ISO-2022-JP stands between two escape sequences.
            width = 8 if self.name == "ISO-2022-JP" else 2
            return "".join(each for each in SPREAD if len(self.encodes(each)) == width)
        undisputed = bytes(range(256)).translate(None, bytes.fromhex(self.disputed))
        decoded = self.exchange(undisputed.decode(self.python, "ignore"))
        kinds = ("Cc", "Co")
        return "".join(
            each for each in decoded if each > "~" and unicodedata.category(each) not in kinds
        )


# Ideographs and Hangul syllables. Punctuation and kana are where the vendors' tables part.
SPREAD = "".join(map(chr, (*range(0x4E00, 0x9FA0, 7), *range(0xAC00, 0xD7A4, 28))))

SINGLE_BYTE = [
    Charset(
        "US-ASCII", "ascii", "ANSI_X3.4-1968 ISO646-US us IBM367 csASCII", illegal="80 E9 FF C3A9"
    ),
    Charset("ISO-8859-1", "latin-1", "ISO_8859-1 latin1 l1 iso-ir-100 IBM819 CP819 csISOLatin1"),
    Charset("ISO-8859-2", "iso8859-2", "ISO_8859-2 latin2 l2"),
    Charset("ISO-8859-3", "iso8859-3", "latin3", illegal="A5 F0"),
    Charset("ISO-8859-4", "iso8859-4", "latin4"),
    Charset("ISO-8859-5", "iso8859-5", "cyrillic"),
    Charset("ISO-8859-6", "iso8859-6", "arabic ASMO-708", illegal="A1 FF"),
    Charset("ISO-8859-7", "iso8859-7", "greek ELOT_928", "A1 A2 A4 A5 AA", "D2 FF"),
    Charset("ISO-8859-8", "iso8859-8", "hebrew", "AF FD FE", "A1 FF"),
    Charset("ISO-8859-9", "iso8859-9", "latin5"),
    Charset("ISO-8859-10", "iso8859-10", "latin6"),
    Charset("ISO-8859-13", "iso8859-13"),
    Charset("ISO-8859-14", "iso8859-14", "latin8"),
    Charset("ISO-8859-15", "iso8859-15", "ISO_8859-15 Latin-9"),
    Charset("ISO-8859-16", "iso8859-16", "latin10"),
    Charset("TIS-620", "tis-620"),
    Charset("windows-874", "cp874"),
    *(Charset(f"windows-{number}", f"cp{number}") for number in range(1250, 1259)),
    Charset("KOI8-R", "koi8-r", "csKOI8R"),
    Charset("KOI8-U", "koi8-u", disputed="95 AE BE"),
    Charset("macintosh", "mac-roman", "mac", "BD C6 DB F0"),
    Charset("PTCP154", "ptcp154", "PT154"),
    Charset("KZ-1048", "kz1048", "RK1048"),
    # IBM and Microsoft differ on whether these are Greek letters or symbols.
    *(
        Charset(f"IBM{number}", f"cp{number}", f"cp{number}", "E1 E6 EA ED EE")
        for number in (437, 860, 861, 862, 863, 865)
    ),
    *(
        Charset(f"IBM{number}", f"cp{number}", f"cp{number}")
        for number in (775, 850, 855, 857, 866)
    ),
    Charset("IBM00858", "cp858", "CP00858"),
    Charset("IBM852", "cp852", "cp852", "AA"),
    Charset("IBM869", "cp869", "cp869", "88 EF"),
]

EURO = "\xa4\u20ac"
EBCDIC = [
    Charset("IBM037", "cp037", "cp037 ebcdic-cp-us csIBM037"),
    Charset("IBM273", "cp273", "CP273", "BC"),
    Charset("IBM424", "cp424", "ebcdic-cp-he", "78 8F B3 BC"),
    Charset("IBM500", "cp500", "CP500 ebcdic-cp-be"),
    Charset("IBM1026", "cp1026", "CP1026", "9D BC"),
    Charset("IBM1047", "cp037", "IBM-1047", exchanged=("^\xac", "[\xdd", "]\xa8")),
    Charset("IBM01140", "cp1140", "CP01140", "BC"),
    Charset("IBM01141", "cp273", "CP01141", "BC", exchanged=(EURO,)),
    Charset("IBM01148", "cp500", "CP01148", "BC", exchanged=(EURO,)),
]

# A lead byte before a space is illegal in all of them.
MULTI_BYTE = [
    Charset("Shift_JIS", "shift_jis", "MS_Kanji csShiftJIS", illegal="8820 88FF"),
    Charset("Windows-31J", "cp932", "csWindows31J", illegal="8820 88FF"),
    Charset("EUC-JP", "euc_jp", "csEUCPkdFmtJapanese", illegal="B020 B041 8E20 8FB020"),
    Charset("ISO-2022-JP", "iso2022_jp", "csISO2022JP", illegal="B0A1 1B2442301B2842"),
    Charset("EUC-KR", "euc_kr", "csEUCKR", illegal="B020 B0FF"),
    Charset("GB2312", "gb2312", "csGB2312", illegal="B020 B0FF"),
    Charset("GBK", "gbk", "CP936 windows-936", illegal="B020 B0FF"),
    Charset("GB18030", "gb18030", illegal="B020 B0FF 813020 81308120"),
    Charset("Big5", "big5", "csBig5", illegal="B020 B0FF"),
]

CHARSETS = {charset.name: charset for charset in (*SINGLE_BYTE, *EBCDIC, *MULTI_BYTE)}


def ucs4(order: str, name: str, mark: bool) -> Codec:
    """`order` is as in Appendix F: 1234 is big-endian."""

    def encode(text: str) -> bytes:
        big = (("\ufeff" if mark else "") + text).encode("utf-32-be", "surrogatepass")
        return bytes(big[at + int(place) - 1] for at in range(0, len(big), 4) for place in order)

    return Codec(encode, frozenset({"bytes", f"encoding:{name}"}))


def wide(order: str, name: str, mark: bool) -> Codec:
    return python_codec(f"utf-16-{order}", "bytes", f"encoding:{name}", mark=mark)


# The forms of Unicode in Appendix F: the name to declare, and the bytes.
UNICODE_FORMS: dict[str, tuple[str, Codec]] = {
    "utf-8": ("UTF-8", UTF8),
    "utf-8-bom": ("UTF-8", UTF8_MARKED),
    "utf-16-le-bom": ("UTF-16", UTF16LE),
    "utf-16-be-bom": ("UTF-16", UTF16BE),
    "utf-16le": ("UTF-16LE", wide("le", "UTF-16LE", False)),
    "utf-16be": ("UTF-16BE", wide("be", "UTF-16BE", False)),
    "utf-32-le-bom": ("UTF-32", ucs4("4321", "UTF-32", True)),
    "utf-32-be-bom": ("UTF-32", ucs4("1234", "UTF-32", True)),
    "utf-32le": ("UTF-32LE", ucs4("4321", "UTF-32LE", False)),
    "utf-32be": ("UTF-32BE", ucs4("1234", "UTF-32BE", False)),
}
for mark, suffix in ((True, "-bom"), (False, "")):
    for order in ("le", "be"):
        UNICODE_FORMS[f"ucs-2-{order}{suffix}"] = UCS2, wide(order, UCS2, mark)
    for order in ("1234", "4321", "2143", "3412"):
        UNICODE_FORMS[f"ucs-4-{order}{suffix}"] = UCS4, ucs4(order, UCS4, mark)
