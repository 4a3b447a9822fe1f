"""What must be printed or handed out again, because its key was replaced."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from launcher.models import Venue
from tournaments.core.models import Tournament
from tournaments.keyring.models import Kind, Reprint

# For all of a kind, and for one.
_WORDS = {
    Kind.LINKS: (_("Print every player's private link"), _("Give %(name)s their new private link")),
    Kind.CODES: (_("Print every table's code"), _("Print the code of table %(name)s")),
    Kind.REGISTRATION: (_("Print the registration link"), ""),
    Kind.COMMENTATOR: (_("Give the commentator the new link"), ""),
    Kind.INVITATIONS: (_("Send new invitations to those who have not joined yet"), ""),
    Kind.DOOR: (_("Print the code at the door"), ""),
    Kind.LABELS: (_("Print every unit's label"), _("Print the label of unit %(name)s")),
    Kind.DEVICES: ("", _("Connect unit %(name)s with a new code")),
}


def ask(owner: Tournament | Venue, kind: Kind, path: str, subject: object = "") -> None:
    """It takes the place of those that it covers, so that an older page's "Done" leaves it."""
    whose = {"venue" if isinstance(owner, Venue) else "tournament": owner}
    same = Reprint.objects.filter(kind=kind, **whose)
    (same.filter(subject=subject) if subject else same).delete()
    Reprint.objects.create(kind=kind, subject=str(subject), path=path, **whose)


def waiting(owner: Tournament | Venue) -> QuerySet[Reprint]:
    """A tournament's list takes in that of its venue. Once it is over, it needs no paper."""
    if isinstance(owner, Venue):
        return Reprint.objects.filter(venue=owner)
    if owner.state == Tournament.State.FINISHED:
        return Reprint.objects.none()
    return Reprint.objects.filter(
        Q(tournament=owner) | Q(venue__hostings__tournament=owner)
    ).distinct()


def mark_done(owner: Tournament | Venue, *, up_to: int) -> None:
    Reprint.objects.filter(
        id__in=list(waiting(owner).filter(id__lte=up_to).values_list("id", flat=True))
    ).delete()


def words(reprint: Reprint) -> str:
    every, one = _WORDS[Kind(reprint.kind)]
    return str(one) % {"name": reprint.subject} if reprint.subject else str(every)
