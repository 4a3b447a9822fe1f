"""Moves on the live matches whose time has come."""

import logging
import time

from django.utils import timezone

from tournaments import jobs, rows
from tournaments.errors import NotFound
from tournaments.live import due
from tournaments.matches import downtime
from tournaments.matches.models import Match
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
    while (match := rows.get(Match, match_id)) and _is_due(match):
        if time.monotonic() - started > _SHARE:
            jobs.wake([match_id])
            return
        if question := due.step(match=match):
            _ask(match, question)


def _is_due(match: Match) -> bool:
    live = match.runner == Match.Runner.LIVE
    return live and match.due_at is not None and match.due_at <= timezone.now()


def answer_to(question: due.Question) -> Answer:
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
    answer = answer_to(question)
    due.answer(
        match=match,
        question=question,
        move=answer.move,
        fault=answer.fault,
        log=answer.log,
        spent_ms=answer.spent,
    )
