"""The score sheet on a phone, against the running service."""

import json
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from engine import HandError, card_points, parse_hand
from tests.support.browser import DESKTOP, PHONE, answer_late, assert_accessible, double_tap, follow
from tests.support.service import HALL, wait_for

NAMES = ["Ada", "Bo <b>&", "Cleo", "Dev"]
SCOREKEEPER = """
from tournaments.accounts.signup import sign_up
kim = sign_up(username="kim", password="green skip seven")
from tournaments.core.models import Role
Role.objects.create(tournament_id="{tournament}", user=kim, kind=Role.Kind.SCOREKEEPER)
"""


@pytest.fixture
def event(service, olga, visit):
    """Two rounds at one table, the first under way."""
    stage = {"format": "swiss", "table": 4, "rounds": 2, "real_cards": True, "minutes": 30}
    entrants = [{"name": name} for name in NAMES]
    spec = {"name": "Club night", "rules": {"target": 200}, "entrants": entrants, "stages": [stage]}
    path = f"tournaments/{service.start_tournament(spec)}/"

    def start_round():
        olga.post(f"{path}rounds/current/start/").raise_for_status()
        return olga.get(f"{path}matches/").json()["results"][-1]

    def open_page(address, screen=PHONE, *, logged_in=True):
        page = visit(screen)
        if logged_in:
            service.log_in(page, "olga")
        else:
            page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{service.hall_url}/{address.lstrip('/')}")
        return page

    def enter(number, *hands):
        sent = olga.post(f"{table}sheet/games/", json={"number": number, "hands": hands})
        sent.raise_for_status()

    match = start_round()
    table = f"matches/{match['id']}/"
    return SimpleNamespace(
        path=path,
        table=table,
        names=[seat["name"] for seat in match["seats"]],
        open=open_page,
        enter=enter,
        start_round=start_round,
        sheet=lambda: olga.get(f"{table}sheet/").json(),
        totals=lambda: [seat["total"] for seat in olga.get(table).json()["seats"]],
    )


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def went_out(page, seat):
    page.locator(".seat-row").nth(seat).click()


def enter_totals(page, winner, *totals):
    went_out(page, winner)
    tap(page, "Total")
    for total in totals:
        tap(page, *str(total))
        page.locator("#next").click()


def shows_totals(page, *totals):
    expect(page.locator(".seat-row .num")).to_have_text([str(total) for total in totals])


def test_a_game_is_tapped_typed_or_totalled_and_the_deal_moves_on(event):
    page = event.open(f"{event.table}score/")
    assert_accessible(page)
    page.get_by_label("Who deals first?").select_option(index=4)
    went_out(page, 1)
    tap(page, "red 7", "blue skip", "green 2", "Erase", "wild attack")
    assert_accessible(page)
    tap(page, "Next hand", "Type")
    page.keyboard.type("Y3, gren-9\n")
    expect(page.get_by_role("alert")).to_contain_text('"gren-9" is not a card')
    page.reload()
    expect(page.locator("#typed")).to_have_value("Y3, gren-9")
    page.locator("#typed").fill("Y3, green 9")
    tap(page, "Next hand", "Total", "4", "0", "Save game")

    shows_totals(page, 0, 129, 0, 0)
    expect(page.locator(".seat-row").first).to_contain_text("Deals")
    (game,) = wait_for(lambda: event.sheet()["games"])
    assert game["hands"] == [["red-7", "blue-skip", "wild-attack"], 0, ["yellow-3", "green-9"], 40]

    went_out(page, 1)
    tap(page, "Cards", "red 1", "red 1", "Next hand", "red 1", "Next hand", "wild", "wild")
    tap(page, "Save game")
    expect(page.get_by_role("alert")).to_contain_text('has only 2 of "red 1"')
    tap(page, "Save it anyway")
    expect(page.get_by_role("heading", name=f"{event.names[1]} wins the match")).to_be_visible()
    expect(page.get_by_role("button", name="Correct game 2")).to_be_visible()

    tap(page, "Undo game 2")
    expect(page.get_by_role("dialog")).to_contain_text("The match reopens")
    tap(page, "Undo the game")
    expect(page.get_by_role("heading", name="Game 2: who went out?")).to_be_visible()
    assert event.totals() == [0, 129, 0, 0]

    page.goto(page.url.replace(f"{event.table}score/", f"{event.path}audit/?action=insisted"))
    expect(page.locator(".log li")).to_contain_text(["only 2 red-1, not 3"])
    assert_accessible(page)


