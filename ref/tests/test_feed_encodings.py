"""feedparser's encoding tests, each of which says in a comment what it expects."""

import ast
import codecs
import re

# feedparser reads the label gb2312 as GB18030, its superset. Section 4.3.3 says to read a
# registered name as the encoding registered for it.
WIDENED = {"gb18030": "gb2312"}
# These have the media type text/plain, for which feedparser raises its flag. That is no fault of
# the document or its encoding.
NOT_XML_MEDIA_TYPE = re.compile(r"Content-type: text/plain")


def as_text(data):
    """Enough of a decoding to read the comment, whatever the width of the code units."""
    return data.replace(b"\0", b"").decode("latin-1")


def test_each_file(xmlref, feed_encodings):
    paths = sorted(feed_encodings.glob("*.xml"))
    assert len(paths) == 70
    for path in paths:
        text = as_text(path.read_bytes())
        header = re.search(r"Header:\s+Content-type:\s*(.*)", text)
        expect = re.search(r"Expect:\s+(.*)", text)[1]
        options = ["--rfc3023", "--content-type", header[1].strip()] if header else []
        well_formed = xmlref("check", *options, path).returncode == 0
        assert well_formed == (
            expect.startswith("not bozo") or bool(NOT_XML_MEDIA_TYPE.search(text))
        ), path.name
        if wanted := re.search(r"encoding == '(.*?)'", expect):
            found = xmlref("encoding", *options, path).stdout.split()[0].decode()
            assert codecs.lookup(found) == codecs.lookup(
                WIDENED.get(wanted[1], wanted[1])
            ), path.name
        if wanted := re.search(r"\] == ('.*')", expect):
            canonical = xmlref("canon", *options, path).stdout.decode()
            assert {c for c in ast.literal_eval(wanted[1]) if not c.isascii()} <= set(
                canonical
            ), path.name
