"""What a table is doing, and every reason for it. Each screen shows this, and works out nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, pgettext_lazy

from launcher import bookings
from launcher.models import Venue
from tournaments.core.models import Round, Tournament
from tournaments.matches.clock import Hold
from tournaments.matches.lookups import pacemaker
from tournaments.matches.models import Match
from tournaments.results.past import PRESENT, Past
from tournaments.venues import pool, readiness
from tournaments.venues.models import Table

_HOLDS: dict[str, str] = {
    Hold.ORGANIZER: gettext_noop("The organizer has paused play."),
    Hold.EMPTY: gettext_noop("Everybody has left the table."),
    Hold.PLAYER: gettext_noop("The player has paused the match."),
}


class State(models.TextChoices):
    WAITING = "waiting", gettext_lazy("Not started")
    QUEUED = "queued", gettext_lazy("Waits for a unit")
    PLAYING = "playing", gettext_lazy("Playing")
    PAUSED = "paused", gettext_lazy("Paused")
    JAMMED = "jammed", gettext_lazy("Stopped")
    OVER = "over", pgettext_lazy("a table", "Finished")


@dataclass(frozen=True)
class Wait:
    """`seconds` is None while no working unit suits the table."""

    seconds: float | None

    def __str__(self) -> str:
        if self.seconds is None:
            # Translators: it ends a sentence such as "Starts in under a minute."
            return _("when a unit is mended or added")
        return (
            _("in under a minute")
            if self.seconds < 60
            else _("in about %(minutes)s min") % {"minutes": ceil(self.seconds / 60)}
        )


@dataclass(frozen=True)
class Status:
    """`reasons` are sentences that anybody may read. `wait` is set while it has no unit."""

    state: State
    reasons: list[str]
    wait: Wait | None = None
    # Of the time limit, from 0 up, and whether that is counting down.
    seconds_left: float | None = None
    ticking: bool = False

    def as_json(self) -> dict[str, object]:
        plain = {name: value for name, value in vars(self).items() if name != "wait"}
        return plain | {"wait_seconds": self.wait and self.wait.seconds}


def statuses(matches: Iterable[Match], past: Past = PRESENT) -> dict[str, Status]:
    """By each match's id. The number of queries does not grow with the number of matches."""
    matches = past.matches(matches)
    asked = [m.id for m in matches if m.sort.attended and m.tournament_id and not m.finished_at]
    tables = {table.match_id: table for table in Table.objects.open().filter(match__in=asked)}
    queued: dict[str, tuple[Wait, list[str]]] = {}
    for venue in {table.venue for table in tables.values() if table.queued}:
        queued |= _queue_at(venue)
    now, found = timezone.now(), {}
    for match in matches:
        table = tables.get(match.id)
        wait, shortage = queued.get(match.id, (None, []))
        found[match.id] = _status(match, readiness.trouble(table, now) if table else [], wait, past)
        found[match.id].reasons.extend(shortage)
    return found


def status_of(match: Match, past: Past = PRESENT) -> Status:
    return statuses([match], past)[match.id]


def with_status(matches: Iterable[Match], past: Past = PRESENT) -> list[tuple[Match, Status]]:
    found = statuses(matches := list(matches), past)
    return [(match, found[match.id]) for match in matches]


def round_status(round: Round, past: Past = PRESENT) -> Status:
    """A round's clock is the one that most of its tables show. It is paused once all are."""
    if round.state != Round.State.RUNNING:
        return Status(State.OVER if round.state == Round.State.FINISHED else State.WAITING, [])
    running = round.matches.filter(past.in_state(Match.State.RUNNING))
    holds = list(running.values_list("holds", flat=True).distinct())
    paused = bool(holds) and all(Hold.ORGANIZER in held for held in holds)
    match = pacemaker(round) if holds else None
    if match and match.finished_at:
        # Only a delayed screen still has tables in play.
        [match] = past.matches(running[:1])
    state, reasons = (State.PAUSED, [_(_HOLDS[Hold.ORGANIZER])]) if paused else (State.PLAYING, [])
    return Status(state, reasons, None, *(_clock(match, past) if match else (None, False)))


def _status(match: Match, trouble: list[str], wait: Wait | None, past: Past) -> Status:
    if match.state == Match.State.FINISHED:
        return Status(State.OVER, [])
    held = [_(words) for hold, words in _HOLDS.items() if hold in match.holds]
    if match.state != Match.State.RUNNING:
        early = match.round is not None and match.round.started_at is None
        reasons = [_("The organizer has not started the round.")] if early else held
        if wait:
            return Status(State.QUEUED, reasons, wait)
        return Status(State.WAITING, reasons + trouble)
    # The clock decides, as a unit's trouble stops nothing once the last card is down.
    jammed = Hold.UNIT in match.holds
    state = State.JAMMED if jammed else State.PAUSED if held else State.PLAYING
    return Status(state, trouble + held if jammed else held, wait, *_clock(match, past))


def _clock(match: Match, past: Past) -> tuple[float | None, bool]:
    left = match.clock.time_left if match.state == Match.State.RUNNING else None
    return (
        (None, False) if left is None else (max(0, round(left + past.seconds, 1)), not match.holds)
    )


def _queue_at(venue: Venue) -> dict[str, tuple[Wait, list[str]]]:
    """How long each queued table can expect to wait, and why."""
    now, tables = timezone.now(), list(Table.objects.open().filter(venue=venue))
    offers = list(bookings.offers(venue, now).values())
    queue, waits = pool.queue_of(tables, now), pool.waits(venue, tables, offers, now)
    kinds = [set(pool.need_of(table).models) for table in queue]
    return {
        table.match_id: (
            Wait(waits[table.pk]),
            readiness.shortage(table, offers, ahead=kinds[:at].count(kinds[at])),
        )
        for at, table in enumerate(queue)
        if table.queued
    }


def queued_tables(tournament: Tournament) -> dict[str, Wait]:
    """The wait of each of a tournament's queued tables, by its match's id."""
    tables = Table.objects.open().filter(match__tournament=tournament, booking=None)
    found = statuses(table.match for table in tables)
    return {match_id: status.wait for match_id, status in found.items() if status.wait}


def stopped_tables(tournament: Tournament) -> list[tuple[Match, Status]]:
    """Each of a tournament's tables that its unit has stopped."""
    found = with_status(t.match for t in Table.objects.open().filter(match__tournament=tournament))
    return [(match, status) for match, status in found if status.state == State.JAMMED]
