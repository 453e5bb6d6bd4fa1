"""What comes back: parsers, encodings, redirects, servers that misbehave, and other commands."""

import gzip
import shutil
import subprocess
import time

import pytest

from ref.fetch.tests.servers import redirect

LARGE = b"<a>" + b"<b>text</b>" * 200_000  # enough to be streamed, and not yet closed


def test_report(fetch, server):
    server("/b", "<!DOCTYPE a><a/>")
    done = fetch(server("/a", redirect("/b?x=1")))
    [request] = done.requests
    assert (done.code, done.out) == (0, "<!DOCTYPE a>\n<a/>")
    assert request.pop("start-time") + request.pop("parsing-time") <= request.pop("end-time")
    assert request == {
        **{"url": server.url + "/a", "final-url": server.url + "/b", "line": None, "ok": True},
        **{"status": "redirected fetched parsed processed", "http-status": 200, "message": None},
        **{"body-length": 16, "depth": 1, "repairs": 0},
    }


@pytest.mark.parametrize(
    "body, options, expected",
    [
        ("<a>&</b>", "--parser liberal", "<a>&amp;"),
        ("<P>a<BR>b", "--parser html", "<p>a<br/>b</p>"),
        ("<rss><channel><item><link>x</link>", "--parser feed", "<link>{url}/x</link>"),
        (b"\0\xff", "--encode", '<encoded-data content-type="application/xml">AP8=</'),
        ("PGEv\nPg==\n", "--base-64-encoded", "<a/>"),
        (b"<a>\xe9</a>", "--encoding latin1", "<a>é</a>"),
        (b"<a>\xe9</a>", "--content-type text/xml;charset=koi8-r", "<a>И</a>"),
        ("<a/>", "--store-headers", '<header name="Content-Length">4</header><a/></parse>'),
    ],
)
def test_result(fetch, server, body, options, expected):
    done = fetch(server("/", body), *options.split())
    assert done.code == 0 and expected.format(url=server.url) in done.out


@pytest.mark.parametrize(
    "body, options, status",
    [
        ("<a>", "", "fetched parsing-failed"),
        ("", "", "fetched parsing-failed"),
        ("<a/>", "--parser feed", "fetched parsing-failed"),
        (b"<a>\xe9</a>", "", "fetched content-encoding-error parsing-failed"),
        ("<a/>", "--base-64-encoded", "fetched base64-decoding-failed"),
        ("<a/>", "--max-size 3", "failed"),
    ],
)
def test_failure_leaves_the_element(fetch, server, body, options, status):
    done = fetch(server("/", body), *options.split())
    assert (done.code, done.status) == (1, status)
    assert done.out.startswith(f'<parse url="{server.url}/" status="{status}" http-status="200" m')


def test_charset_overrides_the_declaration(fetch, xmlref, server):
    body = b'<?xml version="1.0" encoding="koi8-r"?><a>\xe9</a>'
    url = server("/", body, Content_Type="text/xml; charset=latin1")
    assert fetch(url).out.endswith("<a>é</a>")
    assert xmlref("encoding", url).stdout.startswith(b"ISO-8859-1\nevidence: the charset")


def test_http_status(fetch, server, closed_port):
    assert fetch(server.url).status == "http-error"
    assert fetch(server.url, "--ignore-http-status").out == "<missing/>"
    done = fetch(server("/r", redirect("/")), "--ignore-http-status")
    assert (done.code, done.out) == (0, "<moved/>") and "not-redirected" in done.status
    assert fetch(server("/part", "<a/>", 206)).status == "http-error"
    assert fetch(server("/none", "", 204)).status == "fetched processed"
    assert fetch(f"http://127.0.0.1:{closed_port}/").status == "connection-failed"


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_redirected_post(fetch, server, status):
    server("/b", "<b/>")
    assert fetch(server("/a", redirect("b", status)), "--post-data", "x").out == "<b/>"
    last = server.seen[-1]
    assert (last.method, last.body) == (("POST", b"x") if status > 303 else ("GET", b""))


@pytest.mark.parametrize(
    "page, refresh, follows",
    [
        ("<p>", "0; url=/b", True),
        ("<META HTTP-EQUIV=Refresh CONTENT=\"1;URL='/b'\">" + "x" * 50_000, "", True),
        ("<meta http-equiv=refresh content='600;url=/b'>", "600;/b", False),
        ("<meta http-equiv=refresh content='0;url=/a'>", "0", False),
        ("<script>'<meta http-equiv=refresh content=0;/b>'</script>", "", False),
    ],
    ids=["header", "meta", "long wait", "itself", "script"],
)
def test_refresh(fetch, server, page, refresh, follows):
    server("/b", "<p>")
    url = server("/a", page, Content_Type="text/html", Refresh=refresh)
    assert fetch(url, "--parser", "html").code == 0
    assert server.targets == ["/a", "/b"][: 1 + follows]


def test_redirect_loop(fetch, server):
    server("/b", "<a/>", Refresh="0;/a")
    assert fetch(server("/a", redirect("/b"))).status == "too-deep redirected"
    assert len(server.seen) == 11


def sends(body, then, **headers):
    def route(handler):
        handler.begin(**headers)
        handler.wfile.write(body)
        handler.close_connection = True
        then(handler)

    return route


def drip(handler):
    for _ in range(1000):
        handler.wfile.write(b"<b/>")
        time.sleep(0.02)


def test_stall_before_the_answer(fetch, server):
    assert fetch(server("/", lambda h: h.stall()), "--timeout", 200).status == "timeout"


