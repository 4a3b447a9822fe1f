"""The sort of match at which an operator holds one bot's real cards."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core.models import Entrant, Stage, TableKind
from tournaments.feeds import store
from tournaments.matches.bot_turns import OpenTurn, Question, time_out
from tournaments.matches.models import Match
from tournaments.matches.play import register
from tournaments.operated.bot import open_turn
from tournaments.operated.changes import lock_table
from tournaments.operated.models import Operation
from tournaments.operated.transcript import events_for_bot
from tournaments.sheet.play import SheetPlay
from tournaments.turns import Json


class OperatedPlay(SheetPlay):
    kind, rank, title = TableKind.OPERATED, 2, _("With a bot")
    page, operator_link = "operate", _("Operate the bot at this table")

    def takes(self, stage: Stage, seated: Sequence[Entrant]) -> bool:
        # An operator holds the cards of one bot, so a table with more plays on phones.
        return stage.real_cards and sum(bool(entrant.bot) for entrant in seated) == 1

    def after_downtime(self, running: QuerySet[Match], gap: timedelta) -> None:
        """A bot that owed a move is asked afresh. The time limit runs on: cards need no service."""
        running.filter(due_at__isnull=False).update(due_at=timezone.now())
        asked = Operation.objects.filter(match__in=running.filter(due_at__isnull=False))
        asked.update(question="again", mark="")

    def score_path(self, match: Match) -> str:
        return ""

    @transaction.atomic
    def wake(self, match: Match) -> Question | None:
        turn = open_turn(table := lock_table(match))
        if turn and not turn.seat.remote:
            return Question.of(turn, turn.seat.bot, table.follower.events, table.seed)
        if turn:
            time_out(turn)
        return None

    def bot_turn(self, match: Match) -> OpenTurn | None:
        return open_turn(lock_table(match))

    def bot_events(self, match: Match, seat: int, after: int | None) -> tuple[list[Json], int]:
        stream = store.everything(match.stream)
        return events_for_bot(stream, after), len(stream)


register(OperatedPlay())
