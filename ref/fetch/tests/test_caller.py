"""What the caller sets holds, whatever a document or a server says, and no secret is left."""

import json
import signal
import ssl
import subprocess
import time

import pytest

from ref.fetch.tests.servers import PATIENCE, redirect, reply


def cached(tmp_path):
    return list((tmp_path / "cache").glob("*/fetch/*"))


@pytest.mark.parametrize("own", ["", "{closed}"])
def test_proxy_flag_binds(expand, server, other, closed_port, own):
    url, own = server("/", "<direct/>"), own.format(closed=f"127.0.0.1:{closed_port}")
    other(url, "<proxied/>")
    text = f'<r><parse url="{url}" proxy="{own}"><parse url="{url}"/></parse></r>'
    done = expand(text, "--proxy", other.host)
    assert (done.out, server.seen) == ("<r><proxied/><proxied/></r>", [])
    assert "only tighten --proxy" in done.err


def test_authorities_flag_binds(expand, secure, keys):
    untrusted = secure()
    text = f'<parse url="{untrusted.url}/who" ssl-ca-cert="{keys}/ca.pem"/>'
    assert expand(text, "--allow-folder", keys).code == 0
    done = expand(text, "--allow-folder", keys, "--ssl-ca-cert", keys / "client.pem")
    assert (done.status, len(untrusted.seen)) == ("connection-failed", 1)


def test_credentials_do_not_go_where_only_the_document_trusts(expand, secure, keys):
    site = secure()
    text = f'<parse url="/who" ssl-ca-cert="{keys}/ca.pem"/>'
    expand(text, "--allow-folder", keys, "--base-url", site.url, "--headers=X-Key: 1")
    assert [seen.headers["X-Key"] for seen in site.seen] == [None]


def test_tls_version_flag_binds(expand, secure, keys):
    text = f'<parse url="{secure(newest=ssl.TLSVersion.TLSv1_2).url}/who" ssl-version="{{}}"/>'
    trust = "--ssl-ca-cert", keys / "ca.pem"
    assert expand(text.format("Any"), *trust, "--ssl-version=TLSv1.3").code == 1
    assert expand(text.format("TLSv1.3"), *trust, "--ssl-version=Any").code == 1
    assert expand(text.format("Any"), *trust, "--ssl-version=TLSv1").code == 0


@pytest.mark.parametrize(
    "flag, own, fits",
    [(5, -1, False), (5, 99, False), (99, 5, False), (-1, 5, False), (99, 50, True)],
)
def test_the_smaller_size_holds(expand, server, flag, own, fits):
    url = server("/", "<a>text</a>")
    text = f'<parse url="{url}" max-size="{own}"><parse url="{url}"/></parse>'
    assert [r["ok"] for r in expand(text, f"--max-size={flag}").requests] == [fits, fits]


@pytest.mark.parametrize("flag, own", [(100, -1), (100, 99_000), (99_000, 100)])
def test_the_shorter_timeout_holds(expand, server, flag, own):
    url = server("/", lambda handler: handler.stall())
    assert expand(f'<parse url="{url}" timeout="{own}"/>', f"--timeout={flag}").status == "timeout"


def test_cache_age_and_compression_flags_bind(expand, server):
    text = f'<parse url="{server("/", "<a/>")}" cache-max-age="-1" disable-compression="false"/>'
    for _ in range(2):
        expand(text, "--cache-read", "--cache-write", "--cache-max-age=0", "--disable-compression")
    assert [seen.headers["Accept-Encoding"] for seen in server.seen] == [None, None]


@pytest.mark.parametrize("way", ["Location", "Refresh"])
def test_redirect_never_leaves_https(fetch, xmlref, secure, server, keys, way):
    plain, site, trust = server("/", "<a/>") + "?code=hunter2", secure(), f"{keys}/ca.pem"
    url = site("/", redirect(plain) if way == "Location" else reply("<a/>", Refresh=f"0;{plain}"))
    done = fetch(url, "--ssl-ca-cert", trust)
    assert done.status == "not-redirected" and f"{server.url}/?code=***" in done.message
    assert xmlref("check", url, "--request", f"ssl-ca-cert={trust}").returncode == 2
    assert server.seen == []
    assert fetch(server("/up", redirect(site.url + "/who")), "--ssl-ca-cert", trust).code == 0


@pytest.mark.parametrize(
    "rest, shown",
    [
        ("?code=hunter2&jwt=hunter2", "?code=***&jwt=***"),
        ("?hunter2", "?***"),
        ("?hunter2==&a=b=hunter2", "?***&a=***"),
        ("a;s=hunter2/b?x=1;hunter2#hunter2", "a;s=***/b?x=***#***"),
    ],
)
def test_no_value_of_a_query_is_shown(fetch, xmlref, server, rest, shown):
    done = fetch(f"{server.url}/{rest}")
    assert "hunter2" not in done.everything and done.requests[0]["url"] == f"{server.url}/{shown}"
    checked = xmlref("check", "--json", f"{server.url}/{rest}")
    assert b"hunter2" not in checked.stdout + checked.stderr


def test_masking_does_not_change_what_is_followed(fetch, server):
    server("/v;n=1/b", "<b/>")
    url = server("/v;n=1/a", '<a><parse url="b"/></a>')
    for _ in range(2):
        assert fetch(url, "--follow", "--cache-read", "--cache-write").out == "<a><b/></a>"


