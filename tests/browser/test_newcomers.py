"""A first game, ordinary UNO between friends, and a rematch."""

from playwright.sync_api import expect

from tests.browser.test_table import PLAYABLE, redeal, tap
from tests.support.browser import DESKTOP, assert_accessible, double_tap, press


def hold(page, selector):
    box = page.locator(selector).first.bounding_box()
    finger = page.context.new_cdp_session(page)
    spot = [{"x": box["x"] + 12, "y": box["y"] + 20}]
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": spot})
    expect(page.locator("#help")).to_be_visible()
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_newcomer_gets_tips_holds_a_card_pauses_and_finds_the_way_back(service, visit):
    page = visit(reduced_motion="reduce")
    page.goto(f"{service.hall_url}/rules/")
    expect(page.locator("td .card[data-face=trade]").first).to_be_visible()
    press(page, "Learn with a guided game")
    expect(page.locator("#sleep:not([hidden])")).to_contain_text("Keep your screen on")
    press(page, "Pause")
    expect(page.locator("#cue")).to_have_text("Paused")
    redeal(service, page, "red-skip blue-1 blue-2", "green-1 green-2", "green-3 green-4")
    page.goto(service.hall_url)
    page.get_by_role("link", name="Go back to it").click()
    press(page, "Resume")
    expect(page.locator("#tip")).to_contain_text("Play red or another 5")

    hold(page, PLAYABLE)
    expect(page.locator("#help")).to_contain_text("The next player loses the turn.")
    assert_accessible(page)
    press(page, "Close")
    expect(page.locator("#hand button")).to_have_count(3)
    tap(page, {"do": "play", "card": "red-skip"}, [])
    expect(page.locator(".log")).to_contain_text("You play a red Skip. Puffin misses a turn.")
    press(page, "More")
    press(page, "Cards")
    expect(page.locator("#help h2")).to_contain_text(["Skip", "Hit 2", "Wild Attack"])
    expect(page.locator("#cue")).to_have_text("Paused")


def test_friends_challenge_draw_and_pass_in_ordinary_uno_and_have_one_rematch(service, visit):
    ann, kim = visit(DESKTOP, reduced_motion="reduce"), visit(reduced_motion="reduce")
    ann.goto(f"{service.hall_url}/play/")
    ann.get_by_label("Your name").fill("Ann")
    ann.get_by_label("Players").select_option("8")
    ann.locator("[name=edition][value=blast]").check()
    expect(ann.get_by_label("Players").locator("option")).to_have_text(list("23456"))
    expect(ann.get_by_role("checkbox", name="Stacking")).to_be_hidden()
    ann.locator("[name=edition][value=classic]").check()
    ann.get_by_label("Players").select_option("2")
    press(ann, "Invite friends")
    kim.goto(ann.get_by_label("Link to the table").input_value())
    kim.get_by_label("Your name").fill("Kim")
    press(kim, "Take a seat")
    expect(ann.locator("#hand button").first).to_be_visible()
    expect(ann.get_by_role("button", name="Pause")).to_be_hidden()

    redeal(service, ann, "red-9 red-8 wild-draw4", "green-1 green-2")
    expect(ann.locator(PLAYABLE)).to_have_count(3)
    for key in ("ArrowLeft", "ArrowLeft", "?"):
        ann.keyboard.press(key)
    expect(ann.locator("#help")).to_contain_text("is a bluff if")
    for key in ("Escape", "Enter", "b"):
        ann.keyboard.press(key)
    expect(kim.locator("#cue")).to_have_text("Your turn: challenge or draw 4")
    expect(ann.locator(".owed")).to_have_text("+4 to draw")
    assert_accessible(kim)
    press(kim, "Challenge")
    expect(kim.locator("#reveal .card")).to_have_count(2)
    expect(ann.locator(".log")).to_contain_text("You must draw 4 cards.")
    expect(ann.locator("#reveal")).to_be_hidden()

    double_tap(kim, "Draw")
    expect(kim.get_by_role("button", name="Pass")).to_be_enabled()
    press(kim, "Pass")
    expect(ann.locator(".log")).to_contain_text("Kim keeps the card and passes.")

    ann.on("dialog", lambda dialog: dialog.accept())
    press(ann, "Resign")
    expect(kim.locator(".trophy + .verdict")).to_have_text("You win the match")
    expect(ann.locator(".verdict:first-child")).to_have_text("Kim wins the match")
    double_tap(kim, "Rematch")
    expect(kim.locator("#company")).to_contain_text("Not back yet")
    expect(ann.locator("#cue")).to_contain_text("Kim wants a rematch.")
    press(ann, "Rematch")
    for page in (ann, kim):
        expect(page.locator("#hand button").first).to_be_visible()
    assert ann.url.split("?")[0] == kim.url.split("?")[0]
