"""The rule for who may have a unit, at each moment that it is asked, and what the console says."""

import importlib
from datetime import UTC, timedelta

import pytest
from django.apps import apps

from launcher import bench
from launcher.errors import Taken
from launcher.models import Booking, Reservation, Unit
from tests.support.tables import fresh, next_tables
from tests.support.tournaments import api_client
from tests.support.venues import (
    alerts,
    finish,
    hold,
    hosted,
    labels,
    make_venue,
    states,
    table_of,
    todo,
)
from tests.support.watching import words
from tournaments.console import holds, overview, tables, timeline, upkeep
from tournaments.core.lookups import latest_round
from tournaments.core.models import Tournament
from tournaments.phones.match import PhoneMatch
from tournaments.rounds.clocks import pause_round
from tournaments.rounds.course import publish_round, start_round
from tournaments.status import status_of

MINUTE = timedelta(minutes=1)


@pytest.fixture(autouse=True)
def noon(time):
    tomorrow = time.now.astimezone(UTC) + timedelta(days=1)
    time.passes((tomorrow.replace(hour=12, minute=0, second=1) - time.now).total_seconds())


def published(tournament):
    round = publish_round(round=latest_round(tournament))
    upkeep.sweep()
    return round, list(round.matches.order_by("table"))


def console(client, venue):
    client.force_login(venue.keepers.first().user)
    return words(client.get(f"/venues/{venue.pk}/"))


def test_a_hold_that_is_made_after_the_draw_takes_the_unit_before_the_start(venue):
    round, matches = published(hosted(venue, 2))
    other, (first, second) = hosted(venue, 1, name="Final"), venue.units.all()
    hold([first])
    hold([second], holder=other)
    start_round(round=round)
    assert (states(matches), labels(next_tables(other))) == (["waiting"] * 2, ["2"])


def test_a_round_that_starts_late_does_not_run_into_a_hold(venue, time):
    hold(venue.units.filter(label="1"), after=120)
    round, matches = published(hosted(venue, 2))
    assert labels(matches) == ["1", "2"]
    time.passes(119 * 60)
    start_round(round=round)
    assert (labels(matches), states(matches)) == ([None, "2"], ["waiting", "running"])
    time.passes(61 * 60)
    upkeep.sweep()
    assert states(matches) == ["running"] * 2


def test_staff_waive_only_the_hold_that_they_were_shown(staff, client):
    venue = make_venue(staff, 1)
    unit = venue.units.get()
    hold([unit], 1)
    _, [match] = published(hosted(venue, 1))
    client.force_login(staff)
    swap = f"/venues/{venue.pk}/tables/{match.id}/swap/"
    assert "Unit 1 is blocked" in client.post(swap, {"unit": unit.pk}, follow=True).text
    client.post(f"{swap}?override", {"unit": unit.pk})
    upkeep.sweep()
    assert labels([match]) == ["1"]
    hold([unit], after=1)
    assert labels([match]) == [None]


@pytest.mark.parametrize("label", ["1", "2"])
def test_a_match_plays_on_into_a_hold_and_staff_let_it_or_swap(venue, staff, label):
    [match] = next_tables(hosted(venue, 1))
    hold(venue.units.filter(label="1"), note="Repair")
    assert status_of(fresh(match)).state == "playing"
    assert alerts(venue) == [
        "Unit 1 is blocked by vera until 13:00 (Repair). Table 1 still plays on it."
    ]
    tables.assign(table=table_of(match), unit=venue.units.get(label=label), by=staff)
    assert (alerts(venue), todo(venue)) == ([], [f"Take unit {label} to table 1."])


@pytest.mark.parametrize("deleted", [False, True])
def test_a_reservation_ends_with_its_tournament(venue, deleted):
    own, other = hosted(venue, 1, name="Final"), hosted(venue, 2)
    hold(venue.units.all(), 300, holder=own)
    [final], waiting = next_tables(own), next_tables(other)
    assert alerts(venue) == [
        "Table 1 of Test Cup and 1 other table wait for a unit. "
        "Unit 2 is reserved for Final by vera until 17:00."
    ]
    own.delete() if deleted else finish(final)
    upkeep.sweep()
    assert (states(waiting), holds.ahead(venue)) == (["running"] * 2, [])


def test_a_round_that_has_not_started_lends_its_units(staff):
    venue = make_venue(staff, 3, turnaround_seconds=60)
    _, early = published(hosted(venue, 3, name="Late Cup"))
    waiting = next_tables(hosted(venue, 2))
    assert alerts(venue) == [
        "Table 1 of Test Cup and 1 other table wait for 2 units that are set out for Late Cup, "
        "whose round has not started."
    ]
    lend = f"/api/v1/venues/{venue.pk}/lend/"
    assert [api_client(staff).post(lend).json()["lent"] for _ in range(2)] == [2, 0]
    assert (labels(early), states(waiting)) == (["1", None, None], ["running"] * 2)


def test_the_console_says_who_blocked_the_only_unit_and_until_when(staff, client):
    venue = make_venue(staff, 1, time_zone="Asia/Tokyo")
    (block,) = hold(venue.units.all(), 240)
    said = "Unit 1 is blocked by vera until 01:00 on "
    assert f"No table can get a unit. {said}" in console(client, venue)
    matches = next_tables(hosted(venue, 1))
    page = console(client, venue)
    assert f"Table 1 waits for a unit. {said}" in page
    assert "All is well" not in page
    assert "Ready" not in page
    client.post(f"/venues/{venue.pk}/lift/", {"holds": block.pk})
    assert states(matches) == ["running"]
    assert [line.text[:17] for line in block.unit.log.all()] == [
        "No longer blocked",
        "Held: blocked by ",
    ]


