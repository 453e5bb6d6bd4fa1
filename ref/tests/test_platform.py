"""The code for other systems, as far as this one can try it. scripts/systems runs the rest."""

import ctypes
import random
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SUPPORT = ROOT / "ref" / "support"
CASEFOLD = 16

# Stands before the real iconv, and spoils one answer in each of four encodings.
FAULTY_ICONV = r"""
#include <dlfcn.h>
#include <errno.h>
#include <iconv.h>
#include <string.h>
static char source[40];
iconv_t iconv_open(const char *to, const char *from) {
    strcpy(source, from);
    return ((iconv_t (*)(const char *, const char *))dlsym(RTLD_NEXT, "iconv_open"))(to, from);
}
size_t iconv(iconv_t converter, char **in, size_t *length, char **out, size_t *room) {
    static char other[][5] = {"\x82\x30\x81\x31", "\xA0", "\xFF"};
    if (in && !strcmp(source, "GB18030") && *length == 4 && !memcmp(*in, "\x82\x30\x81\x30", 4))
        *in = other[0];
    if (in && !strcmp(source, "ISO-8859-3") && **in == '\xA5')
        *in = other[1];
    if (in && !strcmp(source, "windows-1253") && **in == '\xE1')
        *in = other[2];
    if (in && !strcmp(source, "IBM1026") && **in == '\xFC')
        *in = other[1];
    return ((size_t (*)(iconv_t, char **, size_t *, char **, size_t *))dlsym(RTLD_NEXT, "iconv"))(
        converter, in, length, out, room);
}
"""


def shared_library(source, folder):
    library = folder / "library.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", source, "-o", library], check=True)
    return str(library)


def trusted(build, **environment):
    output = subprocess.check_output([build / "iconv_probe"], env=environment, text=True)
    return set(output.rstrip(";").split(";"))


def test_glibc_is_trusted_with_every_encoding(build):
    recorded = (SUPPORT / "iconv" / "answers.def").read_text().count("UINT64_C")
    assert len(trusted(build)) == recorded > 90


def test_one_wrong_answer_costs_an_iconv_that_encoding(build, tmp_path):
    """A wrong character, a character for an illegal byte, and none for a legal one."""
    (tmp_path / "faulty.c").write_text(FAULTY_ICONV)
    faulty = shared_library(tmp_path / "faulty.c", tmp_path)
    lost = trusted(build) - trusted(build, LD_PRELOAD=faulty)
    ebcdic = {name for name in lost if name.startswith("IBM")}
    assert lost - ebcdic == {"GB18030", "ISO-8859-3", "windows-1253"}
    assert {"IBM037", "IBM1026"} < ebcdic and "IBM437" not in ebcdic


@pytest.fixture
def fnmatch_of_windows(tmp_path):
    library = shared_library(SUPPORT / "platform" / "windows" / "fnmatch.c", tmp_path)
    return ctypes.CDLL(library).xmlref_fnmatch


def test_the_fnmatch_for_windows_agrees_with_this_systems(fnmatch_of_windows):
    theirs, draw, matches = ctypes.CDLL(None).fnmatch, random.Random(1), 0
    pieces = "a B - ] * * ? \\* \\a [ab] [!a] [^B] []a] [a-c] [a-] [[:digit:]] [\\]]".split()
    for _ in range(30000):
        pattern = "".join(draw.choices(pieces, k=draw.randrange(5))).encode()
        text = "".join(draw.choices("aAbB1-]*/", k=draw.randrange(5))).encode()
        flags = draw.choice([0, CASEFOLD])
        expected = theirs(pattern, text, flags)
        assert fnmatch_of_windows(pattern, text, flags) == expected, (pattern, text, flags)
        matches += expected == 0
    assert matches > 1000


def test_the_fnmatch_for_windows_takes_whole_characters(fnmatch_of_windows):
    assert fnmatch_of_windows("?[é-ë]?".encode(), "日ê😀".encode(), 0) == 0
    assert fnmatch_of_windows(b"??", "é".encode(), 0) != 0
