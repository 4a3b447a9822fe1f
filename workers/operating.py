"""Asks the bot at a table with real cards for its move."""

import logging

from django.utils import timezone

from tournaments.errors import NotFound
from tournaments.matches.models import Match
from tournaments.operating import asking
from workers.waking import answer_to

logger = logging.getLogger(__name__)


def wake_matches(match_ids: list[str]) -> None:
    due = Match.objects.filter(runner=Match.Runner.NONE, due_at__lte=timezone.now())
    for match in due.filter(id__in=match_ids):
        try:
            _wake(match)
        except NotFound:
            continue
        except Exception:
            # The table stays due, so the sweeper asks again, and the bot is not blamed.
            logger.exception("The bot of match %s could not be asked, and will be.", match.id)


def _wake(match: Match) -> None:
    if (question := asking.step(match=match)) is None:
        return
    said = answer_to(question)
    asking.answer(
        match=match,
        turn=question.version,
        move=said.move,
        fault=said.fault,
        log=said.log,
        spent_ms=said.spent,
    )
