"""Uploaded bots in a tournament's matches, played in the sandbox."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from tests.support.bots import ready_bot
from tests.support.tournaments import api_client, make_tournament, make_user, play_everything
from tournaments.botplay import leases
from tournaments.bots import presence
from tournaments.bots.models import Usage
from tournaments.bots.uploads import register_remote
from tournaments.feeds import store
from tournaments.matches.models import Match, SeatLog
from tournaments.rounds.course import start_tournament
from tournaments.rounds.settings import delete_tournament
from workers import runner
from workers.bots import BotMatch, Limits, PlatformError

pytestmark = pytest.mark.django_db

CHATTY = "print('loaded')\ndef choose(view, legal):\n    print(view['hand'])\n    return legal[0]\n"


@pytest.fixture
def ada():
    return make_user("ada")


def duel(bot="ada/mine", **changes):
    keys = {
        "rules": {"max_games": 3, "target": 5000},
        "entrants": [{"name": "A", "bot": bot}, {"name": "B", "bot": "offensive"}],
        "stages": [{"format": "knockout", "table": 2}],
    }
    return start_tournament(tournament=make_tournament(**keys | changes))


def logs(user, version, match):
    return api_client(user).get(f"/api/v1/bots/{version.bot_id}/matches/{match.id}/logs/")


def listed(version, user=None, query=""):
    return api_client(user).get(f"/api/v1/bots/{version.bot_id}/matches/{query}").data["results"]


def test_print_goes_to_a_log_that_only_the_author_reads(ada):
    version = ready_bot(ada, source=CHATTY)
    match = duel().matches.get()
    play_everything()
    (log,) = logs(ada, version, match).data["results"]
    assert (log["text"].count("loaded"), log["faults"]) == (1, [])
    assert logs(make_user("bo"), version, match).status_code == 403
    assert logs(None, version, match).status_code == 401
    assert listed(version, query="?faults=true") == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("while True: pass", "timeout"),
        ("raise SystemExit", "crash"),
        ("return 'red-7'", "illegal"),
        ("return bytearray(10**9)", "memory"),
    ],
)
def test_a_fault_plays_the_fallback_and_the_third_forfeits(ada, monkeypatch, body, cause):
    monkeypatch.setattr(runner, "BotMatch", partial(BotMatch, limits=Limits(ms=20)))
    version = ready_bot(ada, source=f"def choose(view, legal):\n    {body}\n")
    match = duel().matches.get()
    play_everything()
    (row,) = listed(version, query="?faults=true")
    assert (row["faults"], row["places"][row["seat"]]) == ([cause] * 3, 2)
    events = [e for e in store.everything(match.stream) if e.get("seat") == row["seat"]]
    after = [events[n + 1]["type"] for n, event in enumerate(events) if event["type"] == "fault"]
    assert set(after[:2]) <= {"play", "hit", "open"}
    assert after[2] == "forfeit"


def test_a_time_bank_bounds_a_bot_that_uses_nearly_all_of_each_move(ada, monkeypatch):
    monkeypatch.setattr(runner, "BotMatch", partial(BotMatch, limits=Limits(ms=20, bank_ms=60)))
    slow = "import time\ndef choose(view, legal):\n    time.sleep(0.015)\n    return legal[0]\n"
    version = ready_bot(ada, source=slow)
    duel()
    play_everything()
    assert listed(version)[0]["faults"] == ["timeout"] * 3
    assert "time bank" in SeatLog.objects.get().text


def test_a_match_whose_tournament_is_deleted_in_mid_game_is_no_failure(ada, monkeypatch, caplog):
    ready_bot(ada)
    tournament = duel()

    class Deleted(BotMatch):
        def play_game(self):
            if Match.objects.exists():
                delete_tournament(tournament=tournament)
            return super().play_game()

    monkeypatch.setattr(runner, "BotMatch", Deleted)
    assert runner.play_next()
    assert not Match.objects.exists()
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


def test_a_platform_failure_in_mid_match_is_retried_and_changes_nothing(ada, monkeypatch):
    version = ready_bot(ada, source=CHATTY.replace("print('loaded')", ""))
    undisturbed = duel().matches.get()
    play_everything()

    class Failing(BotMatch):
        def play_game(self):
            if self.match.scoreboard.games:
                raise PlatformError("The sandbox process ended.")
            return super().play_game()

    match = duel().matches.get()
    with monkeypatch.context() as patch:
        patch.setattr(runner, "BotMatch", Failing)
        patch.setattr(runner, "_SAVE_EVERY", 0)
        play_everything()
    match.refresh_from_db()
    assert (match.state, match.result["games"]) == ("running", 1)
    Match.objects.filter(id=match.id).update(free_at=timezone.now())
    play_everything()
    assert store.everything(match.stream) == store.everything(undisturbed.stream)
    assert logs(ada, version, match).data == logs(ada, version, undisturbed).data


def test_a_duplicate_deal_stays_closed_until_its_last_copy_is_played(ada):
    version = ready_bot(ada, source=CHATTY)
    cup = duel(duplicate=True)
    runner.play_next()
    played = cup.matches.get(free_at=None)

    def opened():
        record = api_client().get(f"/api/v1/matches/{played.id}/record/").status_code == 200
        log = logs(ada, version, played).status_code == 200
        return [bool(store.read(played.stream, 0).events), played.games.exists(), record, log]

    assert opened() == [False] * 4
    play_everything()
    assert opened() == [True] * 4
    copies = list(cup.matches.all())
    assert len({str(store.everything(copy.stream)[0]["hands"]) for copy in copies}) == 1
    assert {copy.seats.get(version=version).index for copy in copies} == {0, 1}
    assert [log.text.count("loaded") for log in SeatLog.objects.all()] == [3, 3]


def test_a_remote_bot_never_gets_a_deal_twice(ada):
    bot = register_remote(author=ada, name="far")
    (match,) = duel("ada/far", duplicate=True).matches.all()
    assert match.runner == "live"
    assert [seat.match for seat in presence.running_seats(bot)] == [match]


def test_the_log_and_faults_of_a_paced_match_stay_closed_until_it_has_been_shown(ada):
    version = ready_bot(ada, source="def choose(view, legal):\n    return 1 / 0\n")
    match = duel(pace=60).matches.get()
    play_everything()
    assert SeatLog.objects.get().faults
    assert logs(ada, version, match).status_code == 409
    assert (listed(version, ada)[0]["faults"], listed(version, ada, "?faults=1")) == ([], [])
    long_ago = timezone.now() - timedelta(days=1)
    Match.objects.update(shown_from=long_ago, reveal_at=long_ago)
    play_everything()
    assert "ZeroDivisionError" in logs(ada, version, match).data["results"][0]["text"]


def test_only_the_author_sees_a_bots_matches_in_an_unlisted_tournament(ada):
    version = ready_bot(ada)
    duel(visibility="unlisted")
    assert (len(listed(version, ada)), listed(version)) == (1, [])


def test_an_author_over_their_share_waits_behind_the_others(ada, monkeypatch):
    monkeypatch.setattr(leases, "CREDIT_SECONDS", 0)
    monkeypatch.setattr(leases, "SHARE", 1e-4)
    ready_bot(ada)
    ready_bot(make_user("bo"))
    duel(), duel()
    later = duel("bo/mine")
    runner.play_next()
    assert Usage.objects.get().author == ada
    assert leases.claim()[0].tournament == later
    assert leases.claim()[0].seats.filter(bot="ada/mine").exists()
