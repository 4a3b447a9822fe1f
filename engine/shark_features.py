"""Describes the position that a move leaves, as one level of each feature in `FEATURES`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .cards import (
    DRAW1,
    HIT2,
    REVERSE,
    SKIP,
    TRADE,
    UNSEEN,
    WILD,
    WILD_ALL_HIT,
    WILD_ATTACK,
    WILD_BLAST,
    WILD_HIT_FIRE,
    kind_of,
)
from .legality import sheds_color
from .moves import HIT, OPEN, card_of, color_of, target_of, top_of
from .shark_sight import Sight
from .state import NONE

if TYPE_CHECKING:
    from mypy_extensions import i64

#: Each feature's number of levels, in the order in which `describe` gives them.
FEATURES: Final[dict[str, int]] = {
    "edition and table size": 12,
    "effect of the move, and how primed the dispenser is": 44,
    "cards of who moves next": 13,
    "cards of who has to hit": 9,
    "cards of the nearest rival": 13,
    "cards of the seat before": 8,
    "chance that the next seat cannot play, and how primed the dispenser is": 32,
    "recent discards of the colour, and whether it changes": 16,
    "own cards": 20,
    "turns needed to go out": 13,
    "turns needed, against the nearest rival's cards": 36,
    "plain and other wilds": 12,
    "colours held": 5,
    "kinds held in two colours": 5,
    "chance of a coloured card to play next turn": 10,
    "colours from which one turn goes out": 5,
    "what fits the new top": 16,
    **{f"numbers and sheds of colour {n}": 15 for n in range(4)},
    **{f"skips and hit cards of colour {n}": 12 for n in range(4)},
}
_EDITIONS: Final[dict[str, int]] = {"attack": 0, "attack-original": 1, "blast": 2}
_EFFECTS: Final[dict[int, int]] = {
    SKIP: 1,
    REVERSE: 2,
    HIT2: 3,
    DRAW1: 4,
    WILD_HIT_FIRE: 5,
    WILD_BLAST: 5,
    WILD_ALL_HIT: 6,
    WILD_ATTACK: 7,
    TRADE: 8,
    HIT: 9,
    OPEN: 10,
}
_ANY_COLOR: Final = 4
# Bounds the search for a way out, and with it the time that a move takes.
_LONGEST_RUN: Final = 4


def describe(sight: Sight, move: i64) -> list[int]:
    """The levels after a move, or no levels if it is sure to win."""
    card, top, color = card_of(move), sight.top, sight.color
    kind, hand = kind_of(card), sight.hand
    if card < HIT:
        hand = _without(hand, card)
        top = card if top_of(move) == NONE else top_of(move)
    if card != HIT:
        color = color_of(move) if card >= WILD else card >> 4
    size: i64 = len(hand)
    counts = sight.counts
    if kind == TRADE:
        counts = counts.copy()
        size, counts[target_of(move)] = counts[target_of(move)], len(hand)
        hand = []

    step = -sight.direction if kind == REVERSE else sight.direction
    mover = following = sight.neighbor(sight.seat, step)
    duel = sight.opponents == 1
    if card == OPEN:
        mover = sight.seat
    elif _costs_a_turn(card) and (duel or kind != REVERSE):
        mover = sight.neighbor(following, step)
    if size == 0 or (mover == sight.seat and card != OPEN and _goes_out(hand, top, color, duel)):
        return []
    victim = target_of(move)
    if kind in (HIT2, DRAW1, WILD_HIT_FIRE, WILD_BLAST):
        victim = following
    nearest: i64 = 12
    for seat in range(len(counts)):
        if seat != int(sight.seat) and counts[seat] > 0:
            nearest = _capped(counts[seat], nearest)
    waiting: i64 = counts[following if mover == sight.seat else mover]

    effect: i64 = _EFFECTS.get(kind, 0)
    levels: list[int] = [
        4 * _EDITIONS[sight.box.name] + _capped(sight.opponents - 1, 3),
        4 * effect + sight.primed,
        0 if mover == sight.seat else _capped(waiting, 12),
        0 if victim == NONE else _capped(counts[victim], 8),
        nearest,
        0 if duel else _capped(counts[sight.neighbor(sight.seat, -step)], 7),
        4 * _stuck(sight, top, color, waiting) + sight.primed,
        _recent(sight, color),
        _capped(size, 19),
    ]
    _describe_hand(levels, sight, hand, top, color, nearest)
    return levels


def _describe_hand(
    levels: list[int], sight: Sight, hand: list[int], top: i64, color: i64, nearest: i64
) -> None:
    # Each of these has a byte for each colour, and a fifth for the wilds.
    numbers: i64 = 0
    skips: i64 = 0
    hitters: i64 = 0
    sheds: i64 = 0
    kinds: i64 = 0  # 16 bits of the kinds held, then 16 of those held in two colours.
    fitting: i64 = 0
    previous: i64 = NONE
    card: i64
    for card in hand:
        one: i64 = 1 << 8 * (card >> 4)
        if sheds_color(card):
            sheds += one
        elif not _costs_a_turn(card) and card <= WILD:
            numbers += one
        elif kind_of(card) <= REVERSE:
            skips += one
        else:
            hitters += one
        if card < WILD and card != previous:
            bit: i64 = 1 << (card & 15)
            kinds |= bit | (kinds & bit) << 16
            if _fits(card, top, color):
                fitting |= 4 if sheds_color(card) else 1 if _costs_a_turn(card) else 2
                fitting |= 8 if card >> 4 != color else 0
        previous = card

    duel = sight.opponents == 1
    needed = _of(numbers, 4) + (0 if duel and sight.box.name != "attack" else _of(hitters, 4))
    held: i64 = 0
    covered: i64 = 0
    unseen: i64 = 0
    shapes: list[int] = []
    each: i64 = 0
    while each < 4:
        actions = _of(skips, each) + _of(hitters, each)
        length = _of(numbers, each) + _of(sheds, each) + actions
        needed += 1 if _of(sheds, each) else length - actions if duel else length
        held += 1 if length else 0
        unseen += sight.unseen_of_color(each)
        covered += sight.unseen_of_color(each) if length else _matching(sight, each, kinds)
        plain = 3 * _capped(_of(numbers, each), 4) + _capped(_of(sheds, each), 2)
        active = 3 * _capped(_of(skips, each), 3) + _capped(_of(hitters, each), 2)
        shapes.append((255 if each == color else length) << 8 | plain << 4 | active)
        each += 1
    shapes.sort()

    exits: i64 = 0
    if needed <= 1:
        for start in range(4):
            exits += 1 if _goes_out(hand, WILD, start, duel) else 0
    levels += [
        _capped(needed, 12),
        6 * _capped(needed, 5) + _capped(nearest // 2, 5),
        3 * _capped(_of(numbers, 4), 3) + _capped(_of(hitters, 4), 2),
        held,
        _capped(_bits(kinds >> 16), 4),
        9 * covered // max(unseen, 1),
        exits,
        fitting,
    ]
    levels += [shape >> 4 & 15 for shape in shapes]
    levels += [shape & 15 for shape in shapes]


def _goes_out(hand: list[int], top: i64, color: i64, duel: bool, run: i64 = 0) -> bool:
    """Whether the hand can be played to its end before anybody else has a turn."""
    if run == 0 and not _is_short(hand):
        return False
    previous: i64 = NONE
    card: i64
    for card in hand:
        if card != previous and _fits(card, top, color) and kind_of(card) != TRADE:
            rest = _without(hand, card)
            if len(rest) == 0:
                return True
            if duel and _costs_a_turn(card) and _goes_out(rest, card, card >> 4, duel, run + 1):
                return True
        previous = card
    return False


def _is_short(hand: list[int]) -> bool:
    run: i64 = 0
    family: i64 = NONE
    card: i64
    for card in hand:
        if _costs_a_turn(card):
            run += 1
        elif family not in (NONE, card >> 4):
            return False
        else:
            family = card >> 4
    return run <= _LONGEST_RUN


def _stuck(sight: Sight, top: i64, color: i64, cards: i64) -> i64:
    """In tenths, the chance that none of so many unseen cards fits."""
    unseen: i64 = 0
    for each in range(5):
        unseen += sight.unseen_of_color(each)
    misfits = unseen - sight.unseen_of_color(color) - sight.unseen_of_color(4)
    if top < WILD:
        misfits -= sight.unseen_of_kind(top & 15) - sight.unseen(top)
    chance: i64 = 10 << 10
    while cards > 0 and chance >> 10:
        chance = chance * misfits // max(unseen, 1)
        cards -= 1
    return _capped(chance >> 10, 7)


def _recent(sight: Sight, color: i64) -> i64:
    """Who names a colour or keeps to it holds more of it, and who leaves it holds none."""
    played: i64 = 0
    for card in sight.discards[-4:]:
        played += 1 if card >> 4 == int(color) else 0
    return 4 * _capped(played, 3) + (color == sight.color) * 2 + (sight.top >= WILD)


def _matching(sight: Sight, color: i64, kinds: i64) -> i64:
    total: i64 = 0
    card: i64 = 16 * color
    kinds &= 0xFFFF
    while kinds:
        total += sight.unseen(card) if kinds & 1 else 0
        kinds >>= 1
        card += 1
    return total


def _without(hand: list[int], card: i64) -> list[int]:
    if sheds_color(card):
        return [held for held in hand if held >> 4 != int(card >> 4)]
    rest = hand.copy()
    rest.remove(card)
    return rest


def _fits(card: i64, top: i64, color: i64) -> bool:
    if card >= WILD:
        return card != UNSEEN
    return color in (card >> 4, _ANY_COLOR) or (top < WILD and card & 15 == top & 15)


def _costs_a_turn(card: i64) -> bool:
    """Whether the next of two players loses a turn to it."""
    return SKIP <= kind_of(card) <= DRAW1 or card in (WILD_HIT_FIRE, WILD_BLAST)


def _of(packed: i64, color: i64) -> i64:
    return packed >> 8 * color & 255


def _bits(value: i64) -> i64:
    return 0 if value == 0 else 1 + _bits(value & value - 1)


def _capped(value: i64, most: i64) -> i64:
    return value if value < most else most
