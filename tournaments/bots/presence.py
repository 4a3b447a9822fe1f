"""Which socket speaks for a remote bot. It is in the database, so any web process can hold it."""

from datetime import datetime, timedelta

from django.utils import timezone

from tournaments.bots.models import Bot
from tournaments.keys import new_key
from tournaments.matches.models import Match, Seat

_TRUSTED_FOR = timedelta(seconds=15)


def arrive(*, bot: Bot) -> None:
    """Take over from any older socket, which may be one that died without a word."""
    bot.connection = new_key()
    Bot.objects.filter(id=bot.id).update(connection=bot.connection, connected_until=_until())


def stay(*, bot: Bot) -> bool:
    """False once a newer socket has taken over."""
    mine = Bot.objects.filter(id=bot.id, connection=bot.connection)
    return bool(mine.update(connected_until=_until()))


def leave(*, bot: Bot) -> None:
    mine = Bot.objects.filter(id=bot.id, connection=bot.connection)
    mine.update(connection="", connected_until=None)


def running_seats(bot: Bot) -> list[Seat]:
    seats = Seat.objects.filter(version__bot=bot, match__state=Match.State.RUNNING)
    # A forfeit at a table with real cards can be taken back, and the seat then starts afresh.
    return [
        seat
        for seat in seats.select_related("match").prefetch_related("match__seats")
        if not seat.match.sort.real_cards or seat.index not in dict(seat.match.forfeits)
    ]


def _until() -> datetime:
    return timezone.now() + _TRUSTED_FOR
