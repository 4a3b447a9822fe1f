"""Editions of one's own, and what a bot declares."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Match, Rules, RulesError, card_points, deck, parse_hand, play_house, verify
from engine.catalog import describe_edition
from engine.declarations import read_declaration, undeclared
from engine.win_chances import win_chances
from tests.engine.junk import JUNK
from tests.engine.tables import EDITIONS, OWN, record_of


def own(cards=None, **more):
    return {"base": "classic", "cards": cards or {}, **more}


def test_a_definition_changes_counts_points_and_titles_and_adds_cards():
    box = OWN[1]
    assert [deck(box)[card] for card in ("red-3", "red-net", "wild-dragon", "wild")] == [5, 1, 4, 4]
    assert [card_points(card, box) for card in ("red-skip", "wild-dragon", "wild-two")] == [
        0,
        75,
        50,
    ]
    assert parse_hand("dragon's fire, red net", box) == ["wild-dragon", "red-net"]
    dragon = describe_edition(Rules({"edition": box}))["cards"]["wild-dragon"]
    assert (dragon["title"], dragon["asks"]) == ("Dragon's Fire", ["color", "target"])


def test_a_record_carries_the_definition_and_verifies_by_it():
    box = own({"wild": {"points": 99}}, name="Pub Box", rules={"stacking": True})
    match = Match(Rules({"edition": box}), [""] * 3, "pub")
    play_house(match, ["shark", "random", "defensive"])
    record = json.loads(json.dumps(record_of(match)))
    assert record["rules"]["edition"] == box | {"name": "pub-box"}
    assert record["rules"]["stacking"] and verify(record).ok
    record["rules"]["edition"]["cards"]["wild"]["copies"] = 5
    assert not verify(record).ok


def test_a_small_deck_seats_fewer():
    assert Rules({"edition": own({n: {"copies": 0} for n in "1234567"})}).max_players == 6


NO_NUMBERS = {number: {"copies": 0} for number in "0123456789"}
NEW = {"copies": 4, "effect": "none"}


@pytest.mark.parametrize(
    ("box", "key", "cause"),
    [
        ({}, "base", "Name the edition"),
        ({"base": "clasic"}, "base", 'did you mean "classic"'),
        (own(name="attack"), "name", "built-in"),
        (own(card={}), "card", 'did you mean "cards"'),
        (own(NO_NUMBERS | {"skip": {"copies": 0}, "draw2": {"copies": 0}}), "cards", "too few"),
        (own(NO_NUMBERS), "cards", "first dealer"),
        (own({"wild": {"copies": 200}}), "cards", "250 cards"),
        (own({f"wild-{n}": NEW for n in range(6)}), "cards", "7 kinds of wild"),
        (own({f"x{n}": NEW for n in range(4)}), "cards", "16 kinds"),
        (own({"skp": {"copies": 4}}), "cards.skp", 'did you mean "skip"'),
        (own({"red-7": {"copies": 4}}), "cards.red-7", "Leave the colour out"),
        (own({"skip": 4}), "cards.skip", "must be a table"),
        (own({"skip": {"copies": 6}}), "cards.skip.copies", "four colours"),
        (own({"skip": {"points": -1}}), "cards.skip.points", "from 0 to"),
        (own({"hit2": {"points": 9}}), "cards.hit2.copies", "how many"),
        (own({"wild-x": NEW | {"effect": "fly"}}), "cards.wild-x.effect", "Unknown effect"),
        (own({"wild-x": NEW | {"effect": "discard-all"}}), "cards.wild-x.effect", "has none"),
        (own(rules={"stackin": True}), "rules.stackin", 'did you mean "stacking"'),
        ({"base": "blast", "rules": {"stacking": True}}, "rules.stacking", "does not fit"),
    ],
)
def test_a_definition_that_cannot_be_played_is_refused_with_the_key_and_the_cause(box, key, cause):
    with pytest.raises(RulesError, match=cause) as refusal:
        Rules({"edition": box})
    assert refusal.value.key == f"edition.{key}" and f'"{key}"' in str(refusal.value)


CARD = st.dictionaries(st.sampled_from(["copies", "points", "title", "effect"]), JUNK)
CARDS = st.dictionaries(st.sampled_from(["7", "wild", "wild-x"]) | st.text(), JUNK | CARD)


@given(
    st.dictionaries(st.sampled_from(["name", "title", "cards", "rules"]), JUNK | CARDS, max_size=2)
)
def test_a_junk_definition_is_refused_or_read_back_the_same(junk):
    try:
        rules = Rules({"edition": own() | junk})
    except RulesError as error:
        assert str(error).encode()
    else:
        assert Rules(json.loads(json.dumps(rules.to_dict()))) == rules


@pytest.mark.parametrize("edition", [*EDITIONS[3:], *OWN])
def test_win_chances_add_up_in_every_later_edition(edition):
    match = Match(Rules({"edition": edition, "max_games": 1}), [""] * 3, "odds")
    play_house(match, ["random"] * 3)
    found = win_chances(record_of(match), 1, positions=6, rollouts=4)
    assert len(found) == 7 and all(abs(sum(shares) - 1) < 0.01 for _, shares in found)


@pytest.mark.parametrize(
    ("said", "options", "missing"),
    [
        ("", {"edition": "blast", "scoring": "elimination"}, []),
        (None, {"edition": "classic"}, ["classic"]),
        ("", {"stacking": True}, ["stacking"]),
        ("stacking", {"stacking": True}, []),
        ("Mega-Hit", {"edition": "mega-hit"}, []),
        ("classic, seven-zero", {}, ["attack"]),
        ("classic", {"edition": own(), "seven_zero": True}, ["seven_zero", "custom"]),
    ],
)
def test_a_bot_plays_what_it_declares(said, options, missing):
    assert undeclared(Rules(options), read_declaration(said)) == missing


def test_an_unknown_word_in_a_declaration_is_refused():
    with pytest.raises(RulesError, match='did you mean "classic"'):
        read_declaration("attack,clasic")


def test_two_cards_cannot_share_the_title_that_a_scorekeeper_types():
    edition = {"base": "classic", "cards": {"skip": {"title": "reverse"}}}
    with pytest.raises(RulesError, match='Another card is called "reverse"') as refusal:
        Rules({"edition": edition})
    assert refusal.value.key == "edition.cards.skip.title"
