from collections import Counter

import pytest

from engine import HOUSE_BOTS, Match, Rules, play_house
from tests.engine.tables import EDITIONS, cards, table

OTHERS = "| g1 g2 g3 | y1 y2 | b1 b2 b3 b4"
YARDSTICKS = ["random", "offensive", "defensive"]


def choice(bot, hand, edition="attack", top="r5"):
    match = table(f"{hand} {OTHERS}", top, edition=edition)
    return HOUSE_BOTS[bot](match.view(0), match.legal_moves(), 0)


@pytest.mark.parametrize(
    ("bot", "edition", "order"),
    [
        ("offensive", "attack", "r-skip r1 r-da wild"),
        ("offensive", "attack", "r-hit2 r1 r-da w-attack"),
        ("offensive", "blast", "r-draw1 r1 r-dc w-blast"),
        ("defensive", "attack", "w-attack r-hit2 r-skip r-reverse r1 wild"),
        ("defensive", "attack-original", "w-hit-fire w-all-hit r-hit2 r-da wild"),
        ("defensive", "blast", "w-blast r-draw1 r-skip r-reverse r1 wild"),
    ],
)
def test_a_bot_prefers_its_cards_in_order(bot, edition, order):
    wanted = cards(order, edition)
    while wanted:
        assert choice(bot, " ".join([*wanted, "b7 b8 b9"]), edition)["card"] == wanted.pop(0)


def test_offensive_sheds_a_colour_when_that_leaves_at_most_one_coloured_card():
    assert choice("offensive", "r-da r-skip b7 wild wild")["card"] == "red-discard-all"


def test_defensive_sheds_only_its_longest_colour_before_a_number():
    assert choice("defensive", "r-da r1 b7")["card"] == "red-discard-all"
    assert choice("defensive", "r-da b5 b7")["card"] == "blue-5"


@pytest.mark.parametrize("bot", ["offensive", "defensive"])
def test_a_bot_leans_to_its_longest_colour_and_aims_at_the_smallest_hand(bot):
    assert choice(bot, "r1 b5 b7")["card"] == "blue-5"
    attack = {"color": "green", "target": 2}
    assert choice(bot, "w-attack g7 g8 b7") == {"do": "play", "card": "wild-attack", **attack}
    assert choice(bot, "g7 g8 b7", top="w-attack") == {"do": "open", **attack}


@pytest.mark.parametrize("bot", ["offensive", "defensive"])
def test_a_trade_comes_first_only_if_it_gets_a_smaller_hand(bot):
    trade = {"do": "play", "card": "red-trade", "target": 2}
    assert choice(bot, "r-trade w-hit-fire r-hit2 b7", "attack-original") == trade
    assert choice(bot, "r-trade wild b7", "attack-original")["card"] == "wild"


def test_random_makes_each_play_as_often_and_never_hits_by_choice():
    match = table("r1 r2 wild | g1", edition="blast")
    view, legal = match.view(0), match.legal_moves()
    made = Counter(legal.index(HOUSE_BOTS["random"](view, legal, seed)) for seed in range(3000))
    assert sorted(made) == list(range(6))
    assert all(430 < times < 570 for times in made.values())


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_quick_way_plays_as_the_bots_do_from_their_views(edition):
    rules = Rules({"edition": edition, "target": 300})
    quick, stepped = (Match(rules, YARDSTICKS, edition) for _ in range(2))
    silent = Match(rules, YARDSTICKS, edition, events=False)
    winners = play_house(quick, YARDSTICKS)
    assert play_house(silent, YARDSTICKS) == winners
    while not stepped.over:
        seat = stepped.seat
        bot = HOUSE_BOTS[YARDSTICKS[seat]]
        stepped.apply(bot(stepped.view(seat), stepped.legal_moves(), stepped.bot_seed(seat)))
    events = stepped.take_events()
    assert quick.take_events() == events
    assert quick.save() == stepped.save() == silent.save() | {"events": True}
    assert winners == [event["winner"] for event in events if event["type"] == "game_end"]


def test_a_salt_changes_the_bots_luck_and_not_the_deal():
    plain, salted = (Match(Rules(), ["", ""], "salt", bot_salt=salt) for salt in ("", "1"))
    assert plain.take_events() == salted.take_events()
    assert plain.bot_seed(0) != salted.bot_seed(0) == Match.load(salted.save()).bot_seed(0)


@pytest.mark.parametrize(
    ("edition", "turns"), [("attack-original", 49), ("attack", 51), ("blast", 40)]
)
def test_a_game_of_four_takes_about_as_many_turns_as_expected(edition, turns):
    match = Match(Rules({"edition": edition, "target": 10**6}), [""] * 4, "long", events=False)
    play_house(match, ["offensive", "defensive"] * 2, games=150)
    assert match.decisions / 150 == pytest.approx(turns, rel=0.2)
