"""What an account may be called. The name is part of addresses and of its bots' names."""

import re

from tournaments.errors import Refused


def check_username(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,29}", name):
        raise Refused(
            "An account's name has 1 to 30 letters, digits, dots, dashes or underscores, "
            "and starts with a letter or a digit.",
            key="username",
        )
