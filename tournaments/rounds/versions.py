"""Refuses a change that was meant for settings, stages or a person that have changed since.

Each `require` takes a locked tournament, and lets a sender pass who names no version.
"""

import json

from django.utils.translation import gettext as _

from engine.chance import derive
from tournaments.core.inputs import stored
from tournaments.core.models import Entrant, Tournament
from tournaments.core.spec import CHANGEABLE, CORRECTABLE, STAGE
from tournaments.errors import Conflict


def settings_version(tournament: Tournament) -> str:
    return _version(stored(tournament, CHANGEABLE), tournament.rules)


def stages_version(tournament: Tournament) -> str:
    return _version(*(stored(stage, STAGE) for stage in tournament.stages.all()))


def entrant_version(entrant: Entrant) -> str:
    return _version(stored(entrant, CORRECTABLE))


def person_mark(entrant: Entrant) -> str:
    """A correction changes the name and a new link the key. A substitution changes both."""
    return f"{_version(entrant.key)} {entrant.name}"


def require_settings(tournament: Tournament, seen: str) -> None:
    if seen and seen != settings_version(tournament):
        raise _stale(_("The settings have changed since you read them."), tournament, "settings")


def require_stages(tournament: Tournament, seen: str) -> None:
    if seen and seen != stages_version(tournament):
        raise _stale(_("The stages have changed since you read them."), tournament, "stages")


def require_entrant(entrant: Entrant, seen: str) -> None:
    if seen and seen != entrant_version(entrant):
        message = _("This entrant, who is now %(name)s, has changed since you read them.")
        raise _stale(message % {"name": entrant.name})


def require_person(entrant: Entrant, mark: str) -> None:
    key, _space, name = mark.partition(" ")
    if mark and name != entrant.name and key != _version(entrant.key):
        message = _("%(new)s has replaced %(old)s since that page was opened, so nothing was done.")
        raise Conflict(message % {"new": entrant.name, "old": name[:80]}, key="person")


def _version(*values: object) -> str:
    return derive("version", json.dumps(values, sort_keys=True, default=str))[:12]


def _stale(what: str, tournament: Tournament | None = None, action: str = "") -> Conflict:
    last = tournament.audit.filter(action=action).first() if tournament else None
    why = f" {last}" if last else ""
    advice = _("Read again, and send the new version.")
    return Conflict(f"{what}{why} {advice}", key="version")
