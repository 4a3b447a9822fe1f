"""Describes a decision, and the position that each move leaves, as levels from 0 to 255."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .answers import hits_of
from .cards import ALL_HIT, ATTACK, DRAW4, HIT_FIRE, REVERSE, ROTATE, SHUFFLE, WILD
from .moves import ACCEPT, CHALLENGE, HIT, OPEN, PASS, card_of, color_of, target_of, top_of
from .shark_box import (
    HITTER,
    MOST_HITS,
    MOVER,
    NUDGER,
    NUMBER,
    SHEDDER,
    SKIPPER,
    UNTIL_FIRED,
)
from .shark_hand import HAND_FEATURES, Shape, describe_hand
from .shark_sight import WILDS, Sight
from .shark_stakes import QUARTERS, STEPS
from .state import NONE

if TYPE_CHECKING:
    from mypy_extensions import i64

_FLAG: Final = (0, 1)
_GAIN: Final = (0, 128)
_COUNT: Final = (0, 1, 2, 4, 8, 24)
_NO_ROLE: Final = -1

#: What all moves of a decision share, in the order of `describe_decision`.
SHARED_FEATURES: Final[dict[str, tuple[int, ...]]] = {
    # Only training sets these two, so that it can meet other bots without taking them for sharks.
    "the rivals are yardsticks": _FLAG,
    "the rivals play at random": _FLAG,
    "rivals": (1, 2, 3, 5, 9),
    "blaster": _FLAG,
    "pile": _FLAG,
    "must play": _FLAG,
    "stacking": _FLAG,
    "hits stop at the first cards": _FLAG,
    "own points count against it": _FLAG,
    "cards of a shot": (0, 32),
    "primed": (0, 1, 2, 3),
    "chance that a hit fires": (0, 16),
    "hits owed": (0, 1, 9),
    "it has just drawn": _FLAG,
    "discards": (1, 3, 11, 27, 91),
    "cards in no hand that are unseen": (0, 16, 80),
    "share of the unseen: plain wilds": (0, 32),
    "share of the unseen: wilds that cost a turn": (0, 32),
    "share of the unseen: wilds that only give hits": (0, 32),
    "share of the unseen: skips": (0, 64),
    "share of the unseen: hit cards": (0, 64),
    "share of the unseen: sheds": (0, 32),
    "share of the unseen: cards that move hands": (0, 1, 33),
    "discards since the last wild": (0, 1, 2, 9),
    "the top is an action": _FLAG,
    "the top is a shed": _FLAG,
    "discards in a row of one colour": (1, 2, 3, 7),
    **{f"gain by a win, size {n}": _GAIN for n in range(len(QUARTERS))},
    **{f"cost of a loss, size {n}": _GAIN for n in range(len(QUARTERS))},
}
#: In the order of `describe_move`. Each has its knots: the network gives a weight to each stretch
#: between two of them, and levels beyond the ends count as the ends.
FEATURES: Final[dict[str, tuple[int, ...]]] = {
    "hits": _FLAG,
    "passes": _FLAG,
    "accepts": _FLAG,
    "challenges": _FLAG,
    "plays a wild": _FLAG,
    "plays a shed": _FLAG,
    "reverses": _FLAG,
    "may be answered": _FLAG,
    "bluffs": _FLAG,
    "moves again": _FLAG,
    "goes out in this turn": _FLAG,
    "keeps the colour": _FLAG,
    "cards that it takes": (0, 8, 40),
    "cards that it gives": (0, 1, 9, 25, 57),
    "cards of the victim": _COUNT,
    "cost if the victim goes out": _GAIN,
    "cards of the next rival": (1, 2, 3, 4, 6, 10, 18, 50),
    "cost if the next rival goes out": _GAIN,
    "cards of the rival after": _COUNT,
    "cards of the seat before": _COUNT,
    "cost if the seat before goes out": _GAIN,
    "fewest cards of a rival": (1, 2, 3, 5, 13),
    "cost if that rival goes out": _GAIN,
    "gain by a win with the cards as they will be": (0, 64, 128, 255),
    "cost of a loss with this hand": (0, 64, 128, 255),
    "points in the hand": (0, 16, 48, 176),
    "chance that the next rival cannot play": (0, 8, 32),
    "chance that the next rival holds a hit card that fits": (0, 32),
    "chance that the next rival holds a skip that fits": (0, 32),
    "chance that the next rival holds a shed that fits": (0, 32),
    "unseen cards of the top's kind": (0, 8),
    "chance that a challenge succeeds": (0, 32),
    "cards that it gets for its hand": (0, 1, 2, 4, 8, 24),
    "turns needed by the hand that it gives away": (0, 2, 6, 22),
    "wilds that it gives away": (0, 4),
    "shuffles the hands": _FLAG,
    **HAND_FEATURES,
}


def describe_decision(sight: Sight) -> list[int]:
    box, stack = sight.box, sight.stack
    rules = box.rules
    held: i64 = sum(sight.counts) - len(sight.hand)
    streak: i64 = 1
    while streak < min(len(sight.discards), 7):
        card: i64 = sight.discards[-1 - streak]
        if card >> 4 != sight.color:
            break
        streak += 1
    role: i64 = box.roles[sight.top]
    levels: list[int] = [
        0,
        0,
        sight.rivals,
        int(rules.has_blaster),
        int(rules.has_pile),
        int(rules.must_play),
        int(rules.stacking),
        int(rules.box.mega),
        int(rules.scoring != "winner" and rules.max_games != 1),
        box.cost(0, UNTIL_FIRED),
        sight.primed,
        box.fires[sight.primed],
        0 if stack is None else min(stack.hits, MOST_HITS),
        int(sight.drew),
        min(len(sight.discards), 255),
        max(sight.hidden - held, 0),
        _share(sight, sight.unseen_in_role(NUMBER, WILDS)),
        _share(sight, sight.unseen_in_role(HITTER, WILDS) + sight.unseen_in_role(SKIPPER, WILDS)),
        _share(sight, sight.unseen_in_role(NUDGER, WILDS)),
        _share(sight, _unseen_colored(sight, SKIPPER)),
        _share(sight, _unseen_colored(sight, HITTER)),
        _share(sight, _unseen_colored(sight, SHEDDER)),
        _share(sight, _unseen_colored(sight, MOVER) + sight.unseen_in_role(MOVER, WILDS)),
        sight.since[WILDS],
        1 if role >= SKIPPER else 0,
        1 if role == SHEDDER else 0,
        streak,
    ]
    gain: i64
    for gain in sight.stakes.wins:
        levels.append(_gain_level(gain))
    for gain in sight.stakes.losses:
        levels.append(_gain_level(-gain))
    return levels


def describe_moves(sight: Sight, moves: list[int]) -> list[list[int]]:
    """The ways to play one card stand together among legal moves, and leave the same hand."""
    described: list[list[int]] = []
    shape: Shape | None = None
    previous: i64 = NONE
    move: i64
    for move in moves:
        card = min(card_of(move), PASS)
        if shape is None or card != previous:
            shape, previous = Shape(sight, _without(sight, card)), card
        described.append(describe_move(sight, move, shape))
    return described


class Outcome:
    """What a move does at once. `takes` and `gives` are cards on average, in quarters."""

    def __init__(self, sight: Sight, move: i64) -> None:
        box, stack, seat = sight.box, sight.stack, sight.seat
        card = card_of(move)
        self.top: i64 = sight.top
        self.color: i64 = color_of(move) if card == OPEN else sight.color
        self.role: i64 = _NO_ROLE
        self.effect: i64 = NONE
        if card < PASS:
            self.top = card if top_of(move) == NONE else top_of(move)
            self.color = color_of(move) if card >= WILD else card >> 4
            self.role, self.effect = box.roles[card], box.rules.effects[card]
        self.step: i64 = -sight.direction if self.effect == REVERSE else sight.direction
        following = sight.neighbor(seat, self.step)
        self.victim: i64 = target_of(move)
        if self.victim == NONE and self.role >= NUDGER and self.effect != REVERSE:
            self.victim = following
        self.mover: i64 = seat if card == OPEN else following
        if self.role >= SKIPPER and (self.victim != NONE or sight.rivals == 1):
            skipped = following if self.victim == NONE else self.victim
            self.mover = sight.neighbor(skipped, self.step)

        owed: i64 = 0 if stack is None else stack.hits
        self.takes: i64 = 0
        self.gives: i64 = 0
        if HIT >= card >= CHALLENGE:
            self.takes = box.cost(sight.primed, 1 if card == HIT else min(owed, MOST_HITS))
        elif self.effect == HIT_FIRE:
            self.gives = box.cost(sight.primed, UNTIL_FIRED)
        elif self.role in (HITTER, NUDGER):
            hits = 1 if self.effect == ALL_HIT else hits_of(self.effect)
            self.gives = box.cost(sight.primed, min(owed + hits, MOST_HITS))
        if card == ACCEPT and stack is not None:
            if stack.cards > 1 and box.rules.box.mega:
                self.mover = sight.neighbor(stack.first, self.step)
            elif stack.effect == ATTACK and box.rules.after_attack == "attacker":
                self.mover = sight.neighbor(stack.last, self.step)


def describe_move(sight: Sight, move: i64, shape: Shape) -> list[int]:
    """`shape` is that of the hand without the cards that the move plays."""
    card, seat, stack = card_of(move), sight.seat, sight.stack
    done = Outcome(sight, move)
    counts, given = sight.counts, shape
    swaps = done.role == MOVER and shape.size > 0
    if swaps:
        counts = _moved_counts(sight, done, shape.size)
        shape = Shape(sight, [])
    top, color, again = done.top, done.color, done.mover == seat
    rival = sight.neighbor(seat, done.step) if again else done.mover
    before = sight.neighbor(seat, -done.step)
    after = sight.neighbor(rival, done.step)
    nearest = rival
    held: i64 = 0
    other: i64 = 0
    while other < len(counts):
        if other != seat and counts[other] > 0:
            held += counts[other]
            if counts[other] < counts[nearest]:
                nearest = other
        other += 1

    stakes, usual = sight.stakes, sight.box.usual_points
    gives = done.gives * sight.rivals if done.effect == ALL_HIT else done.gives
    prize = (4 * held + gives) * sight.hidden_points // (4 * sight.hidden * sight.rivals)
    taken: i64 = 4 * counts[seat] if swaps else done.takes
    points = shape.points + taken * sight.hidden_points // (4 * sight.hidden)
    cards: i64 = counts[rival]
    alike = _unseen_alike(sight, top)
    fitting = sight.unseen_of(color) + alike + sight.unseen_of(WILDS)
    suspicion: i64 = 0
    if stack is not None and stack.effect == DRAW4:
        suspicion = _holds(sight, sight.unseen_of(stack.color), counts[stack.last])
    levels: list[int] = [
        1 if card == HIT else 0,
        1 if card == PASS else 0,
        1 if card == ACCEPT else 0,
        1 if card == CHALLENGE else 0,
        1 if WILD <= card < PASS else 0,
        1 if done.role == SHEDDER else 0,
        1 if done.effect == REVERSE else 0,
        sight.box.rules.answered >> done.effect & 1 if card < PASS else 0,
        1 if done.effect == DRAW4 and given.count(sight.color) > 0 else 0,
        1 if again else 0,
        1 if given.size == 0 or (again and shape.goes_out_on(top, color)) else 0,
        1 if color == sight.color else 0,
        min(done.takes, 255),
        min(done.gives, 255),
        0 if done.victim == NONE or sight.rivals == 1 else counts[done.victim],
        0 if done.victim == NONE else _threat(sight, done.victim),
        cards,
        _threat(sight, rival),
        0 if after == seat else counts[after],
        0 if sight.rivals == 1 else counts[before],
        _threat(sight, before),
        counts[nearest],
        _threat(sight, nearest),
        _byte(STEPS + _between(stakes.wins, 64 * prize // usual)),
        _byte(STEPS - _between(stakes.losses, 64 * points // usual)),
        _byte(32 * points // usual),
        32 - _holds(sight, fitting, cards),
        _holds(sight, _unseen_fitting(sight, HITTER, top, color, alike), cards),
        _holds(sight, _unseen_fitting(sight, SKIPPER, top, color, alike), cards),
        _holds(sight, _unseen_fitting(sight, SHEDDER, top, color, alike), cards),
        alike,
        suspicion,
        counts[seat] if swaps else 0,
        given.turns if swaps else 0,
        given.count(WILDS) if swaps else 0,
        1 if done.effect == SHUFFLE else 0,
    ]
    levels += describe_hand(sight, shape, top, color)
    return levels


def _without(sight: Sight, card: i64) -> list[int]:
    if card >= PASS:
        return sight.hand
    if sight.box.roles[card] == SHEDDER:
        return [held for held in sight.hand if held >> 4 != int(card >> 4)]
    rest = sight.hand.copy()
    rest.remove(card)
    return rest


def _moved_counts(sight: Sight, done: Outcome, size: i64) -> list[int]:
    """Everybody's cards once hands have moved, if the player had so many left."""
    seat = sight.seat
    before = sight.counts.copy()
    before[seat] = size
    counts = before.copy()
    if done.victim != NONE:
        counts[seat], counts[done.victim] = before[done.victim], size
        return counts
    total: i64 = sum(before)
    place: i64 = 0
    while place <= sight.rivals:
        following = sight.neighbor(seat, done.step)
        dealt = (total + sight.rivals - place) // (sight.rivals + 1)
        counts[following] = before[seat] if done.effect == ROTATE else int(dealt)
        seat = following
        place += 1
    return counts


