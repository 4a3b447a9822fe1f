"""What tables wait for that somebody could change: a hold, a spare, or a round yet to start."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from launcher import bookings, choice
from launcher.eligibility import holds_against, may_have, serves
from launcher.models import Unit, Venue
from tournaments.console import holds
from tournaments.console.items import Item, Names
from tournaments.matches.clock import Hold
from tournaments.matches.models import Match
from tournaments.matches.words import listed
from tournaments.venues import pool
from tournaments.venues.models import Table


class Obstacles:
    """`tables` are in the order of the queue. `spares` has what stopped tables are offered."""

    def __init__(
        self,
        venue: Venue,
        tables: list[Table],
        spares: Mapping[str, Unit],
        names: Names,
        now: datetime,
    ) -> None:
        self.venue, self.tables, self.spares, self.names = venue, tables, spares, names
        self.now, self.offers = now, bookings.offers(venue, now)
        self.holds = holds.ahead(venue)
        self.queue = [t for t in pool.queue_of(tables, now) if t.match_id not in spares]

    def alerts(self) -> list[Item]:
        return [*(list(self._held()) or self._all_blocked()), *self._loans(), *self._overruns()]

    def hints(self) -> list[Item]:
        return [*self._spares(), *self._organizers()]

    def _held(self) -> Iterator[Item]:
        """The holds that keep an idle unit from a table that waits."""
        early = {t.booking.unit_id for t in self.tables if t.booking and not pool.round_is_on(t)}
        held = [o for o in self.offers.values() if o.spans]
        idle = [offer for offer in held if offer.busy_for is None or offer.unit in early]
        kept_from: dict[int, list[Match]] = defaultdict(list)
        stuck = set()
        for table in self.queue if idle else ():
            need = pool.need_of(table)
            for offer in idle:
                for span in holds_against(need, offer) if serves(need, offer) else ():
                    kept_from[span.id].append(table.match)
            if not any(may_have(need, offer) for offer in self.offers.values()):
                stuck.add(table.match)
        for group in holds.grouped(self.venue, (h for h in self.holds if h.pk in kept_from)):
            matches = list(dict.fromkeys(m for hold in group.holds for m in kept_from[hold.pk]))
            # Translators: tables is "Table 3" or "Table 3 and 2 more", and hold is a sentence.
            text = ngettext(
                "%(tables)s waits for a unit. %(hold)s",
                "%(tables)s wait for a unit. %(hold)s",
                len(matches),
            ) % {"tables": self.names.titles(matches), "hold": group.sentence}
            kind = "blocked" if stuck.intersection(matches) else "held"
            yield Item(kind, text, matches[0], group.holds[0].unit, holds=group.ids)

    def _all_blocked(self) -> Iterator[Item]:
        working = {key for key, offer in self.offers.items() if not offer.faults}
        blocks = [hold for hold in self.holds if not hold.holder and hold.start <= self.now]
        if not self.tables and working <= {hold.unit_id for hold in blocks}:
            for group in holds.grouped(self.venue, blocks):
                text = _("No table can get a unit. %(hold)s") % {"hold": group.sentence}
                yield Item("blocked", text, unit=group.holds[0].unit, holds=group.ids)

    def _loans(self) -> Iterator[Item]:
        if loans := pool.loans(self.tables, self.offers, self.now):
            matches = [table.match for table, _lender in loans]
            owners = {t.match.tournament.name for _table, t in loans if t.match.tournament}
            text = ngettext(
                "%(tables)s waits for a unit that is set out for %(owners)s, "
                "whose round has not started.",
                "%(tables)s wait for %(count)s units that are set out for %(owners)s, "
                "whose round has not started.",
                len(loans),
            ) % {
                "tables": self.names.titles(matches),
                "count": len(loans),
                "owners": listed(sorted(owners)),
            }
            yield Item("lend", text, matches[0])

    def _overruns(self) -> Iterator[Item]:
        """Tables that were playing when a hold on their unit began."""
        for table in self.tables if self.holds else ():
            offer = self.offers.get(table.booking.unit_id) if table.booking else None
            if offer and offer.spans and table.match.state == Match.State.RUNNING:
                begun = {s.id for s in holds_against(pool.need_of(table), offer) if s.start <= 0}
                for group in holds.grouped(self.venue, (h for h in self.holds if h.pk in begun)):
                    # Translators: hold is a sentence about a unit, and table is such as "Table 3".
                    text = _("%(hold)s %(table)s still plays on it.") % {
                        "hold": group.sentence,
                        "table": self.names.title(table.match),
                    }
                    yield Item("overrun", text, table.match, table.unit)

    def _spares(self) -> Iterator[Item]:
        """For launchers and for blasters, the first table that could have a spare."""
        offered = {unit.pk for unit in self.spares.values()}
        free = [o for o in self.offers.values() if o.busy_for is None and o.unit not in offered]
        told = set()
        for table in self.queue if free else ():
            need = pool.need_of(table)
            if (kind := frozenset(need.models)) in told:
                continue
            if ready := [o for o in choice.rank(need, free) if choice.is_ready(need, o)]:
                told.add(kind)
                unit, name = self.venue.units.get(pk=ready[0].unit), self.names.title(table.match)
                text = _("%(table)s waits while unit %(unit)s is kept as a spare.") % {
                    "table": name,
                    "unit": unit.label,
                }
                yield Item("spare", text, table.match, spare=unit)

    def _organizers(self) -> Iterator[Item]:
        waits = defaultdict(list)
        for table in self.tables:
            if not pool.round_is_on(table):
                waits[table.match.tournament_id, "start"].append(table.match)
            elif Hold.ORGANIZER in table.match.holds:
                waits[table.match.tournament_id, "resume"].append(table.match)
        for (_tournament, what), matches in waits.items():
            if what == "start":
                text = ngettext(
                    "%(tables)s waits for the organizer to start the round.",
                    "%(tables)s wait for the organizer to start the round.",
                    len(matches),
                )
            else:
                text = ngettext(
                    "%(tables)s waits for the organizer to resume play.",
                    "%(tables)s wait for the organizer to resume play.",
                    len(matches),
                )
            yield Item("organizer", text % {"tables": self.names.titles(matches)}, matches[0])
