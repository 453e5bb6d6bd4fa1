"""The <parse> element: sources, order, cookies, inheritance, following, and the cache."""

import threading
from xml.etree import ElementTree

import pytest

from ref.fetch.tests.servers import PATIENCE, redirect, reply


def test_sources(expand, server, home):
    (home / "f.xml").write_bytes(b"\xef\xbb\xbf<?xml version='1.0'?>\r\n<f/>\r\n")
    done = expand(
        f"""<r><!--c--><parse url="{server.url}" uri="{server("/u", "<u/>")}"/>-<parse
        filename="f.xml"/><parse url="{(home / "f.xml").as_uri()}"/><parse encoding="latin1">
        <![CDATA[<?xml version="1.0" encoding="koi8-r"?><é/>]]></parse><parse
        base-64-encoded="base-64-encoded">PGIvPg==</parse></r>"""
    )
    assert (done.code, done.out) == (0, "<r><!--c--><u/>-<f/><f/><é/><b/></r>")


def test_failure_stays_and_the_rest_goes_on(expand, server):
    done = expand(f'<r><parse id="1" url="{server.url}"/>\n<parse>&lt;</parse><parse/>.</r>')
    first, second, third = ElementTree.fromstring(done.out)
    assert (done.code, first.get("id"), first.get("status")) == (1, "1", "http-error")
    assert "404" in first.get("message") and "document.xml:1:4: error" in done.err
    assert (second.text, second.get("status"), third.tail) == ("<", "parsing-failed", ".")


def test_malformed_document_makes_no_request(expand, server):
    done = expand(f'<r><parse url="{server.url}" password="hunter2"/></x>')
    assert (done.code, done.out, server.seen) == (1, "", []) and "hunter2" not in done.err


def test_warnings_name_the_attribute(expand):
    done = expand('<parse weight="2" per="9" metod="x">&lt;a/></parse>')
    assert (done.code, done.out) == (0, "<a/>")
    assert all(s in done.err for s in ["'weight' has no meaning", "'per' has", "'metod' is unk"])


def test_results_keep_their_namespaces(expand):
    done = expand(
        '<r xmlns="urn:r"><parse>&lt;a/></parse><parse xmlns:p="urn:p"><p:b/>&lt;c/></parse></r>'
    )
    tags = [element.tag for element in ElementTree.fromstring(done.out).iter()]
    assert tags == ["{urn:r}r", "a", "{urn:r}parse", "{urn:p}b", "c"]


def test_xml11_result(expand, server):
    element = f"""<parse url="{server("/", "<?xml version='1.1'?><a>&#1;</a>")}"/>"""
    assert "needs XML 1.1" in expand(element).message
    assert expand('<?xml version="1.1"?>' + element).out.endswith("<a>&#1;</a>")


def test_login_query_logout(expand, server):
    server("/welcome", "<in/>")
    server("/login", redirect("/welcome", Set_Cookie="session=1"))
    server("/query", "<found/>", Set_Cookie="session=2")
    server("/logout", "<out/>")
    done = expand(
        f"""<parse url="{server.url}/logout"><submit><parse url="query"><parse-param name="q"
        >x y</parse-param><parse url="login" method="POST"><parse-param name="p" value="hunter2"
        /></parse></parse></submit></parse>"""
    )
    assert [(s.target, s.headers["Cookie"], s.body) for s in server.seen] == [
        ("/login", None, b"p=hunter2"),
        ("/welcome", "session=1", b""),
        ("/query?q=x%20y", "session=1", b""),
        ("/logout", "session=2", b""),
    ]
    assert done.code == 0 and done.out.endswith("><submit><in/><found/></submit><out/></parse>")
    assert [request["depth"] for request in done.requests] == [1, 2, 3]


def test_cookies_do_not_pass_between_siblings(expand, server):
    a, b = (server(f"/{name}", "<x/>", Set_Cookie=f"{name}=1") for name in "ab")
    inner = f'<parse url="{a}" async="false"/><parse url="{b}"/>'
    expand(
        f'<r><parse url="{a}" async="false">{inner}</parse><parse url="{b}"/></r>', "--parallel=1"
    )
    cookies = [set(seen.headers.get("Cookie", "").split("; ")) for seen in server.seen]
    assert cookies == [{""}, {""}, {"a=1", "b=1"}, {""}]


