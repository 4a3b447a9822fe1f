"""Keeps a club's ledger in line with one of its tournaments, in the transaction that changes it."""

from collections.abc import Iterator
from itertools import groupby

from tournaments.core.membership import enrol
from tournaments.core.models import Entrant, Tournament
from tournaments.ledger.models import Placing, Result
from tournaments.ledger.ratings import rate_from
from tournaments.ledger.tables import draw_up
from tournaments.matches.models import Match, Seat
from tournaments.members.lookups import lock_club
from tournaments.results.standings import work_out_standings


def book(tournament: Tournament, *, counts: bool = True) -> None:
    """A locked tournament counts while it is finished. Booking it again changes nothing.

    `counts=False` takes it out of the ledger, before it is deleted or leaves the club.
    """
    if not tournament.club_id or not tournament.started_at:
        return
    lock_club(tournament.club_id)
    counts = counts and tournament.state == Tournament.State.FINISHED
    if counts:
        enrol(tournament)
    Placing.objects.filter(entrant__tournament=tournament).delete()
    Placing.objects.bulk_create(_placings(tournament) if counts else ())
    draw_up(tournament.season_id)
    before = list(tournament.rated.values_list("match", "member", "place"))
    results = list(_results(tournament)) if counts else []
    if sorted(before) != sorted((one.match, one.member_id, one.place) for one in results):
        tournament.rated.all().delete()
        Result.objects.bulk_create(results)
        rate_from(tournament.club_id, tournament.started_at, also={row[1] for row in before})


def _placings(tournament: Tournament) -> list[Placing]:
    """Whoever was disqualified, or withdrew before playing, is not part of the field."""
    ids = dict(tournament.entrants.values_list("number", "id"))
    field = [
        row
        for row in work_out_standings(tournament)
        if row.status == Entrant.Status.ACTIVE
        or (row.status == Entrant.Status.WITHDRAWN and (row.played or row.stage > 1))
    ]
    return [
        Placing(entrant_id=ids[row.entrant], place=place, field=len(field))
        for place, row in enumerate(field, 1)
    ]


def _results(tournament: Tournament) -> Iterator[Result]:
    """Bots, forfeits and seats that a substitute has taken over since say nothing of a member."""
    assert tournament.club_id and tournament.started_at
    seats = (
        Seat.objects.filter(match__tournament=tournament, match__state=Match.State.FINISHED)
        .exclude(entrant__member=None)
        .order_by("match__round__stage__number", "match__round__number", "match__table", "match")
        .values_list("match", "match__result", "index", "entrant__member", "name", "entrant__name")
    )
    for order, (match, table) in enumerate(groupby(seats, lambda seat: seat[0])):
        played = sorted(
            (result["places"][index], index, member)
            for _, result, index, member, sat, holder in table
            if sat == holder and index not in result["forfeited"]
        )
        places = [seat[0] for seat in played]
        for place, _, member in played if len(played) > 1 else ():
            yield Result(
                club_id=tournament.club_id,
                member_id=member,
                tournament=tournament,
                match=match,
                at=tournament.started_at,
                order=order,
                place=places.index(place) + 1,
            )
