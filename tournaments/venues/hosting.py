"""A tournament at a venue: moving it there, and telling of its rounds.

Whoever tells of a round or a match holds the tournament's lock.
"""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from launcher import registry
from launcher.models import Reservation, Venue
from tournaments.accounts.models import User
from tournaments.audit.log import note as audit
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.models import Round, Tournament
from tournaments.errors import Conflict
from tournaments.matches.clock import Hold
from tournaments.matches.models import Match
from tournaments.matches.start import start_matches
from tournaments.venues import pool, readiness
from tournaments.venues.access import kept_by
from tournaments.venues.models import Hosting, Table


def tournaments_at(venue: Venue) -> QuerySet[Tournament]:
    hosted = Tournament.objects.filter(hosting__venue=venue).order_by("created_at")
    return hosted.exclude(state=Tournament.State.FINISHED)


def choices_for(user: User, tournament: Tournament) -> QuerySet[Venue]:
    """Where an organizer may hold a tournament: at a venue of their own, or where it is."""
    current = Hosting.objects.filter(tournament=tournament).values("venue")
    return Venue.objects.filter(Q(id__in=kept_by(user)) | Q(id__in=current))


@transaction.atomic
def host(*, tournament: Tournament, venue: Venue | None, by: User, real_hits: bool = False) -> None:
    """Move a tournament to a venue, or away from any. Tables that have started stay as they are."""
    tournament = lock_tournament(tournament.id)
    before = Hosting.objects.filter(tournament=tournament).first()
    if (before.venue, before.real_hits) == (venue, real_hits) if before else venue is None:
        return
    for venue_id in sorted(one.pk for one in (before and before.venue, venue) if one):
        registry.lock_venue(venue_id)
    tables = Table.objects.filter(match__tournament=tournament, closed=False)
    if tables.filter(match__state=Match.State.RUNNING).exists():
        raise Conflict(_("Tables of this round are using the venue. Change it after the round."))
    tables.filter(match__state=Match.State.WAITING).delete()
    if before:
        before.delete()
        pool.schedule_soon(before.venue_id)
        if before.venue != venue:
            Reservation.objects.filter(unit__venue=before.venue, holder=tournament.id).delete()
    if venue:
        Hosting.objects.create(tournament=tournament, venue=venue, real_hits=real_hits)
    waiting = tournament.matches.filter(state=Match.State.WAITING).order_by("table", "copy")
    round_published(tournament, list(waiting))
    # What was queued at the old venue may have nothing to wait for now.
    if queued := list(waiting.filter(round__state=Round.State.RUNNING)):
        start_matches(tournament, may_start(tournament, queued))
    audit(
        tournament,
        by,
        "venue",
        gettext_noop("The venue is %(venue)s.") % {"venue": venue.name}
        if venue
        else gettext_noop("It has no venue."),
    )


def round_published(tournament: Tournament, matches: Sequence[Match]) -> None:
    """A round's tables are now known."""
    if (hosting := _hosting(tournament, matches)) and pool.enlist(hosting, matches):
        pool.schedule_soon(hosting.venue_id)


def may_start(tournament: Tournament, matches: Sequence[Match]) -> list[Match]:
    """Those of a starting round's tables that need not wait for a unit."""
    hosting = _hosting(tournament, matches)
    if not hosting or not pool.enlist(hosting, matches):
        return list(matches)
    return pool.cleared(hosting.venue_id, matches)


def free_units(matches: QuerySet[Match]) -> None:
    """These tables have finished, or are about to be deleted."""
    # The open tables are few, and a large tournament's finished matches are thousands.
    tables = Table.objects.filter(Exists(matches.filter(id=OuterRef("match"))), closed=False)
    for venue_id in set(tables.values_list("venue", flat=True)):
        pool.schedule_soon(venue_id)


def matches_reopened(tournament: Tournament, matches: Sequence[Match]) -> None:
    """These tables play on, because the game that ended them was undone."""
    if hosting := _hosting(tournament, matches):
        registry.lock_venue(hosting.venue_id)
        Table.objects.filter(match__in=matches, venue=hosting.venue).update(closed=False)
        pool.schedule_soon(hosting.venue_id)
        transaction.on_commit(lambda: _mind(matches), robust=True)


def box_changed(tournament: Tournament, match: Match) -> None:
    """A published table now needs a unit, or with ordinary UNO no longer does."""
    hosting = _hosting(tournament, [match])
    if not hosting or match.state not in (Match.State.WAITING, Match.State.RUNNING):
        return
    registry.lock_venue(hosting.venue_id)
    pool.schedule_soon(hosting.venue_id)
    if pool.enlist(hosting, [match]):
        transaction.on_commit(lambda: _mind([match]), robust=True)
    elif table := Table.objects.open().filter(match=match).first():
        pool.take_back(table)
        table.delete()
        if Hold.UNIT in match.holds:
            match.sort.change_clock(match, lambda clock: clock.release(Hold.UNIT))
            announce(tournament, {"type": "match_resumed", "match": match.id})
        if match.state == Match.State.WAITING and pool.round_is_on(table):
            start_matches(tournament, [match])


def _mind(matches: Sequence[Match]) -> None:
    """A table whose unit has gone to another must wait, and so must its clock."""
    for table in Table.objects.open().filter(match__in=matches):
        readiness.mind(table)


def has_real_hits(match: Match) -> bool:
    """Whether a digital match takes its hits from a unit. This needs no lock."""
    tables = Table.objects.filter(match=match, closed=False)
    return tables.exclude(mode=Table.Mode.WITHOUT).exists()


def _hosting(tournament: Tournament, matches: Sequence[Match]) -> Hosting | None:
    # Bots among themselves never need a unit, and their matches must not pay for a query.
    if not any(match.sort.attended for match in matches):
        return None
    return Hosting.objects.select_related("venue").filter(tournament=tournament).first()
