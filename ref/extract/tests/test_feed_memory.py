"""Whatever its shape, a feed takes at most ten times its size in memory. `-s` shows the figures."""

import os
import shutil
import subprocess

import pytest

SIZE = int(os.environ.get("XMLASSAY_FEED_SIZE", 500_000))
BASE = f"http://h/{'x' * 2000}/"
TEXT = "<item><description>", "</description></item>"
HTML = "<item><description><![CDATA[<p>", "]]></description></item>"

# What comes first, what is repeated, and what comes last.
SHAPES = {
    "ampersands": (TEXT[0], "&", TEXT[1]),
    "ampersands in HTML": (HTML[0], "&", HTML[1]),
    "ampersands in XHTML": ("<a:content type='xhtml'><p><![CDATA[", "&", "]]></p></a:content>"),
    "quotes in an attribute": (HTML[0] + "<img alt='&amp;", '"', "'>" + HTML[1]),
    "quotes in XML": (TEXT[0] + "<img alt='", '"', "'/>" + TEXT[1]),
    "brackets in XHTML": ("<a:content type='xhtml'><p><![CDATA[", "<", "]]></p></a:content>"),
    "tags that are text": (HTML[0], "<x", HTML[1]),
    "supplied tags": (HTML[0], "<table>a</table>", HTML[1]),
    "attributes in HTML": (HTML[0] + "<a b=c", " a", ">" + HTML[1]),
    "Windows-1252": (HTML[0], "\x80", HTML[1]),
    "Windows-1252 and brackets": (HTML[0] + "<x ", "\x80", HTML[1]),
    "ampersands in an attribute": (TEXT[0] + "<img alt='", "&aa", "'/>" + TEXT[1]),
    "items without start tags": ("", "<url>a</url></item>", ""),
    "empty items": ("", "<item/>", ""),
    "empty fields": ("<item>", "<url/>", "</item>"),
    "unknown elements": ("<item>", "<a/>", "</item>"),
    "bases": ("", "<a base=''/>", ""),
    "keywords": ("<itunes:keywords>", "a,", "</itunes:keywords>"),
    "relative links": ("", "<item><link>a</link></item>", ""),
    "relative links in HTML": (HTML[0], "<a href=a>words of a link</a>", HTML[1]),
    "a swallowed feed": (HTML[0] + TEXT[1], "<item/>", ""),
}


def peak(build, file, *options):
    """Python's own memory would count towards that of its child, so `time` stands between."""
    report = file.with_suffix(".peak")
    command = ["time", "-f%M", "-o", report, build / "bin" / "xmlref", "feed", *options, file]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return int(report.read_text()) * 1024


@pytest.mark.skipif(not shutil.which("time"), reason="GNU time is not installed")
@pytest.mark.parametrize("shape", SHAPES)
def test_memory(build, tmp_path, shape):
    if b"__asan_init" in (build / "bin" / "xmlref").read_bytes():
        pytest.skip("the sanitizer has memory of its own")
    before, repeated, after = SHAPES[shape]
    start = f'<rss xmlns:a="http://www.w3.org/2005/Atom" xml:base="{BASE}"><channel>{before}'
    small, large = tmp_path / "small.xml", tmp_path / "large.xml"
    for file, count in (small, 1), (large, SIZE // len(repeated)):
        file.write_text(f"{start}{repeated * count}{after}</channel></rss>", "latin-1")
    most = max(peak(build, large, *form) - peak(build, small, *form) for form in (["--json"], []))
    print(f"{shape}: {most / SIZE:.1f} times")
    assert most <= 10 * SIZE


def test_a_doctype_with_too_many_declarations_is_refused(xmlref):
    declarations = "".join(f"<!ATTLIST a{i} b ID ''><!ENTITY e{i} ''>" for i in range(5001))
    feed = f"<!DOCTYPE rss [{declarations}]><rss/>".encode()
    refused = xmlref("feed", "-", input=feed)
    assert refused.returncode == 3 and b"--max-attributes" in refused.stderr
    assert xmlref("feed", "--max-attributes", 10002, "-", input=feed).returncode == 0
