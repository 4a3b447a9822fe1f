import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import HOUSE_BOTS, Follower, Game, IllegalMove, Match, Rules, Scoreboard, visible
from tests.engine.junk import JUNK, objects
from tests.engine.tables import HIT, OWN, SIZES, cards, house_rules, step


def entries_for(event, follower, drawn):
    """What an operator enters on seeing the event: of hidden cards, only the bot's own."""
    bot, seen = follower.seat, visible(event, follower.seat)
    kind = seen.pop("type")
    hand = seen.pop("hands")[bot or 0] if kind in ("deal", "play") and "hands" in seen else None
    if kind == "deal":
        yield {"do": "deal", "dealer": seen["dealer"], "top": seen["top"], "hand": hand}
    elif kind == "hit" and follower.rules.has_pile:
        if seen["why"] == "turn":
            yield HIT
        if seen["seat"] == bot:
            drawn.extend(seen["cards"])
    elif kind == "hit":
        if follower.need["need"] == "move":
            yield {"do": "hit", "slot": seen.get("slot")}
        hand = seen["cards"]
        count = seen.get("shot", hand if isinstance(hand, int) else len(hand))
        yield {"do": "count", "count": count, "source": seen.get("source")}
    elif kind == "game_end":
        while follower.need:
            seat = follower.need["seat"]
            yield {"do": "left", "seat": seat, "cards": seen["hands"][seat]}
    elif kind == "challenge":
        yield {"do": kind}
        if seen["target"] != bot:
            assert follower.need == {
                "need": "verdict",
                "seat": seen["seat"],
                "target": seen["target"],
                "count": len(seen["hand"]) if seen["seat"] == bot else seen["hand"],
            }
            yield {"do": "verdict", "won": seen["won"], "hand": seen["hand"]}
    elif kind in ("open", "play", "pass", "accept", "uno", "catch", "forfeit"):
        if kind == "play":
            assert seen["card"] in follower.playable()
        yield {"do": kind, **seen}
    if follower.need and follower.need["need"] == "cards":
        if not (follower.rules.has_pile and follower.need["why"] == "hit"):
            yield {"do": "cards", "cards": hand}
        elif len(drawn) == follower.need["count"]:
            yield {"do": "cards", "cards": drawn.copy()}
            drawn.clear()


@pytest.mark.parametrize(("edition", "players"), [*SIZES, *((own, 3) for own in OWN)])
def test_a_follower_has_the_views_moves_events_and_scores_of_the_real_game(edition, players):
    dice = random.Random(f"follow {edition} {players}")
    rules = Rules(house_rules(edition, dice) | {"max_games": 3, "target": 150})
    bot = None if players == 5 else dice.randrange(players)
    match = Match(rules, [""] * players, f"follow {players}", external_hits=True, hold=True)
    board, drawn = Scoreboard(rules, players), []
    while True:
        follower, entries, shown = Follower(rules, players, bot, scoreboard=board), [], []
        while True:
            while match.owed and rules.has_pile:
                match.resolve_hit(None)
            for event in match.take_events():
                if event["type"] != "match_end":
                    shown.append(visible(event, bot))
                for entry in entries_for(event, follower, drawn):
                    entries.append(json.loads(json.dumps(entry)))
                    follower.enter(entry)
            assert follower.view() == match.view(bot)
            if follower.over:
                break
            assert follower.bot_to_move == (bot is not None and match.seat == bot)
            assert follower.legal_moves() == (match.legal_moves() if follower.bot_to_move else [])
            if dice.random() < 0.003:
                match.forfeit(dice.choice([s for s in range(players) if match.state.is_in(s)]))
            elif match.owed:
                match.resolve_hit(dice.choice([0, 0, 0, 1, 2, 9]))
            else:
                step(match, dice)
            # The operator sees a hit on turn only when it is made.
            if match.owed and match.owed.why == "turn":
                match.resolve_hit(dice.choice([0, 0, 0, 1, 2, 9]))
        assert follower.events == shown
        assert Follower(rules, players, bot, entries, scoreboard=board).events == shown
        board = follower.scoreboard
        assert board.save() == match.scoreboard.save()
        if match.over:
            break
        match.next_game()


