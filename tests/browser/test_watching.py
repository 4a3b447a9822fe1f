"""The spectators' pages of one running demo."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible
from tests.support.events import bots, people, spec
from tests.support.service import running, wait_for
from tests.support.watching import MARKUP

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
LETTER_SIZE = """() => {
  const text = document.querySelector(".lines .name, .huge, .seat .name");
  return text && parseFloat(getComputedStyle(text).fontSize);
}"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with running(tmp_path_factory.mktemp("demo"), "demo") as started:
        yield started


@pytest.fixture(scope="module")
def cup(demo):
    """The address that the demo prints."""
    return re.search(r"Hitfire is at (\S+)", demo.output)[1]


def first_match(demo, tournament, **query):
    with demo.api() as api:
        path = f"tournaments/{tournament}/matches/"
        return wait_for(lambda: api.get(path, params=query).json()["results"])[0]["id"]


def commentator_key(demo, tournament):
    settings = {"commentator": True, "commentator_delay": 0}
    with demo.api("olga", organizer=True) as api:
        changed = api.patch(f"tournaments/{tournament}/settings/", json=settings)
    return changed.json()["commentator_key"]


@pytest.fixture(scope="module")
def knockout(demo):
    entrants = [{**bot, "name": f"{MARKUP} {n}"} for n, bot in enumerate(bots(8))]
    stages = [{"format": "knockout", "table": 4}]
    rules = {"target": 2000, "max_games": 2}
    made = demo.start_tournament(spec(entrants=entrants, stages=stages, rules=rules))
    with demo.api() as api:
        wait_for(lambda: api.get(f"tournaments/{made}/").json()["state"] == "finished")
    return made


def test_a_phone_in_the_hall_sees_the_standings_move_without_a_reload(cup, visit):
    page = visit(reduced_motion="reduce")
    page.goto(cup)
    assert page.evaluate("isSecureContext") is False
    page.get_by_label("Show tiebreaks").check()
    page.evaluate("window.board = document.querySelector('.board')")
    names = page.locator("#standings tbody th > a")
    before = names.all_inner_texts()
    assert_accessible(page)
    expect(names).not_to_have_text(before)
    assert sorted(names.all_inner_texts()) == sorted(before)
    expect(page.get_by_text("Above the next").first).to_be_visible()
    assert page.evaluate("window.board.isConnected")


def test_a_visitor_goes_from_the_front_page_to_a_match_that_plays_out(demo, visit):
    page = visit(reduced_motion="reduce")
    page.goto(demo.hall_url)
    assert_accessible(page)
    page.get_by_role("link", name="Watch this table").click()
    newest = page.locator(".log li").first
    expect(newest).not_to_have_text(newest.inner_text())
    assert page.locator(".seat .card:not([data-color=back])").count() == 0
    assert_accessible(page)


def test_the_other_pages_suit_a_phone_in_the_dark(demo, cup, visit):
    page = visit(color_scheme="dark")
    page.goto(cup + "find/")
    page.get_by_label("Your name").fill("albat")
    page.get_by_role("button", name="Find").click()
    expect(page.locator(".where")).to_contain_text(re.compile(r"Table \d seat \d"))
    assert_accessible(page)
    for address in (cup + "rounds/", cup + "screens/", demo.hall_url + "/rules/"):
        page.goto(address)
        assert_accessible(page)


def test_the_bracket_joins_those_who_went_through_and_leads_to_a_result(demo, knockout, visit):
    page = visit(reduced_motion="reduce")
    page.goto(f"{demo.hall_url}/tournaments/{knockout}/bracket/")
    expect(page.locator(".bracket path")).to_have_count(4)
    assert_accessible(page)
    winner = page.locator(".through .name").last.inner_text()
    page.locator(".box").last.click()
    expect(page.locator(".verdict")).to_have_text(f"{winner} wins the match")
    expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()
    assert_accessible(page)
    assert MARKUP in winner and page.evaluate("window.hacked") is None


