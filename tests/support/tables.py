"""Tournaments whose tables play with real cards, and a scorekeeper for them."""

from tests.support.events import make_tournament, people
from tournaments.events.rounds import latest_round, start_round, start_tournament
from tournaments.matches.models import Match
from tournaments.scoring.games import record_game

SWISS = {"format": "swiss", "table": 4, "rounds": 2}


def real_event(players=4, *stages, by=None, **changes):
    """A started tournament to 100 points, with its first round as a draft."""
    stages = [{**stage, "real_cards": True} for stage in stages or [SWISS]]
    changes = {"entrants": people(players), "stages": stages, **changes}
    return start_tournament(tournament=make_tournament(by, **changes))


def next_tables(tournament):
    """Start the drawn round, and give its tables."""
    return list(start_round(round=latest_round(tournament)).matches.order_by("table"))


def fresh(thing):
    return type(thing).objects.get(pk=thing.pk)


def hands_for(match, winner, each):
    """Everybody but the winner holds `each` points, and one more for each seat further on."""
    return [0 if seat == winner else each + seat for seat in range(match.seats.count())]


def enter(match, winner, each=10, **options):
    number = match.games.count() + 1
    hands = hands_for(match, winner, each)
    return record_game(match=match, number=number, hands=hands, by="sam", **options)


def finish(match, winner=0):
    """Let a seat, or the next that is still in, win games until the match is over."""
    match = fresh(match)
    size, out = match.seats.count(), match.result.get("forfeited", [])
    while match.state != Match.State.FINISHED:
        seat = next(s % size for s in range(winner, winner + size) if s % size not in out)
        match = enter(match, seat, 100)
    return match
