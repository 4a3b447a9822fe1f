"""Builds venues and the events that they host, in the test database."""

from django.db import transaction

from launcher import registry
from tests.support.events import make_tournament, people
from tournaments.events.rounds import advance, latest_round, start_round, start_tournament
from tournaments.halls import venues
from tournaments.halls.models import Table
from tournaments.matches.models import GameScore
from tournaments.matches.results import add_up, lock_for_result, set_result, tell_tournament


def make_venue(by, units=2, model="modern", **settings):
    settings = {"spares": 0, "turnaround_seconds": 0, **settings}
    venue = venues.create_venue(by=by, name="Town Hall", **settings)
    if units:
        registry.add_units(venue=venue, model=model, count=units)
    return venue


def hosted(venue, tables=3, by=None, *, minutes=None, rounds=1, **changes):
    """An event of real cards with its first round drafted. A match is one game."""
    stage = {"format": "swiss", "table": 2, "rounds": rounds, "real_cards": True}
    changes = {
        "entrants": people(2 * tables),
        "rules": {"max_games": 1},
        "stages": [stage | ({"minutes": minutes} if minutes else {})],
        **changes,
    }
    tournament = make_tournament(by, **changes)
    venues.host(tournament=tournament, venue=venue, by=venue.keepers.first().user, real_hits=True)
    return start_tournament(tournament=tournament)


def begin(tournament):
    """Start the drafted round, and give its matches."""
    round = start_round(round=latest_round(tournament))
    return list(round.matches.order_by("table"))


def table_of(match):
    return Table.objects.open().get(match=match)


def states(matches):
    for match in matches:
        match.refresh_from_db()
    return [match.state for match in matches]


@transaction.atomic
def finish(match):
    tournament, match = lock_for_result(match)
    game = GameScore.objects.create(match=match, number=1, winner=0, left=[0, 9], points=[9, 0])
    event = set_result(match, add_up(match, [game], 2))
    match.save()
    tell_tournament(tournament, [match], [event])
    advance(tournament)
