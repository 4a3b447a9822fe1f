"""One clock and one status, whatever the sort of match."""

import pytest

from tests.support.tables import fresh, next_tables
from tests.support.venues import hosted, make_venue, table_of
from tournaments.console import upkeep
from tournaments.core.lookups import latest_round
from tournaments.files.exports import export_tournament
from tournaments.phones.moves import resign
from tournaments.rounds.clocks import extend_table, set_paused
from tournaments.sheet.changes import Undo
from tournaments.sheet.corrections import make_change
from tournaments.sheet.games import record_game
from tournaments.status import round_status, status_of, statuses
from workers.waking import wake_matches

either = pytest.mark.parametrize("real_cards", [True, False])


def playing(olga, *, tables=3, units=3, real_cards=True):
    stage = {"minutes": 6, "real_cards": real_cards}
    tournament = hosted(make_venue(olga, units), tables, by=olga, stage=stage)
    matches = next_tables(tournament)
    wake_matches([match.id for match in matches])
    return tournament, matches


def shown(status):
    return status.state, status.seconds_left, status.ticking


@either
def test_a_pause_stops_a_round_and_its_tables_at_the_same_time(olga, time, real_cards):
    tournament, matches = playing(olga, real_cards=real_cards)

    def everywhere():
        tables = statuses(map(fresh, matches)).values()
        return {shown(status) for status in [*tables, round_status(latest_round(tournament))]}

    time.passes(148)
    set_paused(tournament=tournament, paused=True, real_cards=True, by=olga)
    time.passes(240)
    assert everywhere() == {("paused", 212, False)}
    set_paused(tournament=tournament, paused=False, by=olga)
    time.passes(12)
    assert everywhere() == {("playing", 200, True)}


def test_a_pause_of_all_leaves_real_cards_alone_unless_it_is_asked(olga, time):
    tournament, _ = playing(olga)
    assert set_paused(tournament=tournament, paused=True, by=olga) == []


def test_one_tables_extra_time_or_pause_is_not_the_rounds(olga, time):
    tournament, (first, second, _, _) = playing(olga, tables=4, units=4)
    extend_table(match=first, minutes=5, by=olga)
    set_paused(tournament=tournament, match=second, paused=True, by=olga)
    time.passes(60)
    assert shown(round_status(latest_round(tournament))) == ("playing", 300, True)
    assert [status_of(fresh(match)).seconds_left for match in (first, second)] == [600, 360]


@either
def test_a_status_gives_every_reason_and_each_is_lifted_by_itself(olga, time, real_cards):
    tournament, (first, queued) = playing(olga, tables=2, units=1, real_cards=real_cards)
    waiting = status_of(fresh(queued))
    assert (waiting.state, waiting.reasons) == ("queued", ["1 launcher is in use."])
    unit = table_of(first).unit
    upkeep.report(unit=unit, by=olga, kind="jam")
    set_paused(tournament=tournament, match=first, paused=True, by=olga)
    reasons = ["Unit 1 is jammed.", "The organizer has paused play."]
    assert (status_of(fresh(first)).state, status_of(fresh(first)).reasons) == ("jammed", reasons)
    time.passes(100)
    upkeep.mark_ready(unit=unit, by=olga)
    assert status_of(fresh(first)).reasons == reasons[1:]
    assert shown(status_of(fresh(first))) == ("paused", 360, False)


def test_a_jam_stops_no_table_that_only_waits_for_its_result(olga, time):
    _, (match,) = playing(olga, tables=1, units=1, real_cards=False)
    resign(match=fresh(match), seat=0)
    upkeep.report(unit=table_of(match).unit, by=olga, kind="jam")
    status = status_of(fresh(match))
    assert (status.state, status.reasons) == ("playing", [])


def test_a_game_that_is_entered_during_a_pause_is_in_time(olga, time):
    tournament, (first, *_) = playing(olga)
    set_paused(tournament=tournament, match=first, paused=True, by=olga)
    time.passes(600)
    assert not record_game(match=first, number=1, hands=[0, 5], by=olga).games.get().after_time


def test_an_export_keeps_the_time_limit_of_a_paused_table(olga, time):
    tournament, (first, *_) = playing(olga)
    set_paused(tournament=tournament, match=first, paused=True, by=olga)
    time.passes(600)
    table = export_tournament(tournament)["stages"][0]["rounds"][0]["matches"][0]
    assert (table["ends_at"] - time.now).total_seconds() == pytest.approx(360)


@pytest.mark.parametrize("resumed", [True, False])
def test_a_table_that_ended_in_a_pause_reopens_as_its_round_is(olga, time, resumed):
    tournament, (first, *_) = playing(olga)
    time.passes(60)
    set_paused(tournament=tournament, paused=True, real_cards=True, by=olga)
    record_game(match=first, number=1, hands=[0, 5], by=olga)
    time.passes(600)
    if resumed:
        set_paused(tournament=tournament, paused=False, by=olga)
    make_change(match=first, change=Undo(1), by=olga)
    assert shown(status_of(fresh(first))) == ("playing" if resumed else "paused", 300, resumed)
