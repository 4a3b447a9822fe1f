"""Lets the players at a table score it themselves, with the key in its QR code."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.chance import derive
from tournaments.access import Need, admit, holds
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import lock_tournament
from tournaments.core.models import Tournament
from tournaments.errors import Forbidden, LoginNeeded
from tournaments.keyring.links import replace_all_codes
from tournaments.keys import same_key
from tournaments.matches.models import Match
from tournaments.matches.words import Actor
from tournaments.sheet.models import SelfScoring


def is_allowed(tournament: Tournament) -> bool:
    setting = _setting(tournament)
    return bool(setting and setting.allowed)


@transaction.atomic
def allow_self_scoring(*, tournament: Tournament, allowed: bool, by: Actor) -> None:
    """Switching it off ends every code for good: it comes back on with new ones."""
    locked = lock_tournament(tournament.id)
    setting, first = SelfScoring.objects.get_or_create(tournament=locked)
    if setting.allowed != allowed:
        setting.allowed = allowed
        setting.save(update_fields=["allowed"])
        if allowed and not first:
            locked.self_scoring = setting
            replace_all_codes(locked)
        if allowed:
            what = gettext_noop("Players may score their own tables.")
        else:
            what = gettext_noop("Players may no longer score their own tables.")
        note(locked, by, "self_scoring", what)
    tournament.self_scoring = setting


def table_key(match: Match) -> str:
    """The key that scores one table, or "" if its players may not."""
    setting = _setting(match.tournament)
    if setting is None or not setting.allowed or not match.sort.real_cards:
        return ""
    return _key(setting, match)


def table_path(match: Match) -> str:
    """What a table's QR code holds, or "" if its players may not score it."""
    key = table_key(match)
    return key and f"/matches/{match.id}/score/?key={key}"


def admit_scorer(match: Match, user: User | None, key: str) -> Actor:
    """Who is scoring: a scorekeeper or organizer, or else the players who hold the table's key."""
    setting = _setting(match.tournament)
    own_key = setting is not None and same_key(key, _key(setting, match))
    if key and not own_key and user is None:
        raise LoginNeeded(
            _(
                "This code does not open this table, and may have been replaced. Ask a "
                "scorekeeper for the new one, or log in."
            )
        )
    route: dict[str, Any] = {"match_id": match.id}
    if not own_key or match.state == Match.State.DRAFT or holds(Need.SCORE, user, match.tournament):
        admit(Need.SCORE, user, route)
        assert user is not None
        return user
    if not table_key(match):
        raise Forbidden(_("Players may not score their own tables now. Ask a scorekeeper."))
    return gettext_noop("Table %(number)s") % {"number": match.table}


def _setting(tournament: Tournament | None) -> SelfScoring | None:
    return getattr(tournament, "self_scoring", None)


def _key(setting: SelfScoring, match: Match) -> str:
    return setting.replaced.get(match.id) or derive(setting.secret, "table", match.id)[:24]
