"""A submitted bot's matches, with the faults and the log of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.accounts.models import User
from tournaments.bots.lookups import hidden_bots, may_look_inside
from tournaments.bots.models import Bot
from tournaments.core.models import Tournament
from tournaments.errors import Conflict, NotFound
from tournaments.feeds.store import Event
from tournaments.matches.models import Match, Seat, SeatLog
from tournaments.turns import storable

MAX_LOG = 64 * 1024


@dataclass(frozen=True)
class Log:
    seat: int
    text: str
    faults: list[str]


def seats_of(bot: Bot, visitor: User | None) -> QuerySet[Seat]:
    """Newest first. Only its author learns of those in tournaments that are not public."""
    seats = Seat.objects.filter(version__bot=bot).exclude(match__state=Match.State.DRAFT)
    # The ladder's next matches are over before anybody could watch them.
    seats = seats.exclude(match__tournament=None, match__free_at__isnull=False)
    hidden = Seat.objects.filter(version__bot__in=hidden_bots(visitor), match__tournament=None)
    seats = seats.exclude(match__in=hidden.values("match"))
    if not may_look_inside(bot, visitor):
        public = Q(match__tournament__visibility=Tournament.Visibility.PUBLIC)
        seats = seats.filter(public | Q(match__tournament=None))
    return (
        seats.select_related("match__tournament", "version", "log")
        .defer("match__checkpoint", "match__script", "version__source", "log__text")
        .prefetch_related("match__seats")
        .order_by("-match__created_at", "match", "index")
    )


def with_faults(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.filter(match__state=Match.State.FINISHED, log__faults__0__isnull=False)


def faults_of(seat: Seat) -> list[str]:
    """A worker is ahead of what spectators have seen, so there are none until the end."""
    if seat.match.state != Match.State.FINISHED or not hasattr(seat, "log"):
        return []
    return list(seat.log.faults)


def logs_of(bot: Bot, match_id: str) -> tuple[Match, list[Log]]:
    """The log of each seat that a bot had in a match. The caller checks who asks."""
    seats = Seat.objects.filter(version__bot=bot).exclude(match__state=Match.State.DRAFT)
    found = list(seats.filter(match=match_id)) if match_id.isalnum() else []
    if not found:
        raise NotFound(
            _("%(name)s has no such match. The ladder keeps only recent ones.")
            % {"name": bot.full_name}
        )
    match = found[0].match
    if match.state != Match.State.FINISHED or _deal_is_in_play(match):
        raise Conflict(_("A log may show cards, so it opens when the match is over."))
    kept = {log.seat_id: log for log in SeatLog.objects.filter(seat__in=found)}
    logs = [kept.get(seat.id) or SeatLog(seat=seat) for seat in found]
    return match, [Log(log.seat.index, log.text, log.faults) for log in logs]


def readable_logs(match: Match, user: User | None) -> list[tuple[Bot, Log]]:
    """The logs of a match that somebody may read, each with its bot."""
    if user is None or match.state != Match.State.FINISHED or _deal_is_in_play(match):
        return []
    kept = SeatLog.objects.filter(seat__match=match).select_related("seat__version__bot__author")
    return [
        (log.seat.version.bot, Log(log.seat.index, log.text, log.faults))
        for log in kept.defer("seat__version__source").order_by("seat__index")
        if log.seat.version and may_look_inside(log.seat.version.bot, user)
    ]


def _deal_is_in_play(match: Match) -> bool:
    if match.round_id is None:
        return False
    copies = Match.objects.filter(round=match.round_id, secret=match.secret)
    return copies.exclude(state=Match.State.FINISHED).exists()


def add_to_logs(match: Match, logs: Mapping[int, str], events: Sequence[Event]) -> None:
    """Add to the logs of a locked match."""
    faults = [event for event in events if event["type"] == "fault"]
    seats = {seat for seat, text in logs.items() if text} | {event["seat"] for event in faults}
    if not seats:
        return
    for seat in match.seats.filter(index__in=seats, version__isnull=False):
        log, _unused = SeatLog.objects.get_or_create(seat=seat)
        log.text = (log.text + storable(logs.get(seat.index, "")))[:MAX_LOG]
        log.faults += [event["cause"] for event in faults if event["seat"] == seat.index]
        log.save()
