"""Names that cannot be guessed."""

import secrets

# No letter or digit that reads like another, so that an address can be copied from paper.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def _word(length: int) -> str:
    number = secrets.randbits(length * 8)
    letters = []
    for _ in range(length):
        number, digit = divmod(number, len(_ALPHABET))
        letters.append(_ALPHABET[digit])
    return "".join(letters)


def new_id() -> str:
    """An id for addresses. Its 59 bits are what keeps an unlisted tournament unlisted."""
    return _word(12)


def new_key() -> str:
    """The secret part of a private link."""
    return _word(24)


def new_secret() -> str:
    """The 256 bits that deals and draws come from."""
    return secrets.token_hex(32)


def same_key(given: str, kept: str) -> bool:
    """Whether a key opens a door. A blank one never does."""
    return bool(kept) and secrets.compare_digest(given.encode(errors="replace"), kept.encode())