def test_entries_made_with_no_network_are_kept_and_sent_later_once(event):
    page = event.open(f"{event.table}score/")
    page.context.set_offline(True)
    enter_totals(page, 0, 5, 6, 7)
    enter_totals(page, 2, 10, 20, 30)
    shows_totals(page, 18, 0, 60, 0)
    expect(page.locator("#notices")).to_contain_text("2 entries are kept on this device")
    address, phone = page.url, page.context
    page.close()
    assert event.totals() == [0, 0, 0, 0]

    # The network is back, but the server's first answer is lost on the way.
    sent = []

    def lose_the_first_answer(route):
        sent.append(json.loads(route.request.post_data)["number"])
        if len(sent) > 1:
            return route.continue_()
        direct = route.request.url.replace(HALL, "127.0.0.1")
        assert route.fetch(url=direct, headers=route.request.all_headers()).ok
        return route.abort()

    phone.set_offline(False)
    page = phone.new_page()
    page.route("**/sheet/games/", lose_the_first_answer)
    page.goto(address)
    expect(page.locator(".games li")).to_contain_text(["by olga", "by olga"])
    assert sent == [1, 1, 2]
    assert event.totals() == [18, 0, 60, 0]
    assert page.evaluate("Object.keys(localStorage).filter(k => k.includes('entry'))") == []


def test_players_score_by_their_code_and_see_an_entry_that_came_first(event, olga):
    desk = event.open(f"{event.path}scores/", DESKTOP)
    tap(desk, "Allow it")
    expect(desk.get_by_role("button", name="Turn it off")).to_be_visible()
    assert_accessible(desk)
    desk.get_by_role("link", name="Print this round's codes").click()
    code = desk.get_by_role("link", name="Score this table").get_attribute("href")
    assert_accessible(desk)

    page = event.open(code, logged_in=False)
    page.context.set_offline(True)
    enter_totals(page, 3, 1, 2, 3)
    event.enter(1, None, 10, 20, 30)
    page.context.set_offline(False)
    expect(page.locator("#notices")).to_contain_text("olga has already entered game 1")
    shows_totals(page, 60, 0, 0, 0)
    tap(page, "Enter it as game 2")
    expect(page.locator(".games li").first).to_contain_text("by Table 1")
    assert event.totals() == [60, 0, 0, 6]

    # The players went on on paper, and hand in their sheet when time is up.
    olga.post(f"{event.table}clock/", json={"do": "call-time"}).raise_for_status()
    desk.goto(page.url.partition("?")[0])
    for winner, more_follow in ((1, True), (2, False)):
        went_out(desk, winner)
        if more_follow:
            desk.get_by_label("copying a sheet").check()
        tap(desk, "Total", "1", "Next hand", "2", "Next hand", "4", "Save game")
    expect(desk.locator(".games li")).to_contain_text(["by olga", "by olga", "by Table", "by olga"])
    assert (event.totals(), event.sheet()["state"]) == ([60, 7, 7, 6], "finished")


def test_an_old_result_is_corrected_after_a_look_at_what_it_changes(event):
    event.enter(1, None, 100, 60, 50)
    event.start_round()
    page = event.open(f"{event.table}score/")
    tap(page, "Correct game 1")
    page.get_by_label("Who went out").select_option("1")
    tap(page, "Total", "9", "9", "Preview")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("In the standings")
    page.get_by_label("Drop them, and draw again").check()
    expect(dialog).to_contain_text("This throws away 1 match")
    assert_accessible(page)
    page.get_by_label("Keep those tables").check()
    expect(dialog).not_to_contain_text("throws away")
    assert event.totals() == [210, 0, 0, 0]
    tap(page, "Correct the game")
    shows_totals(page, 0, 209, 0, 0)

    page.goto(page.url.replace(f"{event.table}score/", f"{event.path}incidents/"))
    assert_accessible(page)
    page.get_by_role("link", name="Cleo").click()
    page.get_by_text("Withdrawal").click()
    assert_accessible(page)
    tap(page, "Withdraw")
    expect(page.locator("#messages")).to_contain_text("They forfeit Round 2, table 1.")


def offline_games(event, *games):
    page = event.open(f"{event.table}score/")
    page.context.set_offline(True)
    for game in games:
        enter_totals(page, *game)
    return page


def left(event):
    return [game["left"] for game in event.sheet()["games"]]


