"""Mistakes in DATABASE_URL and REDIS_URL get a sentence, not a traceback."""

import socket

import click
import pytest

from hitfire.service.crew import check_broker


@pytest.fixture
def deaf():
    """An address of the test's own at which nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.mark.parametrize(
    ("option", "sentence"),
    [
        ("connect_timeout=9", "The database cannot be opened: "),
        ("ssl=on", 'DATABASE_URL is not valid: invalid connection option "ssl".'),
    ],
)
def test_an_option_of_the_database_is_taken_or_named(install, deaf, option, sentence):
    install.env["DATABASE_URL"] = f"postgres://{deaf}/hitfire?{option}"
    assert install.run("upgrade").stderr.startswith(sentence)


def test_a_redis_database_has_a_number(settings, deaf):
    settings.REDIS_URL = f"redis://{deaf}/hitfire"
    with pytest.raises(click.UsageError, match="by number"):
        check_broker()
