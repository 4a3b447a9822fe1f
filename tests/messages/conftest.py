from ipaddress import ip_network

import pytest

from tests.support import messages


@pytest.fixture
def hooks(settings):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    settings.PUBLIC_URL = "http://hall.test"
    with messages.receiver() as server:
        yield server


@pytest.fixture
def inbox(settings):
    with messages.mail_server() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.DEFAULT_FROM_EMAIL = "Heron Club <club@example.org>"
        settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "http://hall.test"
        yield server
