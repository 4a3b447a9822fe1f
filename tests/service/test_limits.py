"""Input past a limit is refused before any work on it, and all that people really send passes."""

import asyncio
import gzip
import json
import socket
from pathlib import Path

import httpx
import orjson
import pytest
from django.urls import get_resolver
from hypothesis import given
from hypothesis import strategies as st

from hitfire.service.request_limits import body_limit, limit_requests
from hitfire.toml_file import parse_toml
from tests.support.tournaments import api_client
from tournaments.errors import Refused
from tournaments.files import archive
from tournaments.sizes import KB, MB, outlines

LARGE = {
    "/api/v1/bots/": 21 * MB,
    "/api/v1/tournaments/": 12 * MB,
    "/api/v1/tournaments/import/": 20 * MB,
    "/api/v1/tournaments/x/roster/": 12 * MB,
    "/api/v1/tournaments/x/roster/preview/": 12 * MB,
    "/bots/submit/": 21 * MB,
    "/tournaments/import/": 20 * MB,
    "/tournaments/x/roster/": 12 * MB,
}
SMALL = ["/login/", "/api/v1/play/", "/api/v1/account/login/", "/no/such/page"]
EXPORT = Path(__file__).parents[1] / "frozen" / "0.1.0" / "event.json"


def post(path, content, **options):
    async def count_the_body(scope, receive, send):
        while (message := await receive()).get("more_body"):
            pass
        if message["type"] == "http.request":
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})

    async def request():
        transport = httpx.ASGITransport(limit_requests(count_the_body))
        async with httpx.AsyncClient(transport=transport) as client:
            return await client.post(f"http://hall{path}", content=content, **options)

    return asyncio.run(request())


async def undeclared(size):
    yield b" " * (size - 1)
    yield b" "


@pytest.mark.parametrize("path", [*LARGE, *SMALL])
@pytest.mark.parametrize("body", [lambda size: b" " * size, undeclared])
def test_each_route_takes_a_body_up_to_its_own_limit(path, body):
    limit = LARGE.get(path, 64 * KB)
    assert body_limit(path) == limit
    assert [post(path, body(size)).status_code for size in (limit, limit + 1)] == [204, 413]


def test_a_route_that_takes_a_file_has_a_limit_of_its_own():
    def views(patterns):
        for pattern in patterns:
            yield from (
                views(pattern.url_patterns) if hasattr(pattern, "url_patterns") else [pattern]
            )

    classes = {getattr(view.callback, "cls", None) for view in views(get_resolver().url_patterns)}
    with_files = [
        route
        for route in classes - {None}
        if any("multipart" in parser.media_type for parser in route.parser_classes)
    ]
    assert with_files
    assert [route for route in with_files if not hasattr(route, "body_limit")] == []


def test_a_refusal_is_a_page_for_people_and_json_for_programs():
    assert "at most 64 KB.</p>" in post("/login/", b"a" * 80_000).text
    assert "at most 64 KB" in post("/api/v1/play/", b"a" * 80_000).json()["detail"]
    assert post("/?q=" + "a" * 17_000, b"").status_code == 414


def test_a_large_form_must_be_multipart():
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert "multipart" in post("/tournaments/import/", b"%41" * 30_000, headers=headers).text


def test_endless_headers_are_cut_off(service):
    with socket.create_connection(("127.0.0.1", service.port), timeout=60) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: hall\r\nLong: " + b"a" * 64 * KB)
        assert b"at most 64 KB" in connection.recv(1000)


@pytest.mark.parametrize("name", ["a" * 60_000, "a" + "\u0301\u0323" * 5000, "a\0"])
def test_an_absurd_name_at_the_log_in_is_a_wrong_name(client, db, name):
    answer = client.post("/login/", {"username": name, "password": "secret words"})
    assert (answer.status_code, "username" in answer.context["form"].errors) == (200, True)


