"""How often a password may be tried or set, by page and by API together."""

from axes.utils import reset
from django.http import HttpRequest

from tournaments import rates
from tournaments.accounts.models import User


def count_log_in(request: HttpRequest) -> None:
    """django-axes locks one name; this bounds what trying many names can cost."""
    rates.limit("log-ins", rates.address(request), most=120, per="minute")


def count_new_password(request: HttpRequest) -> None:
    rates.limit("sign-ups and resets", rates.address(request), most=300, per="hour")


def forget_failures(user: User) -> None:
    """Unlock a name, as guesses at its old password say nothing about a new one."""
    reset(username=user.username.lower())
