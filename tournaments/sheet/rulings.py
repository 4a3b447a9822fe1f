"""An organizer's correction of a match that was played on phones."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine import Scoreboard
from tournaments.errors import Conflict
from tournaments.feeds import store
from tournaments.feeds.store import Event
from tournaments.matches.models import Match
from tournaments.phones.models import SavedMatch
from tournaments.sheet.sheet import Sheet

_OF_A_GAME = ("game", "winner", "points", "totals")


class RuledSheet(Sheet):
    """Its scores change, but its events stay as they were played: a `ruling` follows them."""

    def _require_scores(self) -> None:
        match = self.match
        if not (match.sort.attended and match.tournament_id):
            raise Conflict(
                _("Hitfire scores this table itself, so there is nothing to enter or correct.")
            )
        if match.state != Match.State.FINISHED:
            raise Conflict(
                _("Hitfire scores this table itself. Correct its result once it is over.")
            )

    def _tell(self, board: Scoreboard, events: Sequence[Event]) -> None:
        games = [{key: e[key] for key in _OF_A_GAME} for e in events if e["type"] == "score"]
        result = {"totals": board.totals, "places": board.places(), "forfeited": board.forfeited}
        seq = store.append(self.match.stream, [{"type": "ruling", "games": games, **result}])
        SavedMatch.objects.filter(match=self.match).update(seq=seq)


def sheet_to_correct(match: Match) -> Sheet:
    return Sheet(match) if match.sort.real_cards else RuledSheet(match)
