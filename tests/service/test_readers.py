"""What readers cost the web process, and what they are never given."""

import asyncio
import re

import pytest
from asgiref.sync import sync_to_async
from django.db import connection
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from hitfire.service import copies
from hitfire.service.lanes import route_of
from hitfire.service.patches import patch, patched
from tests.support.hall import Front, occupied
from tests.support.tables import SWISS, enter, finish, fresh, next_tables, real_event
from tests.support.tournaments import make_user
from tests.support.watching import played
from tournaments.accounts.tokens import token_for_name
from tournaments.rounds.settings import change_settings

SCORE = {"number": 1, "hands": [0, 11, 22, 44]}


class Evening:
    def __init__(self):
        self.olga = make_user(organizer=True)
        self.cup = real_event(32, SWISS | {"minutes": 30}, by=self.olga)
        self.tables = next_tables(self.cup)
        self.page = f"/tournaments/{self.cup.id}/"
        self.api = f"/api/v1{self.page}"
        self.games = f"/api/v1/matches/{self.tables[0].id}/sheet/games/"
        self.staff = {"Authorization": f"Bearer {token_for_name(name='olga', organizer=True)}"}

    def change(self, **changes):
        return change_settings(tournament=self.cup, changes=changes, by=self.olga)


@pytest.fixture
def evening(transactional_db):
    return Evening()


@pytest.fixture
def front():
    return Front()


def test_a_crowd_costs_one_render_and_none_of_its_rate_limit(evening, front, settings):
    settings.REQUESTS_PER_MINUTE = 1

    async def steps(client):
        crowd = await asyncio.gather(*(client.get(evening.page) for _ in range(30)))
        same = await client.get(evening.page, headers={"If-None-Match": crowd[0].headers["ETag"]})
        plain = await client.get(evening.page, headers={"Accept-Encoding": "gzip;q=0"})
        return crowd, same, plain

    crowd, same, plain = front.run(steps)
    assert front.renders == [evening.page]
    assert {(one.status_code, one.text) for one in crowd} == {(200, plain.text)}
    assert (same.status_code, same.content) == (304, b"")
    headers = crowd[0].headers
    assert (headers["Content-Encoding"], plain.headers.get("Content-Encoding")) == ("gzip", None)
    assert int(headers["Content-Length"]) < len(plain.content) / 5
    assert headers["Cache-Control"] == "public, max-age=0, s-maxage=1"
    assert {"Cookie", "Authorization", "Accept-Encoding"} <= set(headers["Vary"].split(", "))


def test_every_shared_page_can_be_shared(evening, front):
    table = f"/matches/{evening.tables[0].id}/"
    parts = ("", "rounds/", "bracket/", "find/?q=1")
    paths = ["/", table, f"{table}status/", *(evening.page + part for part in parts)]

    async def steps(client):
        return [await client.get(path) for path in [*paths, "/static/hitfire/site.js"]]

    for answer in front.run(steps):
        assert (answer.status_code, "ETag" in answer.headers) == (200, True), answer.url
        assert "Set-Cookie" not in answer.headers
        assert not re.search('method="post"|hx-post|csrf', answer.text, re.IGNORECASE)


def test_a_copy_follows_this_process_at_once_and_others_soon(evening, front, monkeypatch):
    monkeypatch.setattr(copies, "RECHECK_SECONDS", 1000)

    async def steps(client):
        tags = [(await client.get(evening.page)).headers["ETag"]]
        (await client.post(evening.games, json=SCORE, headers=evening.staff)).raise_for_status()
        tags.append((await client.get(evening.page)).headers["ETag"])
        await sync_to_async(enter)(evening.tables[1], 0)
        tags.append((await client.get(evening.page)).headers["ETag"])
        monkeypatch.setattr(copies, "RECHECK_SECONDS", 0)
        tags.append((await client.get(evening.page)).headers["ETag"])
        return tags

    first, scored, unseen, seen = front.run(steps)
    assert first != scored == unseen != seen


def test_nobodys_own_page_is_shared_or_taken_from_a_copy(evening, front):
    evening.change(commentator=True)
    finish(evening.tables[0])
    late = f"{evening.page}?key={fresh(evening.cup).commentator_key}"
    (browser := Client()).force_login(evening.olga)
    olga = {"Cookie": f"sessionid={browser.session.session_key}"}

    async def steps(client):
        asked = [(evening.page, olga), (late, {}), (evening.page, {})] * 2
        answers = [await client.get(path, headers=headers) for path, headers in asked]
        hide = {"visibility": "private"}
        await client.patch(f"{evening.api}settings/", json=hide, headers=evening.staff)
        return answers, [await client.get(path, headers=headers) for path, headers in asked[:3]]

    answers, hidden = front.run(steps)
    assert ['id="desk"' in one.text for one in answers] == [True, False, False] * 2
    assert ["data-changes-in" in one.text for one in answers] == [False, True, False] * 2
    assert ["data-mirrored" in one.text for one in answers] == [False, False, True] * 2
    assert ["public" in one.headers["Cache-Control"] for one in answers] == [False, False, True] * 2
    assert [one.status_code for one in hidden] == [200, 200, 404]
    assert {one.headers["Cache-Control"] for one in hidden} == {"private"}


