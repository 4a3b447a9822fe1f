import csv
import io
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from engine import HOUSE_BOTS
from tests.support.bots import FIRST, ready_bot, upload
from tests.support.competitions import entrant, hand_in, in_a_day, make_competition
from tests.support.programs import zipped
from tests.support.tournaments import api_client, make_tournament, make_user, play_everything
from tournaments.authors.challenges import challenge
from tournaments.botplay import trials
from tournaments.bots.history import faults_of
from tournaments.bots.models import Bot, BotVersion
from tournaments.competitions import final, setup
from tournaments.competitions.competitors import submit_entry
from tournaments.competitions.lookups import spaced
from tournaments.competitions.models import Competition
from tournaments.core.models import Tournament
from tournaments.errors import Refused
from tournaments.ladder.models import Rating
from tournaments.matches.models import Match
from workers.checking import try_next
from workers.sweeper import tend_ladder

pytestmark = pytest.mark.django_db

LATER = FIRST + "# later\n"
CALLS_SHARK = (
    "from hitfire.sdk import HOUSE_BOTS\n"
    "def choose(view, legal):\n    return HOUSE_BOTS['shark'](view, legal, 1)\n"
)
CRASHES = "def choose(view, legal):\n    return 1 / 0\n"


@pytest.fixture
def course(olga):
    return make_competition(olga)


def route(course, tail=""):
    return f"/api/v1/competitions/{course.id}/{tail}"


def pass_deadline(course, ago=timedelta()):
    Competition.objects.update(deadline=timezone.now() - ago)
    final.close_due()
    course.refresh_from_db()


def frozen(course):
    return dict(
        course.final.entrants.values_list("version__bot__author__username", "version__number")
    )


def test_joining_needs_consent_and_takes_the_code_as_people_type_it(course):
    ada = api_client(make_user("ada"))
    assert ada.get(route(course)).status_code == 404
    sent = {"code": f" {spaced(course.code).upper()} ", "name": "Ada"}
    assert "can read" in ada.post("/api/v1/competitions/join/", sent).data["detail"]
    assert upload(ada, competition=course.id).status_code == 404
    joined = ada.post("/api/v1/competitions/join/", sent | {"agree": True}).data
    assert (joined["id"], joined["code"]) == (course.id, None)
    assert upload(ada, competition=course.id).data["name"] == "ada/games-101"


def test_a_replaced_code_and_a_removed_entrant_stay_out(course, olga):
    ada, old = api_client(entrant(course, "ada")), course.code
    entrant(course, "bo"), entrant(course, "cy")
    api_client(olga).put(route(course, "entrants/ada/"), {"removed": True})
    new = api_client(olga).post(route(course, "code/")).data["code"]
    joins = [{"code": code, "name": "Ada", "agree": True} for code in (old, new)]
    assert [ada.post("/api/v1/competitions/join/", one).status_code for one in joins] == [404, 403]
    assert upload(ada, LATER, name="games-101").status_code == 403
    assert [bot["author"] for bot in ada.get("/api/v1/bots/").data["results"]] == ["ada"]
    pass_deadline(course)
    assert frozen(course) == {"bo": 1, "cy": 1}


def test_the_public_sees_no_entrant_bot_rating_or_match(course, client):
    ada, stranger = entrant(course, "ada"), make_user("sam", organizer=True)
    ready_bot(stranger)
    tend_ladder()
    bot, match = ada.bots.get(), Match.objects.filter(seats__bot="ada/games-101").first()
    assert match.rules["max_games"] == 1
    assert not Match.objects.filter(seats__bot="ada/games-101").filter(seats__bot="sam/mine")
    closed = [f"/api/v1/bots/{bot.id}/", "/bots/ada/games-101/", f"/matches/{match.id}/"]
    closed += [f"/api/v1/matches/{match.id}/", route(course, "ladder/")]
    client.force_login(stranger)
    assert {client.get(path).status_code for path in closed} == {404}
    lists = (
        "/",
        "/bots/",
        "/ladder/",
        "/bots/challenge/",
        "/api/v1/bots/",
        "/api/v1/ladder/attack/",
    )
    assert [path for path in lists if "ada/" in client.get(path).text] == []
    with pytest.raises(Refused, match="plays only in Games 101"):
        make_tournament(ada, entrants=[{"name": n, "bot": "games-101"} for n in "AB"])
    client.force_login(entrant(course, "bo", None))
    assert {client.get(path).status_code for path in closed} == {200}


