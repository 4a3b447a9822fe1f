"""Play now: matches that a visitor sets up."""

import html
import re

import pytest
from django.test import Client

import engine
from tests.support.phones import Sitting
from tests.support.tournaments import api_client
from tournaments.matches.models import Match
from tournaments.matches.records import match_record
from tournaments.phones import casual, moves
from tournaments.phones.models import ABANDONED, HOST_GRACE


def names():
    return [seat.name for seat in Match.objects.get().seats.all()]


def invite(client, **choices):
    lobby = client.post("/play/", {"friends": "", **choices}, follow=True)
    link = re.search(r'value="http://[^/]+([^"]+/join/[^"]+)"', lobby.text)[1]
    return lobby.redirect_chain[-1][0], html.unescape(link)


def walk_away(time, **options):
    wanted = {"name": "Sam", "rules": {"max_games": 1}, "bots": ["random"] * 2, "address": ""}
    match = casual.set_up(**wanted | options).match
    Match.objects.filter(id=match.id).update(secret="tests")
    table = Sitting(match, time)
    while not table.state(0)["paused"]:
        table.wait()
    return table


def test_an_empty_form_starts_a_match_against_three_bots(client, time):
    seat_page = client.post("/play/").url
    assert names() == ["Guest", "Heron", "Otter", "Badger"]
    assert "table-data" in client.get(seat_page).text
    for page in ("/play/", "/"):
        assert html.escape(seat_page) in client.get(page).text
        assert "You have a seat" not in Client().get(page).text


def test_the_form_sets_the_box_and_those_house_rules_that_fit_it(client, time):
    def rules(**choices):
        return Match.objects.get(id=client.post("/play/", choices).url.split("/")[2]).rules

    ticks = ["stacking", "seven_zero", "bluffing"]
    wanted = {"stacking": True, "seven_zero": True, "bluffing": False, "scoring": "elimination"}
    assert rules(edition="classic", house=ticks, scoring="elimination").items() >= wanted.items()
    assert rules().items() >= wanted.items()
    assert not rules(edition="classic")["stacking"]
    assert rules(edition="mega-hit")["stacking"]
    assert not rules(edition="blast", house=ticks).keys() & set(ticks)


def test_a_guided_game_is_one_unhurried_game_against_easy_bots(client, time):
    page = client.post("/play/", {"guided": "", "edition": "classic"}, follow=True)
    match = Match.objects.get()
    assert [seat.bot for seat in match.seats.all()] == ["", "random", "random"]
    assert (match.rules["max_games"], match.casual.move_seconds) == (1, 600)
    assert '"guided": true' in page.text


def test_too_many_players_for_an_edition_are_refused_and_the_name_is_kept(client, time):
    page = client.post("/play/", {"edition": "blast", "players": "8", "name": "Sam"})
    assert page.status_code == 400
    assert "seats 2 to 6 players" in page.text
    assert 'value="Sam"' in page.text


def test_a_table_starts_when_its_last_friend_sits_down(client, time):
    _, link = invite(client, players="2", name="Sam")
    friend = Client()
    seat_page = friend.post(link, {"name": " sam\u202e "}).url
    assert names() == ["Sam", "sam 2"]
    assert Match.objects.get().state == "running"
    assert friend.get(link).url == seat_page
    assert "This table is full" in Client().post(link).text
    assert Client().get(link + "x").status_code == 404


def test_only_the_host_starts_early_and_the_chosen_bots_fill_up(client, time):
    host_page, link = invite(client, level="hard")
    friend = Client()
    refused = friend.post(friend.post(link, {"name": "<b>"}).url, follow=True)
    assert "Only whoever set this table up can start it." in refused.text
    assert "&lt;b&gt;" in client.get(host_page).text
    client.post(host_page)
    assert names() == ["Guest", "<b>", "Shark", "Falcon"]


def test_a_guest_starts_the_table_once_nobody_has_come_for_a_while(client, time):
    _, link = invite(client)
    time.passes(HOST_GRACE)
    friend = Client()
    seat_page = friend.post(link).url
    assert "Start now" not in friend.get(seat_page).text
    time.passes(HOST_GRACE)
    assert "Start now, with 2 bots" in friend.get(seat_page).text
    friend.post(seat_page)
    assert Match.objects.get().state == "running"


def test_a_guest_takes_over_from_a_host_who_leaves_and_the_last_one_closes(client, time):
    host_page, link = invite(client, name="Sam")
    friend = Client()
    seat_page = friend.post(link, {"name": "Kim"}).url
    assert client.post(host_page, {"do": "leave"}).url == "/play/"
    assert names() == ["Free seat", "Kim", "Free seat", "Free seat"]
    assert client.get(host_page).status_code == 404
    assert "Start now, with 3 bots" in friend.get(seat_page).text
    assert "Kim invites you" in client.get(link).text
    friend.post(seat_page, {"do": "leave"})
    assert not Match.objects.exists()


