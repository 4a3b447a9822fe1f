import csv
import io
from contextlib import nullcontext

import pytest

from hitfire.service import run
from tests.support.clubs import (
    ONE_TABLE,
    call,
    hands_in_order,
    listed,
    make_club,
    make_evening,
    make_season,
    play_evening,
    ratings,
    table,
)
from tests.support.specs import bots, spec
from tests.support.tables import fresh, next_tables
from tests.support.tournaments import api_client, make_tournament, make_user, play_everything
from tournaments.core.models import Tournament
from tournaments.rounds.course import start_tournament
from tournaments.sheet.games import record_game

FOUR = ("Ada", "Bo", "Cy", "Di")
UNRATED = (1000, 250, 0)


def change(api, evening, **change):
    path = f"matches/{evening.matches.get().id}/sheet/changes/"
    call(api, "post", path, {"number": 1, **change})


def test_a_program_founds_a_club_and_reads_its_table_right_after_the_last_score(api):
    club = call(api, "post", "clubs/", {"name": "Owls"}, 201)["id"]
    season = call(api, "post", f"clubs/{club}/seasons/", {"name": "Spring"}, 201)["id"]
    entrants = [{"name": name} for name in FOUR]
    keys = spec(entrants=entrants, stages=[ONE_TABLE], rules={"max_games": 1}, season=season)
    made = call(api, "post", "tournaments/", keys, 201)
    assert (made["club"], made["season"]) == (club, season)
    evening = play_evening(Tournament.objects.get(id=made["id"]))
    rows = listed(api_client(), f"seasons/{season}/standings/", "place", "name", "points")
    assert rows == [(1, "Ada", 4), (2, "Bo", 3), (3, "Cy", 2), (4, "Di", 1)]
    members = call(api, "get", f"clubs/{club}/members/")["results"]
    assert tuple(one["name"] for one in members) == FOUR
    assert members[0]["high"] > members[0]["rating"] > 1000 > members[-1]["rating"]
    assert set(evening.entrants.values_list("club", flat=True)) == {""}


def test_points_follow_place_and_field_and_only_the_best_results_count(api, olga, season):
    for field in (FOUR, ("Bo", "Ada"), ("Bo", "Cy", "Ada")):
        play_evening(make_evening(olga, season, *field))
    assert table(api, season) == [(1, "Bo", 8), (2, "Ada", 6), (3, "Cy", 4), (4, "Di", 1)]
    call(api, "patch", f"seasons/{season.id}/", {"best": 1, "bonus": "5-1"})
    assert table(api, season) == [(1, "Ada", 9), (2, "Bo", 8), (3, "Cy", 3), (4, "Di", 1)]
    refusal = call(api, "patch", f"seasons/{season.id}/", {"bonus": "cards"}, 400)
    assert refusal["key"] == "bonus"


def test_players_who_are_level_in_everything_share_a_place(api, olga, season):
    for field in (("Ada", "Bo"), ("Cy", "Di")):
        play_evening(make_evening(olga, season, *field))
    assert table(api, season) == [(1, "Ada", 2), (1, "Cy", 2), (3, "Bo", 1), (3, "Di", 1)]


def test_a_duel_of_newcomers_moves_them_equally_and_narrows_both(olga, club, season):
    play_evening(make_evening(olga, season, "Ada", "Bo"))
    (won, sigma, _), (lost, other, _) = (ratings(club)[name] for name in ("Ada", "Bo"))
    assert won > 1050 and won + lost == pytest.approx(2000)
    assert sigma == other < 250


def test_correcting_an_old_evening_gives_what_playing_it_so_would_have(api, olga, club, season):
    later = (("Cy", "Ada", "Ed"), ("Ed", "Bo", "Di"))
    first, *_ = [play_evening(make_evening(olga, season, *field)) for field in (FOUR, *later)]
    backwards = [30 - points for points in hands_in_order(first.matches.get())]
    change(api, first, do="correct", hands=backwards)
    twin = make_season(make_club(olga, "Twin"))
    for field in (FOUR[::-1], *later):
        play_evening(make_evening(olga, twin, *field))
    assert ratings(club) == ratings(twin.club)
    assert table(api, season) == table(api, twin)


def test_a_reopened_or_deleted_evening_stops_counting_at_once(api, olga, club, season):
    play_evening(make_evening(olga, season, "Ada", "Bo"))
    before = table(api, season), ratings(club)
    evening = play_evening(make_evening(olga, season, "Cy", "Bo", "Ada"))
    after = table(api, season), ratings(club)
    change(api, evening, do="undo")
    assert (table(api, season), ratings(club)) == (before[0], before[1] | {"Cy": UNRATED})
    match = evening.matches.get()
    record_game(match=match, number=1, hands=hands_in_order(match), by="sam")
    assert (table(api, season), ratings(club)) == after != before
    call(api, "delete", f"tournaments/{evening.id}/", status=204)
    assert (table(api, season), ratings(club)) == before


def test_a_disqualification_after_the_end_takes_the_points_away(api, olga, season):
    evening = play_evening(make_evening(olga, season, "Ada", "Bo", "Cy"))
    call(api, "post", f"tournaments/{evening.id}/incidents/", {"do": "disqualify", "entrant": 1})
    assert table(api, season) == [(1, "Bo", 2), (2, "Cy", 1)]


