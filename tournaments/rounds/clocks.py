"""What organizers and scorekeepers do to clocks: pause them, add time and call time."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.lookups import latest_round, lock_round
from tournaments.core.models import Round, Tournament
from tournaments.errors import Conflict, Refused
from tournaments.language import in_english, retold
from tournaments.matches.clock import Clock, Hold
from tournaments.matches.lookups import clock_event, lock_for_result
from tournaments.matches.models import Match
from tournaments.matches.play import of_sort
from tournaments.matches.words import Actor, note_table

MOST_MINUTES = 120


def playing_tables(tournament: Tournament) -> QuerySet[Match]:
    """Those that have a clock and are under way, paused or not."""
    running = tournament.matches.filter(of_sort(attended=True), state=Match.State.RUNNING)
    return running.order_by("table", "id")


@transaction.atomic
def set_paused(
    *,
    tournament: Tournament,
    match: Match | None = None,
    paused: bool,
    real_cards: bool = False,
    by: User,
) -> list[Match]:
    """Pause or resume one table, or else all, and give those that this changed.

    A pause of all takes in the tables with real cards only with `real_cards`.
    """
    tournament = lock_tournament(tournament.id)
    tables = playing_tables(tournament)
    if match and not (tables := tables.filter(id=match.id)):
        raise Conflict(
            _("Table %(table)s is not under way, or has only bots.") % {"table": match.table}
        )
    if paused and not (match or real_cards):
        tables = tables.filter(of_sort(real_cards=False))
    if not match:
        _pause_queue(tournament, paused=paused, real_cards=real_cards)
    if not (paused or match):
        # Real cards may end a match during the pause, and an undo may then open it again.
        ended = tournament.matches.filter(state=Match.State.FINISHED, stopped_at__isnull=False)
        _change_all(ended, lambda clock: clock.release(Hold.ORGANIZER))
    change, word = (Clock.hold, "paused") if paused else (Clock.release, "resumed")
    if changed := _change_all(tables, lambda clock: change(clock, Hold.ORGANIZER)):
        announce(tournament, *({"type": f"match_{word}", "match": table.id} for table in changed))
        note(tournament, by, "pause", _pause_in_words(changed, paused=paused))
    return changed


@transaction.atomic
def pause_round(*, round: Round, paused: bool, by: User) -> None:
    """Pause or resume every table, but not those of a later round than the one that was meant."""
    tournament, round = lock_round(round)
    if round != latest_round(tournament, drafts=False):
        raise Conflict(_("%(round)s is over.") % {"round": retold(round.title)})
    set_paused(tournament=tournament, paused=paused, real_cards=True, by=by)


@transaction.atomic
def extend_round(*, round: Round, minutes: int, by: User) -> Round:
    """A table that is playing off a tie after time gets nothing: its next lead ends it."""
    seconds = _seconds(minutes)
    tournament, round = lock_round(round)
    timed = playing_tables(tournament).filter(round=round, time_limit__isnull=False)
    if not timed.exists():
        raise Conflict(_("%(round)s has no clock running.") % {"round": retold(round.title)})
    _change_all(timed.exclude(games__after_time=True), lambda clock: clock.add_time(seconds))
    announce(tournament, clock_event(round))
    with in_english():
        what = ngettext(
            "Added %(count)s minute to %(round_words)s.",
            "Added %(count)s minutes to %(round_words)s.",
            minutes,
        )
    note(tournament, by, "clock", what % {"count": minutes, "round_words": round.title})
    return round


@transaction.atomic
def extend_table(*, match: Match, minutes: int, by: Actor) -> None:
    seconds = _seconds(minutes)
    match = lock_running(match)[1]
    if match.in_overtime:
        raise Conflict(_("Time is up, and this table plays on only until one player leads."))
    if not _change_one(match, lambda clock: clock.add_time(seconds)):
        raise Conflict(_("This table has no clock running."))
    with in_english():
        what = ngettext("has %(count)s more minute.", "has %(count)s more minutes.", minutes)
    note_table(match, by, "clock", what % {"count": minutes})


@transaction.atomic
def call_time(*, match: Match, by: Actor) -> None:
    """The game that is being played is the table's last."""
    match = lock_running(match)[1]
    if _change_one(match, Clock.call_time):
        note_table(
            match, by, "clock", gettext_noop("time is called, so the running game is the last.")
        )


@transaction.atomic
def call_time_on_round(*, tournament: Tournament, by: Actor) -> None:
    """The game that each running table is playing is its last."""
    tournament = lock_tournament(tournament.id)
    round = latest_round(tournament)
    if round is None or round.state != Round.State.RUNNING:
        raise Conflict(_("No round is under way."))
    if _change_all(playing_tables(tournament).filter(round=round), Clock.call_time):
        announce(tournament, clock_event(round))
        note(
            tournament,
            by,
            "clock",
            gettext_noop("Called time on %(round_words)s.") % {"round_words": round.title},
        )


def lock_running(match: Match) -> tuple[Tournament | None, Match]:
    tournament, match = lock_for_result(match)
    if not match.sort.attended:
        raise Conflict(_("A match among bots has no clock."))
    if match.state != Match.State.RUNNING:
        raise Conflict(_("This table is not playing now."))
    return tournament, match


def _pause_in_words(tables: list[Match], *, paused: bool) -> str:
    if len(tables) == 1:
        one = gettext_noop("Paused table %(table)s."), gettext_noop("Resumed table %(table)s.")
        return one[not paused] % {"table": tables[0].table}
    many = gettext_noop("Paused %(number)s tables."), gettext_noop("Resumed %(number)s tables.")
    return many[not paused] % {"number": len(tables)}


def _pause_queue(tournament: Tournament, *, paused: bool, real_cards: bool) -> None:
    """A table that waits for a unit has no clock yet. It keeps the reason, and starts paused."""
    queue = tournament.matches.filter(of_sort(attended=True), started_at=None)
    if paused:
        queue = queue.filter(state=Match.State.WAITING, round__state=Round.State.RUNNING)
        queue = queue if real_cards else queue.filter(of_sort(real_cards=False))
    holds = [Hold.ORGANIZER] if paused else []
    if ids := list(queue.exclude(holds=holds).values_list("id", flat=True)):
        Match.objects.filter(id__in=ids).update(holds=holds)
        announce(tournament, *({"type": "table_changed", "match": one} for one in ids))


def _seconds(minutes: int) -> int:
    if not 1 <= minutes <= MOST_MINUTES:
        raise Refused(
            _("Add 1 to %(most)s minutes at a time.") % {"most": MOST_MINUTES}, key="minutes"
        )
    return minutes * 60


def _change_all(tables: QuerySet[Match], change: Callable[[Clock], str]) -> list[Match]:
    locked = tables.order_by("id").select_for_update(no_key=True, of=["self"])
    return [match for match in locked if match.sort.change_clock(match, change)]


def _change_one(match: Match, change: Callable[[Clock], str]) -> bool:
    if (changed := match.sort.change_clock(match, change)) and match.tournament:
        announce(match.tournament, {"type": "table_changed", "match": match.id})
    return changed
