"""An evening in full swing, as 0.1.0 stored it. Every later version must open it and play on.

`evening/` is its data folder and `evening.backup` its backup. `evening.sql.gz` is a dump of the
PostgreSQL database into which 0.1.0 restored that. `evening.json` has the ids, the keys and
tokens in the clear, and what 0.1.0 answered just before it stopped. By its names for them:

| tournament | tables |
|---|---|
| `phones`, all paused | `paused`; `paused-extended` and `paused-called`, both in the pause |
| `running`, extended | `running`, which has had a pause and downtime; `paused-alone` |
| `untimed` | `paused-untimed` |
| `remote` | `remote`, paused on a remote bot's turn |
| `hits`, on connected units | `unit-held` by a jam with a hit owed; `twice-held`, also paused |
| `cards`, in round 2 | `timed`, once stopped; `extended`; `jammed`; `called`; `queued` |
| `operated` | `operated`, in mid-game |
| `bots`, over | `finished`, with an uploaded bot |
| `coming` | none: it is private, and takes registrations |
| none | `deserted`, which its one person has left; `lobby`, which waits for a friend |

The evening is long past whenever this runs. Clocks on phones leave the downtime out, those of
real cards have run out unless a jam stopped them, and the lobby has lapsed. Only the invitation's
expiry was edited, to a century later.
"""

import gzip
import json
import os
import shutil
from datetime import datetime
from pathlib import Path

import psycopg
import pytest
from websockets.sync.client import connect

from tests.frozen.surface import differences
from tests.support.service import Install, Service, wait_for

FILES = Path(__file__).parent / "0.1.0"
OLD = json.loads((FILES / "evening.json").read_text())
ANSWERS = {answer["path"]: answer["body"] for answer in OLD["answers"]}
TABLES, TOURNAMENTS, UNITS = OLD["tables"], OLD["tournaments"], OLD["units"]
# These move with the date or the address, or are wording. Clocks have tests of their own.
MOVING = {
    *("seq", "ends_at", "seconds_left", "time_left_ms", "ms", "wait_seconds"),
    *("link", "play_link", "reason", "reasons", "remarks", "starts", "catch", "last_game"),
}


class Evening:
    """The service on the old data. `opening` is what it answered before any test played on."""

    def __init__(self, service, api):
        self.service, self.api = service, api
        self.opening = [self.get(one["path"], one["as"]) for one in OLD["answers"]]
        self.at_first = dict(
            zip((one["path"] for one in OLD["answers"]), self.opening, strict=True)
        )

    def get(self, path, who="olga"):
        return self._call("GET", path, who)

    def post(self, path, who="olga", **body):
        return self._call("POST", path, who, json=body)

    def seats(self, table):
        return [self.get(path, None) for path in seat_paths(table)]

    def move(self, table):
        def on_turn():
            seats = zip(OLD["seat_keys"][table], self.seats(table), strict=True)
            return next(((key, seat["turn"]) for key, seat in seats if seat["turn"]), None)

        key, turn = wait_for(on_turn)
        path = f"{match(table)}seat/moves/?key={key}"
        assert self.post(path, None, id=turn["id"], **turn["legal"][0])["events"]

    def feed(self, path, who=None):
        return connect(self.service.ws_url + path, additional_headers=bearer(who), proxy=None)

    def _call(self, method, path, who, **options):
        response = self.api.request(method, path, headers=bearer(who), **options)
        assert response.is_success, f"{path}: {response.text}"
        return response.content and response.json()


def bearer(who):
    return {"Authorization": f"Bearer {OLD['tokens'][who]}"} if who else {}


def match(table):
    return f"matches/{TABLES[table]}/"


def seat_paths(table):
    return [f"{match(table)}seat/?key={key}" for key in OLD["seat_keys"][table]]


def sheet(table, part=""):
    return f"{match(table)}sheet/{part}?key={OLD['table_codes'][table]}"


def had_ms(table):
    return ANSWERS[seat_paths(table)[0]]["time_left_ms"]


def runs_on_from(now_ms, then_ms):
    """A clock has gone on from where it stood, by no more than a slow machine takes."""
    return then_ms - 120_000 < now_ms <= then_ms + 1000


SOURCES = ["folder", "backup", *(["database"] if os.environ.get("DATABASE_URL") else [])]


