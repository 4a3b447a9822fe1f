from datetime import timedelta

import pytest
from django.utils import timezone, translation

from tests.support import officials
from tests.support.phones import Sitting, seat_table
from tests.support.specs import people
from tests.support.tables import SWISS, assert_consistent, enter, fresh, next_tables, real_event
from tests.support.tournaments import make_tournament
from tournaments.core.lookups import latest_round
from tournaments.errors import Conflict
from tournaments.matches import downtime
from tournaments.matches.lookups import round_ends_at
from tournaments.matches.models import Pulse
from tournaments.rounds.clocks import call_time, call_time_on_round, extend_round, extend_table
from tournaments.rounds.course import start_tournament
from tournaments.sheet.changes import Undo
from tournaments.sheet.corrections import make_change
from tournaments.sheet.games import close_table, record_game
from workers.waking import wake_matches


def test_one_table_gets_more_time_and_the_others_do_not(olga):
    one, other = next_tables(real_event(8, {**SWISS, "minutes": 30}, by=olga))
    extend_table(match=one, minutes=7, by=olga)
    assert fresh(one).ends_at - fresh(other).ends_at == timedelta(minutes=7)
    assert one.tournament.audit.first().what == "Round 1, table 1: has 7 more minutes."


def test_the_log_says_one_minute_in_the_singular(olga):
    tournament = real_event(8, {**SWISS, "minutes": 30}, by=olga)
    table, _ = next_tables(tournament)
    with translation.override("de"):
        extend_table(match=table, minutes=1, by=olga)
        extend_round(round=table.round, minutes=1, by=olga)
    assert [entry.what for entry in tournament.audit.all()[:2]] == [
        "Added 1 minute to Round 1.",
        "Round 1, table 1: has 1 more minute.",
    ]


def test_more_time_for_a_round_passes_over_a_table_that_plays_off_a_tie(olga):
    tied, other = next_tables(real_event(8, {**SWISS, "minutes": 30}, by=olga))
    record_game(match=tied, number=1, hands=[0, 5, 5, 5], by=olga)
    call_time(match=tied, by=olga)
    ends_at = record_game(match=tied, number=2, hands=[5, 0, 5, 5], by=olga).ends_at
    extend_round(round=tied.round, minutes=10, by=olga)
    assert (fresh(tied).state, fresh(tied).ends_at) == ("running", ends_at)
    assert fresh(other).ends_at - other.ends_at == timedelta(minutes=10)


@pytest.mark.parametrize("paused", [False, True])
def test_a_tie_that_is_played_off_on_phones_gets_no_more_time_either(olga, time, paused):
    table = Sitting(seat_table("", "", minutes=1, move_seconds=600), time)
    for seat in (0, 1):
        table.arrange(["red-1", "red-1"], turn=seat)
        table.wait(70 * seat)
        table.move(seat, do="play", card="red-1")
        table.wait()
    if paused:
        officials.pause(match=table.match, reason="organizer")
    left = officials.time_left(table.match)
    extend_round(round=table.match.round, minutes=10, by=olga)
    assert (table.match.state, table.match.result["totals"]) == ("running", [1, 1])
    assert officials.time_left(table.match) == left < 0


def test_calling_time_on_a_round_with_no_limit_ends_each_table_with_its_game(olga):
    event = real_event(8, by=olga)
    tables = next_tables(event)
    call_time_on_round(tournament=event, by=olga)
    assert [enter(table, 0).state for table in tables] == ["finished", "finished"]
    assert_consistent(event)


def test_a_paper_sheet_is_copied_whole_after_the_limit(table, olga):
    call_time(match=table, by=olga)
    assert [enter(table, 0, 1, in_time=True).state for _ in range(2)] == ["running"] * 2
    assert table.tournament.audit.first().what.endswith("as played in time.")
    assert enter(table, 1).state == "finished"
    assert_consistent(table.tournament)


def test_a_match_that_time_ended_plays_on_after_an_undo_and_more_minutes(table, olga):
    call_time(match=table, by=olga)
    assert enter(table, 0).state == "finished"
    make_change(match=table, change=Undo(1), by=olga)
    extend_table(match=table, minutes=5, by=olga)
    assert enter(table, 0).state == "running"
    assert enter(table, 1, 50).state == "finished"
    assert_consistent(table.tournament)


def test_a_table_is_closed_on_its_totals_only_with_a_leader(table, olga):
    with pytest.raises(Conflict, match="No game has been entered"):
        close_table(match=table, by=olga)
    record_game(match=table, number=1, hands=[0, 5, 5, 5], by=olga)
    record_game(match=table, number=2, hands=[5, 0, 5, 5], by=olga)
    with pytest.raises(Conflict, match="lead is shared"):
        close_table(match=table, by=olga)
    enter(table, 1)
    close_table(match=table, by=olga)
    assert fresh(table).places[:2] == [2, 1]
    assert_consistent(table.tournament)


def test_a_table_on_phones_gets_more_time_and_then_none(olga):
    stages = [{**SWISS, "minutes": 30}]
    event = start_tournament(tournament=make_tournament(olga, entrants=people(4), stages=stages))
    (table,) = next_tables(event)
    wake_matches([table.id])
    extend_table(match=table, minutes=10, by=olga)
    assert fresh(table).ends_at - timezone.now() > timedelta(minutes=35)
    call_time_on_round(tournament=event, by=olga)
    assert officials.time_left(fresh(table)) <= 0


def test_a_match_among_bots_has_no_clock(olga):
    table = start_tournament(tournament=make_tournament(olga)).matches.first()
    with pytest.raises(Conflict, match="no clock"):
        call_time(match=table, by=olga)


@pytest.mark.parametrize("real_cards", [False, True])
def test_after_downtime_a_rounds_clock_agrees_with_its_tables(olga, real_cards):
    stage = {**SWISS, "minutes": 30, "real_cards": real_cards}
    event = start_tournament(tournament=make_tournament(olga, entrants=people(4), stages=[stage]))
    [table] = next_tables(event)
    round = latest_round(event)
    before = round_ends_at(round)
    assert before == table.ends_at
    Pulse.objects.update_or_create(id=1, defaults={"at": timezone.now() - timedelta(hours=1)})
    downtime.beat()
    moved = round_ends_at(round) - before
    assert moved == fresh(table).ends_at - before
    assert (moved >= timedelta(hours=1)) != real_cards
