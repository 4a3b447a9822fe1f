"""The spectators' pages on the running service."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible
from tests.support.seats import MIXED_TABLE, start_table, turns
from tests.support.service import wait_for
from tests.support.specs import bots, people, spec
from tests.support.watching import MARKUP

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
FACES = ".seat .card:not([data-color=back])"
LETTER_SIZE = """() => {
  const text = document.querySelector(".lines .name, .round-clock > *, .seat .name");
  return text && parseFloat(getComputedStyle(text).fontSize);
}"""


def first_match(service, tournament, **query):
    with service.api() as api:
        path = f"tournaments/{tournament}/matches/"
        return wait_for(lambda: api.get(path, params=query).json()["results"])[0]["id"]


def commentator_key(service, tournament):
    settings = {"commentator": True, "commentator_delay": 0}
    with service.api("olga", organizer=True) as api:
        changed = api.patch(f"tournaments/{tournament}/settings/", json=settings)
    return changed.json()["commentator_key"]


def real_cards(service):
    stages = [{"format": "swiss", "table": 2, "rounds": 1, "real_cards": True}]
    made = service.start_tournament(spec(entrants=people(4), stages=stages))
    with service.api("olga", organizer=True) as api:
        api.post(f"tournaments/{made}/rounds/current/start/", json={}).raise_for_status()
    return made


@pytest.fixture(scope="module")
def knockout(service):
    entrants = [{**bot, "name": f"{MARKUP} {n}"} for n, bot in enumerate(bots(8))]
    stages = [{"format": "knockout", "table": 4}]
    rules = {"target": 2000, "max_games": 2}
    made = service.start_tournament(spec(entrants=entrants, stages=stages, rules=rules))
    with service.api() as api:
        wait_for(lambda: api.get(f"tournaments/{made}/").json()["state"] == "finished")
    return made


def test_a_table_plays_out_with_hands_for_the_commentator_alone(service, visit):
    with service.api() as api, service.api("olga", organizer=True) as organizer:
        made, players = start_table(service, api, MIXED_TABLE)
        page = visit(reduced_motion="reduce")
        page.goto(f"{service.hall_url}/tournaments/{made}/")
        page.get_by_role("link", name="Watch this table").click()
        expect(page.locator(".log li").first).to_be_visible()
        player, state = next(turns(players))
        page.reload()
        expect(page.get_by_role("timer")).to_be_visible()
        player.move(id=state["turn"]["id"], **state["turn"]["legal"][0]).raise_for_status()
        name = state["names"][state["seat"]]
        expect(page.locator(".log")).to_contain_text(f"{name} plays")
        assert page.locator(FACES).count() == 0
        change = {"visibility": "private"}
        organizer.patch(f"tournaments/{made}/settings/", json=change).raise_for_status()
    # The open page loads itself again, which would cut the next step short.
    expect(page.get_by_text("There is no such match.")).to_be_visible()
    page.goto(f"{service.hall_url}/tournaments/{made}/?key={commentator_key(service, made)}")
    page.get_by_role("link", name="Watch this table").click()
    expect(page.get_by_text("Commentator’s view")).to_be_visible()
    expect(page.locator(FACES).nth(20)).to_be_visible()
    assert_accessible(page)


def test_the_bracket_joins_those_who_went_through_and_leads_to_a_result(service, knockout, visit):
    page = visit(reduced_motion="reduce")
    page.goto(f"{service.hall_url}/tournaments/{knockout}/bracket/")
    expect(page.locator(".bracket path")).to_have_count(3)
    expect(page.locator(".champion")).to_be_in_viewport()
    assert_accessible(page)
    winner = page.locator(".through .name").last.inner_text()
    page.locator("a.box").last.click()
    expect(page.locator(".verdict")).to_have_text(f"{winner} wins the match")
    expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()
    assert MARKUP in winner and page.evaluate("window.hacked") is None


def test_a_replay_is_scrubbed_linked_to_checked_and_saved(service, knockout, visit, tmp_path):
    page = visit(DESKTOP, reduced_motion="reduce")
    page.goto(f"{service.hall_url}/matches/{first_match(service, knockout)}/replay/")
    expect(page.locator(FACES).nth(27)).to_be_visible()
    for key in ("Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"#game=2&move=1$"))
    page.get_by_role("slider").fill("9")
    expect(page).to_have_url(re.compile(r"#game=2&move=9$"))
    caption = page.locator(".caption").inner_text()
    page.reload()
    expect(page.locator(".caption")).to_have_text(caption)
    expect(page.locator(".chances .legend strong")).to_have_text([re.compile(r"^\d+%$")] * 4)

    page.get_by_text("Check the deal").click()
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#fair .good")).to_have_count(2)
    page.get_by_label("Hash").fill("0" * 64)
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#fair .bad")).to_contain_text("does not have this hash")
    assert_accessible(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Save the replay").click()
    download.value.save_as(tmp_path / "replay.html")
    saved = visit(offline=True)
    saved.goto((tmp_path / "replay.html").as_uri() + "#game=2&move=9")
    expect(saved.locator(".caption")).to_have_text(caption)
    assert MARKUP in caption and saved.evaluate("window.hacked") is None


def test_the_projector_cycles_in_large_letters_and_ten_seats_fit_it_and_the_overlay(service, visit):
    stages = [{"format": "knockout", "table": 10}]
    made = service.start_tournament(spec(entrants=bots(20), stages=stages, pace=60))
    key = commentator_key(service, made)
    page = visit(PROJECTOR, reduced_motion="reduce")

    def assert_ten_seats_fit():
        expect(page.locator(".status")).to_contain_text("Game 1")
        boxes = page.locator(".seat").evaluate_all("s => s.map(e => e.getBoundingClientRect())")
        assert len(boxes) == 10
        assert all(min(b["x"], b["y"], 1920 - b["right"], 1080 - b["bottom"]) >= 0 for b in boxes)

    page.clock.install()
    page.goto(f"{service.hall_url}/tournaments/{made}/projector/?seconds=600&key={key}")
    slide = page.locator("#slide")
    for number, kind in enumerate(("seatings", "seatings", "clock", "standings", "standings")):
        expect(slide).to_have_attribute("data-number", str(number))
        expect(slide).to_have_attribute("data-kind", kind)
        assert page.wait_for_function(LETTER_SIZE).json_value() >= 54
        # The other slides are drawn as the first is.
        if number == 0 or kind == "clock":
            assert_accessible(page)
        page.clock.fast_forward(601_000)
    assert_ten_seats_fit()
    assert page.locator(FACES).count() == 0
    assert_accessible(page)
    page.clock.fast_forward(1201_000)
    expect(slide).to_have_attribute("data-number", "0")

    page.goto(f"{service.hall_url}/tournaments/{made}/overlay/?key={key}")
    assert_ten_seats_fit()
    assert page.locator(".felt").bounding_box()["height"] < 1080 * 0.4
    colours = "[document.body, document.documentElement].map(e => getComputedStyle(e).background)"
    assert all(colour.startswith("rgba(0, 0, 0, 0) none") for colour in page.evaluate(colours))
    assert_accessible(page)


def test_a_phone_in_the_dark_finds_its_table_and_sees_the_standings_move(service, visit):
    made = real_cards(service)
    cup = f"{service.hall_url}/tournaments/{made}/"
    page = visit(color_scheme="dark", reduced_motion="reduce")
    for address in (
        service.hall_url,
        service.hall_url + "/rules/",
        cup + "rounds/",
        cup + "screens/",
    ):
        page.goto(address)
        assert_accessible(page)
    page.get_by_role("link", name="Find my table").click()
    page.get_by_label("Your name").fill("3 pers")
    page.get_by_role("button", name="Find").click()
    expect(page.locator(".where")).to_contain_text(re.compile(r"Table \d seat \d"))
    assert_accessible(page)

    page.goto(cup)
    assert page.evaluate("isSecureContext") is False
    page.get_by_label("Show tiebreaks").check()
    page.evaluate("window.board = document.querySelector('.board')")
    names = page.locator("#standings tbody th > a")
    leader = names.first.inner_text()
    with service.api("olga", organizer=True) as api:
        # The first table is the featured one, and plays on.
        table = api.get(f"tournaments/{made}/matches/").json()["results"][1]
        winner = next(seat for seat in table["seats"] if seat["name"] != leader)
        game = {"number": 1, "hands": [120, 0] if winner["seat"] else [0, 120]}
        api.post(f"matches/{table['id']}/sheet/games/", json=game).raise_for_status()
    expect(names.first).to_have_text(winner["name"])
    expect(page.get_by_text("Ahead of").first).to_be_visible()
    assert page.evaluate("window.board.isConnected")
    assert_accessible(page)


def test_real_cards_show_as_they_are_scored_and_the_next_table_is_then_featured(service, visit):
    made = real_cards(service)
    with service.api("olga", organizer=True) as api:
        table = first_match(service, made)
        overlay, page = visit(DESKTOP, reduced_motion="reduce"), visit(reduced_motion="reduce")
        overlay.clock.install()
        overlay.goto(f"{service.hall_url}/tournaments/{made}/overlay/")
        page.goto(f"{service.hall_url}/matches/{table}/")
        totals = page.locator("[data-games] tfoot td")

        def enter(path, **body):
            api.post(f"matches/{table}/sheet/{path}/", json=body).raise_for_status()

        enter("games", number=1, hands=["", "red-7 wild"])
        expect(page.locator(".sheet").get_by_role("img", name="red 7")).to_be_visible()
        expect(totals).to_have_text(["57", "–"])
        assert_accessible(page)
        enter("changes", do="undo", number=1)
        expect(page.get_by_text("No game is scored yet")).to_be_visible()
        enter("games", number=1, hands=[120, 0])
    expect(totals).to_have_text(["–", "120"])
    expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()
    expect(overlay.locator(".status")).to_contain_text("Match over")
    overlay.clock.fast_forward(10_000)
    expect(overlay.locator(".caption")).to_contain_text("Table 2")
    page.get_by_role("link", name="Watch the replay").click()
    page.get_by_role("slider").press("End")
    expect(page.locator(".verdict")).to_contain_text("wins the match")
