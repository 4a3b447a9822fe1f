"""People at the table page."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

import engine
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.seats import MIXED_TABLE, start_table, turns
from tests.support.service import wait_for

PLAYABLE = '#hand [aria-disabled="false"]'


def cards(page, selector="#hand button"):
    return page.locator(selector).evaluate_all("buttons => buttons.map((b) => b.value).sort()")


def tap(page, move, names):
    if move["do"] == "hit":
        page.get_by_role("button", name="Hit", exact=True).tap()
    elif move["do"] == "play":
        page.locator(f'{PLAYABLE}[value="{move["card"]}"]').first.tap(position={"x": 12, "y": 20})
    if "color" in move:
        page.locator("#choice").get_by_role("button", name=move["color"]).tap()
    if "target" in move:
        page.locator("#choice").get_by_role("button", name=names[move["target"]]).tap()


def redeal(service, page, *hands):
    match = urlsplit(page.url).path.split("/")[2]
    code = "from tests.support.phones import redeal\n"
    service.install.python(f"{code}redeal({match!r}, {hands!r})")


def test_two_phones_and_two_bots_play_a_match_with_a_catch_a_timeout_and_a_reload(service, visit):
    with service.api() as api, service.api("olga", organizer=True) as organizer:
        tournament, players = start_table(service, api, MIXED_TABLE)
        # One phone with cards that fly is enough, as they are costly to draw.
        motions = ("no-preference", "reduce")
        pages = {p: visit(reduced_motion=m) for p, m in zip(players, motions, strict=True)}
        for player, page in pages.items():
            page.goto(player.link)

        def set_clock(seconds):
            change = {"move_seconds": seconds}
            organizer.patch(f"tournaments/{tournament}/settings/", json=change).raise_for_status()

        forgot = False
        for number, (player, state) in enumerate(turns(players)):
            page, turn = pages[player], state["turn"]
            if number == 2:
                set_clock(600)
                expect(page.locator(".log")).to_contain_text("You run out of time")
                continue
            if number == 3:
                page.reload()
            page.locator(f'#table[data-turn="{turn["id"]}"]').wait_for()
            assert cards(page) == sorted(state["view"]["hand"])
            assert {*cards(page, PLAYABLE)} == {m["card"] for m in turn["legal"] if "card" in m}
            if number == 1:
                set_clock(5)
            move = turn["legal"][0]
            if move.get("uno") and forgot:
                page.get_by_role("button", name="UNO").dblclick(delay=150)
            forgot = forgot or "uno" in move
            with page.expect_response("**/moves/*") as answer:
                tap(page, move, state["names"])
            assert answer.value.ok

        for page in pages.values():
            expect(page.locator(".verdict")).to_contain_text(re.compile("wins? the match"))
        assert_accessible(page)
        expect(page.get_by_role("link", name="What’s next")).to_be_visible()
        assert "key" not in page.get_by_role("link", name="Replay").get_attribute("href")
        record = wait_for(lambda: api.get(f"matches/{player.match}/record/").json().get("events"))
        assert {"catch", "fault"} <= {event["type"] for event in record}
        assert engine.verify(api.get(f"matches/{player.match}/record/").json()).ok
        sealed = api.get(f"matches/{player.match}/").json()["seed_hash"]
        expect(page.locator("#side")).to_contain_text(sealed)


def test_friends_meet_by_a_link_and_play_by_keyboard_with_no_motion(service, visit):
    host, friend = visit(DESKTOP, reduced_motion="reduce"), visit()
    host.goto(f"{service.hall_url}/play/")
    host.get_by_label("Your name").fill("<i>Ann</i>")
    host.get_by_label("Players").select_option("2")
    assert_accessible(host)
    host.get_by_role("button", name="Invite friends").click()
    assert_accessible(host)
    friend.goto(host.get_by_label("Link to the table").input_value())
    expect(friend.locator("h1")).to_have_text("<i>Ann</i> invites you to play")
    assert_accessible(friend)
    friend.get_by_role("button", name="Take a seat").tap()
    expect(host.locator("#hand button").first).to_be_visible()
    host.evaluate("Element.prototype.animate = () => { throw Error('Something moved.'); }; 0")

    numbers = [f"{color}-{n}" for color in ("yellow", "green", "blue") for n in range(1, 10)]
    redeal(service, host, "red-9 wild", " ".join([*numbers, "red-1", "red-2", "red-3"]))
    expect(friend.locator("#hand button")).to_have_count(30)
    for button in friend.locator("#hand button, #controls button:visible").all():
        expect(button).to_be_in_viewport(ratio=1)
    assert_accessible(friend)
    # From here on the friend's phone is too slow to finish an animation.
    friend.evaluate("window.setTimeout = () => 0; 0")
    expect(host.locator(PLAYABLE)).to_have_count(2)
    host.keyboard.press("ArrowLeft")
    host.keyboard.press("Enter")
    expect(host.locator("#cue")).to_have_text("Name a colour")
    host.keyboard.press("g")
    expect(friend.locator(PLAYABLE)).to_have_count(9)
    friend.get_by_role("button", name="Catch").tap()
    expect(host.locator(".log")).to_contain_text("Guest catches you")
    expect(friend.locator(".log")).to_contain_text("You catch <i>Ann</i>")

    host.on("dialog", lambda dialog: dialog.accept())
    host.get_by_role("button", name="Resign").click()
    expect(friend.locator("#cue")).to_have_text("You win the match!")
