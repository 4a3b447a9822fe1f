import pytest

from tests.support.bots import FIRST, ready_bot
from tests.support.competitions import entrant, make_competition
from tests.support.tournaments import api_client, make_user, play_everything
from tournaments.authors import challenges
from tournaments.botplay import leases
from tournaments.bots import presence
from tournaments.bots.models import Usage
from tournaments.bots.uploads import register_remote
from tournaments.ladder.models import RatedMatch
from tournaments.matches.models import Match

pytestmark = pytest.mark.django_db

CRASHES = "def choose(view, legal):\n    return 1 / 0\n"


@pytest.fixture
def ada():
    user = make_user("ada")
    ready_bot(user)
    return user


def ask(user, opponent, bot="mine", **more):
    route = f"/api/v1/bots/{user.bots.get(name=bot).id}/challenges/"
    return api_client(user).post(route, {"opponent": opponent, "matches": 2, **more})


def test_a_challenger_gets_results_and_replays_and_pays_for_both_bots(ada, client):
    ready_bot(make_user("bo"), source=CRASHES)
    made, bot = ask(ada, "bo/mine").data, ada.bots.get()
    assert (made["score"]["waiting"], [one["seat"] for one in made["matches"]]) == (2, [0, 1])
    play_everything()
    done = api_client(ada).get(f"/api/v1/bots/{bot.id}/challenges/{made['id']}/").data
    assert (done["score"]["won"], done["score"]["waiting"]) == (2, 0)
    assert list(Usage.objects.values_list("author", flat=True)) == [ada.id]
    assert not RatedMatch.objects.exists()
    client.force_login(ada)
    replay = f"/matches/{done['matches'][1]['id']}/replay/"
    assert replay in client.get(f"/bots/ada/mine/challenges/{made['id']}/").text
    assert client.get(replay).status_code == 200


def test_older_versions_play_only_for_their_author(ada, client):
    ready_bot(ada, source=FIRST + "# later\n")
    client.force_login(ada)
    client.post("/bots/challenge/", {"bot": "ada/mine", "opponent": "ada/mine@1", "match_count": 1})
    seats = Match.objects.get().seats.values_list("name", "version__number")
    assert list(seats) == [("ada/mine v2", 2), ("ada/mine v1", 1)]
    bo = ready_bot(make_user("bo")).bot.author
    assert ask(bo, "ada/mine", opponent_version=1).status_code == 403


def test_both_bots_must_play_the_edition(ada):
    ready_bot(ada, "late", editions="blast,classic")
    assert ask(ada, "late").data["edition"] == "blast"
    assert (
        "does not say that it plays classic" in ask(ada, "late", edition="classic").data["detail"]
    )


def test_a_competitions_bot_is_challenged_only_from_inside_and_by_its_rules(ada):
    course = make_competition(make_user("olga", organizer=True))
    bo, _ = entrant(course, "bo"), entrant(course, "cy")
    assert ask(ada, "cy/games-101").status_code == 400
    assert [ask(bo, other, "games-101").status_code for other in ("cy/games-101", "ada/mine")] == [
        201
    ] * 2
    assert {match.rules["max_games"] for match in Match.objects.all()} == {1}
    Match.objects.update(state="finished", free_at=None, result={"places": [1, 2]})
    route = f"/api/v1/bots/{ada.bots.get().id}/matches/"
    assert [len(api_client(user).get(route).data["results"]) for user in (ada, bo)] == [0, 2]


def test_a_remote_bot_is_challenged_only_if_it_is_connected_and_on_the_ladder(ada):
    far = register_remote(author=make_user("bo"), name="far")
    assert "not connected" in ask(ada, "bo/far").data["detail"]
    presence.arrive(bot=far)
    assert "on the ladder" in ask(ada, "bo/far").data["detail"]
    far.author.bots.update(on_ladder=True)
    assert [ask(ada, "bo/far").status_code for _ in range(2)] == [201, 409]
    assert len(presence.running_seats(far)) == 2


def test_quotas_refuse_a_challenge_and_say_why(ada, monkeypatch):
    monkeypatch.setattr(challenges, "MATCHES_A_DAY", 7)
    assert [ask(ada, "random").status_code for _ in range(3)] == [201] * 3
    assert "3 challenges under way" in ask(ada, "random").data["detail"]
    Match.objects.filter(challenged__challenge=ada.challenges.first()).update(state="finished")
    assert "you have 1 left" in ask(ada, "random").data["detail"]
    leases.charge(seconds_by_author={ada.id: leases.CREDIT_SECONDS + 30})
    assert "in about 5 minutes" in ask(ada, "random", matches=1).data["detail"]
    assert {match.priority for match in leases.waiting()} == {leases.LAST}


def test_only_recent_challenges_are_kept(ada, monkeypatch):
    monkeypatch.setattr(challenges, "KEPT", 1)
    ask(ada, "random")
    ada.challenges.update(created_at=challenges.a_day_ago())
    ask(ada, "offensive"), ask(ada, "defensive")
    assert {one.opponent for one in ada.challenges.all()} == {"offensive", "defensive"}
    assert Match.objects.count() == 4
