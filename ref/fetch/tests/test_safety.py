"""What is refused or withheld by default. Every address is that of a server of the test's own."""

import os
import stat
from xml.etree import ElementTree

import pytest

from ref.fetch.tests.servers import redirect, reply


@pytest.fixture
def private(tmp_path):
    """A file outside the document's folder, in one whose name begins the same."""
    (tmp_path / "home2").mkdir()
    path = tmp_path / "home2" / "private.xml"
    path.write_text("<classified/>")
    return path


def test_certificates_are_verified(fetch, expand, secure, keys):
    unknown, misnamed = secure(), secure("client")
    assert fetch(unknown.url).status == "connection-failed"
    assert fetch(misnamed.url, "--ssl-ca-cert", keys / "ca.pem").status == "connection-failed"
    assert "turned off" in expand(f'<parse url="{unknown.url}" ssl-verify-peer="false"/>').message
    assert unknown.seen == misnamed.seen == []


@pytest.mark.parametrize("version", ["SSLv2", "SSLv3"])
def test_ssl_is_refused(fetch, expand, secure, version):
    url = secure().url
    assert "refused" in fetch(url, "--ssl-version", version).err
    assert "refused" in expand(f'<parse url="{url}" ssl-version="{version}"/>').message


@pytest.mark.parametrize("doctype", ['SYSTEM "{}"', '[<!ENTITY e SYSTEM "{}">]'])
def test_fetched_entities_read_no_file(xmlref, server, private, doctype):
    url = server("/", f"<!DOCTYPE a {doctype.format(private.as_uri())}><a>&e;</a>")
    for command in "canon", "events", "recover", "check --valid":
        done = xmlref(*command.split(), "--external", url)
        assert done.returncode == 2 and b"never read" in done.stderr
        assert b"classified" not in done.stdout + done.stderr
    assert xmlref("fetch", "--external", url).stdout.endswith(b"<a>&e;</a>\n")


def test_named_dtd_is_the_only_file_read(xmlref, server, home, private):
    (home / "a.dtd").write_text('<!ELEMENT a ANY><!ENTITY % more ""> %more;')
    options = ["check", "--external", "--dtd", home / "a.dtd"]
    assert xmlref(*options, server("/", "<a/>")).returncode == 0
    page = f"""<!DOCTYPE a [<!ENTITY % more "<!ENTITY e SYSTEM '{private}'>">]><a>&e;</a>"""
    assert b"'e' is not declared" in xmlref(*options, server("/", page)).stderr
    page = f"<!DOCTYPE a [<!ENTITY e SYSTEM '{private}'>]><a>&e;</a>"
    assert b"never read" in xmlref(*options, server("/", page)).stderr


def test_result_cannot_name_an_entity_of_its_host(expand, server, home):
    url = server("/", '<!DOCTYPE a [<!ENTITY e SYSTEM "x">]><a>&e;</a>')
    text = f'<!DOCTYPE r [<!ENTITY e SYSTEM "x">]><r><parse url="{url}"/></r>'
    assert "'e' was not read" in expand(text, "--external").message
    assert "<a>&amp;e;</a>" in expand(text, "--external", "--parser", "liberal").out


def test_fetched_elements_are_data(fetch, run, expand, server):
    page = '<a><parse url="/next"/></a>'
    url = server("/", page)
    assert fetch(url).out == run("expand", url).out == expand(f'<parse url="{url}"/>').out == page
    assert server.targets == ["/"] * 3


@pytest.mark.parametrize(
    "attributes",
    [
        'filename="{file}"',
        'url="file://{file}"',
        'base-url="file://{file}" url=""',
        'url="{other}"',
        'base-url="{other}" url="/"',
        'url="/away"',
        'url="/a" proxy="{other}"',
        'url="/a" ssl-cert="{file}"',
        'url="/a" cache-read="true"',
        'url="/a" timeout="-1"',
    ],
)
def test_following_stays_in_the_origin(expand, server, other, home, attributes):
    (home / "f.xml").write_text("<classified/>")
    server("/away", redirect(other.url))
    inner = f"<parse {attributes}/>".format(file=home / "f.xml", other=other.url)
    for page in inner, f"<parse><![CDATA[{inner}]]></parse>":
        done = expand(f'<r><parse url="{server("/", page)}"/></r>', "--follow")
        assert "classified" not in done.out and other.seen == [] and "/a" not in server.targets
        assert done.code == (page == inner)


