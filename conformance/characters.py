"""The character classes of the specifications, as inclusive ranges of code points."""

Ranges = tuple[tuple[int, int], ...]


def ranges(text: str) -> Ranges:
    pairs = (word.split("-") for word in text.split())
    return tuple((int(pair[0], 16), int(pair[-1], 16)) for pair in pairs)


CHAR = ranges("9 A D 20-D7FF E000-FFFD 10000-10FFFF")
CHAR_11 = ranges("1-D7FF E000-FFFD 10000-10FFFF")
RESTRICTED_11 = ranges("1-8 B-C E-1F 7F-84 86-9F")
NAME_START = ranges(
    "3A 41-5A 5F 61-7A C0-D6 D8-F6 F8-2FF 370-37D 37F-1FFF 200C-200D 2070-218F 2C00-2FEF"
    " 3001-D7FF F900-FDCF FDF0-FFFD 10000-EFFFF"
)
NAME_CHAR = NAME_START + ranges("2D 2E 30-39 B7 300-36F 203F-2040")
PUBID_CHAR = ranges("A D 20-21 23-25 27-3B 3D 3F-5A 5F 61-7A")

# Parts of the classes of Appendix B. A name made of these is a name in every edition.
OLD_NAME_START = ranges(
    "3A 41-5A 5F 61-7A C0-D6 D8-F6 F8-131 134-13E 141-148 14A-17E 250-2A8 391-3A1 3A3-3CE 401-40C"
    " 40E-44F 531-556 5D0-5EA 621-63A 905-939 E01-E2E 10A0-10C5 1E00-1E9B 1F00-1F15 2126"
    " 2180-2182 3007 3021-3029 3041-3094 30A1-30FA 3105-312C 4E00-9FA5 AC00-D7A3"
)
OLD_NAME_CHAR = OLD_NAME_START + ranges(
    "2D 2E 30-39 B7 2D0-2D1 300-345 360-361 387 483-486 660-669 966-96F E46 20D0-20DC 3005"
    " 3031-3035 3099-309A 30FC-30FE"
)


def within(code: int, allowed: Ranges) -> bool:
    return any(first <= code <= last for first, last in allowed)


def edges(*classes: Ranges) -> list[int]:
    """The code points on either side of each end of each range."""
    ends = (pair for allowed in classes for pair in allowed)
    codes = {code for first, last in ends for code in (first - 1, first, last, last + 1)}
    return sorted(code for code in codes if 0 <= code <= 0x10FFFF)


def pattern(allowed: Ranges) -> str:
    """A character class for a regular expression."""
    return "[" + "".join(f"\\U{first:08X}-\\U{last:08X}" for first, last in allowed) + "]"