def _unseen_alike(sight: Sight, top: i64) -> i64:
    """The unseen cards of the top's kind in the other colours."""
    if top >= WILD:
        return 0
    unseen, kind = sight.unseen, top & 15
    return unseen[kind] + unseen[kind + 16] + unseen[kind + 32] + unseen[kind + 48] - unseen[top]


def _unseen_fitting(sight: Sight, role: i64, top: i64, color: i64, alike: i64) -> i64:
    return sight.unseen_in_role(role, color) + (alike if sight.box.roles[top] == int(role) else 0)


def _unseen_colored(sight: Sight, role: i64) -> i64:
    warm = sight.unseen_in_role(role, 0) + sight.unseen_in_role(role, 1)
    return warm + sight.unseen_in_role(role, 2) + sight.unseen_in_role(role, 3)


def _holds(sight: Sight, wanted: i64, cards: i64) -> i64:
    """The chance in 32nds that so many unseen cards have one of `wanted` among them."""
    miss = (max(sight.hidden - wanted, 0) << 16) // sight.hidden
    none: i64 = 1 << 16
    while cards > 0:
        if cards & 1:
            none = none * miss >> 16
        miss = miss * miss >> 16
        cards >>= 1
    return 32 - (none + 1024 >> 11)


def _share(sight: Sight, cards: i64) -> i64:
    return min(256 * cards // sight.hidden, 255)


def _between(gains: list[int], size: i64) -> i64:
    """The gain for a hand of this size, in 64ths of a usual losing hand."""
    low: i64 = 0
    index: i64 = 1
    while index < len(gains):
        high: i64 = 16 * QUARTERS[index]
        if size < high:
            start: i64 = gains[index - 1]
            end: i64 = gains[index]
            return start + (end - start) * (size - low) // (high - low)
        low = high
        index += 1
    return gains[-1]


def _threat(sight: Sight, seat: i64) -> i64:
    return _gain_level(-sight.stakes.outcomes[seat])


def _gain_level(gain: i64) -> i64:
    return _byte(STEPS + gain >> 1)


def _byte(level: i64) -> i64:
    return max(0, min(level, 255))
