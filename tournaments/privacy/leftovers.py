"""Clears SQLite's files of what was erased, so that a copy of the data folder lacks it too."""

from datetime import timedelta

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from tournaments.matches.models import Match
from tournaments.privacy.models import Leftover

# Nothing else can write while the database is rewritten, so a larger one waits for a quiet hour.
_BYTES_AT_ONCE = 32 * 2**20
_LONGEST_MATCH = timedelta(hours=4)
_MILLISECONDS_FOR_READERS = 200


def note_erasure() -> None:
    if connection.vendor == "sqlite":
        Leftover.objects.create()
        transaction.on_commit(lambda: clear(only_if_small=True), robust=True)


def clear(*, only_if_small: bool = False) -> None:
    """What cannot be done now stays noted, for the sweeper."""
    if connection.vendor != "sqlite":
        Leftover.objects.all().delete()
        return
    if connection.in_atomic_block:
        return
    noted = Leftover.objects.filter(id__in=list(Leftover.objects.values_list("id", flat=True)))
    if noted.filter(rewritten=False).exists():
        small = _pragma("page_count") * _pragma("page_size") <= _BYTES_AT_ONCE
        if not small and (only_if_small or _people_play()):
            return
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        noted.update(rewritten=True)
    # Writers wait for as long as this waits for a reader, which may be a whole backup.
    _pragma(f"busy_timeout = {_MILLISECONDS_FOR_READERS}")
    try:
        blocked = _pragma("wal_checkpoint(TRUNCATE)")
    finally:
        _pragma(f"busy_timeout = {round(settings.DATABASE_SECONDS * 1000)}")
    if not blocked:
        noted.delete()


def _people_play() -> bool:
    lately = timezone.now() - _LONGEST_MATCH
    running = Match.objects.filter(state=Match.State.RUNNING, started_at__gt=lately)
    return running.filter(seats__bot="").exists()


def _pragma(text: str) -> int:
    with connection.cursor() as cursor:
        return int(cursor.execute(f"PRAGMA {text}").fetchall()[0][0])