def test_hands_entered_offline_count_though_their_holder_is_withdrawn(event, olga):
    page = offline_games(event, (0, 10, 20, 30), (0, 40, 50, 60))
    leaver = {"do": "withdraw", "entrant": NAMES.index(event.names[3]) + 1}
    olga.post(f"{event.path}incidents/", json=leaver).raise_for_status()
    page.context.set_offline(False)
    expect(page.locator(".games li")).to_contain_text(["by olga"] * 2)
    assert (event.totals(), event.sheet()["state"]) == ([210, 0, 0, 0], "finished")


@pytest.mark.parametrize(
    ("taps", "first"),
    [
        (["Enter it as game 2"], [[0, 7, 8, 9], [1, 0, 2, 3]]),
        (["Use mine instead", "Correct the game"], [[1, 0, 2, 3]]),
        (["Discard mine"], [[0, 7, 8, 9]]),
    ],
)
def test_waiting_games_stay_visible_and_in_order_until_they_are_settled(event, taps, first):
    page = offline_games(event, (1, 1, 2, 3), (2, 4, 5, 6))
    event.enter(1, None, 7, 8, 9)
    page.context.set_offline(False)
    expect(page.locator(".waiting li")).to_contain_text(["already entered game 1", "Waits. Game 2"])
    tap(page, *taps)
    expect(page.locator(".games li")).to_contain_text(["by olga"] * (len(first) + 1))
    expect(page.locator(".waiting")).to_be_hidden()
    assert left(event) == [*first, [4, 5, 0, 6]]


def test_a_refusal_is_settled_against_the_sheet_that_caused_it(event):
    page = offline_games(event, (1, 1, 2, 3), (2, 4, 5, 6))
    event.enter(1, None, 7, 8, 9)
    page.route("**/sheet/", lambda route: (page.wait_for_timeout(1500), route.continue_()))
    page.context.set_offline(False)
    tap(page, "Discard mine")
    expect(page.locator(".games li")).to_contain_text(["by olga"] * 2)
    assert left(event) == [[0, 7, 8, 9], [4, 5, 0, 6]]
    page.unroute_all(behavior="ignoreErrors")


def deliver(route):
    direct = route.request.url.replace(HALL, "127.0.0.1")
    assert route.fetch(url=direct, headers=route.request.all_headers()).ok


def lose_the_answer(route):
    deliver(route)
    route.abort()


def test_a_game_whose_answer_was_lost_is_really_undone(event):
    page = event.open(f"{event.table}score/")
    page.route("**/sheet/games/", lose_the_answer)
    page.route("**/sheet/", lambda route: route.abort())
    enter_totals(page, 0, 1, 2, 3)
    expect(page.locator("#notices")).to_contain_text("kept on this device")
    assert event.totals() == [6, 0, 0, 0]
    with page.expect_response("**/retractions/"):
        tap(page, "Undo game 1")
    shows_totals(page, 0, 0, 0, 0)
    assert left(event) == []


def test_minutes_whose_answer_was_lost_are_added_once(event):
    page = event.open(f"{event.table}score/")
    seconds = event.sheet()["seconds_left"]
    page.route("**/clock/", lose_the_answer, times=1)
    page.get_by_text("Dealer, box, clock").click()
    with page.expect_response("**/clock/"):
        tap(page, "Add 5 minutes")
    assert seconds < event.sheet()["seconds_left"] <= seconds + 300


def test_a_choice_of_dealer_whose_answer_was_lost_leaves_a_later_choice_alone(event, olga):
    def lose_it_to_a_rival(route):
        deliver(route)
        olga.patch(f"{event.table}sheet/", json={"first_dealer": 2}).raise_for_status()
        route.abort()

    page = event.open(f"{event.table}score/")
    page.route("**/sheet/", lose_it_to_a_rival, times=1)
    with page.expect_response(lambda answer: answer.request.method == "PATCH"):
        page.get_by_label("Who deals first?").select_option("1")
    assert event.sheet()["first_dealer"] == 2


def test_a_second_scorer_of_the_same_game_is_asked(event):
    event.enter(1, None, 10, 20, 30)
    page = event.open(f"{event.table}score/")
    for answer, games in (("No, the same game", 1), ("Yes, another game", 2)):
        enter_totals(page, 0, 10, 20, 30)
        expect(page.locator(".waiting")).to_contain_text("Is yours another game?")
        assert_accessible(page)
        tap(page, answer)
        expect(page.locator(".games li")).to_contain_text(["by olga"] * games)
        assert len(left(event)) == games