def test_following_is_bounded(fetch, server):
    url = server("/", '<a><parse url="/"/></a>')
    assert fetch(url, "--follow").requests[0]["status"] == "too-deep" and len(server.seen) == 4
    assert fetch(url, "--follow", "--follow-depth", 1).code == 1 and len(server.seen) == 6
    server("/", "<a>" + '<parse url="/"/>' * 1001 + "</a>")
    assert "too-deep" in fetch(url, "--follow").status and len(server.seen) == 7


@pytest.mark.parametrize("way", ["Location", "Refresh", "meta"])
def test_redirect_never_leaves_http(fetch, server, other, private, way):
    for target in private.as_uri(), f"ftp://{other.host}/", f"gopher://{other.host}/":
        page = f'<meta http-equiv="refresh" content="0;{target}">'
        route = {
            "Location": redirect(target),
            "Refresh": reply("<a/>", Refresh=f"0;url={target}"),
            "meta": reply(page, Content_Type="text/html"),
        }[way]
        assert fetch(server("/", route)).status == "not-redirected"


def test_files_stay_below_the_folder(expand, run, home, private, server):
    (home / "link.xml").symlink_to(private)
    for attributes in [
        'filename="../home2/private.xml"',
        'filename="link.xml"',
        f'filename="{private}"',
        f'url="{home.as_uri()}/%2e%2e/home2/private.xml"',
    ]:
        assert "outside" in expand(f"<parse {attributes}/>").message
        assert expand(f"<parse {attributes}/>", "--allow-folder", private.parent).code == 0
    assert "outside" in expand(f'<parse url="{server.url}" ssl-key="{private}"/>').message
    text = '<!DOCTYPE a [<!ENTITY e SYSTEM "link.xml">]><a>&e;</a>'
    assert "outside" in expand(text, "--external").err
    assert "<classified/>" in expand(text, "--external", "--allow-folder", private.parent).out
    piped = run("expand", "-", input=b'<parse filename="private.xml"/>', cwd=private.parent)
    assert "outside" in piped.message
    os.mkfifo(home / "pipe")
    assert expand('<parse filename="pipe"/>').message == "not a regular file"


def assert_nothing_reached(other):
    assert other.seen
    for seen in other.seen:
        assert set(seen.headers) <= {"Host", "User-Agent", "Accept", "Accept-Encoding"}


def test_credentials_do_not_follow_a_redirect(fetch, server, other):
    url = server("/", redirect(other("/", "", 401, WWW_Authenticate="Basic"), Set_Cookie="a=1"))
    fetch(url, "--username=u", "--password=p", "--headers=X-Key: 1", "--headers=Cookie: b=1")
    fetch(f"http://u:p@{server.host}/")
    done = fetch(server("/", redirect(other.url, 307)), "--post-data", "password=1")
    assert done.status == "not-redirected" and len(other.seen) == 2
    assert_nothing_reached(other)


def test_client_certificate_does_not_follow_a_redirect(fetch, secure, keys):
    first, second = secure(), secure()
    options = "--ssl-ca-cert ca.pem --ssl-cert client.pem --ssl-key client.key".split()
    assert fetch(first("/", redirect("/who")), *options, cwd=keys).out == "<client/>"
    url = first("/", redirect(second.url + "/who"))
    assert fetch(url, *options, cwd=keys).out == "<anonymous/>"


def test_credentials_are_not_inherited_by_another_origin(expand, server, other):
    own, foreign = server("/", "<a/>", Set_Cookie="a=1"), other(
        "/", "", 401, WWW_Authenticate="Basic"
    )
    given = 'username="u" password="p" headers="X-Key: 1" inherit="username password headers"'
    expand(f'<parse url="{own}" {given}><parse url="{foreign}"/></parse>')
    text = f'<parse url="{foreign}"><parse url="{own}"/></parse>'
    assert "needs base-url" in expand(text, "--password", "p").err
    expand(text, "--base-url", own, "--username=u", "--password=p", "--headers=X-Key: 2")
    assert server.seen[-1].headers["X-Key"] == "2"
    assert_nothing_reached(other)
    expand(f'<parse url="{own}" proxy="{other.host}"/>', "--base-url", own, "--headers=X-Key: 2")
    assert other.seen[-1].target == own and "X-Key" not in other.seen[-1].headers


