"""What an organizer tells the whole hall. A tournament shows one announcement at a time."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from tournaments import rates
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.inputs import Input, Text, read_inputs
from tournaments.core.models import Tournament
from tournaments.core.sections import Section
from tournaments.errors import Conflict

ANNOUNCEMENT: dict[str, Input] = {
    "text": Text(
        _("Announcement"),
        _("It shows at once on every player’s page, the public page and the projector."),
        longest=280,
        required=True,
    )
}


@transaction.atomic
def put_up(*, tournament: Tournament, data: object, by: User) -> Tournament:
    text = read_inputs(Section(data, ANNOUNCEMENT), ANNOUNCEMENT)["text"]
    tournament = lock_tournament(tournament.id)
    if text != tournament.announcement:
        # Each one has every phone in the hall fetch its page.
        rates.limit("announcements", tournament.id, most=10, per="minute")
        _show(tournament, text)
        note(tournament, by, "announcement", gettext_noop("Announced: %(text)s") % {"text": text})
    return tournament


@transaction.atomic
def take_down(*, tournament: Tournament, by: User, seen: str = "") -> None:
    """`seen` is the text that the sender meant, if they say."""
    tournament = lock_tournament(tournament.id)
    if not tournament.announcement:
        return
    if seen and seen != tournament.announcement:
        raise Conflict(str(_("There is a newer announcement, so nothing was taken down.")))
    _show(tournament, "")
    note(tournament, by, "announcement", gettext_noop("Took the announcement down."))


def _show(tournament: Tournament, text: str) -> None:
    tournament.announcement = text
    tournament.save(update_fields=["announcement"])
    announce(tournament, {"type": "announcement", "text": text})
