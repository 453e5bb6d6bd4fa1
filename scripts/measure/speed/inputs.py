"""The benchmark's inputs: files from Debian packages, and forms of them that Debian lacks."""

import gzip
import html
import random
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

PACKAGES = """debian-reference-en docbook-xsl iso-codes kanjidic-xml khronos-api
    libgirepository1.0-dev shared-mime-info ssg-debian unicode-cldr-core""".split()
# The largest XML file of each of ten other packages. Tune nothing to these.
UNTUNED = {
    "gnucash-common": "gnucash/accounts/nl/acctchrt_rgs_1.1.gnucash-xea",
    "gramps": "doc/gramps/example/gramps/example.gramps",
    "inkscape-tutorials": "inkscape/tutorials/tutorial-tracing-pixelart.el.svg",
    "libgweather-4-common": "libgweather-4/Locations.xml",
    "libvirt0": "libvirt/schemas/domaincommon.rng",
    "mame-data": "games/mame/hash/vgmplay.xml",
    "musescore3-common": "mscore3-3.2/demos/Fugue_1.mscx",
    "scribus-template": "scribus/templates/scribus_project_pl/template.xml",
    "virt-manager": "virt-manager/ui/details.ui",
    "xcb-proto": "xcb/xproto.xml",
}
CLDR = "unicode/cldr/common"
TINY = b'<?xml version="1.0"?>\n<order id="1042"><item sku="A-7">2 lamps</item></order>  \n'


def unpack(work: Path, name: str = "packages", packages: Iterable[str] = PACKAGES) -> Path:
    """Downloads the packages without installing them, and returns their /usr/share."""
    root = work / name
    if not root.exists():
        with tempfile.TemporaryDirectory(dir=work) as folder:
            subprocess.run(["apt-get", "-qq", "download", *packages], cwd=folder, check=True)
            for archive in Path(folder).glob("*.deb"):
                subprocess.run(["dpkg-deb", "-x", archive, Path(folder) / "root"], check=True)
            (Path(folder) / "root").rename(root)
    return root / "usr/share"


def transcode(document: bytes, encoding: str) -> bytes:
    """Characters that the encoding lacks are left out."""
    text = re.sub('encoding="[^"]*"', f'encoding="{encoding}"', document.decode(), count=1)
    return text.encode(encoding, "ignore")


def feed(descriptions: list[str]) -> bytes:
    items = "".join(
        f"<item>\n<title>Entry {number}</title>\n<link>https://example.org/{number}</link>\n"
        f"<description>{html.escape(text, quote=False)}</description>\n</item>\n"
        for number, text in enumerate(descriptions)
    )
    return (
        f'<?xml version="1.0"?>\n<rss version="2.0"><channel>\n{items}</channel></rss>\n'.encode()
    )


def pieces(text: str, size: int) -> list[str]:
    return [text[start : start + size] for start in range(0, len(text), size)]


def with_entities(document: bytes) -> bytes:
    """Writes the commonest words as internal entities, as dictionaries and manuals do."""
    words = "the and for with you that system package file Debian can use this".split()
    body = re.sub(rf" ({'|'.join(words)})\b", r" &\1;", document.decode().split("\n", 1)[1])
    declarations = "".join(f'<!ENTITY {word} "{word}">\n' for word in words)
    return f"<!DOCTYPE rss [\n{declarations}]>\n{body}".encode()


def office_text(text: str) -> bytes:
    """Short prefixed tags with few attributes, as a word processor writes them."""
    choose = random.Random(1)
    styles = ["", "<w:b/>", "<w:i/>", '<w:sz w:val="20"/>', '<w:lang w:val="en-GB"/><w:noProof/>']
    paragraphs = "".join(
        '<w:p><w:pPr><w:pStyle w:val="Body"/></w:pPr>'
        + "".join(
            f"<w:r><w:rPr>{choose.choice(styles)}</w:rPr><w:t>{html.escape(run, False)}</w:t></w:r>"
            for run in pieces(paragraph, choose.randrange(8, 80))
        )
        + "</w:p>"
        for paragraph in pieces(text, 200)
    )
    return f'<w:document xmlns:w="urn:example:words">{paragraphs}</w:document>'.encode()