@pytest.mark.parametrize("path", ["/", "/missing"])
def test_passwords_are_never_written(expand, xmlref, server, tmp_path, path):
    server("/", "<a/>", Set_Cookie="session=hunter2")
    url = f"http://u:hunter2@{server.host}{path}?password=hunter2"
    done = expand(
        f"""<!DOCTYPE r [<!ENTITY p "hunter2"><!ATTLIST parse ssl-key-password CDATA "hunter2">]>
        <r><parse url="{url}" password="&p;" pasword="hunter2" headers="X-Key: hunter2"
          post-data="hunter2" proxy-user-password="u:hunter2" store-headers="true"
          cache-write="true"><parse-param name="p" value="hunter2"/></parse>
        <parse url="http://u:hunter2/#@{server.host}/" base-url="{url}"/>
        <parse url="{server.url}" proxy="nonsense://u:hunter2@{server.host}"/></r>"""
    )
    saved = [entry.read_text() for entry in (tmp_path / "cache").glob("*/fetch/*")]
    assert len(ElementTree.fromstring(done.out)) == 3 and len(saved) == (path == "/")
    assert "hunter2" not in done.everything + "".join(saved)
    server("/", "<rss><channel><item><link>x</link></item></channel>")
    for command in "check", "check --json", "check --list-bad", "recover", "feed", "fetch":
        done = xmlref(*command.split(), url)
        assert done.stderr and b"hunter2" not in done.stdout + done.stderr, command


def test_cache_is_private(fetch, server, tmp_path):
    url, folder = server("/", "<a/>"), tmp_path / "cache" / "xmlref" / "fetch"
    fetch(url, "--cache-write", umask=0)
    [entry] = folder.iterdir()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, entry)] == [0o700, 0o600]
    folder.chmod(0o777)
    done = fetch(url, "--cache-read")
    assert "cached" not in done.status and "other users" in done.err


def test_cache_entry_is_replaced_whole_or_not_at_all(fetch, server, tmp_path):
    url = server("/", "<old/>")
    fetch(url, "--cache-write")
    [entry] = (tmp_path / "cache" / "xmlref" / "fetch").iterdir()
    before = entry.read_bytes()
    for route in reply("<a>"), reply("<a/>", 500), reply("<a>" + "x" * 99_999 + "</a>"):
        assert fetch(server("/", route), "--cache-write", "--max-size", "50K").code == 1
        assert list(entry.parent.iterdir()) == [entry] and entry.read_bytes() == before
    with entry.open("rb") as reader:
        fetch(url, "--cache-write")
        assert reader.read() == before != entry.read_bytes()


@pytest.mark.parametrize(
    "option",
    ["--username=", "--password=", "--headers=Cookie: a=", "--post-data=", "--parse-param="],
)
def test_cache_serves_only_the_same_request(fetch, server, option):
    url = server("/", "<first/>")
    fetch(url, "--cache-write", option + "1")
    server("/", "<second/>")
    assert fetch(url, "--cache-read", option + "1").out == "<first/>"
    assert fetch(url, "--cache-read", option + "2").out == "<second/>"
    assert fetch(url, "--cache-read").out == "<second/>"


def test_cache_minds_certificates_and_cookies(fetch, expand, secure, server, keys):
    arguments = [secure().url + "/who", "--ssl-ca-cert=ca.pem", "--cache-read", "--cache-write"]
    assert fetch(*arguments, "--ssl-cert=client.pem", "--ssl-key=client.key", cwd=keys).code == 0
    assert fetch(*arguments, cwd=keys).out == "<anonymous/>"
    url, login = server("/", "<mine/>"), server("/login", "<in/>", Set_Cookie="a=1")
    expand(f'<parse url="{url}" cache-write="true"><parse url="{login}"/></parse>')
    assert fetch(server("/", "<public/>"), "--cache-read").out == "<public/>"


