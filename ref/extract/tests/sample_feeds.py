"""Random feeds that use every field, each with what `xmlref feed --json` should make of it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from email.utils import format_datetime
from xml.sax.saxutils import escape

WORDS = "tea cake lamp café naïve 5€ R&D it’s 日本 river stone north quiet market".split()
NAMESPACES = (
    'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:media="http://search.yahoo.com/mrss/" '
    'xmlns:content="http://purl.org/rss/1.0/modules/content/" '
    'xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"'
)
RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"'


@dataclass
class Piece:
    """Some XML, and the members of JSON that it gives to item number `item`, or to the channel."""

    xml: str
    gives: dict = field(default_factory=dict)
    item: int | None = None


class Maker:
    def __init__(self, chance):
        self.chance = chance

    def words(self, most=5):
        return " ".join(self.chance.choices(WORDS, k=self.chance.randint(1, most)))

    def name(self):
        return "-".join(self.chance.choices(WORDS[-5:], k=2))

    def url(self, end=""):
        return f"https://example.org/{self.name()}/{self.chance.randrange(10**6)}{end}"

    def quoted(self, text):
        return self.chance.choice([escape(text), f"<![CDATA[{text}]]>"])

    def text(self, tag, member, value=None):
        value = value or self.words()
        return Piece(f"<{tag}>{self.quoted(value)}</{tag.split()[0]}>", {member: value})

    def link(self, tag="link", rel="alternate"):
        url = self.url("?a=1&b=2")
        gives = {"links": [{"url": url, "type": None, "rel": rel, "title": None}]}
        return Piece(
            f"<{tag}>{escape(url)}</{tag}>", gives | ({"link": url} if tag == "link" else {})
        )

    def atom_link(self, rel):
        link = {"url": self.url(), "type": "text/html", "rel": rel, "title": self.name()}
        xml = '<link rel="{rel}" type="{type}" title="{title}" href="{url}"/>'.format(**link)
        return Piece(xml, {"links": [link]} | ({"link": link["url"]} if rel == "alternate" else {}))

    def html(self, tag, member):
        one, two, three = self.words(), self.words(), self.words()
        html = self.chance.choice(
            [
                '<p>{} <a href="{url}">{}</a></p><p dir="rtl">{}</p>',
                "<p>{} <em>{}</em></p><ul><li>{}</li></ul>",
                "<h2>{} {}</h2><table><tbody><tr><td>{}</td></tr></tbody></table>",
            ]
        ).format(escape(one), escape(two), escape(three), url=self.url())
        written = self.quoted(html)
        if "xhtml" in tag:
            written = f'<div xmlns="http://www.w3.org/1999/xhtml">{html}</div>'
        gives = {member: f"{one} {two}\n\n{three}", f"{member}_html": html}
        return Piece(f"<{tag}>{written}</{tag.split()[0]}>", gives)

    def date(self, tag, member, write=datetime.isoformat):
        zone = timezone(timedelta(minutes=self.chance.choice([0, -480, 60, 330])))
        when = datetime.fromtimestamp(self.chance.randrange(10**9, 2 * 10**9), zone)
        utc = when.astimezone(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
        return Piece(f"<{tag}>{write(when)}</{tag}>", {member: utc})

    def author(self, form):
        values = {"name": self.name(), "email": f"{self.name()}@example.org", "url": self.url()}
        given = {key: value if f"{{{key}}}" in form else None for key, value in values.items()}
        return Piece(form.format(**values), {"authors": [given]})

    def categories(self, form):
        written, given = "", []
        for number in range(self.chance.randint(1, 3)):
            values = {"term": f"{self.name()}{number}", "scheme": self.url(), "label": self.name()}
            written += form.format(**values)
            given += [
                {key: value if f"{{{key}}}" in form else None for key, value in values.items()}
            ]
        return Piece(written, {"categories": given})

    def image(self, form):
        url = self.url(".png")
        return Piece(form.format(url), {"image": url})

    def enclosure(self, start):
        file = {
            "url": self.url(".mp3"),
            "type": "audio/mpeg",
            "length": self.chance.randrange(10**8),
        }
        xml = start + '="{url}" length="{length}" type="{type}"/>'.format(**file)
        return Piece(xml, {"enclosures": [file]})

    def media(self):
        video = {"url": self.url(".mp4"), "type": "video/mp4", "medium": "video"}
        video |= {
            key: self.chance.randrange(999) for key in ("length", "duration", "width", "height")
        }
        xml = " ".join(f'{key}="{value}"' for key, value in video.items())
        xml = f"<media:content {xml.replace('length=', 'fileSize=')}/>"
        return Piece(
            self.chance.choice([xml, f"<media:group>{xml}</media:group>"]), {"media": [video]}
        )

    def podcast(self):
        seconds, number = self.chance.randrange(9000), self.chance.randint(1, 99)
        length = self.chance.choice([seconds, timedelta(seconds=seconds)])
        explicit = self.chance.choice(["yes", "clean"])
        return [
            Piece(f"<itunes:duration>{length}</itunes:duration>", {"duration": seconds}),
            Piece(f"<itunes:season>{number}</itunes:season>", {"season": number}),
            Piece(f"<itunes:episode>{number + 1}</itunes:episode>", {"episode": number + 1}),
            Piece(
                f"<itunes:explicit>{explicit}</itunes:explicit>", {"explicit": explicit == "yes"}
            ),
        ]

    def rss(self):
        channel = [
            self.text("title", "title"),
            self.link(),
            self.html("description", "description"),
            self.text("language", "language", "en-gb"),
            self.text("copyright", "rights"),
            self.date("lastBuildDate", "updated", format_datetime),
            self.author("<managingEditor>{email} ({name})</managingEditor>"),
            self.image("<image><url>{}</url><title>Logo</title><link>http://no/</link></image>"),
        ]
        return channel, lambda: [
            self.text("title", "title"),
            self.link(),
            self.link("comments", "comments"),
            self.html("description", "description"),
            self.html("content:encoded", "content"),
            self.text('guid isPermaLink="false"', "id", self.url()),
            self.date("pubDate", "published", format_datetime),
            self.author("<author>{email} ({name})</author>"),
            self.categories('<category domain="{scheme}">{term}</category>'),
            self.enclosure("<enclosure url"),
            self.image('<itunes:image href="{}"/>'),
            self.media(),
            *self.podcast(),
        ]

    def rdf(self):
        def fields():
            return [
                self.text("title", "title"),
                self.link(),
                self.html("description", "description"),
                self.date("dc:date", "published"),
                self.author("<dc:creator>{name}</dc:creator>"),
                self.categories("<dc:subject>{term}</dc:subject>"),
                self.text("dc:language", "language", "fr"),
                self.text("dc:rights", "rights"),
            ]

        return fields(), lambda: [*fields(), self.html("content:encoded", "content")]

    def atom(self):
        def fields():
            return [
                self.text("title", "title"),
                self.text("id", "id", f"urn:{self.name()}"),
                self.atom_link("alternate"),
                self.atom_link("related"),
                self.date("updated", "updated"),
                self.text("rights", "rights"),
                self.author(
                    "<author><name>{name}</name><email>{email}</email><uri>{url}</uri></author>"
                ),
                self.categories('<category term="{term}" scheme="{scheme}" label="{label}"/>'),
            ]

        about = [self.html('subtitle type="html"', "description"), self.image("<logo>{}</logo>")]
        return fields() + about, lambda: [
            *fields(),
            self.date("published", "published"),
            self.html('summary type="html"', "description"),
            self.html(f'content type="{self.chance.choice(["html", "xhtml"])}"', "content"),
            self.enclosure('<link rel="enclosure" href'),
            self.image('<media:thumbnail url="{}"/>'),
            self.media(),
        ]

    def items(self, tag, make, count):
        """As in real feeds, every item has its fields in one order, and begins with its title."""
        order = list(range(1, len(make())))
        self.chance.shuffle(order)
        for number in range(count):
            fields, start = make(), Piece(f"<{tag.split()[0]}>")
            if "about" in tag:
                url = self.url()
                start = Piece(f'<{tag}="{url}">', {"id": url})
            for piece in start, *(fields[i] for i in [0, *order]), Piece(f"</{tag.split()[0]}>"):
                piece.item = number
                yield piece

    def feed(self, form, count):
        channel, make = getattr(self, form)()
        before, tag, between, after = {
            "rss": (f'<rss version="2.0" {NAMESPACES}><channel>', "item", "", "</channel></rss>"),
            "rdf": (
                f"<rdf:RDF {RDF} {NAMESPACES}><channel>",
                "item rdf:about",
                "</channel>",
                "</rdf:RDF>",
            ),
            "atom": (
                f'<feed xmlns="http://www.w3.org/2005/Atom" {NAMESPACES}>',
                "entry",
                "",
                "</feed>",
            ),
        }[form]
        start = Piece(f'<?xml version="1.0" encoding="UTF-8"?><!-- by a test -->{before}')
        pieces = [start, *channel, Piece(between), *self.items(tag, make, count), Piece(after)]
        space = self.chance.choice(["", "\n  "])
        for piece in pieces:
            piece.xml += space
        return pieces


def written(pieces):
    return "".join(piece.xml for piece in pieces)


def members(pieces, item):
    """What the pieces give to one item, or to the channel for None."""
    found = {}
    for piece in pieces:
        for name, value in piece.gives.items() if piece.item == item else ():
            found[name] = found.get(name, []) + value if isinstance(value, list) else value
    return found