def test_a_replay_is_scrubbed_linked_to_checked_and_saved(demo, knockout, visit, tmp_path):
    page = visit(DESKTOP, reduced_motion="reduce")
    page.goto(f"{demo.hall_url}/matches/{first_match(demo, knockout)}/replay/")
    expect(page.locator(".seat .card:not([data-color=back])").nth(27)).to_be_visible()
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
    assert_accessible(saved)
    assert MARKUP in caption and saved.evaluate("window.hacked") is None


def test_the_projector_cycles_by_itself_in_large_letters(cup, visit):
    page = visit(PROJECTOR, reduced_motion="reduce")
    page.clock.install()
    page.goto(cup + "projector/?seconds=600")
    slide, seen = page.locator("#slide"), []
    for number in range(int(slide.get_attribute("data-count"))):
        expect(slide).to_have_attribute("data-number", str(number))
        if (kind := slide.get_attribute("data-kind")) not in seen:
            seen.append(kind)
            assert page.wait_for_function(LETTER_SIZE).json_value() >= 54
            assert_accessible(page)
        page.clock.fast_forward(1201_000 if kind == "table" else 601_000)
    assert seen == ["seatings", "clock", "standings", "table"]
    expect(slide).to_have_attribute("data-number", "0")


def test_ten_seats_fit_the_projector_and_the_overlay_is_transparent(demo, visit):
    stages = [{"format": "knockout", "table": 10}]
    made = demo.start_tournament(spec(entrants=bots(10), stages=stages, pace=60))
    key = commentator_key(demo, made)
    page = visit(PROJECTOR, reduced_motion="reduce")
    for screen in ("projector", "overlay"):
        page.goto(f"{demo.hall_url}/tournaments/{made}/{screen}/?show=table&key={key}")
        expect(page.locator(".status")).to_contain_text("Game 1")
        expect(page.locator(".seat")).to_have_count(10)
        for seat in page.locator(".seat").all():
            expect(seat).to_be_in_viewport(ratio=1)
    assert page.locator(".felt").bounding_box()["height"] < 1080 * 0.4
    colours = "[document.body, document.documentElement].map(e => getComputedStyle(e).background)"
    assert all(colour.startswith("rgba(0, 0, 0, 0) none") for colour in page.evaluate(colours))
    assert_accessible(page)


def test_a_commentator_of_a_private_event_sees_the_hands(demo, visit):
    made = demo.start_tournament(spec(entrants=bots(4), visibility="private", pace=60))
    page = visit(reduced_motion="reduce")
    page.goto(f"{demo.hall_url}/tournaments/{made}/?key={commentator_key(demo, made)}")
    page.get_by_role("link", name="Watch this table").click()
    expect(page.get_by_text("Commentator’s view")).to_be_visible()
    expect(page.locator(".seat .card:not([data-color=back])").nth(27)).to_be_visible()
    assert_accessible(page)


def test_real_cards_show_as_they_are_scored_and_the_next_table_is_then_featured(demo, visit):
    stages = [{"format": "swiss", "table": 2, "rounds": 1, "real_cards": True}]
    made = demo.start_tournament(spec(entrants=people(4), stages=stages))
    with demo.api("olga", organizer=True) as api:
        api.post(f"tournaments/{made}/rounds/current/start/", json={}).raise_for_status()
        table = first_match(demo, made)
        overlay, page = visit(PROJECTOR), visit(reduced_motion="reduce")
        overlay.clock.install()
        overlay.goto(f"{demo.hall_url}/tournaments/{made}/overlay/")
        page.goto(f"{demo.hall_url}/matches/{table}/")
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
    expect(overlay.locator(".status")).to_contain_text("Final")
    overlay.clock.fast_forward(10_000)
    expect(overlay.locator(".caption")).to_contain_text("Table 2")
    page.get_by_role("link", name="Watch the replay").click()
    page.get_by_role("slider").press("End")
    expect(page.locator(".verdict")).to_contain_text("wins the match")