def test_a_correction_outlasts_other_games_another_box_and_a_rival(event, olga):
    event.enter(1, None, 31, "wild-attack", 3)
    page = event.open(f"{event.table}score/")
    tap(page, "Correct game 1", "Total", "3")
    expect(page.locator("#hand")).to_have_text("3 points")
    tap(page, "+", "5", "+", "2", "0")
    event.enter(2, 1, None, 2, 3)
    olga.patch(f"{event.table}sheet/", json={"edition": "blast"}).raise_for_status()
    rival = {"do": "correct", "number": 1, "hands": [None, 31, "wild-attack", 4]}
    olga.post(f"{event.table}sheet/changes/", json=rival).raise_for_status()
    tap(page, "Preview")
    expect(page.locator("#notices")).to_contain_text("Game 1 has changed")
    tap(page, "Preview")
    expect(page.locator("#preview table").first.locator("mark")).to_have_text(["28", "3"])
    tap(page, "Correct the game")
    shows_totals(page, 81, 6, 0, 0)


def test_a_scorer_who_was_logged_out_comes_back_to_their_entry(event, service):
    service.install.python(SCOREKEEPER.format(tournament=event.path.split("/")[1]))
    page = event.open(f"{event.table}score/")
    page.context.clear_cookies(name="sessionid")
    enter_totals(page, 0, 1, 2, 3)
    page.get_by_role("link", name="Log in and come back").click()
    page.get_by_label("Name").fill("kim")
    page.get_by_label("Password").fill("green skip seven")
    tap(page, "Log in")
    expect(page.locator(".games li")).to_contain_text(["by kim"])


def test_leaving_the_sheet_with_no_network_is_warned_of(event):
    page = offline_games(event, (0, 1, 2, 3))
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"


def test_going_back_with_no_network_shows_the_sheet_as_it_was_left(event):
    page = event.open(f"{event.table}score/")
    enter_totals(page, 0, 1, 2, 3)
    expect(page.locator(".games li")).to_contain_text(["by olga"])
    follow(page, "Rules")
    page.context.set_offline(True)
    page.go_back()
    shows_totals(page, 6, 0, 0, 0)
    enter_totals(page, 1, 4, 5, 6)
    page.context.set_offline(False)
    expect(page.locator(".games li")).to_contain_text(["by olga"] * 2)
    expect(page.locator("#status")).to_contain_text("Playing")
    assert event.totals() == [6, 15, 0, 0]


def test_a_game_that_waits_goes_out_with_the_tables_new_code(event, olga):
    def code():
        return olga.get(f"{event.table}sheet/link/").json()["path"]

    olga.put(f"{event.path}self-scoring/", json={"allowed": True}).raise_for_status()
    page = event.open(code(), logged_in=False)
    olga.post(f"{event.path}keys/", json={"kind": "codes"}).raise_for_status()
    enter_totals(page, 0, 1, 2, 3)
    expect(page.locator("#notices")).to_contain_text("may have been replaced")
    page.goto(urljoin(page.url, code()))
    expect(page.locator(".games li")).to_contain_text(["by Table 1"])


def test_a_waiting_game_with_a_card_from_another_box_is_changed(event, olga):
    olga.post(f"{event.table}no-shows/", json={"seat": 3}).raise_for_status()
    event.enter(1, 1, 2, None, None)
    page = event.open(f"{event.table}score/")
    page.context.set_offline(True)
    went_out(page, 0)
    tap(page, "Cards", "wild attack", "Next hand", "red 2", "Save game")
    enter_totals(page, 1, 4, 5)
    olga.patch(f"{event.table}sheet/", json={"edition": "blast"}).raise_for_status()
    page.context.set_offline(False)
    expect(page.locator(".waiting li")).to_contain_text(["Does not count yet", "Waits. Game 3"])
    expect(page.locator(".waiting li").first).to_contain_text(f"{event.names[1]} 50")
    tap(page, "Change it", "Type")
    expect(page.locator("#typed")).to_have_value("wild-attack")
    page.locator("#typed").fill("wild-blast")
    tap(page, "Save game")
    expect(page.locator(".games li")).to_contain_text(["by olga"] * 3)
    assert left(event) == [[1, 2, 0, 0], [0, 50, 2, 0], [4, 0, 5, 0]]


