"""A score sheet as its scorer sees it."""

from typing import Any

from django.utils.translation import gettext as _

from tournaments.access import Need, holds
from tournaments.core.lookups import rounds_after
from tournaments.matches.models import Match
from tournaments.matches.words import Actor
from tournaments.sheet.changes import Return
from tournaments.sheet.rulings import sheet_to_correct
from tournaments.snapshot import snapshot
from tournaments.status import status_of
from tournaments.venues import calls


@snapshot()
def show_sheet(match: Match, by: Actor) -> dict[str, Any]:
    sheet = sheet_to_correct(match)
    board, events = sheet.count()
    scores = [event for event in events if event["type"] == "score"]
    organizer = not isinstance(by, str) and holds(Need.MANAGE, by, match.tournament)
    later = match.round and rounds_after(match.round).exists()
    return {
        "match": match.id,
        "state": match.state,
        "version": sheet.version,
        "rules": match.rules,
        "seats": [
            {
                **line,
                "total": board.totals[line["seat"]],
                "may_return": not Return(line["seat"]).obstacle(sheet),
            }
            for line in match.lines
        ],
        "games": [
            {
                "number": score["game"],
                "winner": game.winner,
                "hands": game.hands,
                "left": game.left,
                "points": score["points"],
                "totals": score["totals"],
                "by": game.author,
                "version": game.version,
                "edition": sheet.box_of(game).name,
                "entry": game.entry,
                "uncounted": game.uncounted,
                "sat_out": sorted(game.sat_out),
            }
            for score, game in zip(scores, sheet.games, strict=True)
        ],
        "ended_by_forfeit": sheet.ended_by_forfeit,
        "first_dealer": match.first_dealer,
        "dealer": None if board.over else sheet.dealer(board.games + 1),
        "seconds_left": _seconds_left(match),
        "starts": _starts(match),
        "status": status_of(match).as_json(),
        "may_change": organizer or (match.sort.real_cards and not later),
        "can_call": calls.can_call(match),
        "calling": calls.is_calling(match),
    }


def _seconds_left(match: Match) -> float | None:
    left = match.clock.time_left if match.state == Match.State.RUNNING else None
    return None if left is None else round(left, 1)


def _starts(match: Match) -> str:
    if match.state not in (Match.State.DRAFT, Match.State.WAITING) or not match.tournament:
        return ""
    wait = status_of(match).wait
    return (
        _("Starts %(wait)s.") % {"wait": wait}
        if wait
        else _("Starts when the organizer starts the round.")
    )