HAND = cards("r1 r2 g3 g4 b5 b6 wild")
DEAL = {"do": "deal", "dealer": 2, "top": "red-5", "hand": HAND}


def follow(*entries, edition="attack", seat=1):
    """Three seats. A person in seat 0 starts, and the bot is next."""
    return Follower(Rules({"edition": edition}), 3, seat, [DEAL, *entries])


def played(card, **choices):
    return {"do": "play", "card": card, **choices}


def correction(**fields):
    return {"do": "correct", **fields}


def refused(follower, entry):
    before = (follower.view(), follower.need, list(follower.events))
    with pytest.raises(ValueError) as refusal:
        follower.enter(entry)
    assert (follower.view(), follower.need, follower.events) == before
    return str(refusal.value)


def test_only_cards_that_fit_and_can_still_exist_are_offered():
    follower = follow(played("red-1"), played("red-2"))
    offered = follower.playable()
    assert {"red-2", "blue-2", "wild", "red-skip"} <= set(offered)
    assert "red-1" not in offered and "blue-3" not in offered
    assert "Every red-1 is already" in refused(follower, played("red-1"))
    assert "does not fit" in refused(follower, played("blue-3"))


def test_a_refusal_says_one_card_in_the_singular():
    follower = follow(played("red-hit2"))
    follower.enter({"do": "count", "count": 1})
    assert "received 1 card, not 2" in refused(follower, {"do": "cards", "cards": ["wild"] * 2})


def test_the_bots_hit_is_told_only_once_its_cards_are_entered():
    follower = follow(played("red-hit2"))
    assert follower.need == {"need": "count", "seat": 1, "why": "card", "slot": None}
    assert follower.enter({"do": "count", "count": 2}) == []
    assert follower.need == {"need": "cards", "seat": 1, "count": 2, "why": "hit"}
    assert "received 2 cards, not 1" in refused(follower, {"do": "cards", "cards": ["wild"]})
    assert "the cards that the bot received first" in refused(follower, HIT)
    assert follower.enter({"do": "cards", "cards": ["wild", "blue-9"]}) == [
        {"type": "hit", "seat": 1, "why": "card", "cards": ["wild", "blue-9"]}
    ]


def test_discards_that_people_shuffled_in_early_can_reach_the_bot():
    follower = follow(*map(played, ["red-5", "red-1", "red-3", "red-hit2"]))
    follower.enter({"do": "count", "count": 1})
    assert "shuffled in" in refused(follower, {"do": "cards", "cards": ["red-5"]})
    follower.enter({"do": "reshuffle"})
    events = follower.enter({"do": "cards", "cards": ["red-5"]})
    assert [event["type"] for event in events] == ["reshuffle", "hit"]


def test_a_trade_with_the_bot_asks_for_its_new_hand_which_may_repeat_its_old_cards():
    follower = follow(played("red-trade", target=1), edition="attack-original")
    assert follower.need == {"need": "cards", "seat": 1, "count": 6, "why": "trade"}
    [event] = follower.enter({"do": "cards", "cards": HAND[:6]})
    assert event["hands"] == [7, HAND[:6], 7]


def test_a_deal_must_be_one_that_the_deck_allows():
    for wrong, message in [
        ({"hand": HAND[1:]}, "dealt 7 cards, not 6"),
        ({"hand": ["red-5", "red-5", *HAND[2:]]}, "only 2 red-5"),
        ({"top": "red-skip"}, "put it back"),
        ({"dealer": 3}, "no seat 3"),
    ]:
        follower = Follower(Rules({"edition": "blast"}), 3, 1)
        with pytest.raises(ValueError, match=message):
            follower.enter(DEAL | wrong)
        assert follower.need == {"need": "deal", "seat": 1}
    assert "red-skip" not in follower.playable()


def test_a_correction_sets_the_table_with_no_effect_and_is_noted():
    follower = follow(played("red-hit2"))
    hand = cards("y1 y2")
    fix = correction(top="yellow-skip", seat=1, direction=-1, counts=[3, 2, 9], hand=hand)
    [event] = follower.enter(fix)
    view = follower.view()
    assert (view["top"], view["color"], view["direction"]) == ("yellow-skip", "yellow", -1)
    assert view["pile"] + len(view["discards"]) + sum(view["counts"]) == 112
    assert [move["card"] for move in follower.legal_moves()] == hand
    assert (event["type"], event["hands"]) == ("correction", [3, hand, 9])
    assert visible(event, None)["hands"] == [3, 2, 9]


