"""An operator's phone and a spectator's screen, against the running service."""

import json
import re

from playwright.sync_api import expect
from websockets.sync.client import connect

from engine import Rules, verify
from engine.catalog import describe_edition
from tests.support.browser import DESKTOP, PHONE, answer_late, assert_accessible, double_tap
from tests.support.operated import HAND, RealCards
from tests.support.service import wait_for

RULES = {"edition": "attack", "max_games": 1}
CARDS = describe_edition(Rules(RULES))["cards"]
# By the bot's seat: a short game with a wild, a discard-all, a hit of the bot's and an UNO call.
SEEDS = ("operate 64", "operate 187", "operate 64")
HEAR = "window.heard = []; speechSynthesis.speak = (words) => heard.push(words.text)"


class Phone:
    """Enters with taps what the API takes as an entry."""

    def __init__(self, service, page, api, bot, rules=RULES):
        entrants = [{"name": "Ada"}, {"name": "Bo <b>&"}, {"name": "Robo", "bot": bot}]
        stage = {"format": "knockout", "table": 3, "real_cards": True}
        spec = {"name": "Final", "seed": "s", "rules": rules, "entrants": entrants}
        path = f"tournaments/{service.start_tournament({**spec, 'stages': [stage]})}/"
        api.post(f"{path}rounds/current/start/").raise_for_status()
        self.match = api.get(f"{path}matches/").json()["results"][0]["id"]
        self.page, self.api = page, api
        self.names = [seat["name"] for seat in self.table["seats"]]
        service.log_in(page, "olga")
        page.add_init_script(HEAR)
        page.goto(f"{service.hall_url}/matches/{self.match}/operate/")

    @property
    def table(self):
        return self.api.get(f"matches/{self.match}/operation/").json()

    def tap(self, *labels):
        for label in labels:
            name = CARDS.get(label, {}).get("title", label) if isinstance(label, str) else label
            self.page.get_by_role("button", name=name, exact=True).click()

    def step(self, *labels):
        """Tap, and give the table once the entry is in and the bot has answered."""
        shown = self.page.locator("#operate")
        version = shown.get_attribute("data-version")
        self.tap(*labels)
        expect(shown).not_to_have_attribute("data-version", version)
        return wait_for(lambda: ((t := self.table)["need"]["need"] != "bot" or t["answer"]) and t)

    def enter(self, do, **entry):
        names, done = self.names, re.compile("^Done|^Nothing else")
        if do == "deal":
            return self.step(names[entry["dealer"]], *entry["hand"], entry["top"])
        if do in ("play", "open"):
            aim = f", at {names[entry['target']]}" if "target" in entry else ""
            card = [entry["card"]] if "card" in entry else []
            color = [entry["color"] + aim] if "color" in entry else []
            return self.step(*card, *color, *([*entry["with"], done] if "with" in entry else []))
        if do == "count":
            return self.step(str(entry["count"] or "Nothing"))
        if do in ("cards", "left"):
            return self.step(*entry["cards"], *([done] if do == "left" else []))
        labels = {"hit": "Hits instead", "bot": "Done", "uno": re.compile("called UNO")}
        return self.step(labels.get(do, "Score the game"))


def spectator(service, visit, phone):
    page, frames = visit(DESKTOP, reduced_motion="reduce"), []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda f: frames.extend(json.loads(f))))
    page.goto(f"{service.hall_url}/matches/{phone.match}/")
    return page, frames


def assert_shows(watcher, view):
    expect(watcher.locator(".cover")).to_be_hidden()
    expect(watcher.locator(".pile")).to_have_attribute("data-top", view["top"])
    expect(watcher.locator(".seat[aria-current=true]")).to_have_attribute(
        "data-seat", str(view["turn"])
    )
    for seat, count in enumerate(view["counts"]):
        expect(watcher.locator(f".seat[data-seat='{seat}'] .count")).to_have_text(
            f"{count} card" + "s" * (count != 1)
        )


def test_a_whole_game_with_a_wrong_entry_and_its_undo(service, visit, olga):
    phone = Phone(service, visit(), olga, "offensive")
    page, (watcher, frames) = phone.page, spectator(service, visit, phone)
    table, checked, done = phone.table, set(), []
    cards = RealCards(RULES, 3, SEEDS[table["bot"]])
    phone.tap("Speak")
    while (need := table["need"]["need"]) != "over":
        entry = cards.entry(table)
        if need not in checked:
            checked.add(need)
            if need in ("bot", "left"):
                assert_accessible(page)
            if need == "move":
                assert_accessible(page)
                wrong = next(card for card in table["playable"] if card != entry.get("card"))
                assert_shows(watcher, phone.step(wrong)["view"])
                page.reload()
                assert phone.step("Undo")["view"] == table["view"]
                assert_shows(watcher, table["view"])
        if need == "score":
            # Up to here, a spectator was sent no cards but those that lay on the table.
            hidden = [e.get("cards", 0) for e in frames] + next(
                e["hands"] for e in frames if e["type"] == "deal"
            )
            assert {type(cards) for cards in hidden} == {int}
        done.append(entry)
        table = phone.enter(**entry)
        if table["need"]["need"] == "bot":
            assert_shows(watcher, table["view"])
    assert checked >= {"deal", "move", "bot", "count", "cards", "call", "left", "score"}
    assert any("color" in entry for entry in done) and any("with" in entry for entry in done)
    assert any(words.startswith("Robo plays") for words in page.evaluate("heard"))
    assert [seat["total"] for seat in table["seats"]] == cards.match.scoreboard.totals
    verdict = f"{phone.names[cards.match.scoreboard.places().index(1)]} wins the match"
    expect(page.locator("#ask")).to_have_text(verdict)
    expect(watcher.locator(".verdict")).to_have_text(verdict)
    assert verify(phone.api.get(f"matches/{phone.match}/record/").json()).ok


