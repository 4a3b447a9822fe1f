"""An account's email address, whose one use is to reset a forgotten password."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import rates
from tournaments.accounts.models import User
from tournaments.accounts.passwords import require_password
from tournaments.errors import NotFound, TooMany
from tournaments.keys import digest
from tournaments.language import current_language
from tournaments.names import tidy
from tournaments.outbox.mail import is_flooded, require_mail
from tournaments.outbox.models import Confirmation, Delivery

_LIFETIME = timedelta(days=1)


@transaction.atomic
def set_email(*, user: User, email: str, current: str) -> None:
    """An address counts once it is confirmed. An empty one removes the address at once."""
    require_password(user, current)
    if email := email.lower():
        require_mail()
        rates.limit("new addresses", user.id, most=5, per="hour")
        if is_flooded(email, Delivery.Kind.CONFIRMATION):
            raise TooMany(_("This address has had several emails. Look for them, or wait an hour."))
    Confirmation.objects.filter(user=user).delete()
    if email:
        Confirmation.objects.create(user=user, email=email, password_mark=digest(user.password))
        _queue(Delivery.Kind.CONFIRMATION, user, email)
    else:
        user.email = ""
        user.save(update_fields=["email"])


def find_confirmation(key: str) -> Confirmation:
    fresh = Confirmation.objects.filter(created_at__gt=timezone.now() - _LIFETIME)
    found = fresh.filter(key=key).first() if key.isalnum() else None
    if found and found.password_mark == digest(found.user.password):
        return found
    raise NotFound(_("This link has been used, or is over a day old. Ask for a new one."))


@transaction.atomic
def confirm(*, key: str) -> None:
    confirmation = find_confirmation(key)
    User.objects.filter(id=confirmation.user_id).update(email=confirmation.email)
    confirmation.delete()


def ask_for_reset(*, name: str) -> None:
    """`name` is an account's name or its address. Nothing shows whether it is known."""
    require_mail()
    name = tidy(name)
    known = User.objects.filter(Q(username__iexact=name) | Q(email=name.lower()), is_active=True)
    for user in known.exclude(email=""):
        if not is_flooded(user.email, Delivery.Kind.RESET):
            _queue(Delivery.Kind.RESET, user, user.email)


def _queue(kind: str, user: User, email: str) -> None:
    Delivery.objects.create(
        kind=kind, lane=f"u:{user.id}", user=user, email=email, language=current_language()
    )
