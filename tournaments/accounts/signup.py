"""Makes accounts, and the first organizer's."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.models import User, Welcome
from tournaments.accounts.names import check_username
from tournaments.accounts.passwords import check_password, forget_failures
from tournaments.errors import NotFound, Refused
from tournaments.keys import digest, new_key

_USED = gettext_noop("This link has been used. Log in, or ask the first organizer to appoint you.")


def sign_up(*, username: str, password: str) -> User:
    check_username(username)
    user = User(username=username)
    check_password(password, user)
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError as error:
        raise Refused(
            _('"%(name)s" is taken. Choose another name.') % {"name": username}, key="username"
        ) from error
    forget_failures(user)
    return user


def welcome_key() -> str | None:
    """A new key for the link that creates the first organizer, unless there is one."""
    if User.objects.filter(is_host=True).exists():
        return None
    key = new_key()
    Welcome.objects.create(digest=digest(key))
    return key


def check_welcome(key: str) -> None:
    if not Welcome.objects.filter(digest=digest(key)).exists():
        raise NotFound(_(_USED))


@transaction.atomic
def sign_up_host(*, key: str, username: str, password: str) -> User:
    """Use a welcome link. That retires the others too, which earlier starts have printed."""
    if digest(key) not in [w.digest for w in Welcome.objects.select_for_update().order_by("id")]:
        raise NotFound(_(_USED))
    Welcome.objects.all().delete()
    user = sign_up(username=username, password=password)
    user.is_organizer = user.is_host = True
    user.save()
    return user
