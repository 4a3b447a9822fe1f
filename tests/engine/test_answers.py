"""Challenges and stacks."""

import pytest

from engine import HOUSE_BOTS, Game, visible
from tests.engine.tables import (
    ACCEPT,
    CHALLENGE,
    HIT,
    cards,
    counts,
    hits,
    play,
    playable,
    refused,
    table,
    told,
)


def classic(hands, **more):
    return table(hands, edition="classic", real=False, **more)


def mega(hands, top="r5", **more):
    return table(hands, top, edition="mega-hit", **more)


@pytest.mark.parametrize(
    ("held", "answer", "after", "seat"),
    [
        ("r1", ACCEPT, [2, 5, 1], 2),
        ("r1", CHALLENGE, [6, 1, 1], 1),
        ("b5", CHALLENGE, [2, 7, 1], 2),
        ("wild", CHALLENGE, [2, 7, 1], 2),
    ],
)
def test_a_wild_draw4_is_a_bluff_only_beside_a_card_of_the_colour(held, answer, after, seat):
    match = classic(f"+4 {held} g9 | g1 | y1")
    play(match, "+4", color="green")
    assert (match.legal_moves(), match.view(1)["owed"]) == ([CHALLENGE, ACCEPT], 4)
    assert "accept" in refused(match, lambda: match.apply(HIT))
    match.apply(answer)
    assert (counts(match), match.seat, match.view(0)["color"]) == (after, seat, "green")
    whys = {event["why"] for event in match.take_events() if event["type"] == "hit"}
    assert (whys, match.state.turns) == ({"card" if answer == ACCEPT else "challenge"}, 2)


def test_only_the_challenger_sees_the_hand_as_it_was_before_a_catch():
    match = classic("+4 b1 | g1 | y1", pile="r1 r2 g2 g3 g4 g5 g6 g7")
    play(match, "+4", color="green")
    match.catch(2, 0)
    match.take_events()
    match.apply(CHALLENGE)
    event = match.take_events()[0]
    assert event == {"type": "challenge", "seat": 1, "target": 0, "won": False, "hand": ["blue-1"]}
    assert [visible(event, seat)["hand"] for seat in (0, 1, 2, None)] == [1, ["blue-1"], 1, 1]


def test_an_answer_closes_a_lapse():
    match = classic("+4 b1 | g1")
    play(match, "+4", color="green")
    match.apply(ACCEPT)
    assert match.lapsed is None


def test_with_no_bluffing_a_bluff_is_illegal_and_nobody_is_asked():
    match = classic("+4 r1 b1 | +4 b2 b3 | y1", bluffing=False)
    assert "a bluff" in refused(match, lambda: play(match, "+4", color="red"))
    assert playable(match) == {"red-1", "hit"}
    play(match, "r1")
    play(match, "+4", color="red")
    assert (told(match), match.seat) == ("play play hit hit hit hit", 0)


def test_a_challenge_judges_the_last_card_of_a_stack_by_the_colour_last_named():
    match = classic("+4 b1 b2 | +4 g1 y+2 | y1", stacking=True)
    play(match, "+4", color="green")
    assert playable(match) == {"wild-draw4", "challenge", "accept"}
    play(match, "+4", color="yellow")
    match.apply(CHALLENGE)
    assert (counts(match), match.seat) == ([2, 10, 1], 2)


def test_a_stack_with_no_bluffing_takes_no_bluff_and_no_challenge():
    match = classic("+4 b1 b2 | +4 g1 | y1", stacking=True, bluffing=False)
    play(match, "+4", color="green")
    assert match.legal_moves() == [ACCEPT]
    assert "challenged" in refused(match, lambda: match.apply(CHALLENGE))


@pytest.mark.parametrize("edition", ["attack", "attack-original", "attack-hit4", "classic"])
def test_like_answers_like_in_any_colour_and_who_accepts_loses_the_turn(edition):
    match = table("r+2 r1 r2 | b+2 r3 wild | y1 | g1", edition=edition, stacking=True)
    play(match, "r+2")
    assert "does not answer" in refused(match, lambda: play(match, "r3"))
    play(match, "b+2")
    assert match.legal_moves() == [ACCEPT]
    match.apply(ACCEPT)
    assert (hits(match, 1), match.seat, match.view(3)["color"]) == ([2] * 4, 3, "blue")


