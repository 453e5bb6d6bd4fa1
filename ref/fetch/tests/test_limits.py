"""Responses that are cut in ways that libcurl lets pass, or that are made to use time or memory."""

import base64
import gzip
import zlib
from xml.etree import ElementTree

import pytest

PAGE = b"<a>" + b"".join(b"<b>%d</b>" % i for i in range(20_000)) + b"</a>"


def raw(response):
    def route(handler):
        handler.wfile.write(response)
        handler.close_connection = True

    return route


@pytest.mark.parametrize(
    "coding, body",
    [
        ("gzip", gzip.compress(PAGE)),
        ("X-GZIP", gzip.compress(PAGE[:99]) + gzip.compress(PAGE[99:])),
        ("deflate", zlib.compress(PAGE)),
        ("deflate", zlib.compress(PAGE, wbits=-15)),
    ],
    ids=["gzip", "two members", "deflate", "bare deflate"],
)
def test_compressed_body_must_reach_its_end(fetch, server, coding, body):
    assert fetch(server("/", body, Content_Encoding=coding)).out.encode() == PAGE
    done = fetch(server("/", body[:-999], Content_Encoding=coding), "--parser", "liberal")
    assert (done.code, done.status) == (1, "partially-fetched content-encoding-error")


def test_only_one_layer_of_compression(fetch, server):
    """Layers multiply, and an inner one that gives no bytes would never meet max-size."""
    twice = gzip.compress(gzip.compress(b"<a/>"))
    for headers in [
        b"Content-Encoding: gzip, gzip",
        b"Content-Encoding: gzip\r\nContent-Encoding: gzip",
        b"Content-Encoding: gzip\r\nTransfer-Encoding: gzip",
    ]:
        url = server("/", raw(b"HTTP/1.1 200 OK\r\n%b\r\n\r\n%b" % (headers, twice)))
        assert fetch(url, "--encode").status == "content-encoding-error"
    assert fetch(server("/", "<a/>", Content_Encoding="identity")).code == 0
    assert fetch(server("/", "<a/>", 404, Content_Encoding="other")).status == "http-error"


@pytest.mark.parametrize("rest", [b"", b"Content-Le", b"Content-Type: text/html\r\n"])
def test_cut_headers_are_no_empty_page(fetch, server, rest):
    done = fetch(server("/", raw(b"HTTP/1.1 200 OK\r\n" + rest)), "--parser", "html")
    assert (done.code, done.status) == (1, "failed")


def test_number_of_headers_is_limited(fetch, server):
    done = fetch(server("/", raw(b"HTTP/1.1 200 OK\r\n" + b"a:\r\n" * 5000 + b"\r\n<a/>")))
    assert done.status == "failed" and "headers" in done.message


def test_stored_headers_stay_text(fetch, server):
    url = server("/", raw(b'HTTP/1.1 200 OK\r\nX-"<\xff: </header>\xff\x01\r\n\r\n<a/>'))
    header, result = ElementTree.fromstring(fetch(url, "--store-headers").out)
    assert header.text.startswith("</header>") and result.tag == "a"


def test_streamed_output_tells_of_any_failure(fetch, server):
    body = b"<a>" + b"x" * (2 << 20) + b"</a>" + b"<!--c-->" * 99_999
    done = fetch(server("/", body, Content_Type="text/xml"), "--max-size", len(body) - 1)
    assert done.code == 1 and done.out.endswith("<?xmlref-incomplete failed?>")


def test_elements_of_a_cut_document_are_not_run(fetch, server):
    def route(handler):
        handler.begin()
        handler.wfile.write(b'<a><parse url="/delete"><parse-param name="id">12')
        handler.stall()

    assert fetch(server("/", route), "--follow", "--timeout", 1000).code == 1
    assert server.targets == ["/"]


def test_feed_cannot_grow_without_limit(fetch, server):
    feed = f'<!DOCTYPE rss [<!ENTITY e "{"x" * 9999}">]><rss><channel><title>{"&e;" * 500}'
    done = fetch(server("/", feed + "</title></channel></rss>"), "--parser=feed", "--max-size=20K")
    assert done.code == 1 and "the feed has grown" in done.message


def test_results_cannot_pile_up_without_limit(run, home):
    """None can be written before the element around them has run."""
    (home / "zeros").write_bytes(bytes(6 << 20))
    inner = '<parse filename="zeros" encode="true"/>' * 45
    (home / "a.xml").write_text(f"<parse>{inner}&lt;a/></parse>")
    with open("/dev/null", "wb") as nowhere:
        done = run("expand", home / "a.xml", "--max-size=6M", "--parallel=1", stdout=nowhere)
    assert done.requests[0]["ok"] and "wait in memory" in done.requests[-2]["message"]


def test_a_body_that_is_a_gzip_file(fetch, expand, xmlref, server, home):
    packed = gzip.compress(PAGE)
    url = server("/a.xml.gz", packed, Content_Type="application/gzip")
    (home / "a.xml.gz").write_bytes(packed)
    for _ in range(2):
        assert fetch(url, "--cache-read", "--cache-write").out.encode() == PAGE
    assert base64.b64encode(packed).decode() in fetch(url, "--cache-read", "--encode").out
    assert len(server.seen) == 1 and expand('<parse filename="a.xml.gz"/>').out.encode() == PAGE
    assert xmlref("check", url).returncode == 0
    assert xmlref("check", url, "--max-size", len(PAGE) - 1).returncode == 3
    assert "content-encoding-error" in fetch(server("/", packed[:-1]), "--parser=liberal").status
    nothing = gzip.compress(gzip.compress(b"") * 9999)
    assert (
        "max-size" in fetch(server("/", nothing, Content_Encoding="gzip"), "--max-size=9K").message
    )


def test_xhtml_entities_in_a_result(expand, server):
    url = server("/", '<!DOCTYPE a PUBLIC "-//W3C//DTD XHTML 1.1//EN" "x"><a>&eacute;</a>')
    assert expand(f'<r><parse url="{url}"/></r>').out == "<r><a>é</a></r>"