def test_a_mass_of_values_is_refused_but_not_a_text_that_looks_like_one(olga):
    api, stages = api_client(olga), [{"format": "swiss"}]
    assert api.post("/api/v1/tournaments/", {"entrants": [[]] * 110_000}).status_code == 413
    made = api.post("/api/v1/tournaments/", {"name": "Cup", "stages": stages}).json()
    text = "name,note\n" + "".join(f'Guest {n},"{"[{," * 100}"\n' for n in range(1000))
    shown = api.post(f"/api/v1/tournaments/{made['id']}/roster/preview/", {"text": text})
    assert len(shown.json()["players"]) == 1000


def test_the_largest_field_is_not_too_many_values(olga):
    entry = {"name": "A", "email": "a@example.org", "club": "B", "seed": 1, "bot": "random"}
    answer = api_client(olga).post("/api/v1/tournaments/", {"entrants": [entry] * 10_000})
    assert (answer.status_code, answer.json()["key"]) == (400, "name")


TEXTS = st.text('a"\\[{,')
VALUES = st.recursive(TEXTS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner))


def containers(value, kind):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return isinstance(value, kind) + sum(containers(one, kind) for one in inner)


@given(VALUES, st.integers(1, 9))
def test_an_outline_counts_what_a_parser_finds_wherever_the_text_is_cut(value, step):
    text = orjson.dumps(value)
    found = list(outlines(text[start : start + step] for start in range(0, len(text), step)))
    assert sum(outline.objects for outline in found) == containers(value, dict)
    assert sum(outline.lists for outline in found) == containers(value, list)


@pytest.mark.parametrize("item", [b"{},", b"[],", b"0,", b'{"a":0},', b"{},         \n" * 2])
@pytest.mark.parametrize("wrap", [bytes, gzip.compress])
def test_an_import_of_tiny_values_is_refused_unparsed(item, wrap, monkeypatch):
    monkeypatch.delattr(archive.orjson, "loads")
    with pytest.raises(Refused, match="not an exported event"):
        archive.unpack(wrap(b'{"log":[' + item * MB + b"0]}"))


def test_an_import_that_unpacks_beyond_all_measure_is_refused():
    with pytest.raises(Refused, match="250 times its size"):
        archive.unpack(gzip.compress(b'{"a":"' + b"a" * 50 * MB + b'"}', 6))


@pytest.mark.parametrize(
    "save",
    [
        orjson.dumps,
        lambda document: gzip.compress(orjson.dumps(document), 5),
        lambda document: gzip.compress(json.dumps(document, indent=4).encode("utf-16"), 5),
    ],
)
def test_the_densest_parts_of_a_real_export_pass(save):
    document = orjson.loads(EXPORT.read_bytes())
    game = {"winner": 0, "left": [0] * 10, "after_time": True}
    document["dense"] = [
        [{**game, "winner": number % 10, "left": [number % 7] * 10} for number in range(6000)],
        [{"entrant": number, "name": "A"} for number in range(10_000)],
        [{"number": number, "name": "{[" * 40} for number in range(3000)],
        [list(range(1, 10_001))] * 10,
        [orjson.loads(EXPORT.read_bytes())["stages"]] * 3,
    ]
    assert archive.unpack(save(document)) == document


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a." * 30_000 + "a = 1", "more than 8 parts"),
        ("[" + "'a' . " * 9 + "a]", "more than 8 parts"),
        ('a = {b = """ " """, ' + '"".' * 9 + "c = 1}", "more than 8 parts"),
        ("a = [" + "[]," * 110_000 + "]", "more than 200,000 values"),
    ],
    ids=["dots", "quoted parts", "after a long string", "lists"],
)
def test_a_tournament_file_is_measured_before_it_is_parsed(text, words):
    with pytest.raises(Refused, match=words):
        parse_toml(text.encode(), "cup.toml")


def test_dots_in_strings_and_comments_are_no_key():
    dots = "a." * 20
    text = f"# {dots}\na = \"\\\"{dots}\"\nb = '{dots}'\nc = '''\n'{dots}'''\n"
    assert parse_toml(text.encode(), "cup.toml") == {"a": f'"{dots}', "b": dots, "c": f"'{dots}"}
