"""The audit log, written in the transaction of each change, and why something is gone."""

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import get_language

from tournaments.accounts.models import User
from tournaments.audit.models import Entry, Removal
from tournaments.core.models import Tournament
from tournaments.errors import NotFound
from tournaments.keys import without_keys
from tournaments.names import tidy

# Each has to be translated for the search, which the database cannot do.
_MOST_RETOLD = 2000


def note(tournament: Tournament, by: User | str, action: str, what: str) -> None:
    """`by` is an account, or words for who has none ("Table 3"). `what` is English sentences."""
    who = by if isinstance(by, str) else by.username
    # Somebody may paste a link into a reason, and the log is exported.
    what = without_keys(what)
    Entry.objects.create(tournament=tournament, who=who[:80], action=action, what=what)


def entries(
    tournament: Tournament, *, text: str = "", action: str = "", as_shown: bool = False
) -> QuerySet[Entry]:
    """`text` is looked for in who did it and in what they did.

    With `as_shown`, the latest entries are searched in the reader's language too.
    """
    found = tournament.audit.all()
    if action := tidy(action[:100]):
        found = found.filter(action=action)
    if text := tidy(text[:200]):
        fits = Q(who__icontains=text) | Q(what__icontains=text)
        if as_shown and get_language() != settings.LANGUAGE_CODE:
            latest = found[:_MOST_RETOLD]
            fits |= Q(id__in=[one.id for one in latest if text.casefold() in str(one).casefold()])
        found = found.filter(fits)
    return found


def actions(tournament: Tournament) -> list[str]:
    """The kinds of entry that a tournament's log has."""
    return list(tournament.audit.order_by("action").values_list("action", flat=True).distinct())


class Gone(NotFound):
    def __init__(self, removal: Removal) -> None:
        super().__init__(str(removal.get_reason_display()))
        self.removal = removal


def not_found(name: str, otherwise: str) -> NotFound:
    """The refusal for a match's id or an entry's key that opens nothing."""
    removal = Removal.objects.filter(name=name).first() if name.isalnum() else None
    return Gone(removal) if removal else NotFound(otherwise)