def test_siblings_run_together_and_keep_their_order(expand, server):
    """Each is answered only after the one that follows it."""
    answered = [threading.Event() for _ in range(9)]
    answered[8].set()

    def route(handler):
        number = int(handler.path[2:])
        reply(f"<n{number}/>", 200 if answered[number + 1].wait(PATIENCE) else 500)(handler)
        answered[number].set()

    elements = "".join(f'<parse url="{server("/", route)}?{i}"/>' for i in range(8))
    assert expand(f"<r>{elements}</r>").out == f"<r>{''.join(f'<n{i}/>' for i in range(8))}</r>"


@pytest.mark.parametrize(
    "shape, options",
    [
        ('<parse url="{}" async="false"/>', []),
        ('<g async="false"><parse url="{}"/></g>', []),
        ('<parse url="{}"/>', ["--parallel", 1]),
    ],
)
def test_one_at_a_time(expand, server, shape, options):
    busy = threading.Lock()

    def route(handler):
        alone = busy.acquire(blocking=False)
        threading.Event().wait(0.02)
        if alone:
            busy.release()
        reply("<a/>", 200 if alone else 500)(handler)

    elements = "".join(shape.format(f"{server('/', route)}?{i}") for i in range(4))
    assert expand(f"<r>{elements}</r>", *options).code == 0
    assert server.targets == [f"/?{i}" for i in range(4)]


@pytest.mark.parametrize(
    "inherit, method, header",
    [("", "POST", None), ('inherit=""', "GET", None), ('inherit="headers"', "GET", "1")],
)
def test_inherit(expand, server, inherit, method, header):
    url = server("/", "<a/>")
    expand(f'<parse url="{url}" method="POST" headers="X: 1" {inherit}><parse url="/"/></parse>')
    assert (server.seen[0].method, server.seen[0].headers["X"]) == (method, header)


def test_flags_are_defaults(expand):
    text = '<r><parse>&lt;a></parse><parse parser="xml">&lt;a></parse></r>'
    assert [r["ok"] for r in expand(text, "--parser", "liberal").requests] == [True, False]


def test_deep_nesting(expand):
    done = expand("<r>" + "<parse>&lt;a/>" * 9000 + "</parse>" * 9000 + "</r>")
    assert done.out == "<r>" + "<a/>" * 9000 + "</r>"


def test_follow(fetch, server):
    server("/d/2", "<two/>")
    url = server("/d/1", '<one><parse url="2"/></one>', Set_Cookie="a=1")
    assert fetch(url, "--follow").out == "<one><two/></one>"
    assert server.seen[1].headers["Cookie"] == "a=1"


def test_cache(fetch, server, tmp_path):
    url = server("/", b"<a>\xe9</a>", Content_Type="text/xml;charset=latin1")
    folder = ["--cache-folder", tmp_path / "mine"]
    assert "cached" not in fetch(url, "--cache-read", *folder).status
    assert fetch(url, "--cache-write", *folder).status == "fetched cached parsed processed"
    server("/", "<new/>")
    done = fetch(url, "--cache-read", "--cache-max-age", 999, *folder)
    assert (done.out, done.status) == ("<a>é</a>", "cached parsed processed")
    assert fetch(url, "--cache-read", "--cache-max-age", 0, *folder).out == "<new/>"
    assert fetch(url, *folder).out == "<new/>"
    [entry] = (tmp_path / "mine" / "fetch").iterdir()
    entry.write_bytes(entry.read_bytes()[:-1])
    assert fetch(url, "--cache-read", *folder).out == "<new/>"
    entry.write_text("xmlref-cache 1\nlength 6\ncreated 1\nstatus 200\nlater field\n\n<old/>")
    assert fetch(url, "--cache-read", *folder).out == "<old/>"


def test_cached_login_is_made_again_for_its_cookies(expand, server):
    login = server("/login", "<in/>", Set_Cookie="a=1")
    text = f'<parse url="{server("/", "<a/>")}"><parse url="{login}" cache-read="true"/></parse>'
    expand(text, "--cache-write"), expand(text)
    assert [seen.headers["Cookie"] for seen in server.seen] == [None, "a=1"] * 2