def test_waiting_games_are_counted_before_the_forfeits_that_ended_the_match(event, olga):
    page = offline_games(event, (0, 1, 2, 3), (1, 4, 5, 6))
    for seat in (1, 2, 3):
        olga.post(f"{event.table}no-shows/", json={"seat": seat}).raise_for_status()
    page.context.set_offline(False)
    for games in (1, 2):
        tap(page, "Count it before the forfeit", "Count the game")
        expect(page.locator(".games li")).to_contain_text(["by olga"] * games)
    expect(page.locator(".waiting")).to_be_hidden()
    assert (left(event), event.sheet()["state"]) == ([[0, 1, 2, 3], [4, 0, 5, 6]], "finished")


def test_a_second_tap_never_lands_on_the_next_screen(event):
    page = answer_late(event.open(f"{event.table}score/"))
    double_tap(page, event.names[3])
    expect(page.locator(".holders strong")).to_have_text(["–"] * 3)
    for pair in ("blue 2", "red 1"):
        double_tap(page, pair)
        double_tap(page, "Next hand")
    tap(page, "green 9")
    double_tap(page, "Save game")
    expect(page.locator(".games li")).to_contain_text(["by olga"])
    expect(page.locator("#entry")).to_be_hidden()
    assert left(event) == [[4, 2, 9, 0]]
    seconds = event.sheet()["seconds_left"]
    page.get_by_text("Dealer, box, clock").click()
    with page.expect_response("**/clock/"):
        double_tap(page, "Add 5 minutes")
    double_tap(page, "Undo game 1")
    double_tap(page, "Undo the game")
    shows_totals(page, 0, 0, 0, 0)
    expect(page.locator("#entry")).to_be_hidden()
    assert seconds < event.sheet()["seconds_left"] <= seconds + 300


def test_names_that_start_alike_are_told_apart(event):
    names = ["Alexandra Miller", "Alexandra Meyer", "Christopher1", "Christopher2", "Bo", "Bob"]
    shorten = """async (names) => {
        const script = document.querySelector("script[src*=score]").src;
        return (await import(new URL("../hitfire/names.js", script))).shortNames(names);
    }"""
    short = event.open(f"{event.table}score/").evaluate(shorten, names)
    assert short == ["A…Miller", "A…Meyer", "C…r1", "C…r2", "Bo", "Bob"]


def test_an_organizer_corrects_a_result_from_phones(service, olga, visit):
    stage = {"format": "swiss", "table": 2, "rounds": 1}
    spec = {"name": "Phones", "entrants": [{"name": "Ada"}, {"name": "Cy"}], "stages": [stage]}
    path = f"tournaments/{service.start_tournament(spec | {'rules': {'max_games': 1}})}/"
    olga.post(f"{path}rounds/current/start/").raise_for_status()
    match = olga.get(f"{path}matches/").json()["results"][0]
    olga.post(f"matches/{match['id']}/no-shows/", json={"seat": 1}).raise_for_status()
    page, name = service.log_in(visit(), "olga"), match["seats"][1]["name"]
    page.goto(f"{service.hall_url}/matches/{match['id']}/")
    page.get_by_role("link", name="Correct the result").click()
    page.get_by_text("Forfeits").click()
    tap(page, f"{name} went out", "Total", "9", "Preview", "Count the game")
    expect(page.get_by_role("heading", name=f"{name} wins the match")).to_be_visible()
    page.goto(f"{service.hall_url}/matches/{match['id']}/")
    expect(page.locator(".log")).to_contain_text(f"An organizer corrects the result. {name} wins")


def test_the_phone_reads_typed_cards_as_the_server_does(event):
    texts = ["r7 b-skip wild", "RED 7,Blue Skip;w", "wild b 7", "wild attack g da", "ｒ７\u00a0y+2"]
    texts += ["red–9\tg_rev", "wa\ufeff", "r0", "red", "wild-blast", "constructor", "7 r", ""]
    read = """async (texts) => {
        const { Box } = await import(new URL("hands.js", document.querySelector("script[src*=score]").src));
        const box = new Box(JSON.parse(document.getElementById("scoring-data").textContent), "attack");
        return texts.map((text) => box.read(text)).map(({ hand, error }) => error ? null : [hand, box.worth(hand)]);
    }"""  # noqa: E501

    def on_the_server(text):
        try:
            cards = parse_hand(text, "attack", check=False)
        except HandError:
            return None
        return [cards, sum(map(card_points, cards))]

    page = event.open(f"{event.table}score/")
    assert page.evaluate(read, texts) == [on_the_server(text) for text in texts]
