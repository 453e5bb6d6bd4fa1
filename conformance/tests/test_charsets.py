"""The encodings' tables against a second opinion, which can only take characters away."""

import re
import subprocess

import pytest

from conformance.charsets import CHARSETS, UNICODE_FORMS


def iconv(name, data):
    known_as = {"KZ-1048": "RK1048", "PTCP154": "PT154"}.get(
        name, re.sub(r"(?<=IBM)0+(?=[1-9]\d\d)", "", name)
    )
    command = ["iconv", "-f", known_as, "-t", "UTF-8"]
    return subprocess.run(command, input=data, capture_output=True)


def test_there_are_sixty_encodings():
    assert len({*CHARSETS, *(name for name, _ in UNICODE_FORMS.values())}) >= 60


@pytest.mark.parametrize("charset", CHARSETS.values(), ids=CHARSETS)
def test_iconv_disputes_nothing(charset):
    text = "<![a]>?='\"&#;/- " + " ".join(charset.repertoire)
    assert iconv(charset.name, charset.encode(text)).stdout.decode() == text
    for digits in charset.illegal.split():
        data = bytes.fromhex(digits) + b"u"
        assert iconv(charset.name, data).returncode != 0, digits
        with pytest.raises(UnicodeDecodeError):
            data.decode(charset.python)


@pytest.mark.parametrize(
    "order, start",
    [("1234", "0000003C"), ("4321", "3C000000"), ("2143", "00003C00"), ("3412", "003C0000")],
)
def test_byte_orders_are_those_of_appendix_f(order, start):
    _, codec = UNICODE_FORMS[f"ucs-4-{order}"]
    assert codec.encode("<") == bytes.fromhex(start)
