"""API tokens."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.accounts.models import Token, User
from tournaments.accounts.names import check_username
from tournaments.errors import Conflict, NotFound
from tournaments.keys import digest, new_token
from tournaments.names import tidy

MAX_TOKENS = 50


def issue_token(*, user: User, label: str = "") -> str:
    """Make a token. This is the only time that it can be read."""
    secret = new_token()
    Token.objects.create(user=user, label=label, digest=digest(secret))
    return secret


def request_token(*, user: User, label: str) -> str:
    """Make a token at its owner's wish, within the limit."""
    if user.tokens.count() >= MAX_TOKENS:
        raise Conflict(
            _("An account can have %(most)s tokens. Revoke one first.") % {"most": MAX_TOKENS}
        )
    return issue_token(user=user, label=tidy(label)[:60])


def revoke_token(*, user: User, number: int) -> None:
    if not user.tokens.filter(id=number).delete()[0]:
        raise NotFound(_("There is no such token."))


@transaction.atomic
def replace_token(*, user: User, number: int) -> str:
    """End a token, and make another for the same purpose."""
    label = user.tokens.filter(id=number).values_list("label", flat=True).first()
    revoke_token(user=user, number=number)
    return issue_token(user=user, label=label or "")


def user_for_token(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(secret), is_active=True).first()


@transaction.atomic
def token_for_name(*, name: str, organizer: bool, metrics: bool = False) -> str:
    """A token for whoever runs the service. A new account has no password."""
    check_username(name)
    user, _is_new = User.objects.get_or_create(
        username__iexact=name, defaults={"username": name, "password": make_password(None)}
    )
    user.is_organizer |= organizer
    user.reads_metrics |= metrics
    user.save(update_fields=["is_organizer", "reads_metrics"])
    return issue_token(user=user, label=Token.OF_COMMAND)
