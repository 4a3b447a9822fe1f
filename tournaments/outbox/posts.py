"""Makes one signed post: to a checked address, within a time limit, and with no redirect."""

import http.client
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from urllib.parse import SplitResult, quote, urlsplit

import orjson
from django.utils import timezone
from django.utils.translation import gettext_noop
from standardwebhooks import Webhook as Signer

from tournaments.errors import Refused
from tournaments.outbox import chat
from tournaments.outbox.addresses import destinations
from tournaments.outbox.models import Delivery, Webhook
from tournaments.outbox.outcomes import Deferred, Failed, Rejected, Skipped
from tournaments.outbox.webhooks import is_active

SECONDS = 10.0
_MOST_ADDRESSES = 3
_QUOTED_BYTES = 150
_LONGEST_WAIT = 3600


def send(delivery: Delivery, webhook: Webhook) -> None:
    if not is_active(webhook):
        raise Skipped(gettext_noop("Whoever added this webhook has left the staff."))
    body, now = _body(delivery, webhook), timezone.now()
    name = f"msg_{webhook.id}_{delivery.id}"
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Hitfire",
        "webhook-id": name,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(webhook.secret).sign(name, now, body.decode()),
    }
    try:
        _post(urlsplit(webhook.url), body, headers)
    except Refused as error:
        raise Rejected(str(error)) from error
    except socket.gaierror as error:
        raise Failed(gettext_noop("The receiver's name could not be looked up.")) from error
    except TimeoutError as error:
        raise Failed(
            gettext_noop("The receiver did not answer within %(seconds)s seconds.")
            % {"seconds": f"{SECONDS:g}"}
        ) from error
    except ssl.SSLCertVerificationError as error:
        raise Failed(
            gettext_noop("The receiver's certificate is wrong: %(error)s.")
            % {"error": error.verify_message}
        ) from error
    except OSError as error:
        raise Failed(
            gettext_noop("The connection failed: %(error)s.") % {"error": error.strerror or error}
        ) from error
    except http.client.HTTPException as error:
        raise Failed(gettext_noop("The receiver's answer is not HTTP.")) from error


def _body(delivery: Delivery, webhook: Webhook) -> bytes:
    if webhook.format == Webhook.Format.JSON:
        when = delivery.created_at
        return orjson.dumps({"type": delivery.kind, "timestamp": when, "data": delivery.data})
    return orjson.dumps(chat.body(webhook, delivery.kind, delivery.data))


def _post(url: SplitResult, body: bytes, headers: dict[str, str]) -> None:
    host, secure = (url.hostname or "").encode("idna").decode(), url.scheme == "https"
    usual = 443 if secure else 80
    path = quote((url.path or "/") + (url.query and f"?{url.query}"), "!$%&'()*+,/:;=?@[]~")
    with (
        _connect(host, url.port or usual) as plain,
        _deadline(plain),
        closing(http.client.HTTPConnection(host, url.port or usual)) as link,
    ):
        link.default_port = usual
        link.sock = _tls().wrap_socket(plain, server_hostname=host) if secure else plain
        link.request("POST", path, body, headers)
        with link.getresponse() as answer:
            _judge(answer)


def _judge(answer: http.client.HTTPResponse) -> None:
    if 200 <= answer.status < 300:
        return
    if 300 <= answer.status < 400:
        where = answer.getheader("Location", "")[:_QUOTED_BYTES]
        raise Failed(
            gettext_noop("The receiver redirects (%(status)s), which is not followed: %(where)s")
            % {"status": answer.status, "where": where}
        )
    wait = 0.0
    with suppress(ValueError):
        wait = min(_LONGEST_WAIT, max(0, float(answer.getheader("Retry-After", ""))))
    said = answer.read(_QUOTED_BYTES).decode(errors="replace")
    status = f"{answer.status} {answer.reason[:40]}"
    reason = gettext_noop("The receiver answered %(status)s.") % {"status": status} + f" {said}"
    if answer.status == 429 and wait:
        raise Deferred(reason, wait=max(1, wait), lane=True)
    raise Rejected(reason) if answer.status == 410 else Failed(reason, wait=wait)


def _connect(host: str, port: int) -> socket.socket:
    failure = OSError()
    for family, address in destinations(host, port)[:_MOST_ADDRESSES]:
        try:
            with socket.socket(family) as attempt:
                attempt.settimeout(SECONDS)
                attempt.connect(address)
                return attempt.dup()
        except OSError as error:
            failure = error
    raise failure


@contextmanager
def _deadline(link: socket.socket) -> Iterator[None]:
    """A socket's own limit is for each read, and so never ends an answer that trickles."""
    late = threading.Event()

    def cut(handle: socket.socket) -> None:
        late.set()
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    # TLS takes the first handle over.
    with link.dup() as handle:
        timer = threading.Timer(SECONDS, cut, [handle])
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if late.is_set():
                raise TimeoutError


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
