"""How messages and the audit log name things."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine import spelling
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.matches.models import Match
from tournaments.names import tidy

# An account, or words for somebody who has none.
Actor = User | str


def name_of(by: Actor) -> str:
    return by if isinstance(by, str) else by.username


def listed(words: Iterable[str]) -> str:
    return spelling.listed(list(words)) or _("nobody")


def note_table(match: Match, by: Actor, action: str, what: str) -> None:
    """`what` is in English, as the log is."""
    if match.tournament and match.round:
        said = {"round_words": match.round.title, "table": match.table, "words": what}
        text = gettext_noop("%(round_words)s, table %(table)s: %(words)s") % said
        note(match.tournament, by, action, text)


def with_reason(sentence: str, reason: str) -> str:
    """For the log, so in English."""
    said = {"words": sentence, "reason": tidy(reason)}
    return gettext_noop("%(words)s Reason: %(reason)s") % said if said["reason"] else sentence
