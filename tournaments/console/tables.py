"""What staff do at a table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from launcher import bookings, choice, registry, words
from launcher.eligibility import Need, holds_against, may_have, serves
from launcher.models import Unit, Venue
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.console import hits, holds, upkeep
from tournaments.core.changes import lock_tournament
from tournaments.errors import Conflict, Refused
from tournaments.matches.lookups import lock_for_result
from tournaments.matches.models import Match
from tournaments.venues import pool
from tournaments.venues.hosting import tournaments_at
from tournaments.venues.models import Table

_KEEPS = gettext_noop("%(round_words)s, table %(table)s keeps unit %(unit)s in spite of a hold.")
_GOT = gettext_noop("%(round_words)s, table %(table)s got unit %(unit)s.")
_SWAPPED = gettext_noop("%(round_words)s, table %(table)s got unit %(unit)s for unit %(old)s.")
_LENT = gettext_noop(
    "%(round_words)s, table %(table)s lent unit %(unit)s to a table that was waiting."
)
_FIRST = gettext_noop("%(round_words)s, table %(table)s went to the front of the queue for a unit.")
_MODES: dict[str, str] = {
    Table.Mode.UNIT: gettext_noop("%(round_words)s, table %(table)s relies on a unit."),
    Table.Mode.HAND: gettext_noop(
        "%(round_words)s, table %(table)s plays on by hand, whatever its unit reports."
    ),
    Table.Mode.WITHOUT: gettext_noop(
        "%(round_words)s, table %(table)s plays without one of the venue's units."
    ),
}


@dataclass(frozen=True)
class Candidate:
    """A unit that staff may give a table. `catch` is what they would override by doing so."""

    unit: Unit
    catch: str = ""


def candidates(table: Table) -> list[Candidate]:
    """Working units that suit a table and are not in mid-match, best first. Spares are included."""
    need = pool.need_of(table)
    offers = [o for o in bookings.offers(table.venue, timezone.now()).values() if serves(need, o)]
    units = table.venue.units.in_bulk([offer.unit for offer in offers])
    free = sorted(choice.rank(need, offers), key=lambda offer: offer.ready_in > 0)
    found = [Candidate(units[o.unit], _("not emptied yet") if o.ready_in else "") for o in free]
    groups = holds.grouped(table.venue, holds.ahead(table.venue))
    terms = {hold.pk: group.words for group in groups for hold in group.holds}
    waiting = Table.objects.open().filter(venue=table.venue, match__state=Match.State.WAITING)
    booked = {t.booking.unit_id: t.place for t in waiting.exclude(pk=table.pk) if t.booking}
    for offer in sorted(offers, key=lambda offer: offer.unit in booked):
        catches = [
            terms.get(span.id, pgettext("unit", "held")) for span in holds_against(need, offer)
        ]
        if offer.unit in booked:
            catches.append(_("booked for %(place)s") % {"place": words.place(booked[offer.unit])})
        if catches and (offer.busy_for is None or offer.unit in booked):
            found.append(Candidate(units[offer.unit], "; ".join(catches)))
    return found


def best_spares(stopped: Sequence[Table]) -> dict[str, Unit]:
    """The units to swap in without a thought, by match. Each overrides nothing, and is offered to
    one table only, so that two people never go for the same one.
    """
    spares: dict[str, Unit] = {}
    for table in stopped:
        free = (one.unit for one in candidates(table) if not one.catch)
        if unit := next((unit for unit in free if unit not in spares.values()), None):
            spares[table.match_id] = unit
    return spares


def assign(*, table: Table, unit: Unit, by: User, override: bool = True) -> None:
    """Give a table this unit, though it is a spare or not emptied yet. A repeat changes nothing.

    Only with `override` does it waive the unit's holds, or take it from a table that has not
    started. For the table's own unit, that lets the match play on into a hold.
    """
    with _changing(table) as table:
        need, old = pool.need_of(table), table.unit
        if unit.venue_id != table.venue_id or unit.model not in need.models:
            raise Refused(
                _("Unit %(unit)s does not suit this table's edition.") % {"unit": unit.label},
                key="unit",
            )
        if table.booking and old == unit:
            if override and bookings.waive(booking=table.booking, need=need):
                _audit(table, by, _KEEPS, unit=unit.label)
            return
        other = Table.objects.open().filter(booking__unit=unit).first()
        if override and other and other.match.state != Match.State.RUNNING:
            pool.take_back(other)
        pool.take_back(table)
        pool.give(table, unit, override=override)
        _set_mode(table, Table.Mode.UNIT)
        _audit(table, by, _SWAPPED if old else _GOT, unit=unit.label, old=old.label if old else "")
        if old and table.match.state == Match.State.RUNNING:
            _swapped_out(old, table, need, by)


def _swapped_out(old: Unit, table: Table, need: Need, by: User) -> None:
    """With no fault or hold on record, staff had some reason that the next table would run into."""
    # Staff carry it off, so it has to be brought back even to this table.
    registry.move(unit=old, to=None)
    if may_have(need, bookings.offers(table.venue, timezone.now(), only=old)[old.pk]):
        registry.set_aside(
            unit=old, reason=words.SWAPPED_OUT % {"place": table.place}, by=by.username
        )
    elif table.unit:
        text = gettext_noop("Unit %(unit)s took over at %(place_words)s.") % {
            "unit": table.unit.label,
            "place_words": table.place,
        }
        registry.log(unit=old, text=text, by=by.username)


def lend(*, venue: Venue, by: User) -> int:
    """Move units from rounds that have not started to tables that wait, and say how many."""
    with transaction.atomic():
        # The tournaments' logs are written below, and their locks come before the venue's.
        for tournament_id in sorted(tournaments_at(venue).values_list("id", flat=True)):
            lock_tournament(tournament_id)
        registry.lock_venue(venue.pk)
        now, tables = timezone.now(), list(Table.objects.open().filter(venue=venue))
        loans = pool.loans(tables, bookings.offers(venue, now), now)
        for table, lender in loans:
            if unit := lender.unit:
                pool.take_back(lender)
                pool.give(table, unit)
                _audit(lender, by, _LENT, unit=unit.label)
    upkeep.refresh(venue.pk)
    return len(loans)


def set_mode(*, table: Table, mode: str, by: User) -> None:
    with _changing(table) as table:
        if mode == table.mode:
            return
        if mode == Table.Mode.HAND and table.unit is None:
            raise Conflict(_("This table has no unit to work by hand. Let it play without one."))
        if mode == Table.Mode.WITHOUT:
            pool.take_back(table)
        _set_mode(table, mode)
        _audit(table, by, _MODES[mode])


def put_first(*, table: Table, by: User) -> None:
    with _changing(table) as table:
        if not table.queued:
            raise Conflict(_("This table is not in the queue."))
        first = table.venue.tables.filter(closed=False).aggregate(at=Min("queued_at"))["at"]
        table.queued_at = first - timedelta(seconds=1)
        table.save(update_fields=["queued_at"])
        _audit(table, by, _FIRST)


def delivered(*, table: Table) -> None:
    if table.booking:
        registry.move(unit=table.booking.unit, to=table.booking)


@contextmanager
def _changing(table: Table) -> Iterator[Table]:
    with transaction.atomic():
        _tournament, match = lock_for_result(table.match)
        registry.lock_venue(table.venue_id)
        fresh = Table.objects.open().filter(pk=table.pk).first()
        if fresh is None or match.state == Match.State.FINISHED:
            raise Conflict(_("This table has finished."))
        yield fresh
    upkeep.refresh(table.venue_id)


def _set_mode(table: Table, mode: str) -> None:
    changes_hits = Table.Mode.WITHOUT in (table.mode, mode)
    table.mode = mode
    table.save(update_fields=["mode"])
    if table.digital and changes_hits:
        hits.follow_mode(table)


def _audit(table: Table, by: User, what: str, **units: str) -> None:
    match = table.match
    if match.tournament and match.round:
        values = {"round_words": match.round.title, "table": match.table, **units}
        note(match.tournament, by, "unit", what % values)