def test_a_last_card_is_not_answered_and_its_victim_takes_the_whole_stack():
    match = classic("r+2 r1 r2 | b+2 | y+2", stacking=True)
    play(match, "r+2")
    play(match, "b+2")
    assert told(match) == "play play hit hit hit hit game_end"


def test_a_wild_hit4_is_never_answered():
    match = table("+4 r1 r2 | r+2 | y1", edition="attack-hit4", stacking=True)
    play(match, "+4", color="red")
    assert (hits(match, 3), match.seat) == ([1] * 4, 2)


def test_a_mega_stack_mixes_its_cards_and_goes_on_after_who_began_it():
    match = mega("r+1 r1 r2 | wa r3 r4 | y1 | b+2 g1 g2 | y2")
    play(match, "r+1")
    assert {move.get("target") for move in match.legal_moves()} == {0, 2, 3, 4, None}
    play(match, "wa", color="red", target=3)
    play(match, "b+2")
    assert (match.seat, match.view(4)["owed"]) == (4, 5)
    assert match.view(None)["stack"] == {"cards": 3, "first": 0, "last": 3, "color": "red"}
    match.apply(ACCEPT)
    assert (hits(match, 0, 0, 2), match.seat) == ([4] * 3, 1)


@pytest.mark.parametrize(("after_attack", "seat"), [("target", 3), ("attacker", 1)])
def test_one_accepted_attack_goes_on_as_the_option_says(after_attack, seat):
    match = mega("wa r1 r2 | g1 | y1 | b1", after_attack=after_attack)
    play(match, "wa", color="red", target=2)
    match.apply(ACCEPT)
    assert (hits(match), match.seat) == ([2, 2], seat)


def test_mega_hits_stop_at_the_first_cards_unless_they_are_for_a_missed_call():
    match = mega("r+2 r1 | g1 | y1", stacking=False)
    play(match, "r+2")
    assert hits(match, 1) == [1]
    match.catch(1, 0)
    assert hits(match, 1) == [0, 0]


def test_in_mega_hit_a_turned_up_card_is_not_answered():
    match = mega("b+1 | g1 | y1", "r+1")
    assert (hits(match), match.seat) == ([0], 1)
    match = mega("b1 | g+1 | y1", "wa")
    match.apply({"do": "open", "color": "red", "target": 1})
    assert (hits(match, 2), match.seat) == ([1], 0)


def test_hits_lapse_with_a_victim_or_a_bluffer_who_forfeits():
    for leaver, seat in ((1, 2), (0, 1)):
        match = classic("+4 r1 r2 | g1 | y1 | b1")
        play(match, "+4", color="green")
        match.forfeit(leaver)
        if leaver == 0:
            match.apply(CHALLENGE)
        assert ("hit" in told(match), match.seat, match.view(seat)["owed"]) == (False, seat, 0)


def test_a_sample_guesses_whether_the_card_was_a_bluff():
    match = classic("+4 b1 b2 b3 | g1")
    play(match, "+4", color="green")
    outcomes = set()
    for seed in range(20):
        game = Game.sample(match.view(1), seed)
        bluff = any(card.startswith("red") for card in game.view(0)["hand"])
        game.apply(CHALLENGE)
        outcomes.add((bluff, *game.view(1)["counts"]))
    assert outcomes == {(True, 7, 1), (False, 3, 7)}


def choices(bot, match):
    view, legal = match.view(match.seat), match.legal_moves()
    moves = [HOUSE_BOTS[bot](view, legal, seed) for seed in range(40)]
    return {move.get("card", move["do"]) for move in moves}


@pytest.mark.parametrize("bot", ["random", "offensive", "defensive"])
def test_the_simple_house_bots_stack_and_only_random_bluffs_and_challenges(bot):
    match = classic("+4 r1 r2 | +4 b1 b2 | y1", stacking=True)
    assert ("wild-draw4" in choices(bot, match)) == (bot == "random")
    play(match, "+4", color="green")
    assert choices(bot, match) == set(cards("+4", "classic"))
    play(match, "+4", color="green")
    assert choices(bot, match) == ({"accept", "challenge"} if bot == "random" else {"accept"})
