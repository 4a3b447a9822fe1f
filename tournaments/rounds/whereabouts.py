"""What one player wants to know: where they sit next, and how they have done."""

from dataclasses import dataclass

from django.urls import reverse

from tournaments.core.lookups import latest_round
from tournaments.core.models import Entrant, Round, Tournament
from tournaments.matches.lookups import public_matches
from tournaments.matches.models import Match, Seat
from tournaments.results.standings import Row, ranked


@dataclass(frozen=True)
class Whereabouts:
    """`seat` is at a table that has not finished, and `played` are the others, latest first."""

    entrant: Entrant
    round: Round | None
    seat: Seat | None
    played: list[Seat]
    standing: Row | None
    field: int
    waiting_place: int | None

    @property
    def has_bye(self) -> bool:
        round = self.round
        return bool(
            round and round.state != Round.State.FINISHED and self.entrant.number in round.byes
        )

    @property
    def seat_path(self) -> str:
        """The player's hand, at a digital table."""
        return self.seat.match.sort.hand_path(self.seat) if self.seat else ""

    @property
    def score_path(self) -> str:
        """The score sheet, at a table with real cards whose players may keep it."""
        return self.seat.match.sort.score_path(self.seat.match) if self.seat else ""


def whereabouts(entrant: Entrant) -> Whereabouts:
    tournament: Tournament = entrant.tournament
    matches = public_matches(tournament).filter(seats__entrant=entrant).reverse()
    seats = [s for match in matches for s in match.seats.all() if s.entrant_id == entrant.id]
    field = ranked(tournament)
    waiting = tournament.entrants.filter(status=Entrant.Status.WAITING, number__lte=entrant.number)
    return Whereabouts(
        entrant=entrant,
        round=latest_round(tournament, drafts=False),
        seat=next((seat for seat in seats if not is_over(seat)), None),
        played=[seat for seat in seats if seat.match.state == Match.State.FINISHED],
        standing=field.row_of(entrant.number),
        field=len(field.standings.places),
        waiting_place=waiting.count() if entrant.status == Entrant.Status.WAITING else None,
    )


def is_over(seat: Seat) -> bool:
    forfeited = seat.index in seat.match.result.get("forfeited", ())
    return forfeited or seat.match.state == Match.State.FINISHED


def entrant_at(seat: Seat) -> Entrant | None:
    """The entry of whoever sat here, unless a substitute has taken it over since."""
    return seat.entrant if seat.entrant and seat.entrant.name == seat.name else None


def open_seat(entrant: Entrant) -> Seat | None:
    """Their latest seat at a published table that they have not finished."""
    seats = entrant.seats.filter(match__state__in=(Match.State.WAITING, Match.State.RUNNING))
    return next((s for s in seats.select_related("match").order_by("-id") if not is_over(s)), None)


def way_to(seat: Seat) -> str:
    """The page of the player's hand, or with real cards their own page, which names the table."""
    assert seat.entrant
    return seat.match.sort.hand_path(seat) or reverse("me", args=[seat.entrant.key])
