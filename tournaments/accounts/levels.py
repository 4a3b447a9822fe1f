"""What a host does with other people's accounts."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from tournaments.accounts.models import User
from tournaments.errors import Conflict

LEVELS = {
    "member": gettext_lazy("Member"),
    "organizer": gettext_lazy("Organizer"),
    "host": pgettext_lazy("of the service", "Host"),
}


def level_of(user: User) -> str:
    return "host" if user.is_host else "organizer" if user.is_organizer else "member"


def appoint(*, user: User, level: str, by: User) -> None:
    if user == by and level != "host":
        raise Conflict(_("Another host must do this, so that the service is never without one."))
    user.is_host, user.is_organizer = level == "host", level != "member"
    user.save(update_fields=["is_host", "is_organizer"])


def accounts(search: str = "") -> QuerySet[User]:
    found = User.objects.filter(username__icontains=search.replace("\0", "").strip())
    return found.order_by("-is_host", "-is_organizer", "username")
