"""The season's table and the ratings count the tournament exactly while it is finished."""

from tests.simulator.parts import invariant, require
from tournaments.ledger.models import Placing, Result
from tournaments.members.models import Member
from tournaments.results.standings import current_standings


@invariant
def the_ledger_is_current(evening, dice):
    placings = sorted(evening.rows(Placing).values(), key=lambda placing: placing.place)
    results = evening.rows(Result).values()
    if evening.tournament.state != "finished":
        require(not placings and not results, "An unfinished tournament counts in the ledger.")
    else:
        numbers = {entrant.id: entrant.number for entrant in evening.entrants}
        booked = [numbers[placing.entrant_id] for placing in placings]
        rows = current_standings(evening.tournament)
        due = [row.entrant for row in rows if row.entrant in booked or row.status == "active"]
        require(booked == due, f"The ledger has the order {booked}, and the standings {due}.")
    rated = sum(member.matches for member in evening.rows(Member).values())
    require(rated == len(results), f"Ratings rest on {rated} results, of {len(results)}.")
