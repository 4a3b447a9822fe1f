"""Operated tables with the pile, answers, cards that move hands, and elimination."""

import pytest

from api.feeds.tail import encode
from tests.support.operated import HAND, Operator, RealCards
from tests.support.specs import DRAGONS
from tests.support.tables import assert_consistent, fresh
from tournaments.access import Audience
from tournaments.bots.uploads import register_remote
from tournaments.matches import bot_turns

DRAW4 = {"card": "wild-draw4", "color": "blue"}
HOUSE = {"edition": "classic-112", "stacking": True, "seven_zero": True}


@pytest.mark.parametrize(
    ("rules", "seeds", "seen"),
    [
        # By the bot's seat, the seed of a short game that has what is to be seen.
        (HOUSE, (304, 427, 643), {"pass", "accept", "challenge", "wild-shuffle"}),
        ({"edition": "mega-hit"}, (1, 1, 1), {"accept"}),
        ({"edition": DRAGONS}, (2, 45, 26), {"wild-dragon"}),
    ],
    ids=["house", "mega-hit", "own"],
)
def test_a_followed_game_scores_as_the_engine_played_it(olga, rules, seeds, seen):
    operator = Operator(olga, max_games=1, **rules)
    cards = RealCards(operator.match.rules, 3, str(seeds[operator.bot]), people="random")
    operator.follow(cards)
    assert seen <= set(operator.told)
    assert fresh(operator.match).result["totals"] == cards.match.scoreboard.totals
    assert_consistent(operator.tournament)


def test_a_person_who_challenges_the_bot_is_shown_its_hand_and_spectators_are_not(olga):
    register_remote(author=olga, name="far", editions="classic")
    operator = Operator(olga, bot="olga/far", edition="classic")
    operator.deal(first=0, hand=["wild-draw4", *HAND[:6]])
    turn = bot_turns.offer(match=operator.match, seat=operator.bot, after=None)
    move = {"do": "play", **DRAW4}
    bot_turns.answer(match=operator.match, seat=operator.bot, turn=turn.id, move=move)
    assert operator.do("bot")["exposed"] == {"hand": HAND[:6], "bluff": True}
    assert operator.do("challenge")["need"]["count"] == 4
    table = operator.do("cards", cards=["red-9", "blue-9", "green-9", "yellow-9"])
    assert (table["need"], table["exposed"]) == ({"need": "move", "seat": operator.seat(1)}, None)
    feed = encode(operator.stream, Audience())
    assert "challenge" in feed and not any(card in feed for card in HAND)


def test_a_bot_that_challenges_is_told_the_hand_and_spectators_are_not(olga):
    register_remote(author=olga, name="far", editions="classic")
    operator = Operator(olga, bot="olga/far", edition="classic")
    operator.deal(first=2)
    operator.set_count(operator.seat(2), 3)
    operator.do("play", **DRAW4)
    assert operator.post(do="accept").status_code == 409
    turn = bot_turns.offer(match=operator.match, seat=operator.bot, after=None)
    bot_turns.answer(
        match=operator.match, seat=operator.bot, turn=turn.id, move={"do": "challenge"}
    )
    assert operator.do("bot")["need"]["count"] == 2
    hand = ["red-9", "green-9"]
    assert "makes it a bluff" in operator.post(do="verdict", won=False, hand=hand).text
    assert operator.do("verdict", won=True, hand=hand)["view"]["counts"][operator.seat(2)] == 6
    events, _ = operator.match.sort.bot_events(operator.match, operator.bot, None)
    assert [event["hand"] for event in events if event["type"] == "challenge"] == [hand]
    assert "green-9" not in encode(operator.stream, Audience())


def test_whoever_reaches_the_target_gets_no_cards_in_the_next_game(olga):
    operator = Operator(olga, players=4, edition="classic", scoring="elimination")
    operator.deal()
    operator.set_count(operator.seat(1), 0)
    operator.do("left", seat=operator.seat(2), points=100)
    operator.do("left", seat=operator.seat(3), points=0)
    assert operator.do("score")["out"] == [operator.seat(2)]
    assert operator.deal()["view"]["counts"][operator.seat(2)] == 0
    assert operator.play("red-7")["need"]["seat"] == operator.seat(3)
    operator.do("undo", steps=2)
    assert operator.do("undo")["out"] == []
    operator.do("score")
    operator.deal(hand=["wild", "wild", *HAND[:5]])
    operator.win(points=100)
    operator.do("score")
    places = fresh(operator.match).places
    assert [places[operator.seat(after)] for after in range(4)] == [3, 1, 4, 2]
    assert_consistent(operator.tournament)
