"""What is sent: methods, parameters, headers, authentication, TLS, proxies and FTP."""

import base64
import hashlib
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager
from urllib.request import parse_http_list, parse_keqv_list
from xml.etree import ElementTree

import pytest
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler, TLS_DTPHandler, TLS_FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

from ref.fetch.tests.servers import reply

PARAMETERS = ["--parse-param", "a=1 &é", "--parse-param", "b="]
FORM = "a=1%20%26%C3%A9&b="


@pytest.mark.parametrize(
    "options, method, query, body",
    [
        ("", "GET", f"?q=0&{FORM}", ""),
        ("--method HEAD", "HEAD", f"?q=0&{FORM}", ""),
        ("--method POST", "POST", "", f"q=0&{FORM}"),
        ("--method get-post", "POST", "?q=0", FORM),
        ("--post-data x=y", "POST", f"?q=0&{FORM}", "x=y"),
        ("--method POST --post-data x=y", "POST", "?q=0", f"x=y&{FORM}"),
        ("--method POST-XML --post-data <x/>", "POST", f"?q=0&{FORM}", "<x/>"),
        ("--separator ;", "GET", "?q=0;a=1%20%26%C3%A9;b=", ""),
        ("--url-encoding latin1", "GET", "?q=0&a=1%20%26%E9&b=", ""),
    ],
)
def test_method(fetch, server, options, method, query, body):
    assert fetch(server("/", "<a/>") + "?q=0#f", *PARAMETERS, *options.split()).code == 0
    [seen] = server.seen
    assert (seen.method, seen.target, seen.body) == (method, "/" + query, body.encode())


@pytest.mark.parametrize("method, path", [("POST-XML", "."), ("POST-SOAP", "{*}Body/*")])
def test_xml_methods(fetch, server, method, path):
    options = f"--method {method} --xml-container ask --xml-namespace-url urn:a&b".split()
    assert fetch(server("/", "<a/>"), *options, *PARAMETERS).code == 0
    [seen] = server.seen
    ask = ElementTree.fromstring(seen.body).find(path)
    assert ask.tag == "{urn:a&b}ask" and seen.headers["Content-Type"].startswith("text/xml")
    assert [(e.tag, e.text) for e in ask] == [("{urn:a&b}a", "1 &é"), ("{urn:a&b}b", None)]
    assert ("SOAPAction" in seen.headers) == (method == "POST-SOAP")
    assert "element name" in fetch(server.url, *options, "--parse-param", "a><b=").message


def test_url_encoding(fetch, server):
    fetch(server.url + "/é x?ü", "--url-encoding", "ISO-8859-1")
    for name in "ISO-8859-1", "nonsense", "UTF-16":
        assert fetch(server.url + "/日", "--url-encoding", name).status == "url-encoding-error"
    assert server.targets == ["/%E9%20x?%FC"]


def test_base_url_and_malformed_urls(fetch, server):
    server("/a/c", "<c/>")
    assert fetch("../c", "--base-url", server.url + "/a/b/").out == "<c/>"
    for url in "c", "http://[", f"gopher://{server.host}/", f"{server.url}x/":
        assert fetch(url).status == "malformed-url"
    assert server.targets == ["/a/c"]


def test_headers(fetch, expand, server):
    url = server("/", "<a/>")
    fetch(url, "--headers", "X-A: 1", "--headers", "User-Agent: me", "--disable-compression")
    expand(f'<parse url="{url}" headers="X-A: 1&#10;User-Agent: me"/>')
    for seen, accepted in zip(server.seen, [None, "deflate, gzip"], strict=True):
        assert (seen.headers["X-A"], seen.headers.get_all("User-Agent")) == ("1", ["me"])
        assert seen.headers["Accept-Encoding"] == accepted


def test_basic_authentication(fetch, server):
    def route(handler):
        good = handler.headers["Authorization"] == "Basic " + base64.b64encode(b"u:p@:").decode()
        (reply("<in/>") if good else reply("<no/>", 401, WWW_Authenticate="Basic"))(handler)

    url = server("/", route)
    assert fetch(url, "--username", "u", "--password", "p@:").out == "<in/>"
    assert fetch(f"http://u:p%40%3A@{server.host}/").out == "<in/>"
    assert fetch(url, "--username", "u", "--password", "wrong").status == "http-error"


