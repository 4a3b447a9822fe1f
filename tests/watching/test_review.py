"""Logs and shark's review on a replay."""

import pytest

from tests.support.tournaments import make_user
from tests.support.watching import KNOCKOUT, page_data, played, words
from tournaments.bots.models import Bot, BotVersion
from tournaments.matches import records
from tournaments.matches.models import SeatLog
from tournaments.review import decisions, review

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(monkeypatch):
    monkeypatch.setattr(records, "allowance", records.Allowance())
    return played(2, KNOCKOUT, rules={"max_games": 2, "target": 5000}).matches.get()


def test_only_its_author_gets_a_bots_log_with_the_replay(client, match):
    ada, seat = make_user("ada"), match.seats.get(index=1)
    seat.version = BotVersion.objects.create(bot=Bot.objects.create(author=ada, name="b"), number=1)
    seat.save()
    turn = next(each for each in decisions(records.match_record(match), 2) if each.seat == 1)
    text = f"from an old log\n[game 2, move {turn.move}] secret\n[game 2, move {turn.move}] plan\n"
    SeatLog.objects.create(seat=seat, text=text)
    path = f"/matches/{match.id}/replay/"
    assert "secret\\nplan" not in client.get(path).text
    client.force_login(make_user("bo", organizer=True))
    assert page_data(client.get(path), "review-data")["lines"] == []

    client.force_login(ada)
    data = page_data(client.get(path), "review-data")
    where = {"game": 2, "move": turn.move, "event": turn.event, "seat": 1}
    assert data["lines"] == [where | {"text": "secret\nplan"}]
    assert "Seat 2" in words(client.get(data["logs"][0]["url"]))
    assert "secret\\nplan" not in client.get(f"/matches/{match.id}/replay.html").text


def test_the_route_reviews_one_game(client, match):
    path, whole = f"/api/v1/matches/{match.id}/review/", review(records.match_record(match))
    games = [client.get(path, {"game": game}).json() for game in (1, 2)]
    assert games[0]["differences"] + games[1]["differences"] == list(map(vars, whole.differences))
    assert [sum(pair) for pair in zip(*(g["choices"] for g in games), strict=True)] == whole.choices
    assert client.get(path, {"game": 3}).status_code == 404
