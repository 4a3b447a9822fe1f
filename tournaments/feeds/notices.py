"""Tells the web processes, through Redis, which streams have news.

A notice only says "look now". With no Redis the web process polls the database, and with one it
still looks every few seconds, so a lost notice delays an event and never loses it.
"""

import logging
from collections.abc import Iterable
from functools import cache

import redis
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)


def channel() -> str:
    return f"{settings.REDIS_PREFIX}feeds"


@cache
def client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1)


def notify(streams: Iterable[str]) -> None:
    if settings.REDIS_URL:
        names = " ".join(streams)
        transaction.on_commit(lambda: _publish(names))


def _publish(names: str) -> None:
    try:
        client().publish(channel(), names)
    except redis.RedisError as error:
        logger.warning("Feeds are slow while Redis is away: %s", error)