def test_digest_authentication(fetch, server):
    def md5(*parts):
        return hashlib.md5(":".join(parts).encode()).hexdigest()

    def route(handler):
        given = parse_keqv_list(parse_http_list(handler.headers.get("Authorization", "")[7:]))
        good = given.get("response") == md5(md5("u", "r", "p"), "n", md5("GET", "/"))
        challenge = reply("<no/>", 401, WWW_Authenticate='Digest realm="r", nonce="n"')
        (reply("<in/>") if good else challenge)(handler)

    assert fetch(server("/", route), "--username", "u", "--password", "p").out == "<in/>"


def test_ntlm_authentication(fetch, server):
    """The third message of the handshake names the user, and comes on the same connection."""
    challenge = base64.b64encode(b"NTLMSSP\0\2\0\0\0" + bytes(8) + b"\2\2\0\0" + bytes(24))

    def route(handler):
        message = base64.b64decode(handler.headers.get("Authorization", "")[5:])
        if message[8:9] == b"\3" and handler.challenged and b"someone" in message:
            return reply("<in/>")(handler)
        handler.challenged = bool(message)
        offer = f"NTLM {challenge.decode()}" if message else "NTLM"
        reply("<no/>", 401, WWW_Authenticate=offer)(handler)

    done = fetch(server("/", route), "--username", "someone", "--password", "p")
    if "this libcurl lacks" in done.err:  # as conda-forge's does
        assert [seen.headers["Authorization"] for seen in server.seen] == [None]
    else:
        assert done.out == "<in/>"


@pytest.mark.parametrize(
    "options",
    [
        "--ssl-cert client.pem --ssl-key client.key --ssl-verify-peer --ssl-version TLSv1",
        "--ssl-cert client.der --ssl-cert-type der --ssl-key key.der --ssl-key-type der",
        "--ssl-cert client.pem --ssl-key locked.key --ssl-key-password hunter2",
        "--ssl-cert client.p12 --ssl-cert-type p12 --ssl-key-password hunter2",
    ],
)
def test_client_certificate(fetch, secure, keys, options):
    url = secure().url + "/who"
    assert fetch(url, "--ssl-ca-cert", "ca.pem", *options.split(), cwd=keys).out == "<client/>"


def test_oldest_tls_version(fetch, secure, keys):
    arguments = [secure(newest=ssl.TLSVersion.TLSv1_2).url + "/who", "--ssl-ca-cert", "ca.pem"]
    assert fetch(*arguments, cwd=keys).out == "<anonymous/>"
    assert fetch(*arguments, "--ssl-version", "TLSv1.3", cwd=keys).status == "connection-failed"


