import random
import threading
import time

import pytest

import engine
from engine.win_chances import win_chances
from tests.engine.tables import SIZES, step
from tests.support.tables import finish, next_tables, real_event
from tests.support.watching import KNOCKOUT, page_data, played
from tournaments.errors import TooMany
from tournaments.matches import records
from tournaments.matches.models import Match

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def allowance(monkeypatch):
    monkeypatch.setattr(records, "allowance", records.Allowance())
    monkeypatch.setattr(records, "ROLLOUTS", 2)
    return records.allowance


@pytest.fixture
def match():
    return played(2, KNOCKOUT).matches.get()


def test_nothing_of_a_replay_opens_before_the_match_is_over(client):
    match = played(2, KNOCKOUT, pace=60).matches.get()
    pages = [f"/matches/{match.id}/{part}" for part in ("replay/", "replay.html")]
    routes = [f"/api/v1/matches/{match.id}/{part}/" for part in ("chances", "verdict", "review")]
    for path in pages + routes:
        response = client.get(path)
        assert response.status_code == 409
        assert match.secret not in response.text
    assert match.secret not in client.get(f"/matches/{match.id}/").text


def test_chances_add_up_and_end_with_the_games_winner(client, match):
    positions = client.get(f"/api/v1/matches/{match.id}/chances/").json()["positions"]
    assert all(sum(each["chances"]) == pytest.approx(1, abs=0.01) for each in positions)
    assert positions[-1]["chances"][match.games.first().winner] == 1
    assert 2 < len(positions) <= records.POSITIONS + 1


@pytest.mark.parametrize(("edition", "players"), SIZES[::3])
def test_games_with_forfeits_catches_and_a_real_launcher_have_chances(edition, players):
    dice = random.Random(f"{edition} {players}")
    rules = engine.Rules({"edition": edition, "max_games": 2})
    table = engine.Match(rules, [""] * players, "chances", external_hits=edition != "blast")
    while not table.over:
        step(table, dice, mishaps=0.02)
    record = engine.make_record(rules, table.names, None, table.take_events())
    for game in range(1, table.game_number + 1):
        for _, chances in win_chances(record, game, positions=12, rollouts=1):
            assert len(chances) == players and min(chances) >= 0
            assert sum(chances) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(("game", "status"), [("999", 404), ("0", 400), ("x", 400), ("\0", 400)])
def test_a_game_that_was_not_played_has_no_chances(client, match, game, status):
    assert client.get(f"/api/v1/matches/{match.id}/chances/", {"game": game}).status_code == status


def test_a_record_that_does_not_follow_from_its_secret_fails_the_check(client):
    good, bad = played(4, KNOCKOUT).matches.all()[:2]
    Match.objects.filter(id=bad.id).update(secret="0" * 64)
    assert client.get(f"/api/v1/matches/{good.id}/verdict/").json()["ok"] is True
    verdict = client.get(f"/api/v1/matches/{bad.id}/verdict/").json()
    assert (verdict["ok"], verdict["event"]) == (False, 0)


def test_a_table_with_real_cards_has_a_replay_but_no_chances(client):
    match = finish(next_tables(real_event())[0])
    assert (
        page_data(client.get(f"/matches/{match.id}/replay/"), "replay-data")["chancesUrl"] is None
    )
    assert client.get(f"/api/v1/matches/{match.id}/chances/").status_code == 409


def test_a_busy_server_refuses_new_work_but_gives_what_it_has(client, match, allowance):
    path = f"/api/v1/matches/{match.id}"
    known = client.get(f"{path}/chances/").json()
    began, done = threading.Event(), threading.Event()
    other = threading.Thread(target=allowance.spend, args=[lambda: (began.set(), done.wait())])
    other.start()
    began.wait()
    try:
        assert client.get(f"{path}/verdict/").status_code == 429
        assert client.get(f"{path}/chances/").json() == known
    finally:
        done.set()
        other.join()
    assert client.get(f"{path}/verdict/").status_code == 200


def test_work_beyond_its_share_of_the_time_is_refused():
    def burn():
        until = time.thread_time() + 0.02
        while time.thread_time() < until:
            pass

    allowance = records.Allowance(share=0.0001, burst_seconds=0.01)
    allowance.spend(burn)
    with pytest.raises(TooMany):
        allowance.spend(burn)
