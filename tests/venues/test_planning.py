"""The planner, a venue's own pace, and fairness across its fleet."""

import random
from datetime import timedelta

import pytest

from engine import Rules
from launcher import fairness, protocol, registry, reports
from tests.support.tables import fresh, next_tables
from tests.support.tournaments import make_tournament
from tests.support.venues import alerts, finish, hosted, make_venue
from tournaments.console import fleet, planner
from tournaments.errors import Conflict, Refused
from tournaments.rounds.course import start_tournament
from tournaments.venues import lengths


def option(name="swiss", target=None, **question):
    asked = planner.Question(**{"players": 16, "units": 2, "hours": 3, **question})
    options = planner.plan(asked).options
    return next(one for one in options if (one.format, one.target) == (name, target))


def test_a_round_ends_when_the_last_queued_table_does():
    assert planner.round_seconds([10, 30, 15, 5], units=2, turnaround=1) == 32
    assert planner.round_seconds([10, 30], units=5, turnaround=1) == 30


def test_more_units_a_lower_target_and_a_quicker_pace_each_shorten_an_event():
    usual = option(target=500)
    assert usual.low < usual.minutes < usual.high
    for change in ({"units": 4}, {"seconds_per_turn": 3}):
        assert option(target=500, **change).high < usual.high
    assert option(target=200).high < usual.low


def test_the_units_needed_are_the_fewest_that_fit_the_time():
    hours = option(units=3).high / 60
    assert (option(hours=hours).units_needed, option(hours=hours).fits) == (3, False)
    assert option(hours=hours, units=3).fits
    assert option(target=500, hours=0.25).units_needed is None


def test_a_venues_plan_counts_the_units_of_the_edition_with_its_spares_rounds_and_limit(staff):
    venue = make_venue(staff, 3, spares=1)
    registry.add_units(venue=venue, model="blaster", count=3)
    here = {"venue": venue, "units": None, "target": 500, "rounds": 2}
    assert option(**here) == option(**here | {"units": 3, "spares": 1})
    limited = option(**here, minutes=10)
    assert limited.rounds == 2
    assert 2 * 2 * 10 < limited.low < limited.high < option(**here).low


def test_a_table_that_the_edition_cannot_seat_is_refused():
    with pytest.raises(Refused, match="2 to 6 players"):
        option(edition="blast", table=7)


def test_the_pace_is_assumed_until_the_venue_has_timed_five_tables(staff, time):
    venue = make_venue(staff, 5)
    matches = next_tables(hosted(venue, 5))
    time.passes(lengths.Pace(10).seconds(lengths.turns_per_game(Rules(), 2), 1))
    for match in matches:
        assert lengths.pace_at(venue) == lengths.Pace(6, 0)
        finish(match)
    pace = planner.plan(planner.Question(16, 2, 3, venue=venue)).pace
    assert (pace.seconds_per_turn, pace.tables) == (pytest.approx(10), 5)


def test_a_time_limit_bounds_the_expected_length():
    rules, pace = Rules.from_dict({"target": 5000}), lengths.Pace()
    limited = timedelta(seconds=lengths.expected_seconds(rules, 4, pace, minutes=20))
    assert timedelta(minutes=20) < limited < timedelta(minutes=30)


def shoot(unit, size=None):
    """Report 200 presses with the model's odds, but with every shot of one size if it is given."""
    odds, luck, dry, counts = fairness.odds(unit.model), random.Random(1), 0, []
    for _ in range(200):
        fires = luck.random() < odds.fire[min(dry, len(odds.fire) - 1)]
        dry = 0 if fires else dry + 1
        counts.append(fires and (size or luck.choices(range(1, 13), odds.sizes)[0]))
    readings = (protocol.Reading("a", n, "press", int(c)) for n, c in enumerate(counts, 1))
    reports.receive(unit=unit, sync=protocol.Sync("a", tuple(readings)))


def test_only_the_odd_unit_is_named_and_a_tournament_can_shoot_like_it(venue, staff):
    fair, odd = venue.units.all()
    shoot(fair)
    shoot(odd, size=2)
    (warning,) = alerts(venue)
    assert warning.startswith("Unit 2 shoots oddly: its shots differ in size, and hold 2.0 cards")
    tournament = make_tournament()
    fleet.use_profile(tournament=tournament, unit=fresh(odd), by=staff)
    start_tournament(tournament=tournament)
    weights = Rules.from_dict(tournament.matches.first().rules).profile["weights"]
    assert weights[1] / sum(weights) > 0.95
    with pytest.raises(Conflict, match="has started"):
        fleet.use_profile(tournament=tournament, unit=None, by=staff)
