"""A proxy that gives a browser the service as `hall.test`, and refuses every other address.

It also adds a script to each page that reports errors, as WebKit's driver tells of none.
"""

import select
import socket
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.service import HALL

_REPORTER = b"""<script>{
const report = (what) => navigator.sendBeacon("/script-error", `${location.pathname}: ${what}`);
addEventListener("error", (event) => report(event.message ?? event.target.outerHTML), true);
addEventListener("unhandledrejection", (event) => report(event.reason));
}</script>""".replace(b"\n", b"")
_REFUSED, _GRANTED = (b"\x05" + answer + b"\x00\x01" + bytes(6) for answer in (b"\x02", b"\x00"))


class _Proxy(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # A browser that leaves a page hangs up at any point.
        with suppress(OSError, IndexError):
            allowed = self._destination() == (HALL.encode(), self.server.service_port)
            self.wfile.write(_GRANTED if allowed else _REFUSED)
            if allowed:
                super().handle()

    def _destination(self):
        """The host and port that the browser asks for, in SOCKS 5."""
        read = self.rfile.read
        read(read(2)[1])
        self.wfile.write(b"\x05\x00")
        host = read({1: 4, 4: 16}.get(read(4)[3]) or read(1)[0])
        return host, int.from_bytes(read(2))

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path == "/script-error":
            self.server.script_errors.append(body.decode())
            self._answer(200, [], b"")
        elif "Upgrade" in self.headers:
            self._tunnel()
        else:
            self._forward(body)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def _forward(self, body):
        del self.headers["Accept-Encoding"]
        with closing(HTTPConnection("127.0.0.1", self.server.service_port)) as service:
            service.request(self.command, self.path, body, dict(self.headers))
            answer = service.getresponse()
            content = answer.read()
        if self.headers.get("Accept", "").startswith("text/html"):
            content = content.replace(b"<head>", b"<head>" + _REPORTER, 1)
        self._answer(answer.status, answer.getheaders(), content)

    def _answer(self, status, headers, content):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("content-length", "transfer-encoding"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def _tunnel(self):
        self.close_connection = True
        lines = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items())]
        with socket.create_connection(("127.0.0.1", self.server.service_port)) as service:
            service.sendall("\r\n".join([*lines, "", ""]).encode())
            other = {service: self.connection, self.connection: service}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


@contextmanager
def hall_network(service):
    """Gives the proxy, with its `server_port` and the list `script_errors`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Proxy) as proxy:
        proxy.service_port, proxy.script_errors = service.port, []
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
