"""Move clocks, absence, pauses and downtime."""

import pytest

import engine
from tests.support import officials
from tests.support.tournaments import api_client, make_user
from tournaments.audit.models import Entry
from tournaments.matches.records import match_record
from tournaments.phones import moves, units

HANDS = ["red-1 red-2 red-3 red-4 red-6", "red-7 red-8 red-9 red-7 red-8"]


def ms_left(table):
    return table.state(0)["waiting"]["ms"]


def miss(table, turns):
    while len(table.events("fault")) < turns:
        table.wait()


def test_a_card_is_played_when_the_clock_runs_out(sit):
    table = sit("", "")
    table.arrange(HANDS)
    table.wait(29.9)
    assert table.events("fault") == []
    table.wait(0.1)
    fault, play = table.events("fault", "play")
    assert (fault["cause"], play["card"]) == ("timeout", "red-1")


def test_a_first_turn_allows_twice_the_time(sit):
    assert ms_left(sit("", "")) == 60_000


def test_a_colour_is_named_for_somebody_who_times_out_on_a_turned_up_wild(sit):
    table = sit("", "")
    table.arrange(HANDS, top="wild")
    table.wait()
    assert table.state(1)["view"]["color"] is not None


def test_a_stand_in_plays_after_two_missed_turns_until_the_person_returns(sit):
    table = sit("", "offensive")
    table.arrange(HANDS)
    miss(table, 2)
    assert table.state(0)["away"]
    table.wait()
    table.wait()
    assert (table.events("play")[-1]["seat"], len(table.events("fault"))) == (0, 2)
    moves.show_up(match=table.match, seat=0)
    table.wait()
    assert ms_left(table) == 30_000
    assert [event["type"] for event in table.events("stand_in", "return")] == ["stand_in", "return"]


def test_a_move_between_two_misses_keeps_the_stand_in_away(sit):
    table = sit("", "offensive")
    table.arrange(HANDS)
    miss(table, 1)
    table.wait()
    table.move(0, do="play", card="red-2")
    miss(table, 2)
    assert not table.state(0)["away"]


def test_a_stand_in_finishes_a_tournaments_match(sit):
    table = sit("", "offensive", rules={"max_games": 1})
    while table.match.state != "finished":
        table.wait()
    assert len(table.events("stand_in")) == 1
    assert engine.verify(match_record(table.match)).ok


def test_the_third_missed_turn_forfeits_where_the_organizer_chose_that(sit):
    table = sit("", "offensive", away="forfeit")
    miss(table, 3)
    assert (table.match.places, table.match.result["totals"]) == ([2, 1], [0, 0])
    assert engine.verify(match_record(table.match)).ok


def test_a_pause_stops_the_move_clock_and_the_time_limit(sit):
    table = sit("", "", minutes=10)
    table.arrange(HANDS)
    table.wait(10)
    for reason in ("organizer", "unit"):
        officials.pause(match=table.match, reason=reason)
    table.wait(3600)
    officials.resume(match=table.match, reason="unit")
    table.wait(3600)
    officials.add_time(match=table.match, seconds=60)
    officials.resume(match=table.match, reason="organizer")
    assert (ms_left(table), table.events("prompt")[-1]["ms"]) == (20_000, 20_000)
    assert officials.time_left(table.match) == pytest.approx(650, abs=0.01)
    assert len(table.events("pause")) == len(table.events("resume")) == 1


def test_downtime_counts_against_nobody(sit, time):
    table = sit("", "", minutes=10)
    table.arrange(HANDS)
    table.wait(10)
    time.passes(3600, down=True)
    table.work()
    assert (table.events("fault"), ms_left(table)) == ([], 20_000)
    assert officials.time_left(table.match) == pytest.approx(590, abs=0.01)
    table.wait(20)
    assert len(table.events("fault")) == 1


def test_a_move_that_beats_the_sweeper_to_a_restart_starts_an_ordinary_clock(sit, time):
    table = sit("", "")
    table.arrange(HANDS)
    time.passes(3600, down=True)
    table.move(0, do="play", card="red-1")
    table.work()
    assert (table.match.due_at - time.now).total_seconds() == pytest.approx(30, abs=0.01)


def test_an_organizer_pauses_through_the_page_and_resumes_through_the_api(sit, client):
    table = sit("", "")
    tournament = table.match.tournament
    organizer, page = tournament.roles.get().user, f"/tournaments/{tournament.id}/tables/"
    client.force_login(organizer)
    assert "1 paused" in client.post(page, {"pause": "all"}, follow=True).text
    assert "no longer there" in client.post(page, {"pause": "\0"}, follow=True).text
    route = f"/api/v1/matches/{table.id}/pause/"
    assert api_client(make_user("sam")).post(route, {"paused": False}).status_code == 403
    assert table.state(0)["paused"] == ["organizer"]
    assert api_client(organizer).post(route, {"paused": False}).json() == {"changed": [table.id]}
    assert Entry.objects.filter(action="pause").count() == 2


def test_a_substitute_gets_a_new_key_and_no_stand_in(sit):
    table = sit("", "offensive")
    miss(table, 2)
    assert table.state(0)["away"]
    table.match.sort.seat_changed(table.match, 0)
    assert not table.state(0)["away"]


def test_a_real_hit_waits_with_no_clock_and_counts_once(sit):
    table = sit("", "offensive")
    table.arrange(["red-hit2 red-2 red-3", HANDS[1]])
    units.set_real_hits(match=table.match, real=True)
    table.move(0, do="play", card="red-hit2")
    owed = units.owed_hit(table.match)
    assert (owed.seat, owed.by_bot, table.match.due_at) == (1, True, None)
    report = {"match": table.match, "hit": owed.id, "count": 3, "source": "unit"}
    assert [units.resolve_hit(**report), units.resolve_hit(**report)] == [True, False]
    assert table.state(0)["view"]["counts"] == [2, 8]
    units.set_real_hits(match=table.match, real=False)
    assert (len(table.events("hit")), table.live.wait.seat) == (2, 0)


def test_hits_lapse_with_the_player_who_leaves_owing_them(sit):
    table = sit("", "", "", "")
    table.arrange(["red-reverse red-2 red-3", "red-1 red-2", "red-1 red-2", "red-hit2 red-1 red-2"])
    units.set_real_hits(match=table.match, real=True)
    table.move(0, do="play", card="red-reverse")
    table.move(3, do="play", card="red-hit2")
    officials.forfeit(match=table.match, seat=2)
    assert (table.events("hit"), units.owed_hit(table.match)) == ([], None)
    assert table.state(1)["turn"] is not None
