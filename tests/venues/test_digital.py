"""A real unit at a table where a person and a bot play on phones."""

import pytest

from engine.verifier import verify
from launcher.agent.memory import Memory
from launcher.agent.virtual import Habits, VirtualUnit
from tests.support.phones import Sitting
from tests.support.tables import next_tables
from tests.support.venues import Wire, alerts, hosted, press, table_of, todo
from tournaments.console import hits, tables, upkeep
from tournaments.errors import Conflict
from tournaments.matches.records import match_record

ENTRANTS = [{"name": "Person"}, {"name": "Bot", "bot": "offensive"}]


@pytest.fixture
def sit(venue, time):
    venue.silence_seconds = 600
    venue.save()
    event = hosted(venue, entrants=ENTRANTS, stage={"real_cards": False})

    def seated():
        match = next_tables(event)[0]
        tables.delivered(table=table_of(match))
        return Sitting(match, time)

    return seated


@pytest.fixture
def wire(venue, time):
    return Wire(venue.units.get(label="1"))


def owe(sitting, *, by_bot):
    """Give the person or the bot a turn on which they can only hit, and give the hit's id."""
    seat = next(s.index for s in sitting.match.seats.all() if bool(s.bot) == by_bot)
    sitting.arrange(["blue-1 blue-2", "green-1 green-2"], turn=seat)
    sitting.step()
    return hits.owed(table_of(sitting.match)).id


def counted(sitting):
    return [(len(hit["cards"]), hit.get("source")) for hit in sitting.events("hit")]


def test_a_whole_match_on_a_unit_marks_each_hit_and_verifies(wire, sit, venue):
    sitting, memory = sit(), Memory()
    memory.set(model="modern")
    calm = Habits(jams=0, dropouts=0, reboots=0, reaction=0, idle_press=0)
    unit = VirtualUnit(wire, memory, calm, "digital")
    while sitting.match.state != "finished":
        unit.step() if sitting.live.play.owed else sitting.step()
    verdict = verify(match_record(sitting.match))
    assert (verdict.ok, verdict.real_hits) == (True, unit.presses)
    assert sum(count for count, _ in counted(sitting)) == unit.cards
    assert {source for _, source in counted(sitting)} == {"unit"}
    assert 0 < wire.unit.commands.filter(do="fire", outcome="done").count() < unit.presses
    upkeep.sweep()
    assert wire.sync()["state"] == "ready"


def test_a_press_that_is_sent_again_counts_once(wire, sit):
    sitting = sit()
    report = press(3, owe(sitting, by_bot=False))
    assert wire.sync()["commands"] == []
    wire.sync(report)
    owe(sitting, by_bot=False)
    assert wire.sync(report)["results"][0]["status"] == "duplicate"
    assert counted(sitting) == [(3, "unit")]


def test_a_late_backlog_never_feeds_a_later_hit(wire, sit, staff):
    sitting = sit()
    early = owe(sitting, by_bot=False)
    hits.count(table=table_of(sitting.match), hit=early, cards=1, by=staff)
    later = owe(sitting, by_bot=False)
    assert wire.sync(press(7, early), press(8))["hit"] == later
    assert counted(sitting) == [(1, "staff")]
    assert set(wire.unit.reports.values_list("cards", "counted")) == {(7, False), (8, False)}


def test_a_press_after_a_reboot_feeds_its_hit(wire, sit):
    sitting = sit()
    wire.sync(press(2, owe(sitting, by_bot=False)) | {"seq": 1})
    wire.sync(press(4, owe(sitting, by_bot=False)) | {"seq": 1}, boot="b")
    assert counted(sitting) == [(2, "unit"), (4, "unit")]


def test_a_bots_hit_is_fired_once_and_only_after_the_backlog(wire, sit, time):
    hit = owe(sit(), by_bot=True)
    assert wire.sync(more=True)["commands"] == []
    (lost,) = wire.sync()["commands"]
    time.passes(6)
    (again,) = wire.sync({"kind": "ack", "command": lost["id"], "outcome": "expired"})["commands"]
    assert (again["do"], again["hit"], again["id"] != lost["id"]) == ("fire", hit, True)
    time.passes(6)
    assert wire.sync({"kind": "ack", "command": again["id"], "outcome": "done"})["commands"] == []