def test_the_private_ladder_rates_apart_and_ends_at_the_deadline(course, olga):
    entrant(course, "ada")
    ready_bot(olga)
    tend_ladder()
    running = Match.objects.filter(seats__bot="ada/games-101", state="running")
    count = running.update(state="finished", free_at=None, result={"places": [1, 2]})
    Competition.objects.update(deadline=timezone.now())
    tend_ladder()
    rows = api_client(olga).get(route(course, "ladder/")).data["results"]
    assert {row["name"] for row in rows} == {"ada/games-101", *HOUSE_BOTS}
    assert sum(row["matches"] for row in rows) == 2 * count > 0
    assert not Rating.objects.filter(competition=None, matches__gt=0).exists()
    assert not running.exists()


def test_the_organizer_reads_only_what_was_submitted_to_the_competition(course, olga):
    ada, bo = entrant(course, "ada"), entrant(course, "bo")
    entered, own = ada.bots.get(), ready_bot(ada).bot
    asked = [(olga, entered), (olga, own), (bo, entered)]
    answers = [api_client(u).get(f"/api/v1/bots/{b.id}/versions/1/source/") for u, b in asked]
    assert [answer.status_code for answer in answers] == [200, 403, 403]
    assert api_client(olga).delete(f"/api/v1/bots/{entered.id}/").status_code == 403
    tails = ("marks.csv", "sources.zip", "entrants/")
    assert {api_client(bo).get(route(course, tail)).status_code for tail in tails} == {403}


def test_the_final_waits_for_an_upload_that_came_in_time_and_takes_no_late_change(course):
    ada, bo = entrant(course, "ada"), entrant(course, "bo")
    waiting = hand_in(course, ada, LATER, tried=False)
    hand_in(course, bo, LATER, reason="It crashed.")
    pass_deadline(course)
    assert (course.state, course.deadline_was_missed) == ("closed", False)
    client, bot = api_client(bo), f"/api/v1/bots/{bo.bots.get().id}/"
    late = [upload(client, competition=course.id), upload(client, name="games-101")]
    late += [client.patch(bot, {"playing": 1}), client.delete(bot)]
    assert {(answer.status_code, answer.data["detail"]) for answer in late} == {
        (409, "The deadline has passed. Only the organizer can move it.")
    }
    trials.store_verdict(version=waiting, reason=None)
    final.close_due()
    pass_deadline(course)
    assert frozen(course) == {"ada": 2, "bo": 1}
    assert (course.state, Tournament.objects.get().visibility) == ("final", "private")


def test_after_downtime_the_final_runs_and_the_organizer_can_give_more_time(course, olga, client):
    ada, _ = entrant(course, "ada"), entrant(course, "bo")
    pass_deadline(course, timedelta(hours=3))
    client.force_login(olga)
    assert "service was down" in client.get(f"/competitions/{course.id}/").text
    moved = {"deadline": in_a_day()}
    assert api_client(olga).patch(route(course), moved).status_code == 409
    reopened = api_client(olga).patch(route(course), moved | {"discard_final": True}).data
    assert (reopened["state"], Tournament.objects.count()) == ("open", 0)
    final.close_due()
    hand_in(course, ada, LATER)
    pass_deadline(course)
    assert frozen(course) == {"ada": 2, "bo": 1}


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"deadline": "2020-01-01T00:00Z"}, "deadline"),
        ({"rules": {"edition": "blast"}}, "rules"),
        ({"table": 99}, "table"),
    ],
)
def test_a_change_that_cannot_hold_is_refused(course, change, key):
    entrant(course, "ada")
    with pytest.raises(Refused) as refusal:
        setup.change_competition(competition=course, changes=change)
    assert refusal.value.key == key


def test_one_working_bot_makes_no_final_and_a_small_field_a_smaller_table(olga):
    course = make_competition(
        olga, table=4, matches=4, rules={"edition": "classic", "stacking": True}
    )
    assert entrant(course, "ada").bots.get().playing.editions == ["classic", "stacking"]
    pass_deadline(course)
    assert (course.state, course.final) == ("finished", None)
    course = setup.change_competition(competition=course, changes={"deadline": in_a_day()})
    entrant(course, "bo"), entrant(course, "cy")
    pass_deadline(course)
    assert course.final.stages.get().table == 3