def test_a_forfeit_and_another_persons_seat_move_no_rating(api, olga, club, season):
    stages = [{**ONE_TABLE, "rounds": 2}]
    evening = start_tournament(tournament=make_evening(olga, season, *FOUR, stages=stages))
    [match] = next_tables(evening)
    record_game(match=match, number=1, hands=hands_in_order(match), by="sam")
    incidents = f"tournaments/{evening.id}/incidents/"
    call(api, "post", incidents, {"do": "substitute", "entrant": 1, "name": "Ed"})
    [match] = next_tables(evening)
    call(api, "post", incidents, {"do": "withdraw", "entrant": 4})
    hands = [0 if points == 30 else points for points in hands_in_order(match)]
    record_game(match=match, number=1, hands=hands, winner=match.seats.get(name="Ed").index, by="s")
    played = {name: rating[2] for name, rating in ratings(club).items()}
    assert played == {"Ada": 0, "Bo": 2, "Cy": 2, "Di": 1, "Ed": 1}


def test_bots_among_themselves_fill_the_table_and_are_no_members(api, olga, club, season):
    cup = make_tournament(olga, entrants=bots(4), rules={"max_games": 1}, season=season.id)
    start_tournament(tournament=cup)
    play_everything()
    order = listed(api, f"tournaments/{cup.id}/standings/", "name")
    assert table(api, season) == [(n, name, 5 - n) for n, name in enumerate(order, 1)]
    assert not club.members.exists()


def test_a_past_tournament_is_rated_in_the_order_of_play(api, olga, club, season):
    past = play_evening(make_evening(olga, None, "Bo", "Ada"))
    play_evening(make_evening(olga, season, "Ada", "Bo", "Cy"))
    alone = ratings(club)
    body = {"tournament": past.id, "season": season.id}
    call(api, "post", f"clubs/{club.id}/tournaments/", body)
    twin = make_season(make_club(olga, "Twin"))
    for field in (("Bo", "Ada"), ("Ada", "Bo", "Cy")):
        play_evening(make_evening(olga, twin, *field))
    assert ratings(club) == ratings(twin.club)
    assert table(api, season) == [(1, "Ada", 4), (2, "Bo", 4), (3, "Cy", 1)]
    call(api, "patch", f"tournaments/{past.id}/settings/", {"season": None})
    assert table(api, season) == [(1, "Ada", 3), (2, "Bo", 2), (3, "Cy", 1)]
    assert ratings(club) == ratings(twin.club)
    call(api, "delete", f"clubs/{club.id}/tournaments/{past.id}/", status=204)
    assert ratings(club) == alone and fresh(past).club is None


def test_only_a_clubs_staff_can_put_a_tournament_in_its_season(season):
    rival = make_user("rita", organizer=True)
    api, theirs = api_client(rival), make_tournament(rival)
    assert call(api, "post", "tournaments/", spec(season=season.id), 400)["key"] == "season"
    call(api, "patch", f"tournaments/{theirs.id}/settings/", {"season": season.id}, 400)
    assert not season.tournaments.exists()


def test_the_final_is_seeded_from_the_table_and_adds_nothing_to_it(api, olga, club, season):
    call(api, "post", f"seasons/{season.id}/final/", {}, 409)
    for field in (("Di", "Cy", "Bo", "Ada"), ("Cy", "Ada")):
        play_evening(make_evening(olga, season, *field))
    before = table(api, season), ratings(club)
    made = call(api, "post", f"seasons/{season.id}/final/", {"players": 3}, 201)
    final = Tournament.objects.get(id=made["id"])
    assert list(final.entrants.values_list("seed", "name")) == [(1, "Cy"), (2, "Di"), (3, "Bo")]
    assert made["stages"][0]["format"] == "knockout"
    call(api, "post", f"seasons/{season.id}/final/", {}, 409)
    play_evening(final)
    assert table(api, season) == before[0] and ratings(club) != before[1]


def test_the_spreadsheets_keep_a_name_as_text(api, olga, club, season):
    play_evening(make_evening(olga, season, {"name": "=Ada", "email": "a@example.org"}, "Bo"))

    def rows(path):
        return list(csv.reader(io.StringIO(api.get(f"/api/v1/{path}").content.decode("utf-8-sig"))))

    heading, first, _ = rows(f"seasons/{season.id}/standings.csv")
    assert (heading[-1], first) == ("Test Cup", ["1", "'=Ada", "2", "1", "1", "1", "2"])
    assert rows(f"clubs/{club.id}/members.csv")[1][:2] == ["'=Ada", "a@example.org"]
    assert api.get(f"/api/v1/clubs/{club.id}/members.xlsx").content.startswith(b"PK")


def test_a_seasons_page_asks_as_much_of_the_database_however_large(
    olga, season, client, django_assert_num_queries, django_assert_max_num_queries
):
    play_evening(make_evening(olga, season, "Ada", "Bo"))
    with django_assert_max_num_queries(10) as few:
        client.get(f"/seasons/{season.id}/")
    count = len(few)
    play_evening(make_evening(olga, season, *(f"Guest {n}" for n in range(12))))
    with django_assert_num_queries(count):
        assert "Guest 11" in client.get(f"/seasons/{season.id}/").text


def test_a_tournament_file_puts_its_bots_in_a_season(api, olga, season, tmp_path, monkeypatch):
    path = tmp_path / "cup.toml"
    path.write_text(
        f"""name = "Cup"
        season = "{season.id}"
        entrants = [{{name = "Ada", bot = "random"}}, {{name = "Bo", bot = "random"}}]
        rules = {{max_games = 1}}
        stages = [{{format = "knockout", table = 2}}]"""
    )
    # This process does the workers' part, as no other sees the test's transaction.
    monkeypatch.setattr(run, "crew", lambda _: nullcontext())
    monkeypatch.setattr(run, "_wait", lambda *_: play_everything())
    cup = run.run_file(path, workers=1)
    assert {name for _, name, _ in table(api, season)} == {"Ada", "Bo"}
    assert [role.user for role in cup.roles.all()] == [olga]
