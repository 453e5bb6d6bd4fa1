"""The HTML that `xmlref feed` rebuilds, and its page in a real browser."""

import os
import random
import shutil
from xml.sax.saxutils import escape

import pytest

ELEMENTS = """a abbr b bdi bdo blockquote br caption cite code dd del div dl dt em figcaption figure
h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp small span strong sub sup
table tbody td tfoot th thead tr u ul var""".split()
ATTRIBUTES = "alt colspan dir height href lang rowspan src start title width".split()

RUN = "document.title='ran'"
SCRAPS = [
    *(f"<script>{RUN}</script>", f'<img src=x: onerror="{RUN}">', f'<svg onload="{RUN}">'),
    *(f'<a href=" java&#9;script:{RUN}">', f'<iframe srcdoc="<script>{RUN}</script>"></iframe>'),
    *(f'<p title="</noscript></style><img src=x: onerror={RUN}>">', '<a href="data:text/html,a">'),
    *(f'<details open ontoggle="{RUN}">', "<base href=http://h/>", "<form action=/a><button>"),
    *("<meta http-equiv=refresh content=0>", "<p style=color:red id=a class=b>", "<a href=/a>"),
    *"<math> <mtext> <mglyph> <style> </style> <noscript> </noscript> <svg>".split(),
    *"<textarea> <xmp> </article>".split(),
    *"</xmp> <table> <td> <caption> <select> <template> <li> <div> </div> <b> </p>".split(),
    *"</section> <article> <plaintext> <!-- --> <![CDATA[ ]]> < > \" ' &lt; &amp;lt; word".split(),
]


def feed_of(*contents, fields=""):
    items = "".join(
        f"<item>{fields}<content:encoded>{escape(html)}</content:encoded></item>"
        for html in contents
    )
    return f"<rss><channel><title>News</title><link>http://h/d/</link>{items}</channel></rss>"


def test_only_what_is_on_the_list_is_rebuilt(read):
    cases = {
        "<A HREF=a onclick=b title='\"'>c": '<a href="http://h/d/a" title="&quot;">c</a>',
        "<a href=javascript:a>b</a><a href=mailto:c>": '<a>b</a><a href="mailto:c"></a>',
        "<img src=mailto:a width=9 height=9em alt=b>": '<img width="9" alt="b"/>',
        "<p dir=rtl lang=he style=a><p dir=up href=a>": '<p dir="rtl" lang="he"></p><p></p>',
        "<section><font size=1>a&#146;\x92</font></section>": "<div>a’’</div>",
        "<script>a</script><style>b</style><!-- c -->d": "d",
        "<iframe src=//v/1>a</iframe>": '<a href="http://v/1">http://v/1</a> ',
        "a < b\n\nc": "<p>a &lt; b</p><p>c</p>",
        "<b>é</b>" * 20000: "<b>é</b>" * 20000,
    }
    assert [item["content_html"] for item in read(feed_of(*cases))["items"]] == list(cases.values())


@pytest.fixture(scope="module")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    if not shutil.which("chromedriver"):
        pytest.skip("chromedriver is not installed")
    options = webdriver.ChromeOptions()
    flags = (
        "headless disable-gpu disable-quic disable-background-networking disable-component-update"
    )
    for flag in *flags.split(), "no-proxy-server", "host-resolver-rules=MAP * ~NOTFOUND":
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    with webdriver.Chrome(service=service, options=options) as driver:
        yield driver


def show(browser, file, page):
    file.write_bytes(page)
    browser.get(file.as_uri())


def found_within(browser, selector):
    return browser.execute_script(
        """const all = [...document.querySelectorAll(arguments[0])];
        return [all.map(one => one.localName), all.flatMap(one => one.getAttributeNames()),
                all.flatMap(one => one.href || one.src || []).map(url => url.split(':')[0])]""",
        selector,
    )


def test_a_browser_finds_nothing_else_and_runs_nothing(browser, read, xmlref, tmp_path):
    chance = random.Random(int(os.environ.get("XMLASSAY_SEED", 1)))
    soups = SCRAPS + ["".join(chance.choices(SCRAPS, k=8)) for _ in range(1000)]
    page = xmlref("feed", "-", input=feed_of(*soups).encode()).stdout
    show(browser, tmp_path / "page.html", page)
    assert found_within(browser, "body > *")[0] == ["h1"] + ["article"] * len(soups)
    # The page's policy would hide a script that got through, so the JSON's HTML goes in a bare one.
    rebuilt = "".join(item["content_html"] or "" for item in read(feed_of(*soups))["items"])
    show(browser, tmp_path / "bare.html", f"<title>News</title><body>{rebuilt}".encode())
    elements, attributes, schemes = found_within(browser, "body *")
    assert browser.title == "News" and len(elements) > 1000
    assert set(elements) <= set(ELEMENTS) and set(attributes) <= set(ATTRIBUTES)
    assert set(schemes) == {"http"}
    show(browser, tmp_path / "control.html", f"<title>News</title><body>{SCRAPS[1]}".encode())
    assert browser.title == "ran"


def test_the_page_shows_structure_zones_and_a_dark_mode(browser, xmlref, tmp_path):
    html = "<ul><li><a href=a>one</a></ul><table><td>two</table><p dir=rtl>three"
    fields = "<pubDate>12 Jun 2024 09:30 CEST</pubDate><enclosure url='b.mp3'/><author>Ann</author>"
    page = xmlref("feed", "-", input=feed_of(html, fields=fields).encode()).stdout
    show(browser, tmp_path / "page.html", page)

    def element(selector):
        return browser.find_element("css selector", selector)

    assert element("section li a").get_attribute("href") == "http://h/d/a"
    assert element("section p").value_of_css_property("direction") == "rtl"
    shown = "Untitled|2024-06-12 09:30 UTC+02:00|Ann|one|two|three|http://h/d/b.mp3"
    assert element("article").text.split("\n") == shown.split("|")
    for scheme, colour in ("light", "rgba(0, 0, 0, 1)"), ("dark", "rgba(255, 255, 255, 1)"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        assert element("section").value_of_css_property("color") == colour


def test_images_are_loaded_only_on_request(xmlref):
    feed = b"<rss><channel><image><url>http://a.invalid/i</url></image></channel></rss>"
    page = xmlref("feed", "-", input=feed).stdout
    assert b"default-src 'none'" in page and b"img-src" not in page
    assert b"img-src http: https:" in xmlref("feed", "--images", "-", input=feed).stdout