def test_open_pages_share_one_render_and_get_only_what_changed(evening, front):
    async def steps(client):
        async with front.open_page(evening.page) as one, front.open_page(evening.page) as other:
            whole = await one.next_frame()
            assert await other.next_frame() == whole
            before = one.text
            await sync_to_async(enter)(evening.tables[0], 0)
            assert await one.next_frame() == await other.next_frame() < whole / 4
            assert before != one.text == other.text == (await client.get(evening.page)).text
            assert len(front.renders) == 2
            await sync_to_async(evening.change)(visibility="private")
            assert await one.next_frame() == await other.next_frame() == 4404

    front.run(steps)


def test_a_socket_mirrors_only_what_is_shared(evening, front):
    evening.change(commentator=True)
    key = f"key={fresh(evening.cup).commentator_key}".encode()
    others = [(f"{evening.page}screens/", b""), ("/tournaments/none/", b""), ("/nowhere", b"")]
    assert route_of(others[0][0])

    async def steps(client):
        for path, query in [(evening.page, key), *others]:
            async with front.open_page(path, query) as page:
                assert await page.next_frame() == 4404

    front.run(steps)


@given(*[st.lists(st.sampled_from(["", "<tr>", "a long line", "another long line"]))] * 2)
def test_a_patch_makes_the_new_text(old, new):
    assert patched(old, patch(old, new)) == new


def test_a_score_is_taken_while_every_reader_waits_or_is_shed(evening, front):
    readers = [lane for lane in front.every_lane if lane is not front.lanes._writers]
    for lane in readers:
        lane.longest_wait = 0.05
    paths = [evening.page, f"{evening.api}standings/", f"{evening.api}files/results.xlsx"]

    async def steps(client):
        with occupied(*readers):
            shed = [await client.get(path) for path in paths]
            page = await client.get(evening.page, headers={"Accept": "text/html"})
            return shed, page, await client.post(evening.games, json=SCORE, headers=evening.staff)

    shed, page, score = front.run(steps)
    assert score.status_code == 200
    assert [(one.status_code, one.json()["code"]) for one in shed] == [(503, "busy")] * 3
    assert all(int(one.headers["Retry-After"]) > 0 for one in [*shed, page])
    assert page.headers["Refresh"] == page.headers["Retry-After"]


def test_staff_read_while_the_crowd_and_the_files_wait(evening, front):
    async def steps(client):
        with occupied(front.lanes.crowd, front.lanes.popular, front.lanes._files):
            sheet = await client.get(evening.games.removesuffix("games/"), headers=evening.staff)
            return sheet.status_code, (await client.get("/healthz")).status_code

    assert front.run(steps) == (200, 200)


def test_a_paused_download_holds_no_thread_and_no_transaction(transactional_db, front, monkeypatch):
    monkeypatch.setattr("api.files._BATCH", 1)
    path = f"/api/v1/tournaments/{played(8).id}/records/"
    scope = {"type": "http", "method": "GET", "path": path, "headers": [(b"host", b"hall")]}

    async def download(paused, gone):
        asked, parts = [{"type": "http.request"}], []

        async def receive():
            return asked.pop() if asked else await gone.wait() and {"type": "http.disconnect"}

        async def send(message):
            if message.get("body"):
                parts.append(message["body"])
                paused.set()
                await gone.wait()

        await front.lanes(scope, receive, send)
        return len(parts)

    async def steps(client):
        paused, gone = [asyncio.Event() for _ in range(30)], asyncio.Event()
        downloads = asyncio.gather(*(download(each, gone) for each in paused))
        await asyncio.gather(*(each.wait() for each in paused))
        assert not await front.lanes._files.run(lambda: connection.in_atomic_block)
        whole = await client.get(path)
        gone.set()
        return len(whole.text.splitlines()), await downloads

    records, sent = front.run(steps)
    assert max(sent) <= 2 < records


def test_a_spreadsheet_is_made_once_for_each_result(evening, client, django_assert_max_num_queries):
    path = f"{evening.api}files/results.xlsx"
    first = client.get(path).content
    with django_assert_max_num_queries(4):
        assert client.get(path).content == first
    finish(evening.tables[0])
    assert len(client.get(path).content) != len(first)


def test_a_players_last_seat_makes_only_the_front_page_their_own(evening, front):
    async def steps(client):
        player = {"Cookie": "last_seat=any"}
        return [await client.get(path, headers=player) for path in ("/", evening.page)]

    assert ["public" in one.headers["Cache-Control"] for one in front.run(steps)] == [False, True]