def street_map() -> bytes:
    """Numbers in attributes, as map data has them."""
    choose = random.Random(1)
    lines = []
    for number in range(10**9, 10**9 + 12000):
        lines.append(
            f' <node id="{number}" version="{choose.randrange(1, 14)}"'
            f' lat="{choose.uniform(51, 52):.7f}" lon="{choose.uniform(-1, 1):.7f}"/>\n'
        )
        if choose.random() < 0.1:
            nodes = [f'  <nd ref="{number - back}"/>\n' for back in range(choose.randrange(2, 20))]
            lines += [f' <way id="{number}">\n', *nodes, '  <tag k="lit" v="no"/>\n </way>\n']
    return f"<osm>\n{''.join(lines)}</osm>\n".encode()


def recipes(share: Path) -> dict[str, Callable[[], bytes]]:
    def read(path: str) -> bytes:
        data = (share / path).read_bytes()
        return gzip.decompress(data) if path.endswith(".gz") else data

    def manual() -> str:
        return "".join(page.read_text() for page in sorted(share.glob("debian-reference/ch*.html")))

    def words() -> str:
        return " ".join(html.unescape(re.sub("<[^>]*>", "", manual())).split())

    def prose() -> bytes:
        return feed(pieces(words(), 2000))

    return {
        "CLDR Czech": lambda: read(f"{CLDR}/main/cs.xml"),
        "OpenGL registry": lambda: read("khronos-api/gl.xml"),
        "MIME database": lambda: read("mime/packages/freedesktop.org.xml"),
        "ISO 639-3": lambda: read("xml/iso-codes/iso_639-3.xml"),
        "street map": street_map,
        "prose": prose,
        "ASCII prose": lambda: prose().decode().encode("ascii", "ignore"),
        "Japanese annotations": lambda: read(f"{CLDR}/annotations/ja.xml"),
        "KANJIDIC2": lambda: read("edict/kanjidic2.xml.gz"),
        "SCAP guide": lambda: read("xml/scap/ssg/content/ssg-debian11-ds.xml"),
        "Gio GIR": lambda: read("gir-1.0/Gio-2.0.gir"),
        "office text": lambda: office_text(words()),
        "escaped HTML": lambda: feed(pieces(manual(), 2000)),
        "declared entities": lambda: with_entities(prose()),
        "CRLF": lambda: read(f"{CLDR}/main/de.xml").replace(b"\n", b"\r\n"),
        "UTF-16": lambda: transcode(read(f"{CLDR}/main/ru.xml"), "UTF-16"),
        "ISO-8859-1": lambda: transcode(read(f"{CLDR}/main/fr.xml"), "ISO-8859-1"),
        "Shift_JIS": lambda: transcode(read(f"{CLDR}/annotations/ja.xml"), "Shift_JIS"),
        "80 bytes": lambda: TINY,
    }


def standard_inputs(work: Path) -> dict[str, Path]:
    inputs = {}
    for name, make in recipes(unpack(work)).items():
        inputs[name] = work / (re.sub(r"\W+", "-", name).lower() + ".xml")
        if not inputs[name].exists():
            inputs[name].write_bytes(make())
    return inputs


def untuned_inputs(work: Path) -> dict[str, Path]:
    share = unpack(work, "held-out", UNTUNED)
    return {package: share / path for package, path in UNTUNED.items()}


def valid_feed(work: Path, count: int) -> Path:
    """RSS with its DTD, which is a fit input for every command that reads XML."""
    fields = "title", "link", "pubDate", "description"
    declarations = (
        "<!ELEMENT rss (channel)><!ATTLIST rss version CDATA #REQUIRED><!ELEMENT channel (item*)>"
        + f"<!ELEMENT item ({','.join(fields)})>"
        + "".join(f"<!ELEMENT {field} (#PCDATA)>" for field in fields)
    )
    paragraph = '<p>Some <b>words</b> of a café, with <a href="/x">a link</a> and then more.</p>'
    items = "".join(
        f"<item>\n<title>News {number} &amp; more</title>\n<link>http://example.org/{number}</link>"
        "\n<pubDate>Sun, 29 Feb 2004 19:30:00 EST</pubDate>\n"
        f"<description>{html.escape(paragraph * 2, quote=False)}</description>\n</item>\n"
        for number in range(count)
    )
    path = work / f"feed-{count}.xml"
    channel = f'<rss version="2.0"><channel>\n{items}</channel></rss>\n'
    path.write_text(f"<!DOCTYPE rss [{declarations}]>\n{channel}", "utf-8")
    return path


def feeds(work: Path) -> list[Path]:
    """A small one and a large one."""
    return [valid_feed(work, count) for count in (1, 10_000)]


def pages(work: Path) -> list[Path]:
    small = work / "paragraph.html"
    small.write_text('<p>One short paragraph, with <a href="/x">a link</a> in it.</p>\n')
    return [small, unpack(work) / "debian-reference/ch09.en.html"]
