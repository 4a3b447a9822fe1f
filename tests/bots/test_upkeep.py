import pytest

from tests.support.bots import FIRST, ready_bot, upload
from tests.support.tournaments import api_client, make_tournament, make_user, play_everything
from tournaments.authors.upkeep import delete_bots_of
from tournaments.botplay import leases, trials
from tournaments.bots import uploads
from tournaments.bots.models import BotVersion
from tournaments.keyring.links import replace
from tournaments.ladder.models import Rating
from tournaments.matches.models import Match, SeatLog
from tournaments.rounds.bot_entries import enter_own_bot, entry_path
from tournaments.rounds.course import start_tournament
from workers.sweeper import tend_ladder

pytestmark = pytest.mark.django_db

LATER = FIRST + "# later\n"
DUEL = {
    "entrants": [{"name": "Mine", "bot": "ada/mine"}, {"name": "House", "bot": "random"}],
    "stages": [{"format": "knockout", "table": 2}],
    "rules": {"max_games": 1},
}


@pytest.fixture
def ada():
    user = make_user("ada")
    ready_bot(user, source="print('hello')\n" + FIRST)
    return user


def route(user, name="mine"):
    return f"/api/v1/bots/{user.bots.get(name=name).id}/"


def test_a_deleted_bot_leaves_its_results_whole_and_nothing_else(ada):
    played = start_tournament(tournament=make_tournament(**DUEL))
    coming = make_tournament(entrants=[], takes_bots=True)
    enter_own_bot(tournament=coming, name="mine", by=ada)
    assert "when that is over" in api_client(ada).delete(route(ada)).data["detail"]
    play_everything()
    pages = [f"tournaments/{played.id}/standings/", f"matches/{played.matches.get().id}/record/"]
    before = [api_client().get(f"/api/v1/{page}").content for page in pages]
    assert SeatLog.objects.exists()
    tend_ladder()
    assert api_client(make_user("bo")).delete(route(ada)).status_code == 403
    assert api_client(ada).delete(route(ada)).status_code == 204
    tend_ladder()
    assert [api_client().get(f"/api/v1/{page}").content for page in pages] == before
    left = (BotVersion.objects, SeatLog.objects, Rating.objects.filter(name="ada/mine"))
    assert [rows.count() for rows in (*left, coming.entrants)] == [0] * 4
    assert not Match.objects.filter(state="running", seats__bot="ada/mine").exists()


def test_a_tournament_ends_although_an_authors_account_is_deleted(ada):
    cup = start_tournament(tournament=make_tournament(**DUEL))
    delete_bots_of(ada)
    play_everything()
    cup.refresh_from_db()
    assert (cup.state, cup.entrants.get(name="Mine").status) == ("finished", "withdrawn")


def test_deleting_a_bot_on_trial_frees_no_uploads_and_upsets_no_worker(ada, monkeypatch):
    monkeypatch.setattr(uploads, "UPLOADS_A_DAY", 2)
    upload(api_client(ada), LATER)
    claimed = trials.claim()
    api_client(ada).delete(route(ada))
    trials.store_verdict(version=claimed, reason=None)
    assert upload(api_client(ada)).status_code == 429


def test_ratings_and_entries_follow_a_new_name(ada):
    cup = make_tournament(entrants=[], takes_bots=True)
    enter_own_bot(tournament=cup, name="mine", by=ada)
    tend_ladder()
    ready_bot(ada, "other")
    names = ("Other", "shark", "best")
    answers = [api_client(ada).patch(route(ada), {"name": name}) for name in names]
    assert [answer.status_code for answer in answers] == [409, 400, 200]
    ended = Match.objects.filter(seats__bot="ada/mine").update(
        state="finished", result={"places": [1, 2]}
    )
    tend_ladder()
    assert sum(rating.matches for rating in Rating.objects.filter(name="ada/best")) == ended > 0
    assert not Rating.objects.filter(name="ada/mine").exists()
    enter_own_bot(tournament=cup, name="best", by=ada)
    assert list(cup.entrants.values_list("name", "bot")) == [("ada/best", "ada/best")]


def test_the_authors_last_word_decides_which_version_plays(ada):
    client = api_client(ada)
    upload(client, LATER)
    assert client.patch(route(ada), {"playing": 2}).status_code == 409
    assert client.patch(route(ada), {"playing": 1}).data["playing"] == 1
    trials.store_verdict(version=trials.claim(), reason=None)
    assert client.get(route(ada)).data["playing"] == 1
    again = upload(client, LATER).data
    assert (again["version"], again["playing"]) == (2, 2)
    assert client.patch(route(ada), {"playing": 1}).data["playing"] == 1
    assert ready_bot(ada, source=FIRST).id == ada.bots.get().playing_id


def test_a_stale_page_deletes_no_other_bot_of_that_name(ada, client):
    client.force_login(ada)
    assert client.post("/bots/ada/mine/delete/", {"bot": "another"}).status_code == 409
    assert ada.bots.exists()


def test_a_bad_upload_neither_badges_a_working_bot_nor_is_listed_for_others(ada, client):
    for name in ("mine", "broken"):
        upload(api_client(ada), "nonsense", name=name)
        trials.store_verdict(version=trials.claim(), reason="It crashed.")
    heading = client.get("/bots/ada/mine/").text.partition("<h1>")[2].partition("</h1>")[0]
    assert "Ready" in heading
    listed = [api_client(user).get("/api/v1/bots/").data["results"] for user in (None, ada)]
    assert [[bot["name"] for bot in bots] for bots in listed] == [
        ["ada/mine"],
        ["ada/broken", "ada/mine"],
    ]


def test_an_author_is_told_which_quota_holds_a_bot_up(ada, client):
    for name in "abc":
        upload(api_client(ada), name=name)
    trials.claim(), trials.claim()
    assert "2 trials at once" in api_client(ada).get(route(ada, "c")).data["held_up"]
    assert api_client(ada).get(route(ada)).data["held_up"] is None
    leases.charge(seconds_by_author={ada.id: leases.CREDIT_SECONDS + 60})
    assert api_client().get(route(ada)).data["held_up"] is None
    client.force_login(ada)
    assert "go on in about 10 minutes" in client.get("/bots/ada/mine/").text


def test_an_organizer_enters_any_bot_once(ada):
    olga = make_user("olga", organizer=True)
    cup = make_tournament(olga, entrants=[])
    for name in ("ada/mine", "shark", "ada/mine"):
        assert (
            api_client(olga).post(f"/api/v1/tournaments/{cup.id}/bots/", {"bot": name}).data["bot"]
            == name
        )
    assert cup.entrants.count() == 2


def test_a_private_tournament_takes_bots_by_its_code_until_that_is_replaced(ada, client):
    olga = make_user("olga", organizer=True)
    cup = make_tournament(olga, entrants=[], takes_bots=True, visibility="private")
    link = entry_path(cup)
    client.force_login(ada)
    assert client.get(link.partition("?")[0]).status_code == 404
    assert client.get(f"/tournaments/{cup.id}/?key={cup.join_key}").status_code == 404
    assert client.get("/competitions/join/", {"key": cup.join_key.upper()}).url == link
    client.post(link, {"bot": "mine"})
    assert client.get(f"/tournaments/{cup.id}/").status_code == 200
    replace(tournament=cup, kind="registration", by=olga)
    client.force_login(make_user("bo"))
    assert client.get(link).status_code == 404