def test_all_is_well_only_once_no_spare_idles_beside_the_queue(staff, client):
    venue = make_venue(staff, 2, spares=1)
    matches = next_tables(hosted(venue, 3))
    tables.delivered(table=table_of(matches[0]))
    assert "All is well" not in console(client, venue)
    (hint,) = overview.overview(venue).hints
    assert hint.text == "Table 2 waits while unit 2 is kept as a spare."
    tables.assign(table=table_of(hint.match), unit=hint.spare, by=staff, override=False)
    tables.delivered(table=table_of(matches[1]))
    assert "All is well. 1 table starts when a unit comes free." in console(client, venue)


def test_adding_units_asks_for_the_spares_and_a_stale_form_leaves_them(staff, client):
    venue = make_venue(staff, 0, spares=1)
    client.force_login(staff)
    path = f"/venues/{venue.pk}/units/"
    form = {"form": "units", "model": "modern", "count": 2, "initial-spares": 1}
    assert "With 0, every unit plays" in client.get(path).text
    for spares in (0, 1):
        client.post(path, form | {"spares": spares})
    assert states(next_tables(hosted(venue, 4))) == ["running"] * 4


def test_many_units_are_held_at_once_or_none(venue, staff, time):
    api, (first, second) = api_client(staff), venue.units.all()
    path, span = f"/api/v1/venues/{venue.pk}/reservations/", {"start": time.now}
    span["end"] = time.now + 60 * MINUTE
    (block,) = hold([second])
    assert api.post(path, span | {"units": [first.pk, second.pk]}).status_code == 409
    assert api.post(path, span | {"units": [first.pk, 10**9]}).json()["key"] == "units"
    assert list(Reservation.objects.all()) == [block]
    holds.lift(venue=venue, ids=[block.pk], by=staff)
    assert api.post(path, span | {"units": [first.pk, second.pk]}).status_code == 201
    (group,) = holds.grouped(venue, holds.ahead(venue))
    assert group.sentence == "Units 1 and 2 are blocked by vera until 13:00."


def test_a_bench_test_keeps_even_a_reservations_own_tables_off(staff):
    venue = make_venue(staff, 1)
    event, unit = hosted(venue, 1), venue.units.get()
    hold([unit], holder=event)
    test = bench.start(unit=unit, by="vera")
    matches = next_tables(event)
    assert states(matches) == ["waiting"]
    with pytest.raises(Taken, match="already reserved"):
        hold([unit])
    bench.finish(unit=unit, key=test.key, by="vera")
    upkeep.sweep()
    assert states(matches) == ["running"]


def test_a_new_event_of_an_old_name_has_its_units_taken_to_it(staff):
    venue = make_venue(staff, 1)
    finish(next_tables(hosted(venue, 1))[0])
    [match] = next_tables(hosted(venue, 1))
    assert todo(venue) == ["Take unit 1 to table 1."]
    tables.delivered(table=table_of(match))
    Booking.objects.update(spot="")
    Unit.objects.update(spot="")
    importlib.import_module("launcher.migrations.0005_holds").find_spots(apps, None)
    assert venue.units.get().spot == table_of(match).booking.spot == f"{match.tournament_id}/1"


def test_the_timeline_has_a_whole_event_and_a_booking_under_a_hold(venue, time):
    event = hosted(venue, 1, stage={"rounds": 2})
    Tournament.objects.update(ends_at=time.now + 600 * MINUTE)
    [match] = next_tables(event)
    hold([unit := table_of(match).unit], 30)
    time.passes(600)
    finish(match)
    time.passes(4 * 3600)
    start, end = timeline.window(venue, time.now)
    assert (start, end) == (fresh(event).started_at, fresh(event).ends_at)
    lane = timeline.bars(venue, time.now, start, end)[unit]
    assert [bar.kind for bar in lane] == ["past", "blocked"]


@pytest.mark.parametrize("real_cards", [True, False])
def test_a_table_that_gets_its_unit_in_a_pause_starts_paused(staff, time, real_cards):
    venue = make_venue(staff, 0)
    [match] = next_tables(hosted(venue, 1, stage={"minutes": 20, "real_cards": real_cards}))
    pause_round(round=match.round, paused=True, by=staff)
    time.passes(100)
    upkeep.add_units(venue=venue, model="modern")
    time.passes(100)
    status = status_of(fresh(match))
    assert (status.state, status.seconds_left) == ("paused", 1200)
    pause_round(round=match.round, paused=False, by=staff)
    assert fresh(match).ends_at == time.now + 20 * MINUTE
    if not real_cards:
        match.sort.wake(fresh(match))
        assert PhoneMatch(fresh(match)).running


def test_a_pause_that_ends_before_the_unit_comes_leaves_no_trace(staff, time):
    venue = make_venue(staff, 0)
    [match] = next_tables(hosted(venue, 1, stage={"minutes": 20}))
    for paused in (True, False):
        pause_round(round=match.round, paused=paused, by=staff)
        time.passes(100)
    upkeep.add_units(venue=venue, model="modern")
    assert fresh(match).ends_at == time.now + 20 * MINUTE