@pytest.fixture(scope="module", params=SOURCES)
def evening(request, tmp_path_factory):
    folder, whole = tmp_path_factory.mktemp("evening"), request.param == "folder"
    empty = request.param != "backup"
    install = Install(folder, embedded=whole, empty=empty, HITFIRE_LADDER="off", SECRET_KEY="")
    try:
        shutil.copy(FILES / "evening" / "secret-key", folder)
        if whole:
            shutil.copy(FILES / "evening" / "hitfire.sqlite3", folder)
        elif empty:
            with psycopg.connect(install.env["DATABASE_URL"]) as database:
                database.execute(gzip.decompress((FILES / "evening.sql.gz").read_bytes()))
        else:
            restored = install.run("restore", FILES / "evening.backup")
            assert restored.returncode == 0, restored.stderr
        service = Service(install).start()
        with service.api() as api:
            yield Evening(service, api)
    finally:
        install.close()


def test_every_old_key_and_token_gets_the_answer_that_it_got(evening):
    found = [
        difference
        for was, now in zip(OLD["answers"], evening.opening, strict=True)
        for difference in differences(was["body"], now, MOVING, was["path"])
    ]
    assert found == []


def test_printed_and_shared_links_open_their_pages(evening):
    for page in OLD["pages"]:
        response = evening.api.get(evening.service.url + page, follow_redirects=True)
        assert response.status_code == 200, page


def test_an_account_logs_in_and_takes_the_invitation(evening):
    assert evening.post("account/login/", None, username="ada", password=OLD["password"])["token"]
    role = evening.post(f"invitations/{OLD['invitation']}/accept/", "ada")
    assert (role["tournament"], role["kind"]) == (TOURNAMENTS["cards"], "scorekeeper")


def test_the_commentator_still_sees_the_hands(evening):
    with evening.feed(f"/ws/matches/{TABLES['paused']}/?key={OLD['commentator_key']}") as feed:
        deal = wait_for(lambda: [e for e in json.loads(feed.recv(60)) if e["type"] == "deal"])[0]
    assert [len(hand) for hand in deal["hands"]] == [7, 7]


@pytest.mark.parametrize(
    "table",
    [
        *("paused", "paused-extended", "paused-called", "paused-alone", "paused-untimed"),
        *("remote", "unit-held", "twice-held"),
    ],
)
def test_a_paused_table_shows_the_times_that_it_had(evening, table):
    was, now = ANSWERS[seat_paths(table)[0]], evening.at_first[seat_paths(table)[0]]
    assert now["time_left_ms"] == pytest.approx(was["time_left_ms"], abs=1000)
    assert now["waiting"]["ms"] == pytest.approx(was["waiting"]["ms"], abs=1000)


def test_paused_tables_resume_with_the_time_that_they_had(evening):
    evening.post(f"tournaments/{TOURNAMENTS['phones']}/tables/pause/", paused=False)
    end = evening.get(f"tournaments/{TOURNAMENTS['phones']}/rounds/current/")["ends_at"]
    assert end == evening.get(match("paused"))["ends_at"] is not None
    for table in ("paused-alone", "paused-untimed"):
        evening.post(f"{match(table)}pause/", paused=False)
    for table in ("paused", "paused-extended", "paused-alone"):
        assert runs_on_from(evening.seats(table)[0]["time_left_ms"], had_ms(table)), table
    assert evening.seats("paused-called")[0]["time_left_ms"] == 0
    assert evening.seats("paused-untimed")[0]["time_left_ms"] is None
    for table in ("paused", "paused-extended", "paused-called", "paused-alone", "paused-untimed"):
        evening.move(table)


def test_a_running_table_and_its_round_lose_no_time_to_the_downtime(evening):
    seat = evening.at_first[seat_paths("running")[0]]
    assert runs_on_from(seat["time_left_ms"], had_ms("running"))
    assert runs_on_from(seat["waiting"]["ms"], ANSWERS[seat_paths("running")[0]]["waiting"]["ms"])
    path = f"tournaments/{TOURNAMENTS['running']}/rounds/current/"

    def round_ms():
        end = datetime.fromisoformat(evening.get(path)["ends_at"])
        return (end - datetime.now(end.tzinfo)).total_seconds() * 1000

    # The first heartbeat after the start accounts for the gap.
    wait_for(lambda: round_ms() > 0)
    assert round_ms() == pytest.approx(evening.seats("running")[0]["time_left_ms"], abs=15_000)
    evening.move("running")


