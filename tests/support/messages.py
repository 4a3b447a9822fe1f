"""A real mail server and a real receiver of webhooks on loopback, and what `World` needs."""

import asyncio
import email
import email.policy
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import orjson
from aiosmtpd.controller import Controller

from tests.support.service import free_port
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.models import Tournament
from tournaments.keys import digest
from tournaments.outbox import deliveries, mail, news, webhooks
from tournaments.outbox.models import Confirmation, Delivery
from tournaments.rounds.announcements import put_up
from tournaments.rounds.field import REMOVAL

# No test posts to it, and no name server knows it.
NOWHERE = "https://receiver.invalid/hook"


def deliver_everything():
    """Do a worker's work in this process."""
    while unread := list(news.unread()):
        for tournament in unread:
            news.collect(tournament.id)
    while lanes := deliveries.due_lanes():
        for lane in lanes:
            deliveries.deliver_next(lane)


class Inbox:
    """Set `answer` to refuse each recipient with those words, or to "hang"."""

    def __init__(self):
        self.port, self.letters, self.answer = free_port(), [], None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.answer == "hang":
            await asyncio.sleep(30)
        if self.answer:
            return self.answer
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def links_in(letter):
    """The paths of its link and of the link that stops email."""
    return re.findall(r"https?://[^/]+(/\S+)", letter.get_content())


@contextmanager
def mail_server(**options):
    inbox = Inbox()
    server = Controller(
        inbox, "127.0.0.1", inbox.port, ready_timeout=60, server_hostname="localhost", **options
    )
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


class Receiver(ThreadingHTTPServer):
    """Keeps each post. Set `answers[path]` to a status and headers, or to "hang" or "trickle"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.posts, self.answers, self.closing = [], {}, threading.Event()

    def bodies(self, path):
        return [orjson.loads(body) for to, _, body in self.posts if to == path]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.posts.append((self.path, dict(self.headers), body))
        answer = self.server.answers.get(self.path, (204, {}))
        if answer == "hang":
            self.server.closing.wait(120)
        elif answer == "trickle":
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
                while not self.server.closing.wait(0.05):
                    self.wfile.write(b"z")
        else:
            self.send_response(answer[0])
            for name, value in answer[1].items():
                self.send_header(name, value)
            self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


@contextmanager
def receiver(tls=None):
    with Receiver() as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
            server.url = server.url.replace("http:", "https:")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def furnish(world):
    """Add what the routes of messages name, and give their ids."""
    coming, by = world.tournaments[0], world.owner
    put_up(tournament=coming, data={"text": "Pizza is here"}, by=by)
    hooks = [webhooks.add(owner=one, url=NOWHERE, by=by) for one in (coming, world.clubs.club)]
    for hook in hooks:
        webhooks.send_test(owner=hook.tournament or hook.club, webhook_id=hook.id, by=by)
    Delivery.objects.update(state="failed", attempts=1, due_at=None)
    asked = Confirmation.objects.create(
        user=by, email="olga@example.org", password_mark=digest(by.password)
    )
    # The owner can leave only with a host to follow them, and only a name that has left is erased.
    User.objects.create(username="heir", is_host=True)
    note(coming, by, REMOVAL, "Removed Gus.")
    Tournament.objects.filter(id=world.tournaments[4].id).update(starts_at=coming.created_at)
    by.email = "olga@example.com"
    by.save()
    return {
        "webhook_id": [hook.id for hook in hooks],
        "confirmation_key": [asked.key],
        "mailbox_key": [mail.mailbox_of("ada@example.org").key],
    }


def bodies(password):
    return {
        "POST {tournament_id}/webhooks/": {"url": f"{NOWHERE}/2"},
        "POST {club_id}/webhooks/": {"url": f"{NOWHERE}/2"},
        "POST account/delete/": {"current": password},
        "POST {tournament_id}/erase/": {"name": "Gus"},
        "PUT account/email/": {"email": "new@example.org", "current": password},
    }


def typed(path):
    if path == "/forgotten/":
        return {"name": "olga"}
    if path.endswith("/entrants/erase/"):
        return {"name": "Gus"}
    return {"url": f"{NOWHERE}/2"}
