"""Names the incidents and clock changes, so that a page and the API offer the same ones."""

from typing import Any

from tournaments.errors import Refused
from tournaments.events.models import Entrant
from tournaments.matches.models import Match
from tournaments.scoring import clock, incidents
from tournaments.scoring.words import Actor

_PLAIN = {
    "no-show": incidents.miss_match,
    "withdraw": incidents.withdraw,
    "rejoin": incidents.rejoin,
    "disqualify": incidents.disqualify,
}
INCIDENTS = (*_PLAIN, "substitute", "penalty")
CLOCK_CHANGES = ("extend", "call-time", "close")


def handle_incident(*, entrant: Entrant, do: str, by: Actor, reason: str = "", **more: Any) -> str:
    if do == "substitute":
        name, email = more.get("name", ""), more.get("email", "")
        return incidents.substitute(entrant=entrant, name=name, email=email, by=by, reason=reason)
    if do == "penalty":
        if more.get("points") is None:
            raise Refused("Say how many match points are taken. 0 is a warning.", key="points")
        return incidents.penalize(entrant=entrant, points=more["points"], by=by, reason=reason)
    return _PLAIN[do](entrant=entrant, by=by, reason=reason)


def change_clock(*, match: Match, do: str, by: Actor, minutes: int = 5) -> None:
    if do == "extend":
        clock.extend_table(match=match, minutes=minutes, by=by)
    elif do == "call-time":
        clock.call_time(match=match, by=by)
    else:
        clock.close_table(match=match, by=by)
