"""A whole table can be absent or disqualified, and nobody gains by it."""

import json
import re

import pytest

from engine import verify
from tests.formats.playing import FOR_PEOPLE
from tests.support.specs import people
from tests.support.tables import (
    assert_consistent,
    enter,
    finish,
    fresh,
    names,
    next_tables,
    real_event,
)
from tests.support.tournaments import api_client, make_tournament
from tests.support.watching import words
from tournaments.errors import Conflict
from tournaments.feeds import store
from tournaments.files import archive
from tournaments.files.exports import export_tournament
from tournaments.files.imports import import_tournament
from tournaments.matches.records import match_record
from tournaments.results.standings import work_out_standings
from tournaments.rounds.course import start_tournament
from tournaments.rounds.forfeits import no_show
from tournaments.rounds.incidents import disqualify, miss_match, withdraw

pytestmark = pytest.mark.django_db


def desert(table, by, how=miss_match):
    for seat in table.seats.all():
        how(entrant=seat.entrant, by=by)
    return fresh(table)


def points(tournament):
    return {row.name: row.points for row in work_out_standings(fresh(tournament))}


@pytest.mark.parametrize("how", [miss_match, disqualify])
@pytest.mark.parametrize("size", [2, 4])
@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_all_share_the_last_place_and_get_nothing(olga, format, size, how):
    rounds = {"rounds": 2} if format in ("swiss", "round-robin") else {}
    tournament = real_event(2 * size, {"format": format, "table": size, **rounds}, by=olga)
    other, empty = next_tables(tournament)
    finish(other)
    assert desert(empty, olga, how).places == [size] * size
    assert [points(tournament)[name] for name in names(empty)] == [0] * size
    drawn = tournament.matches.filter(round__number=2).values_list("seats__name", flat=True)
    assert set(names(empty)).isdisjoint(drawn) == (how is disqualify or not rounds)
    assert_consistent(tournament)


def test_whoever_never_came_gets_no_medal(olga, client):
    tournament = real_event(4, {"format": "knockout", "table": 2}, by=olga)
    other, empty = next_tables(tournament)
    finish(other)
    desert(empty, olga)
    page = client.get(f"/tournaments/{tournament.id}/").content.decode()
    podium = page.partition('<ol class="podium"')[2].partition("</ol>")[0]
    assert sorted(re.findall("<strong>(.*?)</strong>", podium)) == sorted(names(other))


def test_a_deserted_final_has_no_winner_on_any_page(olga, client):
    tournament = real_event(2, {"format": "knockout", "table": 2}, by=olga)
    [final] = next_tables(tournament)
    for seat in (0, 1, 1):
        answer = api_client(olga).post(
            f"/api/v1/matches/{final.id}/no-shows/", {"seat": seat}, format="json"
        )
        assert answer.status_code == 200
    assert store.everything(tournament.stream)[-1]["winner"] is None
    assert "has no winner" in words(client.get(f"/tournaments/{tournament.id}/"))
    assert "Wins the tournament Nobody" in words(
        client.get(f"/tournaments/{tournament.id}/bracket/")
    )
    page = client.get(f"/tournaments/{tournament.id}/standings/1/")
    assert "Nobody came to this table" in words(page)


def test_a_table_on_phones_can_be_deserted_and_an_export_keeps_that(olga):
    stages = [{"format": "swiss", "table": 2, "rounds": 1}]
    tournament = start_tournament(
        tournament=make_tournament(olga, entrants=people(2), stages=stages)
    )
    [table] = next_tables(tournament)
    assert desert(table, olga).places == [2, 2]
    record = match_record(fresh(table))
    assert (verify(record).ok, record["events"][-1]["places"]) == (True, [2, 2])
    data, _ = archive.pack(export_tournament(tournament))
    copy = import_tournament(document=json.loads(data), by=olga)
    assert points(copy) == points(tournament) == {"Person 1": 0, "Person 2": 0}


def test_whoever_played_a_game_cannot_be_absent(olga):
    [table] = next_tables(real_event(2, {"format": "swiss", "table": 2, "rounds": 2}, by=olga))
    enter(table, 0)
    no_show(match=table, seat=1, by=olga)
    with pytest.raises(Conflict, match="is over"):
        no_show(match=table, seat=0, by=olga)


def test_a_walkover_stands_once_a_later_round_is_published(olga):
    tournament = real_event(2, {"format": "swiss", "table": 2, "rounds": 2}, by=olga)
    [table] = next_tables(tournament)
    no_show(match=table, seat=1, by=olga)
    next_tables(tournament)
    with pytest.raises(Conflict, match="later round"):
        no_show(match=table, seat=0, by=olga)


def test_whoever_waited_for_a_no_show_may_go_home_with_the_win(olga):
    tournament = real_event(4, {"format": "swiss", "table": 2, "rounds": 2}, by=olga)
    table, _ = next_tables(tournament)
    no_show(match=table, seat=1, by=olga)
    withdraw(entrant=table.seats.get(index=0).entrant, by=olga)
    assert fresh(table).places == [1, 2]