@pytest.mark.parametrize("line_break", ["\r\n", "\n", "\r"])
def test_line_break_adds_no_header(fetch, expand, server, line_break):
    url, value = server("/", "<a/>"), f"X-A: 1{line_break}X-Added: 1"
    for option in "headers", "username", "password", "separator", "proxy-user-password":
        assert fetch(url, f"--{option}", value).code == 2
    assert fetch(url + "?" + value).status == "malformed-url"
    assert expand(f'<parse url="{url}" headers="X-A: 1&#13;&#10;X-Added: 1"/>').code == 1
    assert fetch(url, "--headers", "Content-Length: 0", "--post-data", "x").code == 1
    assert fetch(url, "--parse-param", value).code == 0
    assert ["X-Added" in seen.headers for seen in server.seen] == [False]


def test_there_is_a_default_timeout(fetch, server, preload):
    """The clock runs 50 times too fast, so the 30 seconds pass quickly."""
    environment = preload(
        """#include <sys/syscall.h>
        #include <time.h>
        #include <unistd.h>
        int clock_gettime(clockid_t clock, struct timespec *now) {
            syscall(SYS_clock_gettime, clock, now);
            now->tv_sec = now->tv_sec * 50 + now->tv_nsec / 20000000;
            now->tv_nsec = now->tv_nsec % 20000000 * 50;
            return 0;
        }"""
    )
    assert fetch(server("/", lambda handler: handler.stall()), env=environment).status == "timeout"


def test_cookies_do_not_pass_to_another_proxy(expand, server, other):
    login = server("/login", "<in/>", Set_Cookie="session=1")
    expand(f'<parse url="{login}" proxy="{other.host}" inherit=""><parse url="{login}"/></parse>')
    assert [seen.headers["Cookie"] for seen in server.seen + other.seen] == [None, None]


def test_credentials_do_not_pass_to_another_virtual_host(expand, server):
    url = server("/", "", 401, WWW_Authenticate="Basic")
    flags = "--base-url", url, "--username=u", "--password=p"
    expand('<parse url="/" headers="X-A: 1&#10; host: elsewhere"/>', *flags)
    assert [seen.headers["Authorization"] for seen in server.seen] == [None]
    for text, more in ('headers="X-Host: 1"', []), ("", ["--headers=Host: mine"]):
        expand(f'<parse url="/" {text}/>', *flags, *more)
        assert server.seen[-1].headers["Authorization"]


@pytest.mark.parametrize(
    "url",
    [
        "http:///u:hunter2@{}/",
        "http:/u:hunter2@{}/",
        "http://{}/a;password=hunter2",
        "http://{}/a;b?password=hunter2",
        "http://{}/?password=a;hunter2",
        "http://{}/#access_token=hunter2",
    ],
)
def test_passwords_in_unusual_urls(fetch, server, url):
    done = fetch(url.format(server.host))
    assert done.status == "http-error" and "hunter2" not in done.everything


def test_password_in_a_path_is_not_cached(fetch, server, tmp_path):
    url = server("/", redirect(server("/a;password=hunter2/b", "<a/>")))
    done = fetch(url, "--cache-write")
    [entry] = (tmp_path / "cache").glob("*/fetch/*")
    assert "hunter2" not in done.everything + entry.read_text()
    assert done.requests[0]["final-url"] == server.url + "/a;password=***/b"


def test_password_in_base_url_stays_out_of_links(fetch, server):
    url = server("/", "<rss><channel><item><link>#x</link></item></channel></rss>")
    done = fetch(url, "--parser=feed", "--base-url", url + "?password=hunter2")
    assert "?password=***#x" in done.out


def test_document_cannot_tell_which_outside_files_exist(expand, private):
    names = private, private.with_name("none"), private / "x", "../none/none"
    [message] = {expand(f'<parse filename="{name}"/>').message for name in names}
    assert "outside" in message and "No such file" in expand('<parse filename="a/b"/>').message
