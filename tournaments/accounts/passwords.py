"""Changes and resets passwords. Nothing here needs email."""

import re

from axes.utils import reset
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from tournaments import rates
from tournaments.accounts.models import User
from tournaments.accounts.names import find_user
from tournaments.errors import NotFound, Refused
from tournaments.keys import digest, new_key, same_key


def check_password(password: str, user: User) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refused(" ".join(error.messages), key="password") from error


@transaction.atomic
def set_password(*, user: User, password: str, end_tokens: bool = True) -> None:
    """This also ends the account's sessions and its links to reset a password.

    Tokens end too unless their owner keeps them: whoever had the account may have made one.
    """
    check_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])
    if end_tokens:
        user.tokens.all().delete()
    forget_failures(user)


def change_password(*, user: User, current: str, password: str, end_tokens: bool = False) -> None:
    require_password(user, current)
    set_password(user=user, password=password, end_tokens=end_tokens)


def require_password(user: User, current: str) -> None:
    """An account that the command line made has no password, and so passes."""
    rates.limit("tries", user.id, most=10, per="minute")
    if user.has_usable_password() and not user.check_password(current):
        raise Refused(_("This is not your current password."), key="current")


def new_recovery_code(*, user: User) -> str:
    """Replace the account's code. This is the only time that the new one can be read."""
    code = new_key()
    user.recovery = digest(code)
    user.save(update_fields=["recovery"])
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


@transaction.atomic
def recover(*, username: str, code: str, password: str) -> User:
    """Set a password with a recovery code, typed in any case and spacing. It works once."""
    typed = digest(re.sub(r"[\W_]", "", code.lower()))
    user = User.objects.select_for_update(no_key=True).filter(username__iexact=username).first()
    if user is None or not same_key(typed, user.recovery):
        raise Refused(_("This is not the recovery code of that account."), key="code")
    set_password(user=user, password=password)
    user.recovery = ""
    user.save(update_fields=["recovery"])
    return user


def reset_path(user: User) -> str:
    """A link that sets the account's password once, within a day."""
    return f"/reset/{user.username}/{default_token_generator.make_token(user)}/"


def user_to_reset(username: str, key: str) -> User:
    try:
        if default_token_generator.check_token(user := find_user(username), key):
            return user
    except NotFound:
        pass
    raise NotFound(_("This link has been used, or is over a day old. Ask for a new one."))


def count_log_in(request: HttpRequest) -> None:
    """django-axes locks one name; this bounds what trying many names can cost."""
    rates.limit("log-ins", rates.address(request), most=120, per="minute")


def count_new_password(request: HttpRequest) -> None:
    rates.limit("sign-ups and resets", rates.address(request), most=300, per="hour")


def forget_failures(user: User) -> None:
    """Unlock a name, as guesses at its old password say nothing about a new one."""
    reset(username=user.username.lower())
