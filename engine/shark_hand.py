"""The features of the hand that a move leaves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .cards import UNSEEN, WILD
from .holding import count_bits
from .shark_box import HITTER, MOVER, NUDGER, NUMBER, SHEDDER, SKIPPER
from .shark_runs import starters
from .shark_sight import WILDS, Sight, kind_bit

if TYPE_CHECKING:
    from mypy_extensions import i64

_SUIT: Final[dict[str, tuple[int, ...]]] = {
    "cards": (0, 1, 2, 4, 12),
    "numbers": (0, 1, 2, 6),
    "skips": (0, 1, 3),
    "hit cards": (0, 1, 3),
    "sheds": (0, 1, 2),
    "numbers that are held in another colour too": (0, 1, 3),
    "actions that are held in another colour too": (0, 2),
    "share of the unseen cards": (0, 32),
    "discards since the last": (0, 1, 2, 9),
}
#: See `shark_features.FEATURES`.
HAND_FEATURES: Final[dict[str, tuple[int, ...]]] = {
    "cards": (0, 1, 2, 3, 5, 9, 17, 49),
    "turns needed to go out": (0, 1, 2, 3, 4, 6, 10, 26),
    "plain wilds": (0, 1, 2, 4),
    "wilds that cost a turn": (0, 1, 2, 4),
    "wilds that only give hits": (0, 1, 2, 4),
    "cards that move hands": (0, 1, 3),
    "colours": (0, 1, 2, 4),
    "colours with only actions": (0, 1, 3),
    "skips": (0, 8),
    "hit cards": (0, 8),
    "cards held twice": (0, 4),
    "share of the unseen cards on which a coloured card fits": (0, 16, 24, 32),
    "share of the unseen cards on which one turn goes out": (0, 1, 16, 32),
    "share of the replies on which a coloured card fits": (0, 16, 32),
    "share of the replies on which one turn goes out": (0, 32),
    "one turn goes out on this top": (0, 1),
    "a number of another colour fits": (0, 1),
    "an action of another colour fits": (0, 1),
    **{f"{name}, colour {n}": knots for n in range(4) for name, knots in _SUIT.items()},
}


class Shape:
    """A hand summed up. A count of cards has a byte for each colour, and a fifth for the wilds."""

    def __init__(self, sight: Sight, hand: list[int]) -> None:
        self.size: i64 = len(hand)
        self.cards: i64 = 0
        self.numbers: i64 = 0
        self.skips: i64 = 0
        self.hitters: i64 = 0
        self.nudgers: i64 = 0
        self.sheds: i64 = 0
        self.movers: i64 = 0
        self.pairs: i64 = 0
        self.points: i64 = 0
        self.held: i64 = 0  # A bit for each coloured card.
        # A bit for each kind that is held: at all, in two colours, and with an action.
        self.kinds: i64 = 0
        self.links: i64 = 0
        self.actions: i64 = 0
        roles, points = sight.box.roles, sight.box.rules.box.points
        previous: i64 = UNSEEN
        first: i64 = 1
        card: i64
        for card in hand:
            if card == UNSEEN:
                continue
            one = first << 8 * (card >> 4)
            role: i64 = roles[card]
            self.cards += one
            self.points += points[card]
            if role == NUMBER:
                self.numbers += one
            elif role == SKIPPER:
                self.skips += one
            elif role == HITTER:
                self.hitters += one
            elif role == SHEDDER:
                self.sheds += one
            elif role == NUDGER:
                self.nudgers += one
            elif role == MOVER:
                self.movers += one
            if card == previous:
                self.pairs += 1
            elif card < WILD:
                bit = first << (card & 15)
                self.held |= first << card
                self.links |= self.kinds & bit
                self.kinds |= bit
                if role != NUMBER:
                    self.actions |= bit
            previous = card

        again = self.skips + self.hitters if sight.rivals == 1 else 0
        self.turns: i64 = _of(self.cards - again, WILDS)
        self.colors: i64 = 0  # A bit for each.
        self.stranded: i64 = 0
        color: i64 = 0
        while color < WILDS:
            if _of(self.cards, color):
                slow = _of(self.cards - again, color)
                self.turns += 1 if _of(self.sheds, color) else slow
                self.colors |= first << color
                self.stranded += 0 if _of(self.cards - self.skips - self.hitters, color) else 1
            color += 1
        # The colours and kinds on which one turn goes out.
        self.exit_colors: i64 = 0
        self.exit_kinds: i64 = 0
        if self.turns <= 1:
            for card in starters(sight, hand):
                self.exit_colors |= 15 if card >= WILD else first << (card >> 4)
                self.exit_kinds |= kind_bit(card)
        self.reach: i64 = _reach(sight, self.colors, self.kinds)
        self.exit_reach: i64 = _reach(sight, self.exit_colors, self.exit_kinds)

    def count(self, color: i64) -> i64:
        return _of(self.cards, color)

    def kinds_of(self, color: i64) -> i64:
        return self.held >> 16 * color & 0xFFFF

    def goes_out_on(self, top: i64, color: i64) -> bool:
        return self.exit_colors >> color & 1 == 1 or self.exit_kinds & kind_bit(top) != 0


def describe_hand(sight: Sight, shape: Shape, top: i64, color: i64) -> list[int]:
    colored = max(sight.hidden - sight.unseen_of(WILDS), 1)
    leads = kind_bit(top) & shape.kinds & (shape.links | ~shape.kinds_of(color))
    levels: list[int] = [
        shape.size,
        shape.turns,
        _of(shape.numbers, WILDS),
        _of(shape.hitters + shape.skips, WILDS),
        _of(shape.nudgers, WILDS),
        _colored(shape.movers) + _of(shape.movers, WILDS),
        count_bits(shape.colors),
        shape.stranded,
        _colored(shape.skips),
        _colored(shape.hitters),
        shape.pairs,
        32 * _colored(shape.reach) // colored,
        32 * _colored(shape.exit_reach) // colored,
        _replies(sight, shape.colors, shape.kinds, shape.reach, top, color),
        _replies(sight, shape.exit_colors, shape.exit_kinds, shape.exit_reach, top, color),
        1 if shape.goes_out_on(top, color) else 0,
        1 if leads & ~shape.actions else 0,
        1 if leads & shape.actions else 0,
    ]
    # The colours are alike but for their cards: the current one comes first, then the longest.
    order = [_rank(shape, 0, color), _rank(shape, 1, color), _rank(shape, 2, color)]
    order.append(_rank(shape, 3, color))
    order.sort()
    rank: i64
    for rank in order:
        each = rank & 3
        links = shape.links & shape.kinds_of(each)
        levels += [
            shape.count(each),
            _of(shape.numbers, each),
            _of(shape.skips, each),
            _of(shape.hitters + shape.nudgers, each),
            _of(shape.sheds, each),
            count_bits(links & ~shape.actions),
            count_bits(links & shape.actions),
            64 * sight.unseen_of(each) // colored,
            sight.since[each],
        ]
    return levels


def _rank(shape: Shape, color: i64, current: i64) -> int:
    if color == current:
        return color
    cards = shape.count(color) << 16 | _of(shape.sheds, color) << 8 | _of(shape.numbers, color)
    return (1 << 24) - cards << 2 | color


def _reach(sight: Sight, colors: i64, kinds: i64) -> i64:
    """By colour, the unseen cards that have one of these colours or kinds."""
    packed: i64 = 0
    color: i64 = 0
    while colors and color < WILDS:
        whole = colors >> color & 1
        cards = sight.unseen_of(color) if whole else sight.unseen_of_kinds(kinds, color)
        packed |= cards << 8 * color
        color += 1
    return packed


def _replies(sight: Sight, colors: i64, kinds: i64, reach: i64, top: i64, color: i64) -> i64:
    """Of the unseen coloured cards that fit, the 32nds that have one of these colours or kinds."""
    if colors == 0:
        return 0
    fitting, good = sight.unseen_of(color), _of(reach, color)
    other: i64 = 0
    while top < WILD and other < WILDS:
        if other != color:
            copies: i64 = sight.unseen[16 * other + (top & 15)]
            fitting += copies
            good += copies if colors >> other & 1 or kinds & kind_bit(top) else 0
        other += 1
    return 32 * good // max(fitting, 1)


def _of(packed: i64, color: i64) -> i64:
    return packed >> 8 * color & 255


def _colored(packed: i64) -> i64:
    return (packed & 255) + (packed >> 8 & 255) + (packed >> 16 & 255) + (packed >> 24 & 255)
