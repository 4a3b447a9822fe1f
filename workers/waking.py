"""Moves on the matches whose time has come: live ones, and real-card tables with a bot."""

import logging
import time

from django.utils import timezone

from tournaments import jobs, rows
from tournaments.errors import NotFound
from tournaments.live import due
from tournaments.matches import downtime
from tournaments.matches.models import Match
from tournaments.operating import asking
from workers.bots import Answer, BotSpec, Limits, ask

logger = logging.getLogger(__name__)

# Seconds after which a table of quick bots goes to the back of the queue.
_SHARE = 0.1


def wake_matches(match_ids: list[str]) -> None:
    downtime.beat()
    for match_id in match_ids:
        try:
            _wake(match_id)
        except NotFound:
            continue
        except Exception:
            # Bots' own faults never get here. The match stays due, so the sweeper asks again.
            logger.exception("Match %s could not move on, and will be tried again.", match_id)


def _wake(match_id: str) -> None:
    started = time.monotonic()
    while (match := rows.get(Match, match_id)) and match.due_at and match.due_at <= timezone.now():
        if match.runner == Match.Runner.NONE:
            _ask_at_real_table(match)
        if match.runner != Match.Runner.LIVE:
            return
        if time.monotonic() - started > _SHARE:
            jobs.wake([match_id])
            return
        if question := due.step(match=match):
            _ask(match, question)


def _answer_to(question: due.Question) -> Answer:
    version = question.seat.version
    return ask(
        BotSpec.sandboxed(version.source) if version else BotSpec.house(question.house),
        view=question.view,
        legal=question.legal,
        events=question.events,
        seed=question.seed,
        limits=Limits(bank_ms=question.bank_ms),
    )


def _ask(match: Match, question: due.Question) -> None:
    answer = _answer_to(question)
    due.answer(
        match=match,
        question=question,
        move=answer.move,
        fault=answer.fault,
        log=answer.log,
        spent_ms=answer.spent,
    )


def _ask_at_real_table(match: Match) -> None:
    if (question := asking.step(match=match)) is None:
        return
    answer = _answer_to(question)
    asking.answer(
        match=match,
        turn=question.version,
        move=answer.move,
        fault=answer.fault,
        log=answer.log,
        spent_ms=answer.spent,
    )