def test_a_remote_bot_a_lost_network_and_a_correction(service, visit, olga):
    headers = {"Authorization": f"Bearer {service.token('olga')}"}
    with connect(f"{service.ws_url}/ws/bots/seated/", additional_headers=headers) as socket:
        socket.recv(60)
        phone = Phone(service, visit(), olga, "olga/seated")
        page, bot = phone.page, phone.names.index("Robo")
        assert json.loads(socket.recv(60))["type"] == "start"
        phone.tap(phone.names[bot - 1], *HAND[:3])
        page.reload()
        phone.tap(*HAND[3:], "red-5")
        turn = json.loads(socket.recv(60))
        socket.send(json.dumps({"match": phone.match, "id": turn["id"], "move": turn["legal"][1]}))
        expect(page.locator(".decision strong")).to_have_text("red 2")
    page.context.set_offline(True)
    phone.tap("Done")
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#last")).to_have_text("Robo plays red 2.")

    phone.tap("Correct", re.compile("Change the top card"), "wild", "blue", "Ada is to play")
    phone.tap("Ada: one card fewer", "Change its 6 cards", "Remove red 1", "Done")
    # The draft outlasts a poll, whose JSON comes from PostgreSQL with its keys in another order.
    page.wait_for_event("requestfinished", lambda request: request.url.endswith("/operation/"))
    assert_accessible(page)
    view = phone.step("Correct and play on")["view"]
    assert (view["color"], sorted(view["counts"])) == ("blue", [5, 6, 7])
    watcher, frames = spectator(service, visit, phone)
    assert_shows(watcher, view)
    assert [card for card in HAND if card in json.dumps(frames)] == ["red-2"]
    phone.tap("Steps")
    assert phone.step(re.compile("Robo plays red 2"))["answer"]["move"]["card"] == "red-2"
    assert_shows(watcher, phone.table["view"])


def assert_wilds_are_clear_of_the_tools(page):
    page.evaluate("scrollTo(0, 0)")
    wild = page.locator(".keypad .keys").last.bounding_box()
    assert wild["y"] + wild["height"] <= page.locator("#tools").bounding_box()["y"]


def test_double_taps_enter_one_step_and_half_a_hand_is_questioned(service, visit, olga):
    # What a phone's browser leaves of its screen.
    screen = PHONE | {"viewport": {"width": 390, "height": 664}}
    phone = Phone(service, visit(screen), olga, "offensive")
    page, bot = answer_late(phone.page), phone.names.index("Robo")
    double_tap(page, phone.names[bot])
    expect(page.locator("#ask")).to_contain_text("0 of 7")
    assert_wilds_are_clear_of_the_tools(page)
    phone.tap(*HAND[:6])
    double_tap(page, re.compile(f"^{CARDS[HAND[6]]['title']}$"))
    expect(page.locator("#ask")).to_have_text("Which card is turned up?")
    double_tap(page, re.compile("^red 5$"))
    expect(page.locator("#ask")).to_contain_text("plays…")
    assert [step["do"] for step in phone.table["steps"]] == ["deal"]

    counts = [7 if seat == bot else 6 if seat == (bot + 2) % 3 else 0 for seat in range(3)]
    ending = {"do": "correct", "counts": counts, "version": phone.table["version"]}
    olga.post(f"matches/{phone.match}/operation/", json=ending).raise_for_status()
    expect(page.locator("#ask")).to_contain_text("0 of 6")
    phone.tap("yellow-8", "yellow-9")
    assert_wilds_are_clear_of_the_tools(page)
    with page.expect_event("dialog") as asked:
        phone.tap("2 of 6 entered. Is that all?")
    assert "should hold 6 cards" in asked.value.message


def test_a_challenge_between_people_says_who_takes_how_many(service, visit, olga):
    phone = Phone(service, visit(), olga, "offensive", {"edition": "classic"})
    bot = phone.table["bot"]
    bluffer, victim = (bot + 1) % 3, (bot + 2) % 3
    phone.enter("deal", dealer=bot, hand=HAND, top="red-5")
    phone.step("wild draw 4", "blue")
    phone.step("Challenges")
    expect(phone.page.get_by_text(f"No bluff: {phone.names[victim]} takes 6")).to_be_visible()
    table = phone.step(f"Yes, a bluff: {phone.names[bluffer]} takes 4")
    assert (table["view"]["counts"][bluffer], table["need"]["seat"]) == (10, victim)