@pytest.fixture
def proxy(tmp_path):
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        (tmp_path / "proxy").write_text(
            f"Port {port}\nListen 127.0.0.1\nTimeout 20\nMaxClients 9\nBasicAuth me hunter2\n"
        )
        command = ["tinyproxy", "-d", "-c", tmp_path / "proxy"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert any("Accepting connections" in line for line in process.stdout)
                yield f"127.0.0.1:{port}"
            finally:
                process.kill()


def test_proxy(fetch, server, secure, keys, proxy):
    url, tunnelled = server("/", "<a/>"), secure()
    options = ["--proxy", proxy, "--proxy-user-password", "me:hunter2"]
    assert fetch(url, "--proxy", proxy).requests[0]["http-status"] == 407
    assert fetch(url, *options).out == "<a/>"
    assert fetch(tunnelled.url + "/who", *options, "--ssl-ca-cert", keys / "ca.pem").code == 0
    assert "tinyproxy" in server.seen[0].headers["Via"]
    assert not any("Proxy-Authorization" in s.headers for s in server.seen + tunnelled.seen)


@contextmanager
def ftp_server(home, base, **settings):
    handler = type("Handler", (base,), {"authorizer": DummyAuthorizer(), **settings})
    handler.authorizer.add_user("me", "hunter2", str(home))
    started, stop = FTPServer(("127.0.0.1", 0), handler, IOLoop()), threading.Event()

    def serve():
        while not stop.is_set():
            started.ioloop.loop(0.01, blocking=False)
        started.close_all()

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield f"127.0.0.1:{started.address[1]}"
    finally:
        stop.set()
        thread.join()


@pytest.fixture
def ftp(home):
    with ftp_server(home, FTPHandler) as host:
        yield f"ftp://{host}"


class PatientData(TLS_DTPHandler):
    """libcurl begins the handshake before it asks for the file, at which pyftpdlib hangs up."""

    def readable(self):
        return self._ssl_accepting or self._initialized and super().readable()


class ImplicitTLS(TLS_FTPHandler):
    """ftps begins with the handshake, where pyftpdlib waits for an AUTH command."""

    tls_data_required = True
    dtp_handler = PatientData

    def handle(self):
        self.secure_connection(self.ssl_context)

    def handle_ssl_established(self):
        super().handle()


def test_ftps(fetch, home, keys, ftp):
    (home / "a.xml").write_text("<a/>")
    trust = "--ssl-ca-cert", keys / "ca.pem"
    identity = {"certfile": str(keys / "server.pem"), "keyfile": str(keys / "server.key")}
    with ftp_server(home, ImplicitTLS, **identity) as host:
        url = f"ftps://me:hunter2@{host}/a.xml"
        assert fetch(url, *trust).out == "<a/>"
        assert fetch(url).status == "connection-failed"
    assert fetch(ftp.replace("ftp", "ftps") + "/a.xml", *trust).status == "connection-failed"


def test_line_break_adds_no_ftp_command(fetch, home):
    commands = []

    def record(handler, line, *arguments):
        commands.append(line)
        FTPHandler.pre_process_command(handler, line, *arguments)

    with ftp_server(home, FTPHandler, pre_process_command=record) as host:
        for url in "me:hunter2@{}/a%0D%0ANOOP", "me%0D%0ANOOP:p@{}/a", "me:p%0ANOOP@{}/a":
            assert fetch("ftp://" + url.format(host)).status == "malformed-url"
        assert fetch(f"ftp://{host}/a", "--username", "me\r\nNOOP").code == 2
        fetch(f"ftp://me:hunter2@{host}/a")
    assert "USER me" in commands and not any("NOOP" in line for line in commands)


def test_ftp(fetch, ftp, home, server):
    (home / "a.xml").write_text("<a/>")
    login = ["--username", "me", "--password", "hunter2"]
    assert fetch(ftp + "/a.xml", *login).out == "<a/>"
    assert fetch(ftp + "/b.xml", *login).status == "failed"
    assert fetch(server("/", "", 302, Location=ftp + "/a.xml"), *login).status == "not-redirected"


@pytest.mark.parametrize("option", ["--method PUT", "--timeout soon", "--ssl-key-type eng"])
def test_wrong_flag(fetch, server, option):
    done = fetch(server.url, *option.split())
    assert (done.code, server.seen) == (2, []) and option.split()[0][2:] in done.err


def test_flags_work_as_attributes(expand, secure, keys, proxy):
    tunnelled = secure()
    done = expand(
        f"""<parse base-url="{tunnelled.url}" url="who" method="GET-POST" separator=";"
        post-data="a=1" url-encoding="ISO-8859-1" proxy="{proxy}" proxy-user-password="me:hunter2"
        ssl-ca-cert="{keys}/ca.pem" ssl-cert="{keys}/client.pem" ssl-cert-type="pem"
        ssl-key="{keys}/locked.key" ssl-key-type="pem" ssl-key-password="hunter2" ssl-version="Any"
        ssl-verify-peer="ssl-verify-peer" disable-compression="disable-compression" encode="encode"
        ignore-http-status="ignore-http-status" content-type="text/plain" timeout="-1"
        max-size="-1" cache-max-age="-1"><parse-param name="b" value="&#233;"/></parse>""",
        *("--allow-folder", keys),
    )
    [seen] = tunnelled.seen
    assert (done.err, seen.body, seen.headers["Accept-Encoding"]) == ("", b"a=1;b=%E9", None)
    assert done.out == '<encoded-data content-type="text/plain">PGNsaWVudC8+</encoded-data>'