def test_nobody_leaves_a_match_that_has_started(client, time):
    page = client.post(client.post("/play/").url, {"do": "leave"}, follow=True)
    assert "To leave it now, resign." in page.text


def test_a_table_is_set_up_joined_and_started_through_the_api(time):
    api = api_client()
    host = api.post("/api/v1/play/", {"bots": ["random"], "friends": 2}).json()
    match = f"/api/v1/matches/{host['match']}"
    assert api.post(f"{match}/join/?key={host['invite']}", {"name": "Kim"}).json()["seat"] == 1
    state = api.post(f"{match}/seat/start/?key={host['key']}").json()
    assert state["names"] == ["Guest", "Kim", "Offensive", "Random"]
    assert (state["state"], len(state["view"]["hand"])) == ("running", 7)


@pytest.mark.parametrize(
    ("body", "key"),
    [
        ({"bots": ["cmd:ls"]}, "bots"),
        ({"bots": []}, "bots"),
        ({"reserves": ["nobody"]}, "reserves"),
        ({"rules": {"edition": "chess"}}, "rules"),
        ({"move_seconds": 0}, "move_seconds"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_its_field(time, body, key):
    answer = api_client().post("/api/v1/play/", body)
    assert (answer.status_code, answer.json()["key"]) == (400, key)


def test_starts_are_limited_by_address(client, time, monkeypatch):
    monkeypatch.setattr(casual, "STARTS_PER_HOUR", 2)
    assert [client.post("/play/").status_code for _ in range(3)] == [302, 302, 429]
    assert client.post("/play/", REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_table_that_nobody_starts_is_removed(client, time):
    _, link = invite(client)
    Client().post(link)
    table = Sitting(Match.objects.get(), time)
    table.wait(ABANDONED - 1)
    assert Match.objects.exists() and table.events()
    table.wait(1)
    assert not Match.objects.exists() and not table.events()


def test_an_empty_table_waits_for_its_player(time):
    table = walk_away(time)
    played = len(table.events("play", "hit"))
    table.wait(ABANDONED - 5)
    assert len(table.events("play", "hit")) == played
    assert moves.show_up(match=table.match, seat=0)["paused"] == []


def test_an_abandoned_match_ends_by_itself(time):
    table = walk_away(time)
    table.wait(ABANDONED)
    table.wait(5)
    assert (table.match.state, table.match.places[0]) == ("finished", 3)
    assert engine.verify(match_record(table.match)).ok


def press(seat, button):
    return api_client().post(f"/api/v1/matches/{seat.match_id}/seat/{button}/?key={seat.key}")


def test_a_pause_against_bots_stops_the_clock_and_the_bots(time):
    seat = casual.set_up(name="Sam", rules={}, bots=["easy"], address="")
    table = Sitting(seat.match, time)
    table.arrange(["red-1 red-2 red-3"] * 2)
    table.wait(10)
    assert [press(seat, "pause").json()["paused"] for _ in range(2)] == [["player"]] * 2
    table.wait(ABANDONED - 5)
    for _ in range(2):
        assert press(seat, "resume").json()["waiting"]["ms"] == 20_000
    assert [e["type"] for e in table.events("pause", "resume", "fault")] == ["pause", "resume"]


@pytest.mark.parametrize("resigns", [True, False])
def test_a_paused_match_that_its_player_leaves_comes_to_an_end(time, resigns):
    seat = casual.set_up(name="Sam", rules={"max_games": 1}, bots=["easy"] * 2, address="")
    table = Sitting(seat.match, time)
    press(seat, "pause")
    if resigns:
        press(seat, "resign")
    table.wait(0 if resigns else ABANDONED)
    table.wait(5)
    assert (table.match.state, table.match.places[0]) == ("finished", 3)


def test_nobody_pauses_a_friend_or_a_tournament(time, sit):
    host = casual.set_up(name="Sam", rules={}, bots=[], friends=1, address="")
    casual.join(match=host.match, invite=host.match.casual.invite, name="Kim")
    for seat in (host, sit("", "random").match.seats.first()):
        assert press(seat, "pause").status_code == 409


def test_the_front_page_leads_back_to_a_tournament_seat_while_its_key_holds(client, sit):
    table = sit("", "random")
    seat = table.match.seats.get(index=0)
    path = f"/matches/{table.id}/seat/?key={seat.key}"
    client.get(path)
    assert html.escape(path) in client.get("/").text
    table.match.seats.filter(index=0).update(key="replaced")
    assert "You have a seat" not in client.get("/").text
