"""The main journeys in Firefox and in WebKit, at a phone's width. A script's error fails a test.

It is apart from the tests because it needs both browsers and their drivers.
"""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.support.hall_network import hall_network
from tests.support.other_browsers import Phone, firefox, webkit
from tests.support.seats import MIXED_TABLE, start_table, turns
from tests.support.service import running, wait_for
from tests.support.specs import bots, people, spec

REAL_CARDS = [{"format": "swiss", "table": 2, "rounds": 1, "real_cards": True}]


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with running(tmp_path_factory.mktemp("service"), HITFIRE_LADDER="off") as started:
        yield started


@pytest.fixture(scope="module")
def olga(service):
    with service.api("olga", organizer=True) as api:
        yield api


@pytest.fixture(scope="module")
def network(service):
    with hall_network(service) as proxy:
        yield proxy


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request, service, network, tmp_path_factory):
    with request.param(network.server_port, tmp_path_factory.mktemp("home")) as driver:
        yield Phone(driver, service)


@pytest.fixture
def phone(browser, network):
    network.script_errors.clear()
    yield browser
    browser.become(None)
    assert network.script_errors == []


@pytest.fixture
def table(service, olga):
    """A match with real cards, under way."""
    made = service.start_tournament(spec(entrants=people(2), stages=REAL_CARDS))
    olga.post(f"tournaments/{made}/rounds/current/start/").raise_for_status()
    return olga.get(f"tournaments/{made}/matches/").json()["results"][0] | {"tournament": made}


@pytest.mark.parametrize("fault", ["null.x", "Promise.resolve().then(() => null.x)"])
def test_an_error_in_a_script_is_noticed(phone, network, fault):
    phone.open("/rules/")
    assert phone.driver.execute_script("return isSecureContext") is False
    add = "document.head.append(Object.assign(document.createElement('script'), arguments[0]))"
    phone.driver.execute_script(add, {"type": "module", "text": fault})
    phone.until(lambda: network.script_errors, "the error")
    assert "TypeError" in network.script_errors.pop()


def test_an_organizer_creates_a_tournament_a_player_registers_and_it_starts(phone):
    phone.become("olga")
    phone.open("/tournaments/new/")
    phone.type("[name=name]", "Friday Hits")
    phone.check_layout("new")
    phone.tap("form.new button.primary")
    link = phone.see("#registration input").get_property("value")
    desk = phone.driver.current_url
    for name in ("Ann", "Ben", "Cleo"):
        phone.type("#add [name=name]", name + Keys.ENTER)
        phone.see(".added", name)
    phone.check_layout("desk")

    phone.become(None)
    phone.open(link)
    phone.type("[name=name]", "Zoe")
    phone.check_layout("register")
    phone.tap("main form button.big")
    phone.see("h1", "Zoe")
    own_page = phone.driver.current_url

    phone.become("olga")
    phone.open(desk)
    phone.press("Check in Zoe")
    phone.see("#next", "4 entrants")
    phone.press("Start the tournament", "Review the draw")
    phone.see(".tables", "Zoe")
    phone.check_layout("draw")
    phone.press("Publish the draw", "Start the round")
    phone.see("#next [role=timer]")

    phone.become(None)
    phone.open(own_page)
    phone.see("h2", "Table 1")
    phone.check_layout("player")


def test_a_scorekeeper_taps_one_game_and_types_the_next(phone, olga, table):
    def totals():
        return [seat["total"] for seat in olga.get(f"matches/{table['id']}/").json()["seats"]]

    phone.become("olga")
    phone.open(f"/matches/{table['id']}/score/")
    first, second = (seat["name"] for seat in table["seats"])
    phone.tap(".seat-row", first)
    phone.press("red 7", "blue skip")
    phone.check_layout("keypad")
    phone.tap("#next")
    phone.until(lambda: totals() == [27, 0], "the first game")

    phone.tap(".seat-row", second)
    phone.press("Type")
    phone.type("#typed", "wild wild y3" + Keys.ENTER)
    phone.until(lambda: totals() == [27, 103], "the second game")
    phone.see("h2", f"{second} wins")
    phone.check_layout("sheet")
    phone.press("Undo game 2")
    phone.see("dialog button.primary, dialog button.danger")
    phone.check_layout("undo")
    phone.tap("dialog button.primary, dialog button.danger")
    phone.until(lambda: totals() == [27, 0], "the undoing")