def test_a_deserted_table_waits_for_its_person(evening):
    assert evening.seats("deserted")[0]["paused"] == ["empty"]
    evening.post(f"{match('deserted')}seat/return/?key={OLD['seat_keys']['deserted'][0]}", None)
    evening.move("deserted")


def test_deadlines_with_real_cards_stay_where_they_were(evening):
    round = evening.at_first[f"tournaments/{TOURNAMENTS['cards']}/rounds/current/"]
    assert round["ends_at"] == evening.at_first[match("timed")]["ends_at"]
    for path in map(match, ("timed", "extended", "called", "operated")):
        was, now = (
            datetime.fromisoformat(answers[path]["ends_at"])
            for answers in (ANSWERS, evening.at_first)
        )
        assert abs((now - was).total_seconds()) < 1, path


def test_the_jammed_table_gets_its_time_back_and_the_queued_one_a_unit(evening):
    evening.post(f"units/{UNITS['jammed']}/ready/")
    wait_for(lambda: evening.get(match("jammed"))["ends_at"])
    # It had 20 minutes and 3 more, and had hardly begun.
    assert runs_on_from(evening.get(sheet("jammed"), None)["seconds_left"] * 1000, 23 * 60_000)

    evening.post(sheet("timed", "games/"), None, number=2, hands=[0, 100])
    assert evening.get(match("timed"))["places"] == [1, 2]
    wait_for(lambda: evening.get(match("queued"))["state"] == "running")
    queued = evening.get(f"venues/{OLD['venues']['hall']}/tables/{TABLES['queued']}/")
    assert queued["unit"] == UNITS["timed"]
    assert runs_on_from(evening.get(sheet("queued"), None)["seconds_left"] * 1000, 20 * 60_000)


def test_the_operated_table_takes_an_entry(evening):
    path = f"{match('operated')}operation/"
    was = ANSWERS[path]
    now = evening.post(path, version=was["version"], do="play", card="red-9")
    assert now["view"]["top"] == "red-9"
    assert len(now["steps"]) == len(was["steps"]) + 1


def test_a_unit_reports_and_frees_its_table(evening):
    reports = [{"seq": 3, "kind": "jam"}, {"seq": 4, "kind": "clear"}]
    for unit in ("unit-1", "unit-2"):
        answer = evening.post("devices/sync/", unit, boot="first", reports=reports)
        assert [one["status"] for one in answer["results"]] == ["duplicate", "stored"]
    wait_for(lambda: evening.seats("twice-held")[0]["paused"] == ["organizer"])
    assert evening.seats("twice-held")[0]["time_left_ms"] == pytest.approx(
        had_ms("twice-held"), abs=1000
    )
    wait_for(lambda: not evening.seats("unit-held")[0]["paused"])
    assert runs_on_from(evening.seats("unit-held")[0]["time_left_ms"], had_ms("unit-held"))

    hit = wait_for(lambda: evening.post("devices/sync/", "unit-1", boot="first")["hit"])
    press = {"seq": 5, "kind": "press", "cards": 2, "hit": hit}
    evening.post("devices/sync/", "unit-1", boot="first", reports=[press])
    wait_for(lambda: sorted(evening.seats("unit-held")[0]["view"]["counts"]) == [7, 9])
    evening.post(f"units/{UNITS['unit-held']}/call/", None, key=OLD["label_keys"]["unit-held"])


def test_the_remote_bot_is_asked_for_its_move(evening):
    with evening.feed("/ws/bots/far/", "ada") as socket:
        assert json.loads(socket.recv(60)) == {"type": "hello", "bot": "ada/far"}
        evening.post(f"{match('remote')}pause/", paused=False)
        turn = wait_for(lambda: (sent := json.loads(socket.recv(60))).get("legal") and sent)
    assert turn["match"] == TABLES["remote"]
    assert turn["view"]["top"] == ANSWERS[seat_paths("remote")[0]]["view"]["top"]


def test_the_uploaded_bot_keeps_its_source(evening):
    path = f"bots/{OLD['bots']['ada/first']}/versions/1/source/"
    assert evening.api.get(path, headers=bearer("ada")).text == OLD["bot_source"]
