"""Makes and compares secrets, and keeps them out of logs. `keyring` replaces and ends them."""

import hashlib
import logging
import re
import secrets

# No letter or digit that reads like another, so that an address can be copied from paper.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_KEY_LENGTH = 24
# Secrets are known by their shape, so that none gets through by a route or a library that is new.
_SECRET = re.compile(
    r"""
    (?P<escape>\\u[0-9a-f]{4}|\\[nrtbf\\])           # of a log in JSON, which must stay whole
    | (?P<name>(?:[?&]|%3F|%26)key(?:=|%3D))[\w%+-]+ # in an address, even one inside another
    | whsec_[\w+/=]+                                 # a webhook's secret
    | hfd?_[\w-]{20,}                                # an account's or a device's token
    | (?:[a-z0-9]{4}-){5}[a-z0-9]{4}                 # a recovery code
    | \b[A-Z0-9]{4}-[A-Z0-9]{4}-[A-Z0-9]{4}\b        # a device's one-time code
    | (?P<run>[a-z0-9]{20,})                         # any other, if it is not a long word
    """,
    re.VERBOSE,
)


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
    return _word(_KEY_LENGTH)


def new_secret() -> str:
    """The 256 bits that deals and draws come from."""
    return secrets.token_hex(32)


def new_token() -> str:
    return f"hf_{secrets.token_urlsafe(32)}"


def digest(secret: str) -> str:
    """What is stored of a secret that is shown only once."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def same_key(given: str, kept: str) -> bool:
    """Whether a key opens a door. A blank one never does."""
    return bool(kept) and secrets.compare_digest(given.encode(errors="replace"), kept.encode())


def without_keys(text: str) -> str:
    return _SECRET.sub(_hidden, text)


def _hidden(found: re.Match[str]) -> str:
    run = found["run"] or ""
    is_word = run.isalpha() and not (len(run) == _KEY_LENGTH and set(run) <= set(_ALPHABET))
    return found[0] if found["escape"] or is_word else f"{found['name'] or ''}[key]"


class LogHandler(logging.StreamHandler):
    """Hides keys in the finished line, which takes in its traceback and its extra fields."""

    def format(self, record: logging.LogRecord) -> str:
        return without_keys(super().format(record))