def test_marks_and_sources_cover_every_entrant(olga):
    course = make_competition(olga, rules={"max_games": 3})
    ada, _ = entrant(course, "ada"), entrant(course, "bo", CRASHES)
    hand_in(course, ada, LATER)
    file = SimpleUploadedFile("mine.zip", zipped({"bot.py": "nonsense", "data/weights.txt": "1 2"}))
    packed = submit_entry(competition=course, author=entrant(course, "cy", None), file=file)
    trials.store_verdict(version=packed, reason="It crashed.")
    entrant(course, "di", None).competing.update(name="=Di()")
    pass_deadline(course)
    play_everything()
    sheet = api_client(olga).get(route(course, "marks.csv")).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert [(r["Place"], r["Name"], r["Version"], r["Faults: crash"], r["Note"]) for r in rows] == [
        ("1", "Ada Student", "2", "0", ""),
        ("2", "Bo Student", "1", "6", ""),
        ("", "'=Di()", "", "", "nothing submitted"),
        ("", "Cy Student", "", "", "no version has passed its trial"),
    ]
    sent = api_client(olga).get(route(course, "sources.zip")).getvalue()
    sources = zipfile.ZipFile(io.BytesIO(sent))
    assert {name: sources.read(name).decode() for name in sources.namelist()} == {
        "ada-v2/bot.py": LATER,
        "cy-v1-rejected/data/weights.txt": "1 2",
        "bo-v1/bot.py": CRASHES,
        "cy-v1-rejected/bot.py": "nonsense",
    }


def test_the_marks_say_when_only_the_lot_parts_two_entrants(course, olga):
    entrant(course, "ada"), entrant(course, "bo")
    pass_deadline(course)
    play_everything()
    sheet = api_client(olga).get(route(course, "marks.csv")).content.decode("utf-8-sig")
    marks = [(row["Rating"], row["Note"]) for row in csv.DictReader(io.StringIO(sheet))]
    assert marks == [("1000", "level with another: placed by lot")] * 2


def test_a_damaged_zip_is_rejected_and_keeps_no_source_from_the_marker(course, olga):
    data = zipped({"bot.py": FIRST, "weights.txt": "1 2 3"}, zipfile.ZIP_STORED)
    file = SimpleUploadedFile("mine.zip", damaged := data.replace(b"1 2 3", b"1 2 4"))
    version = submit_entry(competition=course, author=entrant(course, "ada", None), file=file)
    try_next()
    assert "damaged" in BotVersion.objects.get(id=version.id).reason
    entrant(course, "bo")
    sent = api_client(olga).get(route(course, "sources.zip")).getvalue()
    sources = zipfile.ZipFile(io.BytesIO(sent))
    assert sources.read("ada-v1-rejected/damaged.zip") == damaged
    assert sources.read("bo-v1/bot.py").decode() == FIRST


@pytest.mark.parametrize(("table", "ending"), [(2, ""), (5, "of blast for 5.)")])
def test_the_trial_plays_the_competitions_own_rules_and_tables(olga, table, ending):
    rules = {"edition": "blast", "target": 123}
    course = make_competition(olga, table=table, matches=None, rules=rules)
    duelist = (
        "def choose(view, legal):\n"
        "    mine, theirs = view['counts']\n"
        "    assert view['rules']['target'] == 123\n"
        "    return legal[0]\n"
    )
    version = hand_in(course, entrant(course, "ada", None), duelist, tried=False)
    try_next()
    version.refresh_from_db()
    assert version.state == ("rejected" if ending else "ready")
    assert version.reason.partition("\n")[0].endswith(ending)


def test_barred_code_fails_in_the_trial_and_in_matches_but_only_for_the_competitions_bot(olga):
    course = make_competition(olga, house_code=False, rules={"max_games": 3})
    ada = entrant(course, "ada", CALLS_SHARK)
    hand_in(course, ada, CALLS_SHARK + "# later\n", tried=False)
    try_next()
    assert "barred" in ada.bots.get().newest.reason
    ready_bot(olga, source=CALLS_SHARK)
    challenge(bot=ada.bots.get(), opponent="olga/mine", matches=1)
    play_everything()
    assert [faults_of(seat) for seat in Match.objects.get().seats.all()] == [["crash"] * 3, []]


def test_barring_the_house_code_has_every_version_tried_again(course):
    ada = entrant(course, "ada")
    hand_in(course, ada, LATER)
    tend_ladder()
    setup.change_competition(competition=course, changes={"house_code": False})
    assert not (Rating.objects.exists() or Match.objects.exists() or ada.bots.get().playing)
    trials.store_verdict(version=(first := trials.claim()), reason="It calls shark.")
    trials.store_verdict(version=trials.claim(), reason=None)
    assert (first.number, ada.bots.get().playing.number) == (2, 1)


@pytest.mark.parametrize(("who", "bots_left"), [("olga", 0), ("ada", 1)])
def test_an_account_can_be_forgotten_while_the_final_runs(course, olga, who, bots_left):
    users = {"olga": olga, "ada": entrant(course, "ada"), "bo": entrant(course, "bo")}
    tend_ladder()
    pass_deadline(course)
    setup.forget_account(users[who])
    assert (Bot.objects.count(), BotVersion.objects.count()) == (bots_left, bots_left)
    assert not Match.objects.filter(seats__bot="ada/games-101").exists()