@pytest.mark.parametrize("then", [drip, lambda handler: handler.stall()], ids=["drip", "stall"])
def test_timeout_keeps_what_arrived(fetch, server, then):
    done = fetch(server("/", sends(b"<a>so far", then)), "--timeout", 1000)
    assert (done.code, done.status) == (1, "timeout partially-fetched parsed")
    assert done.out.startswith("<parse ") and done.out.endswith("</a></parse>")
    assert "<a>so far" in done.out


def test_streaming(fetch, server):
    assert fetch(server("/", LARGE + b"</a>")).out.encode() == LARGE + b"</a>"
    done = fetch(server("/", LARGE + b"&</a>"))
    assert (done.code, "parsing-failed" in done.status, "</a>" in done.out) == (1, True, False)
    done = fetch(server("/", sends(LARGE, lambda h: h.stall())), "--timeout", 2000)
    assert done.code == 1 and done.out.endswith("</a>\n<?xmlref-incomplete timeout?>")


def test_stalled_name_lookup(fetch, server, preload):
    """The lookup is a stand-in that never answers, and the name is too long for DNS to carry."""
    environment = preload("#include <unistd.h>\nint getaddrinfo(void) { for (;;) pause(); }")
    url = f"http://{'x' * 64}.invalid:{server.server_port}/"
    assert fetch(url, "--timeout", 200, env=environment).status == "dns-timeout"


@pytest.mark.parametrize(
    "route, status",
    [
        (lambda handler: handler.reset(), "failed"),
        (sends(b"<a/>", lambda handler: handler.reset()), "failed partially-fetched"),
        (sends(b"<a/>", id, Content_Length=99), "failed partially-fetched"),
        (sends(b"<a>text</a>", id, Content_Length=5), "fetched parsing-failed"),
        (sends(b"4\r\n<a/>\r\n", id, Transfer_Encoding="chunked"), "failed partially-fetched"),
        (sends(b"<a>text</a>", id, Content_Encoding="gzip"), "content-encoding-error"),
        (sends(b"<a/>", id, **{f"X_{i}": "x" * 9000 for i in range(40)}), "failed"),
    ],
    ids=["reset", "late reset", "short", "long", "no last chunk", "not gzip", "endless headers"],
)
def test_broken_server(fetch, xmlref, server, route, status):
    done = fetch(server("/", route))
    assert (done.code, done.status) == (1, status) and "<a" not in done.out
    assert xmlref("check", server.url).returncode == (1 if "parsing" in status else 2)


def test_default_size_limit_counts_after_decompression(xmlref, fetch, server):
    url = server("/", gzip.compress(b"<a>" + b" " * (129 << 20), 1), Content_Encoding="gzip")
    done = xmlref("check", url)
    assert done.returncode == 3 and b"larger than 134217728 bytes" in done.stderr
    done = fetch(url, "--max-size", "100K", "--disable-compression")
    assert "max-size" in done.message and done.requests[0]["body-length"] <= 102400


def test_other_commands_take_urls(xmlref, server, home):
    (home / "a b.xml").write_text("<a>1</a>")
    for url in server("/", "<a>1</a>"), (home / "a b.xml").as_uri():
        for command in "check", "events", "canon", "recover", "html":
            done = xmlref(command, url, "--request", "headers=X-A: 1", "--chunk", 3)
            assert (done.returncode, done.stdout) == (0, xmlref(command, home / "a b.xml").stdout)
    assert [seen.headers["X-A"] for seen in server.seen] == ["1"] * 5


def test_feed_and_select_take_urls(xmlref, server):
    url = server("/", "<rss><channel><item><link>x</link></item></channel></rss>")
    assert f'"{url}x"'.encode() in xmlref("feed", "--json", url).stdout
    assert xmlref("select", "--loop=//item", "--field=a=link", url).stdout == b'{"a":"x"}\n'


def test_full_disk(xmlref, server):
    with open("/dev/full", "wb") as full:
        assert xmlref("fetch", server("/", LARGE + b"</a>"), stdout=full).returncode == 2
    assert xmlref("fetch", server("/", "<a/>"), "--report", "/dev/full").returncode == 2


def test_only_urls_need_the_module(build, server, tmp_path):
    [module] = build.glob("lib*/**/fetch.so")
    program, url = tmp_path / "bin" / "xmlref", server("/", "<a/>")
    program.parent.mkdir()
    shutil.copy(build / "bin" / "xmlref", program)
    assert b"libcurl.so" not in program.read_bytes()
    assert subprocess.run([program, "check", "-"], input=b"<a/>").returncode == 0
    assert subprocess.run([program, "check", url], capture_output=True).returncode == 2
    shutil.copytree(module.parent, tmp_path / module.parent.relative_to(build))
    assert subprocess.run([program, "check", url]).returncode == 0


def test_a_plain_file_url_needs_no_libcurl(build, tmp_path):
    [module] = build.glob("lib*/**/fetch.so")
    for file in build / "bin" / "xmlref", module:
        (tmp_path / file.relative_to(build)).parent.mkdir(parents=True)
        shutil.copy(file, tmp_path / file.relative_to(build))
    assert b"libcurl.so" not in module.read_bytes()
    (tmp_path / "a.xml").write_text("<a/>")
    (tmp_path / "b.xml").write_text("<b><parse filename='a.xml'/></b>")

    def run(*arguments):
        return subprocess.run([tmp_path / "bin" / "xmlref", *arguments], capture_output=True)

    assert b"<a/>" in run("fetch", f"file://{tmp_path}/a.xml").stdout
    assert b"<b><a/></b>" in run("expand", tmp_path / "b.xml").stdout
    assert b"cannot load the module" in run("fetch", f"file://{tmp_path}/%61.xml").stderr


def test_quoted_charset(fetch, server):
    url = server("/", b"<a>\xe9</a>", Content_Type=r'text/xml; charset="latin\1"')
    assert fetch(url).out == "<a>é</a>"