def test_a_bot_can_search_from_a_view_that_contradicted_earlier_entries():
    follower = follow(played("red-5"), correction(top="blue-1", hand=cards("r5 r5 b2")))
    assert follower.view()["discards"] == ["blue-1"]
    assert Game.sample(follower.view(), 1).legal_moves() == follower.legal_moves()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "at least one of"),
        ({"top": "wild"}, "which colour"),
        ({"top": "red-trade"}, "has no red-trade"),
        ({"counts": [7, 6, 7]}, "enter its hand"),
        ({"counts": [0, 7, 0]}, "Only one player"),
        ({"counts": [60, 7, 60]}, "more cards than the deck"),
        ({"seat": 3}, "no seat 3"),
        ({"direction": 0}, "must be 1"),
    ],
)
def test_an_impossible_correction_is_refused(fields, message):
    assert message in refused(follow(), correction(**fields))


def test_leftover_hands_are_entered_as_cards_or_points():
    follower = follow(correction(counts=[1, 7, 2]), played("red-9"))
    assert follower.need == {"need": "left", "seat": 2, "seats": [2]}
    too_many = {"do": "left", "seat": 2, "cards": ["red-1", "red-1"]}
    assert "only 2 red-1" in refused(follower, too_many)
    [end] = follower.enter({"do": "left", "seat": 2, "points": 29})
    assert (end["hands"], end["points"]) == ([[], HAND, 2], [100, 0, 0])
    assert (follower.need, follower.winner, follower.left) == (None, 0, [0, 71, 29])
    with pytest.raises(IllegalMove, match="game is over"):
        follower.enter(HIT)


def test_a_game_that_ended_only_on_the_page_goes_on_after_a_correction():
    follower = follow(correction(counts=[1, 7, 2]), played("red-9"), correction(counts=[2, 7, 2]))
    assert follower.bot_to_move


def test_with_no_bot_no_hand_is_asked_for_or_shown():
    follower = follow(HIT, {"do": "count", "count": 3}, seat=None)
    assert follower.need == {"need": "move", "seat": 1}
    assert follower.events[0]["hands"] == [7, 7, 7] and "hand" not in follower.view()
    assert "No bot" in refused(follower, correction(hand=HAND))


FIXES = st.fixed_dictionaries(
    {"do": st.just("correct")},
    optional={
        "top": st.sampled_from(["red-1", "wild", "blue-skip"]),
        "color": st.sampled_from(["red", "blue"]),
        "seat": st.integers(0, 2),
        "counts": st.lists(st.sampled_from([0, 1, 7, 50]), min_size=3, max_size=3),
        "hand": st.lists(st.sampled_from(HAND), max_size=3),
    },
)
LIKELY = [
    *(HIT, {"do": "count", "count": 12}, {"do": "count", "count": 0}, {"do": "reshuffle"}),
    *(played("red-1"), played("red-hit2"), played("wild-blast", color="red")),
    *({"do": "forfeit", "seat": seat} for seat in range(3)),
]


@settings(max_examples=150)
@given(
    st.sampled_from(["attack", "blast"]),
    st.lists(st.one_of(st.sampled_from(LIKELY), FIXES, objects("do"), JUNK), max_size=8),
)
def test_no_run_of_entries_loses_a_card_or_leaves_a_bot_without_a_move(edition, entries):
    follower = follow(edition=edition)
    for entry in entries:
        before = (follower.view(), follower.need)
        try:
            follower.enter(entry)
        except ValueError:
            assert (follower.view(), follower.need) == before
        view = follower.view()
        places = [view["pile"], len(view["discards"]), *view["counts"], *view.get("slots", [])]
        assert sum(places) == len(follower.rules.box.cards)
        if follower.bot_to_move:
            legal = follower.legal_moves()
            assert HOUSE_BOTS["offensive"](view, legal, 0) in Game.sample(view, 0).legal_moves()
