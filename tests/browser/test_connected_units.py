"""A MicroPython board's counts reach a player's phone and an operator's."""

from contextlib import contextmanager

import httpx
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, follow, press
from tests.support.devices import Board
from tests.support.service import wait_for
from tests.support.specs import people


@contextmanager
def table_with_a_board(service, api, folder, **stage):
    """The paths of its venue and its tournament, its match's id, and the board."""
    venue = api.post("venues/", json={"name": "Annex", "silence_seconds": 120}).json()["id"]
    [unit] = api.post(f"venues/{venue}/units/", json={"model": "modern"}).json()["results"]
    code = api.post(f"units/{unit['id']}/code/").json()["code"]
    stages = [{"format": "swiss", "table": 2, **stage}]
    keys = {"name": "Cup", "seed": "count", "entrants": people(2), "move_seconds": 300}
    cup = f"tournaments/{api.post('tournaments/', json=keys | {'stages': stages}).json()['id']}/"
    api.put(f"{cup}venue/", json={"venue": venue, "real_hits": True}).raise_for_status()
    with Board(folder / "board", service.url, code) as board:
        for step in ("start/", "rounds/current/start/"):
            api.post(cup + step).raise_for_status()
        yield f"venues/{venue}/", cup, api.get(f"{cup}matches/").json()["results"][0]["id"], board


def test_a_units_count_reaches_a_phone_and_staff_mend_one_above_twelve(
    service, visit, olga, tmp_path
):
    with table_with_a_board(service, olga, tmp_path) as (venue, cup, match, board):
        links = [one["link"] for one in olga.get(f"{cup}entrants/").json()["results"]]
        seats = [olga.get(f"entries/{link.split('/')[-2]}/").json()["play_link"] for link in links]
        seats = [httpx.URL(link) for link in seats]
        phone = visit()
        phone.goto(str(seats[0]))

        def hit(cards):
            """Hit for whoever is to play, press once the unit knows, and give the hands to come."""

            def owed():
                for seat in seats:
                    path = seat.path.lstrip("/")
                    state = olga.get(path, params=seat.params).json()
                    if turn := state["turn"]:
                        move = {"id": turn["id"], **turn["legal"][-1]}
                        olga.post(f"{path}moves/", params=seat.params, json=move)
                    elif due := olga.get(f"{venue}tables/{match}/").json()["owed"]:
                        return due["seat"], olga.get(path, params=seat.params).json()
                return None

            seat, state = wait_for(owed)
            board.set(shots=[cards], players=True)
            shots = len(board.shots)
            wait_for(lambda: len(board.shots) > shots)
            board.set(players=False)
            return phone.locator(f".seat[data-seat='{seat}'] .count"), state["view"]["counts"][seat]

        hand, before = hit(3)
        expect(hand).to_contain_text(str(before + 3))
        hand, before = hit(13)
        staff = service.log_in(visit(), "olga")
        staff.goto(f"{service.hall_url}/{venue}")
        expect(staff.get_by_text("Table 1 needs a count")).to_be_visible()
        follow(staff, "Open table 1")
        press(staff, "11")
        expect(hand).to_contain_text(str(before + 11))


def test_a_units_count_reaches_an_operator_who_is_asked_for_one_above_twelve(
    service, visit, olga, tmp_path
):
    with table_with_a_board(service, olga, tmp_path, real_cards=True) as (_, _, match, board):
        path = f"matches/{match}/operation/"
        deal = {
            "version": olga.get(path).json()["version"],
            "do": "deal",
            "dealer": 0,
            "top": "red-5",
        }
        olga.post(path, json=deal).raise_for_status()
        page = service.log_in(visit(), "olga")
        page.goto(f"{service.hall_url}/matches/{match}/operate/")

        def hit(cards):
            press(page, "Hits instead")
            expect(page.get_by_text("A connected unit enters this by itself.")).to_be_visible()
            board.press(cards)

        def counts():
            expect(page.get_by_role("button", name="Hits instead")).to_be_visible()
            steps = olga.get(path).json()["steps"]
            return [(step["count"], step.get("source")) for step in steps if step["do"] == "count"]

        hit(3)
        assert counts() == [(3, "unit")]
        hit(13)
        expect(page.get_by_text("The unit saw more cards than it can shoot.")).to_be_visible()
        assert_accessible(page)
        press(page, "11")
        assert counts() == [(3, "unit"), (11, None)]
