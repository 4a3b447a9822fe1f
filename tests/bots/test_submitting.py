import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.bots import FIRST, ready_bot, upload
from tests.support.tournaments import api_client, make_tournament, make_user
from tournaments import jobs
from tournaments.botplay import trials
from tournaments.bots import uploads
from tournaments.bots.lookups import find_bot
from tournaments.bots.models import Bot, BotVersion
from tournaments.errors import Refused
from tournaments.rounds.course import start_tournament
from workers import checking
from workers.bots import PlatformError
from workers.sweeper import find_waiting_trials

pytestmark = pytest.mark.django_db

BROKEN = "def choose(view, legal):\n    return secret_plan\n"


@pytest.fixture
def ada():
    return make_user("ada")


def test_an_upload_is_checking_and_then_ready(ada):
    client = api_client(ada)
    sent = upload(client)
    assert (sent.status_code, sent.data["state"], sent.data["name"]) == (
        201,
        "checking",
        "ada/mine",
    )
    assert checking.try_next()
    assert not checking.try_next()
    bot = client.get(f"/api/v1/bots/{sent.data['id']}/").data
    assert (bot["state"], bot["playing"], bot["reason"]) == ("ready", 1, None)


def test_a_server_with_no_sandbox_refuses_an_upload_and_names_the_cause(ada, monkeypatch):
    monkeypatch.setitem(sys.modules, "componentize_py", None)
    sent = upload(api_client(ada))
    assert (sent.status_code, sent.data["key"]) == (409, "file")
    assert "sandbox is not installed (missing: componentize-py)" in sent.data["detail"]
    assert not Bot.objects.exists()


def test_the_desk_says_that_uploaded_bots_wait_for_a_sandbox(ada, client, monkeypatch):
    ready_bot(ada)
    entrants = [{"name": "Mine", "bot": "ada/mine"}, {"name": "House", "bot": "random"}]
    stages = [{"format": "swiss", "table": 2, "rounds": 1}]
    cups = [make_tournament(ada, entrants=entrants, stages=stages), make_tournament(ada)]
    desks = [f"/tournaments/{start_tournament(tournament=cup).id}/manage/" for cup in cups]
    client.force_login(ada)
    assert [client.get(desk).text.count("has no sandbox") for desk in desks] == [0, 0]
    monkeypatch.setitem(sys.modules, "componentize_py", None)
    assert [client.get(desk).text.count("has no sandbox") for desk in desks] == [1, 0]


@pytest.mark.parametrize(("language", "word"), [("es", "Rechazado"), ("fr", "Refusé")])
def test_a_rejected_bots_badge_has_the_gender_of_a_bot(ada, client, language, word):
    upload(api_client(ada))
    trials.store_verdict(version=BotVersion.objects.get(), reason="It never answers.")
    client.force_login(ada)
    assert f">{word}</span>" in client.get("/bots/", headers={"Accept-Language": language}).text


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (BROKEN, ['"mine.py", line 2', "secret_plan"]),
        ("def choose(view, legal)\n    pass\n", ["SyntaxError", "line 1"]),
        ("x = 1\n", ["choose"]),
        ("import numpy\n" + FIRST, ["numpy"]),
    ],
)
def test_a_rejection_gives_its_reason_to_the_author_alone(ada, source, words):
    address = f"/api/v1/bots/{upload(api_client(ada), source).data['id']}/"
    checking.try_next()
    for route in (address, f"{address}versions/1/"):
        mine = api_client(ada).get(route).data
        assert mine["state"] == "rejected"
        assert [word for word in words if word not in mine["reason"]] == []
        assert api_client().get(route).data["reason"] is None


@pytest.mark.parametrize(
    ("fields", "key", "word"),
    [
        ({"source": b"\x7fELF\0\0\1"}, "file", "binary"),
        ({"source": b"#" * 1_000_001}, "file", "too large"),
        ({"source": b""}, "file", "empty"),
        ({"filename": "mine.js"}, "file", "bot connect"),
        ({"name": "a/b"}, "name", "letters"),
        ({"name": "a\0"}, "name", "Null"),
        ({"name": "Random"}, "name", "house bot"),
    ],
)
def test_a_bad_upload_is_refused_and_nothing_is_stored(ada, fields, key, word):
    sent = upload(api_client(ada), **fields)
    assert (sent.status_code, sent.data["key"]) == (400, key)
    assert word in sent.data["detail"]
    assert not Bot.objects.exists()


