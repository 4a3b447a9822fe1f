"""What an account may be called. The name is part of addresses and of its bots' names."""

import re

from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments.accounts.models import User
from tournaments.errors import NotFound, Refused

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,29}")


def check_username(name: str) -> None:
    if not _NAME.fullmatch(name):
        near = slugify(name)[:30]
        rule = _(
            "An account's name has 1 to 30 letters from a to z, digits, dots, dashes or "
            "underscores, and starts with a letter or a digit."
        )
        example = _('Try "%(name)s".') % {"name": near} if _NAME.fullmatch(near) else ""
        raise Refused(f"{rule} {example}".rstrip(), key="username")


def find_user(name: str) -> User:
    if _NAME.fullmatch(name) and (user := User.objects.filter(username__iexact=name).first()):
        return user
    raise NotFound(_('There is no account "%(name)s".') % {"name": name[:40]}, key="username")
