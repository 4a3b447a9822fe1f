"""Writes the audit log, in the transaction of the change that it describes."""

from tournaments.accounts.models import User
from tournaments.audit.models import Entry
from tournaments.events.models import Tournament


def note(tournament: Tournament, by: User | str, action: str, what: str) -> None:
    """`by` is an account, or words for who has none ("Table 3"). `what` is a whole sentence."""
    who = by if isinstance(by, str) else by.username
    Entry.objects.create(tournament=tournament, who=who[:80], action=action, what=what)
