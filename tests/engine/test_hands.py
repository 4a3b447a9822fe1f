import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import HandError, deck, parse_hand
from tests.engine.tables import EDITIONS


@pytest.mark.parametrize(
    "text",
    [
        "r7 b-skip wild",
        "red-7,blue-skip,wild",
        "R7, BS; W",
        " Red 7  Blue Skip\r\nWild,",
        "\ufeffr７\u00a0blue–skip\twild",
    ],
)
def test_a_hand_reads_the_same_however_it_is_typed(text):
    assert parse_hand(text, "attack") == ["red-7", "blue-skip", "wild"]


@pytest.mark.parametrize(
    ("edition", "text", "hand"),
    [
        ("attack", "wild attack attack Wild Attack-Attack", "wild-attack wild-attack"),
        ("attack", "wild attack, attack red +2", "wild-attack wild-attack red-hit2"),
        ("attack-original", "red trade hands", "red-trade"),
        ("attack-hit4", "+4 blank Wild Customizable", "wild-hit4 wild-custom wild-custom"),
        ("attack-hit4", "wild 4× r4", "wild-hit4 red-4"),
        ("mega-hit", "red 1x b2x g+1", "red-hit1 blue-hit2 green-hit1"),
        ("classic", "+4 r0 b+2 Wild Draw Four", "wild-draw4 red-0 blue-draw2 wild-draw4"),
        ("classic", "green draw two w4 wild draw 4", "green-draw2 wild-draw4 wild-draw4"),
        ("classic-112", "Wild Shuffle Hands wild", "wild-shuffle wild"),
    ],
)
def test_a_printed_name_is_that_card(edition, text, hand):
    assert parse_hand(text, edition) == hand.split()


def test_a_wild_does_not_swallow_the_next_cards_colour():
    assert parse_hand("wild b 7 wild blast", "blast") == ["wild", "blue-7", "wild-blast"]


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_hand_may_be_the_whole_deck(edition):
    whole = [card for card, copies in deck(edition).items() for _ in range(copies)]
    assert parse_hand(" ".join(whole), edition) == whole


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("r7 r7 red-7", "has only 2 red-7, not 3"),
        ("r-trade", "attack deck has no red-trade: that card is in attack-original."),
        ("r0", "no red-0: that card is in classic and classic-112"),
        ("wild draw four", "no wild-draw4: that card is in classic and classic-112"),
        ("+4", "no wild-draw4: that card is in classic and classic-112"),
        ("5", 'needs its colour, as in "red 5"'),
        ("+2", 'needs its colour, as in "red \\+2"'),
        ("red", "a colour takes a symbol"),
        ("blue-skp", 'did you mean "blue-skip"'),
        ("12", "write cards like r7"),
        ("r7 " * 4000, "the limit is 10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_hand_that_cannot_be_is_refused_with_the_reason(text, message):
    with pytest.raises(HandError, match=message):
        parse_hand(text, "attack")


PIECES = ["r", "blue", "wild", "w", "7", "0", "-", " ", ",", "skip", "+2", "all", "\0", "\ud800"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(EDITIONS))
def test_junk_is_refused_in_one_line_or_read_as_cards_of_the_deck(text, edition):
    try:
        hand = parse_hand(text, edition)
    except HandError as error:
        assert str(error).isprintable()
    else:
        assert all(hand.count(card) <= deck(edition)[card] for card in hand)


@pytest.mark.parametrize("edition", ["attack-hit4", "classic-112"])
def test_a_blank_wild_is_one_card(edition):
    assert parse_hand("blank wild r5", edition) == ["wild-custom", "red-5"]
    assert parse_hand("blank, wild", edition) == ["wild-custom", "wild"]
