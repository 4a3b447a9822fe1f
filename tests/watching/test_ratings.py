"""A ranking stage, played by real house bots and read in every way."""

from collections import defaultdict

import pytest

from hitfire.service.run import as_json
from tests.support.specs import bots, people
from tests.support.tournaments import api_client, make_tournament, make_user
from tests.support.watching import MARKUP, played, under_way, words
from tournaments.botplay import leases
from tournaments.botplay.progress import save_progress
from tournaments.core.spec import EntrantSpec
from tournaments.errors import Refused
from tournaments.files import spreadsheets
from tournaments.files.exports import export_tournament
from tournaments.files.imports import import_tournament
from tournaments.results.standings import current_standings, work_out_standings
from tournaments.rounds.field import add_entrant
from workers import runner

pytestmark = pytest.mark.django_db

FIELDS = ["rating", "low", "high", "best_place", "worst_place"]


def ranking(matches, table=2, **more):
    return {"format": "ranking", "table": table, "matches": matches, **more}


def test_a_ranking_plays_rotated_deals_and_shows_its_figures_everywhere(client):
    entrants = [*bots(2), {"name": MARKUP, "bot": "random"}]
    cup = played(3, ranking(200, table=3), entrants=entrants, rules={"max_games": 1})
    deals = defaultdict(list)
    for match in cup.matches.prefetch_related("seats"):
        deals[match.secret].append([seat.name for seat in match.seats.all()])
    assert len(deals) == 66
    assert cup.matches.filter(copy=5).exists()
    for copies in deals.values():
        assert [len(set(seat)) for seat in zip(*copies, strict=True)] == [3, 3, 3]

    rows = api_client().get(f"/api/v1/tournaments/{cup.id}/standings/").json()["results"]
    figures = [[row[name] for name in FIELDS] for row in rows]
    for row in rows:
        assert row["low"] < row["rating"] < row["high"]
        assert row["best_place"] <= row["place"] <= row["worst_place"]
        assert row["played"] == 198
    assert figures == sorted(figures, reverse=True)
    assert [[row[name] for name in FIELDS] for row in as_json(cup)["standings"]] == figures
    assert [line[-5:] for line in spreadsheets.standings(cup)[1:]] == figures
    copy = import_tournament(document=export_tournament(cup), by=make_user(organizer=True))
    assert [list(row.rated.values()) for row in work_out_standings(copy)] == figures

    screens = ("projector/?show=standings", "overlay/?show=standings")
    for page in ("", "ratings/", f"standings/{rows[0]['entrant']}/", *screens):
        answer = client.get(f"/tournaments/{cup.id}/{page}")
        assert f"{rows[0]['rating']:.0f}" in words(answer)
        assert MARKUP not in answer.text
    page = client.get(f"/tournaments/{cup.id}/ratings/")
    assert "198 of at most 200 matches" in words(page)
    assert page.text.count("<small>198</small>") == 6


def test_a_cut_takes_the_best_ratings_and_other_formats_have_no_rating():
    cup = played(4, ranking(16, cut=2), {"format": "knockout", "table": 2})
    rows = api_client().get(f"/api/v1/tournaments/{cup.id}/standings/").json()["results"]
    assert [("rating" in row, row["stage"]) for row in rows] == [(False, 2)] * 2 + [(True, 1)] * 2
    assert cup.matches.filter(round__stage__number=2).count() == 1


def test_a_deal_stays_closed_until_its_last_copy_is_played():
    cup = under_way(2, ranking(10))
    first, second = leases.claim()
    save_progress([first], {first.id: runner._play_whole(first)})
    assert not cup.matches.exclude(shown_from=None).exists()
    save_progress([second], {second.id: runner._play_whole(second)})
    assert cup.matches.filter(state="finished").count() == 2


def test_standings_that_are_kept_follow_each_result(client):
    cup = under_way(5, ranking(30))
    assert "0 of at most 30" in words(client.get(f"/tournaments/{cup.id}/ratings/"))
    while runner.play_next():
        cup.refresh_from_db()
        assert list(current_standings(cup)) == work_out_standings(cup)
    assert cup.matches.count() == 30


def test_people_are_refused():
    with pytest.raises(Refused, match='bots only, and "Person 1"'):
        make_tournament(entrants=bots(2) + people(1), stages=[ranking(10)])
    cup, olga = under_way(2, ranking(10)), make_user(organizer=True)
    with pytest.raises(Refused, match="bots only"):
        add_entrant(tournament=cup, entry=EntrantSpec("Pia"), by=olga)
    add_entrant(tournament=cup, entry=EntrantSpec("Late", bot="random"), by=olga)
    while runner.play_next():
        pass
    assert all(row.played for row in work_out_standings(cup))
