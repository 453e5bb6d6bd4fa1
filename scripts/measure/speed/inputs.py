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
    "cherrytree": "share/cherrytree/language-specs/AutoHoykey.lang",
    "dia-shapes": "share/dia/samples/renewable_energy.dia",
    "geany-common": "share/geany/geany.glade",
    "gsettings-desktop-schemas": "share/glib-2.0/schemas/org.gnome.desktop.peripherals.gschema.xml",
    "kgeography-data": "share/kgeography/world.kgm",
    "libreoffice-l10n-de": "lib/libreoffice/share/.registry/res/registry_de.xcd",
    "osinfo-db": "share/osinfo/os/centos.org/centos-7.0.xml",
    "publican": "share/publican/xsl/xhtml-common.xsl",
    "tango-icon-theme": "share/icons/Tango/scalable/status/weather-showers-scattered.svg",
    "wayland-protocols": "share/wayland-protocols/stable/xdg-shell/xdg-shell.xml",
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
        "markup: CLDR Czech": lambda: read(f"{CLDR}/main/cs.xml"),
        "markup: OpenGL registry": lambda: read("khronos-api/gl.xml"),
        "DTD defaults: MIME database": lambda: read("mime/packages/freedesktop.org.xml"),
        "attributes: ISO 639-3": lambda: read("xml/iso-codes/iso_639-3.xml"),
        "attributes: street map": street_map,
        "text: feed of prose": prose,
        "text: the same in ASCII": lambda: prose().decode().encode("ascii", "ignore"),
        "CJK: CLDR annotations": lambda: read(f"{CLDR}/annotations/ja.xml"),
        "CJK: KANJIDIC2": lambda: read("edict/kanjidic2.xml.gz"),
        "namespaces: SCAP guide": lambda: read("xml/scap/ssg/content/ssg-debian11-ds.xml"),
        "namespaces: Gio GIR": lambda: read("gir-1.0/Gio-2.0.gir"),
        "namespaces: office text": lambda: office_text(words()),
        "entities: feed of HTML": lambda: feed(pieces(manual(), 2000)),
        "entities: declared": lambda: with_entities(prose()),
        "CRLF: CLDR German": lambda: read(f"{CLDR}/main/de.xml").replace(b"\n", b"\r\n"),
        "UTF-16: CLDR Russian": lambda: transcode(read(f"{CLDR}/main/ru.xml"), "UTF-16"),
        "ISO-8859-1: CLDR French": lambda: transcode(read(f"{CLDR}/main/fr.xml"), "ISO-8859-1"),
        "Shift_JIS: CLDR annotations": lambda: transcode(
            read(f"{CLDR}/annotations/ja.xml"), "Shift_JIS"
        ),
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
    usr = unpack(work, "untuned", UNTUNED).parent
    return {package: usr / path for package, path in UNTUNED.items()}


def gigabyte(work: Path) -> Path:
    """The content of the OpenGL registry, over and over."""
    path = work / "gigabyte.xml"
    if not path.exists():
        body = (unpack(work) / "khronos-api/gl.xml").read_bytes().split(b"?>", 1)[1]
        with path.with_suffix(".part").open("wb") as out:
            out.writelines([b"<all>", *[body] * (10**9 // len(body) + 1), b"</all>"])
        path.with_suffix(".part").rename(path)
    return path
