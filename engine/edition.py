"""One edition, and the tables by card number that play looks things up in."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from .cards import (
    ALL_HIT,
    ATTACK,
    DISCARD_ALL,
    EFFECTS,
    HIT1,
    HIT2,
    HIT_FIRE,
    PLAIN,
    REVERSE,
    SHUFFLE,
    SKIP,
    UNSEEN,
    WILD,
    Kind,
    is_wild,
    names_with,
    symbol_of,
)
from .language import gettext

if TYPE_CHECKING:
    from mypy_extensions import i64

# The effects with which a turned-up card stays up.
_COLORED_OPENERS: Final = [PLAIN, SKIP, REVERSE, HIT1, HIT2, DISCARD_ALL]
_WILD_OPENERS: Final = [PLAIN, ALL_HIT, HIT_FIRE, ATTACK, SHUFFLE]


class Edition:
    """A deck and its rules. Each of `kinds` takes a slot, in their order, even with no copies.

    `sign` says how a person knows the box, and `defaults` has the options that differ from the
    usual ones. `caveat` names what is known only from a summary of its leaflet. With `mega`, forced
    hits stop once cards come out, and unlike cards stack. An edition of one's own has the
    `definition` that it was read from, and its `base`.
    """

    def __init__(
        self,
        name: str,
        *,
        title: str,
        kinds: dict[str, Kind],
        dispenser: str,
        sign: str = "",
        caveat: str = "",
        profile: str | None = None,
        max_players: int = 10,
        defaults: dict[str, Any] | None = None,
        mega: bool = False,
        base: str | None = None,
        definition: dict[str, Any] | None = None,
    ) -> None:
        self.name: Final = name
        self._title: Final = title
        self._sign: Final = sign
        self.english_caveat: Final = caveat
        self.kinds: Final = {symbol: kind for symbol, kind in kinds.items() if kind.copies}
        self.dispenser: Final = dispenser
        self.profile: Final = profile
        self.max_players: Final = max_players
        self.defaults: Final[dict[str, Any]] = defaults or {}
        self.mega: Final = mega
        self.base: Final = base or name
        self.definition: Final = definition

        ids = _numbered(list(kinds))
        names = ["?"] * (UNSEEN + 1)
        slots = [Kind("?", "none", 0)] * (UNSEEN + 1)
        counts: dict[str, int] = {}
        for card_name, card in ids.items():
            kind = kinds[symbol_of(card_name)]
            names[card], slots[card] = card_name, kind
            if kind.copies:
                counts[card_name] = kind.copies if card >= WILD else kind.copies // 4
        self.ids: Final = ids
        self.names: Final = names
        self.counts: Final = counts
        self.cards: Final[list[int]] = [ids[n] for n in counts for _ in range(counts[n])]
        self.points: Final[list[int]] = [kind.points for kind in slots]
        self.effects: Final = bytes([EFFECTS[kind.effect] for kind in slots])
        self.numbers: Final = bytes([_number(symbol_of(each)) for each in names])
        self.put_back: Final[frozenset[int]] = frozenset(
            [card for card in self.cards if not _opens(card, self.effects[card], dispenser)]
        )
        self.written: Final[dict[object, dict[str, Any]]] = {}  # Kept by `moves.write_moves`.

    @property
    def title(self) -> str:
        """In the reader's language, as `sign` and `caveat` are. A title of one's own stays."""
        return gettext(self._title) if self.definition is None else self._title

    @property
    def sign(self) -> str:
        return gettext(self._sign) if self._sign else ""

    @property
    def caveat(self) -> str:
        return gettext(self.english_caveat) if self.english_caveat else ""

    def names_of(self, cards: list[i64]) -> list[str]:
        names = self.names
        return [names[card] for card in cards]

    def ids_of(self, names: list[str]) -> list[int]:
        ids = self.ids
        return [UNSEEN if name == "?" else ids[name] for name in names]

    def points_of(self, cards: list[int]) -> int:
        total = 0
        for card in cards:
            total += self.points[card]
        return total


def _numbered(symbols: list[str]) -> dict[str, int]:
    """The number of each card, from the lowest."""
    numbered: list[tuple[int, str]] = []
    for slot, symbol in enumerate([each for each in symbols if not is_wild(each)]):
        numbered += [(16 * color + slot, name) for color, name in enumerate(names_with(symbol))]
    for slot, symbol in enumerate([each for each in symbols if is_wild(each)]):
        numbered.append((WILD + slot, symbol))
    return {name: card for card, name in sorted(numbered)}


def _number(symbol: str) -> int:
    return int(symbol) if len(symbol) == 1 and symbol.isdecimal() else 0


def _opens(card: int, effect: int, dispenser: str) -> bool:
    if dispenser == "blaster":
        return effect == PLAIN
    return effect in (_WILD_OPENERS if card >= WILD else _COLORED_OPENERS)
