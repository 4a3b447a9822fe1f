"""What an account may be called. The name is part of addresses and of its bots' names."""

import re

from django.utils.text import slugify

from tournaments.accounts.models import User
from tournaments.errors import NotFound, Refused

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,29}")


def check_username(name: str) -> None:
    if not _NAME.fullmatch(name):
        near = slugify(name)[:30]
        example = f' Try "{near}".' if _NAME.fullmatch(near) else ""
        raise Refused(
            "An account's name has 1 to 30 letters from a to z, digits, dots, dashes or "
            f"underscores, and starts with a letter or a digit.{example}",
            key="username",
        )


def find_user(name: str) -> User:
    if _NAME.fullmatch(name) and (user := User.objects.filter(username__iexact=name).first()):
        return user
    raise NotFound(f'There is no account "{name[:40]}".', key="username")
