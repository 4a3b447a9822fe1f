"""The sort of match that people play with real cards."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from tournaments.core.models import Entrant, Stage, TableKind
from tournaments.matches.models import Match
from tournaments.matches.play import Play, register
from tournaments.sheet.changes import Return
from tournaments.sheet.codes import table_path
from tournaments.sheet.sheet import Sheet


class SheetPlay(Play):
    kind, runner = TableKind.PHYSICAL, Match.Runner.NONE
    rank, title = 1, _("Real cards")
    real_cards = True
    page, operator_link = "score", _("Follow card by card, for spectators")

    def takes(self, stage: Stage, seated: Sequence[Entrant]) -> bool:
        return stage.real_cards and not any(entrant.bot for entrant in seated)

    def forfeit(self, match: Match, seat: int) -> None:
        sheet = Sheet(match)
        match.forfeits.append([seat, len(sheet.games)])
        sheet.save()

    def take_back(self, match: Match, seat: int) -> bool:
        sheet = Sheet(match)
        if possible := not Return(seat).obstacle(sheet):
            Return(seat).apply(sheet, "")
            sheet.save()
        return possible

    def score_path(self, match: Match) -> str:
        return table_path(match)


register(SheetPlay())