def test_a_spectators_open_page_follows_the_scores(phone, olga, table):
    phone.open(f"/tournaments/{table['tournament']}/")
    phone.see("main", "Person 1")
    phone.driver.execute_script("window.notLoadedAgain = true")
    for number, points in ((1, 37), (2, 41)):
        game = {"number": number, "hands": [0, points]}
        olga.post(f"matches/{table['id']}/sheet/games/", json=game).raise_for_status()
    phone.see(".tile", "78")
    assert phone.driver.execute_script("return window.notLoadedAgain")
    phone.check_layout("tournament")


def test_a_person_plays_a_game_against_a_bot(phone, service):
    def at_its_edge(card):
        """The next card of the hand covers the middle."""
        edge = 10 - card.size["width"] // 2
        ActionChains(phone.driver, 0).move_to_element_with_offset(card, edge, 0).click().perform()

    entrants = [{"name": "Ann"}, {"name": "Otto", "bot": "offensive"}]
    stages = [{"format": "swiss", "table": 2, "rounds": 1}]
    with service.api() as api:
        keys = MIXED_TABLE | {"entrants": entrants, "stages": stages}
        _, [ann] = start_table(service, api, keys)
        phone.open(ann.link)
        for number, (_, state) in enumerate(turns([ann])):
            turn = state["turn"]
            phone.see(f'#table[data-turn="{turn["id"]}"]')
            hand = [card.get_property("value") for card in phone.shown("#hand button")]
            assert sorted(hand) == sorted(state["view"]["hand"])
            if number == 1:
                phone.check_layout("table")
            move = turn["legal"][0]
            if move.get("uno"):
                phone.tap("#uno")
            if move["do"] == "hit":
                phone.tap("#dispenser button")
            elif move["do"] == "play":
                playable = f'#hand [aria-disabled="false"][value="{move["card"]}"]'
                phone.tap(playable, click=at_its_edge)
            if "color" in move:
                phone.tap("#choice button", move["color"])
            if "target" in move:
                phone.tap("#choice button", "Otto")
            phone.until(lambda old=turn: ann.state()["turn"] != old, f"the move {move}")
    phone.see(".verdict", "the match")
    phone.check_layout("verdict")


def test_a_replay_is_scrubbed_with_keys_and_with_the_slider(phone, service, olga):
    stages = [{"format": "knockout", "table": 4}]
    made = service.start_tournament(spec(entrants=bots(4), stages=stages))
    wait_for(lambda: olga.get(f"tournaments/{made}/").json()["state"] == "finished")
    [match] = olga.get(f"tournaments/{made}/matches/").json()["results"]
    phone.open(f"/matches/{match['id']}/replay/")
    phone.see(".seat .card")
    phone.driver.find_element(By.TAG_NAME, "body").send_keys(Keys.RIGHT * 3 + Keys.LEFT)
    phone.until(lambda: phone.driver.current_url.endswith("#game=1&move=2"), "the second move")
    early = phone.texts(".caption")

    phone.tap("[type=range]")
    slider = phone.see("[type=range]")
    move = int(slider.get_property("value"))
    assert move == pytest.approx(int(slider.get_property("max")) / 2, abs=2)
    phone.until(lambda: phone.driver.current_url.endswith(f"&move={move}"), "the middle")
    middle = phone.texts(".caption")
    assert middle != early
    phone.reload()
    phone.until(lambda: phone.texts(".caption") == middle, "the same move")
    phone.check_layout("replay")


def test_venue_staff_add_units_deliver_one_and_swap_it(phone, service, olga):
    venue = olga.post("venues/", json={"name": f"Hall of {phone.driver.name}"}).json()["id"]
    phone.become("olga")
    phone.open(f"/venues/{venue}/units/")
    phone.type("[name=count]", "2" + Keys.ENTER)
    phone.see("#messages", "2 units")
    made = olga.post("tournaments/", json=spec(entrants=people(2), stages=REAL_CARDS)).json()["id"]
    olga.put(f"tournaments/{made}/venue/", json={"venue": venue}).raise_for_status()

    phone.open(f"/venues/{venue}/")
    for step in ("start", "rounds/current/start"):
        olga.post(f"tournaments/{made}/{step}/").raise_for_status()
    phone.see("button", "unit 1 to table 1")
    phone.check_layout("console")
    phone.press("unit 1 to table 1")
    phone.until(lambda: not phone.shown("button", "unit 1 to table 1"), "the delivery")
    phone.tap("a.tile", "Table 1")
    phone.press("Swap in unit 2")
    phone.see("button", "unit 2 to table 1")
    phone.open(f"/venues/{venue}/timeline/")
    phone.check_layout("timeline")
