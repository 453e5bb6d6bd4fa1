"""Times xmlref html against xmllint and Marpa's formatter, and on inputs of two sizes."""

import gzip
import random
from pathlib import Path

from .feeds import Command, best, show

MARPA = Path("/usr/share/doc/libmarpa-r2-perl/examples/marpa_r2_html_fmt.gz")


def soup() -> str:
    chance = random.Random(1)
    names = "p b i a span div ul li dl dt dd table tr td br".split()
    tokens = [f"<{name}>" for name in names] + ["</b>", "</div>", "</table>"] + ["word "] * 8
    return "".join(chance.choices(tokens, k=16000))


def compare(xmlref: Path, work: Path, share: Path) -> None:
    """The pages stay in `work`, for html_speed."""
    pages = {
        "preface": (share / "debian-reference/pr01.en.html").read_text("utf-8"),
        "chapter": (share / "debian-reference/ch09.en.html").read_text("utf-8"),
        "soup": soup(),
        "references": "<p>caf&eacute; &amp; cr&egrave;me &#8212; 1 &lt; 2&nbsp;km\n" * 4000,
        "paragraph": '<p>One short paragraph, with <a href="/x">a link</a> in it.</p>\n',
    }
    formatter = work / "marpa_r2_html_fmt"
    formatter.write_bytes(gzip.decompress(MARPA.read_bytes()))
    for name, text in pages.items():
        file = work / f"{name}.html"
        file.write_text(text, "utf-8")
        commands: dict[str, Command] = {
            "xmlref": [xmlref, "html", file],
            "xmllint": ["xmllint", "--nonet", "--html", "--huge", file],
            "Marpa": ["/usr/bin/perl", formatter, file],
        }
        show(f"html: {file.name}, {file.stat().st_size} bytes", best(commands, 5))
    show_growth(xmlref, work / "repeated.html")


def show_growth(xmlref: Path, file: Path) -> None:
    for start, tag in ("<div>" * 9000, "</i>"), ("", "<li>"), ("", "<div>"):
        for count in 100_000, 1_000_000:
            file.write_text(start + tag * count)
            command: Command = [xmlref, "html", "--xml", "--max-depth=2M", file]
            show(f"html: {count} of {tag}", best({"xmlref": command}, 5))
