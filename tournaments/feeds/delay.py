"""Reads a stream for a commentator. The delay counts time of play, so it stops in a pause."""

from django.core.cache import cache
from django.utils import timezone

from tournaments.feeds import store
from tournaments.feeds.models import Chunk


def read_late(stream: str, after: int, delay: float) -> store.Page:
    """As `store.read`. By the clock alone, a long pause would show the hands that are held now."""
    if not delay:
        return store.read(stream, after)
    pauses = _pauses(stream)
    now = timezone.now().timestamp()
    for start, end in reversed(pauses):
        if (end or now) > now - delay:
            delay += (end or now) - start
    page = store.read(stream, after, delay=delay)
    still_paused = pauses and pauses[-1][1] is None
    return store.Page(page.events, None) if still_paused else page


def _pauses(stream: str) -> list[tuple[float, float | None]]:
    pauses: list[tuple[float, float | None]]
    read_to, pauses = cache.get(f"pauses:{stream}", (0, []))
    # A chunk with offsets is of a bots' match, which never pauses.
    unread = Chunk.objects.filter(stream=stream, first_seq__gt=read_to, offsets__isnull=True)
    for chunk in unread.order_by("first_seq"):
        read_to = chunk.last_seq
        for event in store.unpack(chunk):
            paused = bool(pauses) and pauses[-1][1] is None
            if chunk.opens_at and event["type"] == "pause" and not paused:
                pauses.append((chunk.opens_at.timestamp(), None))
            elif chunk.opens_at and event["type"] in ("resume", "match_end") and paused:
                pauses[-1] = (pauses[-1][0], chunk.opens_at.timestamp())
    cache.set(f"pauses:{stream}", (read_to, pauses))
    return pauses
