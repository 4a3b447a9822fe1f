"""The browser's picture of a table, drawn from events alone, against the engine's own."""

import json
import random
import re

import pytest

from engine import Follower, Match, Rules, make_record, play_house, visible
from engine.editions import BUILT_IN, EDITIONS
from hitfire.web.standalone import replay_data, replay_html
from tests.engine.tables import step
from tournaments.sheet.transcript import catch_up

STATES = """async (given) => {
  const { initialState, reduce } = await import("state.js");
  const { record: { rules, names, events }, edition, positions } = JSON.parse(given);
  let state = initialState({ rules, names, edition });
  return JSON.stringify(events.map((event, index) => {
    state = reduce(state, { ...event, position: positions[index] });
    return { ...state, before: null, edition: null, games: state.games.map((game) => game.points) };
  }));
}"""
TAGS = """async ({ record: { rules, events }, edition, positions }) => {
  const { Board } = await import("board.js");
  const board = new Board(document.createElement("div"), { rules, edition, names: ["", ""] });
  return events.map((event, index) => {
    board.jump([{ ...event, position: positions[index] }]);
    return board.seat(0).querySelector(".tag").textContent;
  });
}"""
TOLD = 'async (data) => (await import("timeline.js")).timeline(data).steps.map((step) => step.text)'
TOLD_TO_ALL = """async (data) => {
  for (const card of Object.values(data.edition.cards)) card.printed = card.printed.toUpperCase();
  const { describe } = await import("words.js");
  const { steps } = (await import("timeline.js")).timeline(data);
  return steps.flatMap(({ event, state }) => [0, 1].map((me) => describe(event, state, me))).join();
}"""
SHOUTING_CATALOG = """
  const shout = (text) => text.replace(/%\\(\\w+\\)s|./g, (s) => s[1] ? s : s.toUpperCase());
  window.django = { gettext: shout, ngettext: shout, pgettext: (_, text) => shout(text) };
"""
SEEN = ("top", "color", "direction", "counts", "turn")


@pytest.fixture(scope="module")
def modules(browser):
    """A saved replay has the modules and needs no server."""
    page = browser.new_page()
    page.set_content(replay_html({"rules": {}, "seats": [], "events": []}))
    yield page
    page.close()


@pytest.fixture
def states(modules):
    """Gives the state after each event."""

    def after_each(rules, players, events):
        given = {"rules": rules.to_dict(), "names": [""] * players, "events": events}
        return json.loads(modules.evaluate(STATES, json.dumps(replay_data(given))))

    return after_each


@pytest.mark.parametrize(
    ("edition", "players"),
    [(name, size) for name in BUILT_IN for size in ((2, 3, 4) if name in EDITIONS else (4,))],
)
def test_a_spectator_sees_the_table_that_the_engine_has(states, edition, players):
    dice = random.Random(f"{edition} {players}")
    after_attack = "target" if players == 3 else "attacker"
    house = {"stacking": True, "seven_zero": True, "scoring": "elimination", "target": 60}
    options = {"edition": edition, "max_games": 4, "after_attack": after_attack}
    rules = Rules(options | (house if edition == "classic-112" else {}))
    match = Match(rules, [""] * players, "board")
    events, views = [], {}
    while not match.over:
        events += [visible(event, None) for event in match.take_events()]
        views[len(events) - 1] = match.view(None)
        step(match, dice, mishaps=0.002)
    drawn = states(rules, players, events)
    for index, view in views.items():
        fields = [*SEEN, "totals", "lapsed", *(view.keys() & {"slots", "presses"})]
        assert drawn[index]["stack"] == view.get("owed", 0)
        assert {f: drawn[index][f] for f in fields} == {f: view[f] for f in fields}, events[index]


