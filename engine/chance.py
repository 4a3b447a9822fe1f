"""How a seed becomes chance. docs/records.md specifies it; a change here is a new version."""

from __future__ import annotations

from hashlib import sha256, shake_256
from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

VERSION: Final = "hitfire-deal/1"
WORD: Final = 65536
_BLOCK: Final = 272
_DECISIONS: Final = 4096  # More than a game can have.


def _utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:  # A command line can carry bytes that are not text.
        return text.encode("utf-8", "surrogatepass")


def seed_hash(seed: str) -> str:
    """What is published before play, so that the seed can be checked after it."""
    return sha256(_utf8(seed)).hexdigest()


def derive(seed: str, *parts: object) -> str:
    """A new seed for a named purpose, from which the old one cannot be worked out."""
    fields = [seed, *(str(part) for part in parts)]
    return seed_hash("hitfire-derive/1" + "".join([f" {len(f)}:{f}" for f in fields]))


def _block(seed: str, purpose: str, game: int, index: int, size: int) -> bytes:
    return shake_256(_utf8(f"{VERSION} {purpose} {game} {index} {seed}")).digest(size)


class Stream:
    """An endless run of 16-bit words for one purpose in one game. `used` is its whole state."""

    def __init__(self, seed: str, purpose: str, game: int, used: i64 = 0) -> None:
        self.seed = seed
        self.purpose = purpose
        self.game = game
        self.used: i64 = used
        self._bytes = b""
        self._next: i64 = _BLOCK

    def word(self) -> i64:
        at = self._next
        if at == _BLOCK:
            index = 2 * self.used // _BLOCK
            self._bytes = _block(self.seed, self.purpose, self.game, index, _BLOCK)
            at = 2 * self.used % _BLOCK
        self._next = at + 2
        self.used += 1
        high: i64 = self._bytes[at]
        low: i64 = self._bytes[at + 1]
        return high << 8 | low

    def below(self, limit: i64) -> i64:
        """A number from 0 to `limit - 1`, each exactly as likely (Lemire's method)."""
        while True:
            product = self.word() * limit
            rest = product & (WORD - 1)
            if rest >= limit or rest >= WORD % limit:
                return product >> 16

    def shuffle(self, cards: list[Any]) -> None:
        # Typed as integers, each card would be unboxed and boxed again only to be moved.
        place: i64 = len(cards) - 1
        while place > 0:
            other = self.below(place + 1)
            cards[place], cards[other] = cards[other], cards[place]
            place -= 1

    def copy(self) -> Stream:
        twin = Stream(self.seed, self.purpose, self.game, self.used)
        twin._bytes = self._bytes
        twin._next = self._next
        return twin


def bot_keys(seed: str) -> bytes:
    """Four bytes for each seat, which say nothing about the deck or the dispenser."""
    return _block(seed, "bots", 1, 0, 40)


def bot_seed(keys: bytes, seat: i64, game: i64, decision: i64) -> i64:
    """32 bits for one decision. No product passes 63 bits, so compiled code gives the same."""
    value: i64 = 0
    at = 4 * seat
    while at < 4 * seat + 4:
        byte: i64 = keys[at]
        value = value << 8 | byte
        at += 1
    return scramble(value + ((game - 1) * _DECISIONS + decision & 0xFFFFFFFF) * 0x61C88647)


def scramble(value: i64) -> i64:
    value &= 0xFFFFFFFF
    value = (value ^ value >> 16) * 0x45D9F3B & 0xFFFFFFFF
    value = (value ^ value >> 16) * 0x45D9F3B & 0xFFFFFFFF
    return value ^ value >> 16
