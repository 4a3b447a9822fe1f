"""A bench test, with a unit of protocol 1 and no tournament."""

import pytest

from engine import Rules
from launcher import bench, calibration
from launcher.agent.memory import Memory
from launcher.agent.virtual import Habits, VirtualUnit
from launcher.errors import LauncherError
from tests.support.tables import next_tables
from tests.support.tournaments import api_client
from tests.support.venues import Wire, hosted, labels, press
from tournaments.console import bench as console
from tournaments.console import holds, tables, upkeep


@pytest.fixture
def wire(venue, time):
    wire = Wire(venue.units.get(label="1"))
    console.start(unit=wire.unit, by=wire.unit.venue.keepers.get().user)
    return wire


def fire(wire, **keys):
    shot = bench.latest(wire.unit).next_shot
    bench.fire(unit=wire.unit, shot=shot, **keys)
    return shot


def ordered(answer):
    return [command["hit"] for command in answer["commands"]]


def finish(unit, staff, **keys):
    console.finish(unit=unit, key=bench.latest(unit).key, by=staff, **keys)
    return unit.log.first().text


def test_a_run_fires_fifty_times_and_gives_a_profile_that_games_accept(wire, staff):
    memory = Memory()
    memory.set(model="modern")
    unit = VirtualUnit(wire, memory, Habits(jams=0, dropouts=0, reboots=0, reaction=99), "bench")
    fire(wire, to_the_end=True)
    for _ in range(60):
        unit.step()
    sheet = console.sheet(wire.unit)
    assert (unit.presses, sheet.result.cards, sheet.state) == (50, unit.cards, "waiting")
    assert (sheet.result.oddity, sheet.missed) == ("", False)
    Rules.from_dict({"edition": "attack", "profile": sheet.result.profile})
    assert finish(wire.unit, staff, real_cards=unit.cards + 2).endswith(
        f"It fits its model. Staff counted {unit.cards + 2}, so the count was 2 too few."
    )


def test_a_unit_that_shoots_at_every_press_is_odd(wire):
    wire.sync(*(press(1) for _ in range(49)))
    assert console.sheet(wire.unit).result.oddity == ""
    wire.sync(press(1))
    assert console.sheet(wire.unit).result.oddity


def test_a_second_tap_and_a_stale_page_fire_nothing(wire):
    shot = fire(wire)
    for _ in range(2):
        with pytest.raises(LauncherError, match="has fired since"):
            bench.fire(unit=wire.unit, shot=shot)
        wire.sync(press(3, shot))
    assert wire.unit.commands.count() == 1


@pytest.mark.parametrize(
    "mishap", ["jam", "miscount", "refusal", "reboot", "silence", "stop", "finish"]
)
def test_a_run_never_goes_on_by_itself_after_a_mishap(wire, staff, time, mishap):
    first = fire(wire, to_the_end=True)
    (command,) = wire.sync(press(0, first))["commands"]
    report, boot = press(13 if mishap == "miscount" else 2, command["hit"]) | {"boot": "a"}, "a"
    if mishap == "jam":
        wire.sync({"kind": "jam"})
    elif mishap == "refusal":
        wire.sync({"kind": "ack", "command": command["id"], "outcome": "failed"})
        assert console.sheet(wire.unit).missed
    elif mishap == "reboot":
        boot = "b"
    elif mishap == "silence":
        time.passes(16)
    elif mishap == "stop":
        bench.stop(unit=wire.unit)
    elif mishap == "finish":
        finish(wire.unit, staff)
    answer = wire.sync(report, {"kind": "clear"}, boot=boot)
    assert (ordered(answer), answer["hit"], wire.unit.commands.count()) == ([], None, 2)


def test_tables_leave_a_unit_on_the_bench_until_the_test_ends(wire, venue, staff):
    matches = next_tables(hosted(venue, 2))
    assert labels(matches) == ["2", None]
    finish(wire.unit, staff)
    assert labels(matches) == ["2", "1"]
    with pytest.raises(LauncherError, match="in use at"):
        console.start(unit=wire.unit, by=wire.unit.venue.keepers.get().user)


def test_a_table_that_is_given_the_unit_ends_the_test(wire, venue, staff):
    matches = next_tables(hosted(venue, 2))
    fire(wire, to_the_end=True)
    queued = venue.tables.get(match=matches[1])
    tables.assign(table=queued, unit=wire.unit, by=staff)
    assert ordered(wire.sync()) == []
    assert (console.sheet(wire.unit).state, wire.unit.reservations.count()) == ("over", 0)


def test_lifting_its_block_ends_a_run(wire, venue, staff):
    shot = fire(wire, to_the_end=True)
    holds.lift(venue=venue, ids=[bench.latest(wire.unit).block_id], by=staff)
    assert ordered(wire.sync(press(2, shot))) == []
    assert (console.sheet(wire.unit).state, holds.ahead(venue)) == ("over", [])


def test_a_tables_presses_stay_out_of_a_manual_units_test(venue, staff, time):
    unit = venue.units.get(label="1")
    console.start(unit=unit, by=staff)
    matches = next_tables(hosted(venue, 2))
    tables.assign(table=venue.tables.get(match=matches[1]), unit=unit, by=staff)
    time.passes(5)
    upkeep.report(unit=unit, by=staff, kind="press", cards=3)
    sheet = console.sheet(unit)
    assert (sheet.state, sheet.result.counted, holds.ahead(venue)) == ("over", [], [])


def test_a_forgotten_test_ends_by_itself(wire, time):
    time.passes(bench.MINUTES * 60 + 1)
    assert wire.sync(press(4))["poll_ms"] == 3000
    assert calibration.of(bench.latest(wire.unit)).counted == []
    with pytest.raises(LauncherError, match="is over"):
        fire(wire)


def test_a_unit_that_is_set_aside_fires_and_a_jammed_one_does_not(wire, staff):
    upkeep.set_aside(unit=wire.unit, by=staff)
    shot = fire(wire)
    assert ordered(wire.sync()) == [shot]
    wire.sync(press(1, shot), {"kind": "jam"})
    with pytest.raises(LauncherError, match="jammed"):
        fire(wire)


def test_a_manual_unit_is_calibrated_by_taps_through_the_api(venue, staff):
    api, unit = api_client(staff), venue.units.first()
    home = f"/api/v1/units/{unit.pk}/"
    assert api.get(f"{home}bench/").status_code == 404
    api.post(f"{home}reports/", {"kind": "press", "cards": 9})
    test = api.post(f"{home}bench/").json()
    assert api.post(f"{home}bench/").json() == test
    assert "manual" in api.post(f"{home}bench/fire/", {"shot": test["next_shot"]}).json()["detail"]
    api.post(f"{home}reports/", {"kind": "press", "cards": 3})
    assert api.post(f"{home}bench/finish/", {"key": "stale"}).status_code == 409
    for _ in range(2):
        done = api.post(f"{home}bench/finish/", {"key": test["key"]}).json()
    assert (done["state"], done["counts"], done["to_go"]) == ("over", [3], 49)
    assert [entry.text for entry in unit.log.all()] == ["Bench test: presses 1, shots 1, cards 3."]