def test_cache_has_only_the_headers_that_are_asked_for(fetch, server, tmp_path):
    url = server("/", "<a/>", X_Auth_Token="hunter2")
    fetch(url, "--cache-write")
    [entry] = cached(tmp_path)
    assert "hunter2" not in entry.read_text() and "header Content-Type" in entry.read_text()
    for requests in 2, 2:
        done = fetch(url, "--cache-read", "--cache-write", "--store-headers")
        assert "hunter2" in done.out and len(server.seen) == requests


def test_entry_of_the_first_release_opens(fetch, server, tmp_path):
    url = server("/", "<new/>")
    fetch(url, "--cache-write")
    cached(tmp_path)[0].write_bytes(
        b"xmlref-cache 1\nlength 00000000000000000008\ncreated 1798882800\nstatus 200\n"
        b"redirects 0\nsets-cookies 0\nurl %b\nheader Server: old\n"
        b"header Content-Type: text/xml;charset=latin1\n\n<a>\xe9</a>" % url.encode()
    )
    done = fetch(url, "--cache-read", "--store-headers")
    assert ">old</header>" in done.out and "<a>é</a>" in done.out and len(server.seen) == 1


@pytest.mark.parametrize("status", [302, 303, 307])
def test_headers_of_a_body_go_only_with_it(fetch, server, status):
    server("/b", "<b/>")
    headers = ["--headers=Content-Type: a/b", "--headers=Content-Language: de", "--headers=X-A: 1"]
    assert fetch(server("/a", redirect("b", status)), "--post-data=x", *headers).code == 0
    names = {"Content-Type", "Content-Language", "Content-Length"}
    last = set(server.seen[-1].headers)
    assert "X-A" in last and names & last == (names if status == 307 else set())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("command", ["expand", "check"])
def test_interrupt_leaves_no_draft_and_a_whole_report(build, server, tmp_path, number, command):
    def route(handler):
        handler.begin()
        handler.wfile.write(b"<a>so far")
        handler.stall()

    url, report = server("/", route), tmp_path / "report.json"
    (tmp_path / "a.xml").write_text(f'<r><parse>&lt;a/></parse>{f"<parse url={url!r}/>" * 2}</r>')
    arguments = {
        "expand": [tmp_path / "a.xml", "--cache-write", "--parallel=1", "--report", report],
        "check": [url, "--request=cache-write"],
    }
    with subprocess.Popen(
        [build / "bin/xmlref", command, *arguments[command]],
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        for _ in range(PATIENCE * 100):
            if cached(tmp_path):
                break
            time.sleep(0.01)
        assert cached(tmp_path)
        process.send_signal(number)
        assert process.wait(PATIENCE) == -number
    assert cached(tmp_path) == [] and len(server.seen) == 1
    if command == "expand":
        messages = [request["message"] for request in json.loads(report.read_text())["requests"]]
        assert messages == [None, "interrupted", "interrupted"]


def test_cookies_have_a_limit_and_the_newest_stay(expand, server):
    def route(handler):
        reply("<a/>", Set_Cookie=f"c{handler.path[2:]}={'x' * 3000}; Path=/p{handler.path[2:]}")(
            handler
        )

    inner = "".join(f'<parse url="{server("/", route)}?{i}"/>' for i in range(40))
    for path, arrives in ("/p0", False), ("/p39", True):
        done = expand(f'<parse url="{server(path, "<a/>")}">{inner}</parse>')
        assert done.code == 0 and "the oldest are dropped" in done.err
        assert bool(server.seen[-1].headers["Cookie"]) == arrives


def test_replaced_cookies_do_not_push_out_others(expand, server):
    login = server("/login", "<a/>", Set_Cookie="session=1")
    inner = f'<parse url="{server("/", "<a/>", Set_Cookie="seen=" + "x" * 3000)}"/>' * 40
    done = expand(f'<parse url="{login}"><parse url="{login}"/>{inner}</parse>')
    assert done.err == "" and "session=1" in server.seen[-1].headers["Cookie"]


def test_what_many_elements_inherit_must_be_short(expand, server):
    url, long = server("/", "<a/>"), "x" * 3000
    inner = f'<parse url="a"/><parse url="{url}"/>'
    first, second, _ = expand(f'<parse base-url="{url}{long}/">{inner}&lt;a/></parse>').requests
    assert "limit of 2048" in first["message"] and second["ok"]
    assert expand(f'<parse url="{url}?{long}"><parse url="/"/></parse>').code == 0
    inner, outer = expand(f'<parse url="{url}" proxy="{long}"><parse url="/"/></parse>').requests
    assert "inherits was refused" in inner["message"] and "limit of 2048" in outer["message"]


def test_cookies_that_wait_take_bounded_memory(build, server, home):
    def route(handler):
        cookies = b"".join(b"Set-Cookie: c%d=%b\r\n" % (i, b"x" * 4000) for i in range(15))
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 4\r\n%b\r\n<a/>" % cookies)

    outer, inner, peaks = server("/a/", "<a/>"), f'<parse url="{server("/b/", route)}"/>', []
    for count in 1, 1500:
        (home / "a.xml").write_text(f'<parse url="{outer}">{inner * count}</parse>')
        command = ["/usr/bin/time", "-f%M", build / "bin/xmlref", "expand", home / "a.xml"]
        done = subprocess.run(command, capture_output=True, check=True)
        peaks.append(int(done.stderr.split()[-1]))
    # A sanitizer's own memory would swamp the measure.
    if "XMLASSAY_SANITIZE:STRING=\n" in (build / "CMakeCache.txt").read_text():
        assert peaks[1] - peaks[0] < 85_000, peaks  # KiB; the cookies come to 90 MB
    assert b"cookies are dropped" in done.stderr
