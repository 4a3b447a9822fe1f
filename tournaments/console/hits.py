"""A real unit at a digital table: its count, or the one that staff tap, is the engine's chance."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from launcher import reports
from launcher.models import Report
from tournaments.accounts.models import User
from tournaments.errors import Conflict
from tournaments.matches.lookups import lock_for_result
from tournaments.matches.models import Match
from tournaments.operated.entries import is_miscounted
from tournaments.operated.match import OperatedMatch
from tournaments.phones import units
from tournaments.venues import presses
from tournaments.venues.models import Table


@dataclass(frozen=True)
class Owed:
    """A hit that waits for its count. No other hit of any match has its `id`."""

    id: str
    number: int
    seat: int
    by_bot: bool
    paused: bool


def owed(table: Table) -> Owed | None:
    playing = table.digital and table.match.state == Match.State.RUNNING
    hit = units.owed_hit(table.match) if playing else None
    if hit is None:
        return None
    return Owed(f"{table.match_id}-{hit.id}", hit.id, hit.seat, hit.by_bot, hit.paused)


def needs_count(table: Table) -> bool:
    """Whether staff have to tap each hit's count."""
    if not table.digital or table.unit is None:
        return False
    return table.mode == Table.Mode.HAND or not table.unit.connected


def operator_must_count(table: Table) -> bool:
    """Whether an operator follows the table's real cards, and waits for a miscounted hit."""
    if table.digital or not (table.unit and table.unit.connected):
        return False
    # The first question spares most tables the replay of their game.
    doubtful = presses.untaken(table.match).filter(cards=None).exists()
    return doubtful and is_miscounted(OperatedMatch(table.match))


def feed(table: Table, reported: Sequence[Report]) -> None:
    """Make the owed hit with the press that names it. The caller holds `lock_for_result`."""
    for press in reported:
        hit = owed(table) if press.hit else None
        if hit and hit.id == press.hit and _resolve(table, hit, press.cards or 0, "unit"):
            reports.mark_counted(press)


@transaction.atomic
def count(*, table: Table, hit: str, cards: int, by: User) -> None:
    """Make the owed hit with a count from staff. A second tap never feeds the next hit."""
    _tournament, table.match = lock_for_result(table.match)
    due = owed(table)
    if not (due and due.id == hit and _resolve(table, due, cards, "staff")):
        raise Conflict(_("This hit has its count already."))
    # A connected unit reports the press itself.
    if table.unit and not table.unit.connected:
        press = {"kind": "press", "cards": cards, "hit": hit}
        (stored,) = reports.tap(unit=table.unit, report=press, by=by.username).presses
        reports.mark_counted(stored)


def note_owed(table: Table) -> None:
    """Keep the time since which a hit is owed, so that staff hear of one that never comes."""
    hit = owed(table)
    name = hit.id if hit and not hit.paused else ""
    if name != table.hit:
        Table.objects.filter(pk=table.pk).update(hit=name, hit_since=timezone.now())


def follow_mode(table: Table) -> None:
    units.set_real_hits(match=table.match, real=table.mode != Table.Mode.WITHOUT)


def _resolve(table: Table, hit: Owed, cards: int, source: str) -> bool:
    return units.resolve_hit(match=table.match, hit=hit.number, count=cards, source=source)
