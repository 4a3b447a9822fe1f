"""The boxes that can be played, as data."""

from typing import Final

from .cards import CARD_IDS, COLORS, NAMES
from .errors import RulesError
from .spelling import unknown


class Edition:
    """One box. `colored` counts copies per colour; `put_back` may not be the opening card."""

    def __init__(
        self,
        name: str,
        *,
        colored: dict[str, int],
        wilds: dict[str, int],
        put_back: list[str],
        max_players: int,
        dispenser: str,
        profile: str | None,
        must_play: bool,
    ) -> None:
        symbols = dict.fromkeys("123456789", 2) | colored
        counts = {f"{c}-{symbol}": n for c in COLORS for symbol, n in symbols.items()} | wilds
        if max(symbols.values()) > 2:
            raise ValueError("A hand has room for two copies of a coloured card.")
        self.name: Final = name
        self.cards: Final[list[int]] = sorted(
            CARD_IDS[card] for card, copies in counts.items() for _ in range(copies)
        )
        self.counts: Final[dict[str, int]] = {NAMES[c]: counts[NAMES[c]] for c in self.cards}
        self.put_back: Final[frozenset[int]] = frozenset(
            CARD_IDS[card]
            for card in counts
            if card in put_back or card.partition("-")[2] in put_back
        )
        self.max_players: Final = max_players
        self.dispenser: Final = dispenser
        self.profile: Final = profile
        self.must_play: Final = must_play


_BOXES: Final = [
    Edition(
        "attack",
        colored={"skip": 2, "reverse": 2, "hit2": 2, "discard-all": 2},
        wilds={"wild": 4, "wild-attack": 4},
        put_back=[],
        max_players=10,
        dispenser="launcher",
        profile="modern",
        must_play=True,
    ),
    Edition(
        "attack-original",
        colored={"skip": 2, "reverse": 2, "hit2": 2, "discard-all": 1, "trade": 1},
        wilds={"wild": 4, "wild-all-hit": 2, "wild-hit-fire": 2},
        put_back=["trade"],
        max_players=10,
        dispenser="launcher",
        profile="original",
        must_play=True,
    ),
    Edition(
        "blast",
        colored={"skip": 2, "reverse": 2, "draw1": 2, "discard-color": 1},
        wilds={"wild": 4, "wild-blast": 6},
        put_back=["skip", "reverse", "draw1", "discard-color", "wild-blast"],
        max_players=6,
        dispenser="blaster",
        profile=None,
        must_play=False,
    ),
]
EDITIONS: Final[dict[str, Edition]] = {box.name: box for box in _BOXES}
_ALIASES: Final = {"extreme": "attack", "extreme-original": "attack-original"}


def edition_named(name: object) -> Edition:
    word = name.strip().lower() if isinstance(name, str) else ""
    word = _ALIASES.get(word, word)
    if word not in EDITIONS:
        raise RulesError(unknown("edition", name, [*EDITIONS, *_ALIASES]), "edition")
    return EDITIONS[word]


def deck(edition: str) -> dict[str, int]:
    """How many copies of each card the edition's deck holds."""
    return dict(edition_named(edition).counts)
