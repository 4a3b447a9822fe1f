import pytest

from engine import HOUSE_BOTS
from tests.support.bots import ready_bot, upload
from tests.support.tournaments import api_client, make_tournament, make_user
from tournaments.bots.uploads import register_remote
from tournaments.errors import Conflict, Refused
from tournaments.ladder.models import Rating
from tournaments.matches.models import Match
from tournaments.rounds.bot_entries import enter_own_bot
from tournaments.rounds.incidents import rejoin, withdraw
from tournaments.rounds.settings import change_settings
from workers.checking import try_next
from workers.sweeper import tend_ladder

pytestmark = pytest.mark.django_db

ONLY_BLAST = "def choose(view, legal):\n    view['slots']\n    return legal[0]\n"


@pytest.fixture
def ada():
    return make_user("ada", organizer=True)


@pytest.mark.parametrize(("editions", "state"), [(" Blast, ", "ready"), ("", "rejected")])
def test_the_trial_plays_what_the_bot_declares(ada, editions, state):
    client = api_client(ada)
    sent = upload(client, ONLY_BLAST, editions=editions).data
    try_next()
    assert client.get(f"/api/v1/bots/{sent['id']}/").data["state"] == state


def test_the_same_file_with_other_editions_is_a_new_version(ada):
    sent = [upload(api_client(ada), editions=e).data for e in ("", "", "classic,seven-zero")]
    assert [bot["version"] for bot in sent] == [1, 1, 2]
    assert sent[0]["editions"] == ["attack", "attack-original", "blast"]
    assert sent[2]["editions"] == ["classic", "seven_zero"]


def test_editions_that_are_sent_as_a_list_all_count(ada):
    sent = upload(api_client(ada), editions=["blast", "classic"]).data
    assert sorted(sent["editions"]) == ["blast", "classic"]


def test_an_unknown_edition_is_refused_and_nothing_is_stored(ada):
    answer = upload(api_client(ada), editions="clasic")
    assert (answer.status_code, ada.bots.count()) == (400, 0)
    assert "classic" in answer.data["detail"]


def test_a_bot_and_the_house_join_only_the_ladders_that_it_declares(ada):
    ready_bot(ada, editions="classic,stacking")
    tend_ladder()
    assert set(Rating.objects.values_list("edition", flat=True)) == {"classic"}
    assert {match.rules["edition"] for match in Match.objects.all()} == {"classic"}
    rows = api_client().get("/api/v1/ladder/classic/").data["results"]
    assert {row["name"] for row in rows} == {"ada/mine", *HOUSE_BOTS}


def test_no_way_into_a_tournament_takes_a_bot_that_does_not_play_its_edition(ada):
    ready_bot(ada, editions="blast")
    entry = {"name": "Mine", "bot": "mine"}
    with pytest.raises(Refused, match=r"entrants\[1\].bot: ada/mine does not say .* attack"):
        make_tournament(ada, entrants=[entry, {"name": "B", "bot": "random"}])
    cup = make_tournament(ada, entrants=[], takes_bots=True)
    for route, body in (("bots", {"bot": "mine"}), ("entrants", entry)):
        answer = api_client(ada).post(f"/api/v1/tournaments/{cup.id}/{route}/", body)
        assert "does not say that it plays attack" in answer.data["detail"]
    ready_bot(ada)
    enter_own_bot(tournament=cup, name="mine", by=ada)
    ready_bot(ada, editions="blast")
    with pytest.raises(Refused, match="does not say"):
        enter_own_bot(tournament=cup, name="mine", by=ada)


def test_rules_change_only_to_what_the_entered_bots_play(ada):
    ready_bot(ada, editions="attack")
    cup = make_tournament(ada, entrants=[], takes_bots=True)
    entry = enter_own_bot(tournament=cup, name="mine", by=ada)
    change_settings(tournament=cup, changes={"rules": {"target": 100}}, by=ada)
    blast = {"rules": {"edition": "blast"}}
    with pytest.raises(Conflict, match="ada/mine does not say that it plays blast"):
        change_settings(tournament=cup, changes=blast, by=ada)
    withdraw(entrant=entry, by=ada)
    change_settings(tournament=cup, changes=blast, by=ada)
    with pytest.raises(Refused, match="does not say"):
        rejoin(entrant=entry, by=ada)


def test_a_remote_bot_cannot_drop_an_edition_that_it_is_entered_in(ada):
    lists = ("", "attack,classic", "")
    versions = [register_remote(author=ada, name="far", editions=e).playing.number for e in lists]
    assert versions == [1, 2, 1]
    enter_own_bot(tournament=make_tournament(entrants=[], takes_bots=True), name="far", by=ada)
    with pytest.raises(Conflict, match="must include attack"):
        register_remote(author=ada, name="far", editions="classic")
