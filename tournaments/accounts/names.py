"""What an account may be called. The name is part of addresses and of its bots' names."""

import re

from tournaments.accounts.models import User
from tournaments.errors import NotFound, Refused

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,29}")


def check_username(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise Refused(
            "An account's name has 1 to 30 letters, digits, dots, dashes or underscores, "
            "and starts with a letter or a digit.",
            key="username",
        )


def find_user(name: str) -> User:
    if _NAME.fullmatch(name) and (user := User.objects.filter(username__iexact=name).first()):
        return user
    raise NotFound(f'There is no account "{name[:40]}".', key="username")