def test_a_dead_unit_pauses_the_table_and_only_its_spare_feeds_the_hit(
    wire, sit, venue, staff, time
):
    sitting, spare = sit(), Wire(venue.units.get(label="2"))
    hit = owe(sitting, by_bot=True)
    time.passes(601)
    assert spare.sync(press(9, hit))["hit"] is None
    upkeep.sweep()
    assert alerts(venue) == ["Table 1 has stopped. Unit 1 is offline."]
    assert sitting.state(0)["paused"] == ["unit"]
    tables.assign(table=table_of(sitting.match), unit=spare.unit, by=staff)
    assert sitting.state(0)["paused"] == []
    wire.sync(press(8, hit))
    spare.sync(press(2, hit))
    assert counted(sitting) == [(2, "unit")]


def test_a_unit_fires_for_a_bot_only_once_it_has_reached_the_table(wire, sit, venue, staff):
    sitting, spare = sit(), Wire(venue.units.get(label="2"))
    tables.assign(table=table_of(sitting.match), unit=spare.unit, by=staff)
    hit = owe(sitting, by_bot=True)
    assert spare.sync()["commands"] == []
    assert alerts(venue) == ["Table 1 waits for unit 2, which fires for a bot once it is there."]
    tables.delivered(table=table_of(sitting.match))
    assert [command["hit"] for command in spare.sync()["commands"]] == [hit]
    upkeep.mark_ready(unit=wire.unit, by=staff)
    tables.assign(table=table_of(sitting.match), unit=wire.unit, by=staff)
    assert (wire.sync()["commands"], spare.sync()["commands"]) == ([], [])


def test_a_press_that_comes_with_a_jam_counts_and_then_the_table_stops(wire, sit):
    sitting = sit()
    answer = wire.sync(press(5, owe(sitting, by_bot=False)), {"kind": "jam"})
    assert (counted(sitting), sitting.state(0)["paused"]) == ([(5, "unit")], ["unit"])
    assert (answer["state"], answer["hit"]) == ("needs-attention", None)


def test_staff_hear_of_a_hit_whose_count_was_refused(wire, sit, venue, time):
    sitting = sit()
    wire.sync(press(-1, owe(sitting, by_bot=False)))
    upkeep.sweep()
    time.passes(31)
    assert (counted(sitting), alerts(venue)) == (
        [],
        ["Table 1 has waited a long time for a press."],
    )


def test_staff_are_asked_at_once_for_a_count_that_cannot_be_true(wire, sit, venue, staff, client):
    sitting = sit()
    hit = owe(sitting, by_bot=True)
    answer = wire.sync(press(13, hit))
    assert (answer["results"][0]["status"], answer["commands"]) == ("stored", [])
    assert alerts(venue) == ["Table 1 needs a count: unit 1 saw more cards than it can shoot."]
    client.force_login(staff)
    page = client.get(f"/venues/{venue.pk}/tables/{sitting.match.id}/").text
    assert ("How many cards?" in page, "A press was not counted" in page) == (True, False)
    hits.count(table=table_of(sitting.match), hit=hit, cards=11, by=staff)
    assert (counted(sitting), alerts(venue)) == ([(11, "staff")], [])


def test_staff_count_for_a_manual_unit_and_a_double_tap_counts_once(sit, venue, staff):
    sitting = sit()
    table, hit = table_of(sitting.match), owe(sitting, by_bot=True)
    assert "Count the cards of each hit at table 1." in todo(venue)
    hits.count(table=table, hit=hit, cards=4, by=staff)
    owe(sitting, by_bot=True)
    with pytest.raises(Conflict, match="has its count"):
        hits.count(table=table, hit=hit, cards=4, by=staff)
    assert (counted(sitting), table_of(sitting.match).unit.presses) == ([(4, "staff")], 1)


def test_with_no_unit_left_the_owed_hit_is_simulated(wire, sit, staff):
    sitting = sit()
    owe(sitting, by_bot=False)
    wire.sync({"kind": "jam"})
    tables.set_mode(table=table_of(sitting.match), mode="without", by=staff)
    assert ([source for _, source in counted(sitting)], sitting.state(0)["paused"]) == ([None], [])