def test_a_replay_tells_a_stack_a_challenge_and_its_draws_in_plain_sentences(modules):
    hands = [["wild-draw4", "red-2", "red-3"], ["wild-draw4", "green-1", "green-2"]]
    events = [
        {"type": "deal", "game": 1, "dealer": 1, "hands": hands, "top": "red-1"},
        {"type": "play", "seat": 0, "card": "wild-draw4", "color": "blue"},
        {"type": "play", "seat": 1, "card": "wild-draw4", "color": "green"},
        {"type": "challenge", "seat": 0, "target": 1, "won": False, "hand": hands[1][1:]},
        *[{"type": "hit", "seat": 0, "why": "challenge", "cards": ["blue-1"]}] * 10,
        {"type": "hit", "seat": 1, "why": "turn", "cards": ["blue-skip"]},
        {"type": "pass", "seat": 1},
    ]
    seats = [{"name": "Ann"}, {"name": "Heron"}]
    record = {"rules": {"edition": "classic", "stacking": True}, "seats": seats, "events": events}
    assert modules.evaluate(TOLD, replay_data(record)) == [
        "Heron deals game 1 and turns up a red 1.",
        "Ann plays a Wild Draw 4. The colour is now blue.",
        "Heron plays a Wild Draw 4. The colour is now green. That makes 8.",
        "Ann challenges Heron. It was no bluff. The hand had a green 1 and a green 2.",
        "Ann must draw 10 cards.",
        "Heron draws a blue Skip.",
        "Heron keeps the card and passes.",
    ]


@pytest.mark.parametrize("edition", ["mega-hit", "blast", "classic-112"])
def test_every_word_of_the_narration_comes_from_the_catalog(visit, edition):
    match = Match(Rules({"edition": edition, "target": 200}), ["1", "2", "3"], seed=edition)
    play_house(match, ["random"] * 3)
    record = make_record(match.rules, match.names, edition, match.take_events())
    page = visit()
    page.add_init_script(SHOUTING_CATALOG)
    page.goto("about:blank")
    page.set_content(replay_html({"rules": {}, "seats": [], "events": []}))
    told = page.evaluate(TOLD_TO_ALL, replay_data(record))
    assert "YOU PLAY" in told
    assert set(re.findall("[a-z]+", told)) <= {"and"}  # The browser words a list itself.


def test_a_caught_player_is_not_shown_to_have_called_uno(modules):
    events = [
        {"type": "deal", "game": 1, "dealer": 1, "hands": [7, 7], "top": "red-1"},
        {"type": "correction", "top": "red-1", "seat": 0, "counts": [2, 7], "hands": [2, 7]},
        {"type": "play", "seat": 0, "card": "red-2"},
        {"type": "catch", "seat": 1, "target": 0},
        {"type": "hit", "seat": 0, "why": "uno", "cards": 0},
        {"type": "hit", "seat": 0, "why": "uno", "cards": 1},
        {"type": "play", "seat": 1, "card": "red-3"},
        {"type": "play", "seat": 0, "card": "red-4", "uno": True},
    ]
    tags = modules.evaluate(TAGS, replay_data({"rules": {}, "events": events}))
    assert tags == ["", "", "", "caught", "caught", "", "", "UNO"]


def test_a_followed_table_takes_a_correction_and_an_undo(states):
    rules = Rules({})
    follower = Follower(rules, 3)
    views = {}
    for entry in (
        {"do": "deal", "dealer": 0, "top": "red-1"},
        {"do": "play", "card": "red-reverse"},
        {"do": "correct", "top": "blue-5", "seat": 2, "counts": [3, 9, 4]},
    ):
        follower.enter(entry)
        views[len(follower.events)] = follower.view()
    views[4] = views[1]
    drawn = states(rules, 3, [*follower.events, {"type": "undo", "to": 1}])
    assert [[state[f] for f in SEEN] for state in drawn] == [
        [view[f] for f in SEEN] for view in views.values()
    ]


def test_a_score_sheet_shows_what_counts_after_corrections_and_undos(states):
    def sheet(*gains):
        return [
            {"type": "score", "game": game, "winner": 0, "left": [0, gain], "points": [gain, 0]}
            | {"totals": [sum(gains[:game]), 0]}
            for game, gain in enumerate(gains, 1)
        ]

    stream = []
    for gains in [(10, 20, 30), (10, 25, 30), (10, 25), (11, 25), (11,), (), (7,)]:
        stream += catch_up(stream, sheet(*gains))
        last = states(Rules({}), 2, stream)[-1]
        assert last["games"] == [[gain, 0] for gain in gains]
        assert last["totals"] == [sum(gains), 0]
