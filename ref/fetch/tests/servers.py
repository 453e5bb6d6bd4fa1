"""The HTTP server of the tests. It listens on the loopback address, and records every request."""

import socket
import struct
import threading
from collections import namedtuple
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

Seen = namedtuple("Seen", "method target headers body")
PATIENCE = 20  # seconds; only a test that is about to fail waits this long


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(Seen(self.command, self.path, self.headers, self.body))
        self.server.routes.get(self.path.split("?")[0], reply("<missing/>", 404))(self)

    do_GET = do_POST = do_HEAD = answer

    def begin(self, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content_Type": "application/xml", **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.close_connection = "Content_Length" not in headers

    def stall(self):
        """Returns when the client hangs up."""
        self.connection.settimeout(PATIENCE)
        self.rfile.read(1)
        self.close_connection = True

    def reset(self):
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.rfile.close()
        self.connection.close()
        self.close_connection = True

    def log_message(self, *arguments):
        pass


def reply(body, status=200, **headers):
    body = body.encode() if isinstance(body, str) else body

    def route(handler):
        handler.begin(status, Content_Length=len(body), **headers)
        if handler.command != "HEAD":
            handler.wfile.write(body)

    return route


def redirect(location, status=302, **headers):
    return reply("<moved/>", status, Location=location, **headers)


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, context=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if context:
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http{'s' if context else ''}://{self.host}"
        self.routes, self.seen = {}, []
        threading.Thread(target=self.serve_forever, args=(0.002,), daemon=True).start()

    def __call__(self, path, route, *status, **headers):
        """Adds a route, or a fixed reply, and returns its URL."""
        self.routes[path] = route if callable(route) else reply(route, *status, **headers)
        return self.url + path

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """Clients are expected to hang up."""

    @property
    def targets(self):
        return [request.target for request in self.seen]
