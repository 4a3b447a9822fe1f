"""Mail servers and receivers as they are in public: with TLS, and with a login."""

import ssl
from ipaddress import ip_network

import pytest
from aiosmtpd.smtp import AuthResult

from hitfire import environment
from tests.support import messages
from tests.support.proxies import certificate
from tests.support.tournaments import make_tournament
from tournaments.outbox import deliveries, mail, posts, webhooks
from tournaments.outbox.models import Delivery


@pytest.fixture
def tls(tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificate(tmp_path))
    return context


@pytest.fixture
def trust(tmp_path, monkeypatch):
    def from_now_on():
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
        posts._tls.cache_clear()

    yield from_now_on
    posts._tls.cache_clear()


def attempt(cup):
    """The reason why the one delivery has not gone, or ""."""
    deliveries.try_again(owner=cup)
    messages.deliver_everything()
    return Delivery.objects.get().reason


def test_a_post_waits_until_the_receivers_certificate_is_trusted(olga, settings, tls, trust):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    cup = make_tournament(olga)
    with messages.receiver(tls) as hooks:
        hook = webhooks.add(owner=cup, url=f"{hooks.url}/a", by=olga)
        webhooks.send_test(owner=cup, webhook_id=hook.id, by=olga)
        assert "certificate is wrong" in attempt(cup)
        trust()
        assert attempt(cup) == ""
    assert [body["type"] for body in hooks.bodies("/a")] == ["webhook.test"]


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_an_email_waits_for_a_trusted_server_and_the_right_password(
    olga, settings, monkeypatch, tls, trust, scheme
):
    logins = []

    def check(server, session, envelope, mechanism, login):
        logins.append(login)
        return AuthResult(success=login == (b"me@example.org", b"p/w"), handled=False)

    def configure(password):
        address = f"{scheme}://me%40example.org:{password}@127.0.0.1:{inbox.port}"
        monkeypatch.setenv("SMTP_URL", address)
        for name, value in environment.mail_server().items():
            setattr(settings, name, value)

    monkeypatch.setenv("HITFIRE_EMAIL_FROM", "club@example.org")
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "http://hall.test"
    cup = make_tournament(olga, entrants=[{"name": "Ada", "email": "a@example.org"}, {"name": "B"}])
    mail.send_links(tournament=cup, by=olga)
    secured = {"ssl_context" if scheme == "smtps" else "tls_context": tls}
    # The server counts only STARTTLS as TLS.
    with messages.mail_server(authenticator=check, auth_require_tls=False, **secured) as inbox:
        configure("wrong")
        assert "certificate verify failed" in attempt(cup)
        assert logins == []
        trust()
        assert "535" in attempt(cup)
        configure("p%2Fw")
        assert attempt(cup) == ""
    assert [letter["To"] for letter in inbox.letters] == ["a@example.org"]