def test_a_file_saved_on_windows_is_the_same_version(ada):
    upload(api_client(ada))
    again = upload(api_client(ada), FIRST.replace("\n", "\r\n").encode("utf-16"), name="MINE")
    assert (again.data["version"], BotVersion.objects.count()) == (1, 1)


def test_only_the_author_reads_the_source_or_changes_the_bot(ada):
    address = f"/api/v1/bots/{ready_bot(ada).bot_id}/"
    source, stranger = f"{address}versions/1/source/", api_client(make_user("bo"))
    assert api_client(ada).get(source).content.decode() == FIRST
    assert (stranger.get(source).status_code, api_client().get(source).status_code) == (403, 401)
    assert stranger.patch(address, {"on_ladder": False}).status_code == 403
    assert api_client(ada).patch(address, {"on_ladder": False}).data["on_ladder"] is False
    assert api_client(ada).patch(address, {}).data["on_ladder"] is False
    assert api_client(ada).get(f"{address}versions/{10**30}/").status_code == 404


def test_a_name_means_the_newest_version_that_is_ready(ada):
    first = ready_bot(ada)
    upload(api_client(ada), BROKEN)
    checking.try_next()
    assert find_bot("mine", user=ada).version == find_bot("ADA/mine", user=None).version == first
    second = ready_bot(ada, source=FIRST + "# better\n")
    assert (find_bot("mine", user=ada).version, second.number) == (second, 3)


def test_an_older_version_that_passes_later_does_not_take_over(ada):
    upload(api_client(ada))
    slow = trials.claim()
    newer = ready_bot(ada, source=FIRST + "# better\n")
    trials.store_verdict(version=slow, reason=None)
    assert Bot.objects.get().playing == newer


@pytest.mark.parametrize(
    ("name", "words"),
    [("mine", "trial"), ("mien", 'mean "mine"'), ("cmd:ls", "no path"), ("/x/y.py", "no path")],
)
def test_a_name_that_cannot_play_is_refused_with_the_reason(ada, name, words):
    upload(api_client(ada))
    with pytest.raises(Refused, match=words):
        find_bot(name, user=ada)


@pytest.mark.parametrize(
    ("quota", "most"), [("UPLOADS_A_DAY", 1), ("BYTES_A_DAY", len(FIRST)), ("MAX_BOTS", 1)]
)
def test_a_quota_stops_one_author_and_no_other(ada, monkeypatch, quota, most):
    monkeypatch.setattr(uploads, quota, most)
    assert upload(api_client(ada)).status_code == 201
    assert upload(api_client(ada), name="other").status_code == 429
    assert upload(api_client(make_user("bo"))).status_code == 201
    assert ada.bots.count() == 1


def test_one_authors_trials_do_not_hold_up_anothers(ada):
    for number in range(5):
        upload(api_client(ada), name=f"bot{number}")
    upload(api_client(make_user("bo")))
    authors = [version.bot.author.username for version in iter(trials.claim, None)]
    assert authors == ["ada", "ada", "bo"]


def test_a_trial_whose_worker_died_is_found_and_gets_one_verdict(ada, monkeypatch):
    queued = []
    monkeypatch.setattr(jobs, "check_bots", lambda: queued.append("look"))
    upload(api_client(ada))
    lost = trials.claim()
    find_waiting_trials()
    assert len(queued) == 1
    BotVersion.objects.update(free_at=timezone.now() - timedelta(seconds=1))
    find_waiting_trials()
    assert len(queued) == 2
    checking.try_next()
    trials.store_verdict(version=lost, reason="Too late.")
    assert BotVersion.objects.get().state == "ready"


def test_a_sandbox_that_fails_to_start_rejects_nobody(ada, monkeypatch):
    def fail():
        raise PlatformError("The disk is full.")

    upload(api_client(ada))
    with monkeypatch.context() as patch:
        patch.setattr(checking, "prepare_sandbox", fail)
        assert checking.try_next()
    assert (BotVersion.objects.get().state, checking.try_next()) == ("checking", False)
    BotVersion.objects.update(free_at=timezone.now())
    checking.try_next()
    assert BotVersion.objects.get().state == "ready"
