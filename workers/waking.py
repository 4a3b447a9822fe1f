"""Moves on the matches whose time has come: those on phones, and those with an operator."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import connection
from django.utils import timezone

from launcher import rows
from tournaments import jobs
from tournaments.authors.challenges import payer_of
from tournaments.botplay import leases
from tournaments.errors import NotFound
from tournaments.matches import downtime
from tournaments.matches.bot_turns import Question, answer_question
from tournaments.matches.models import Match
from workers.bots import BotSpec, Limits, ask, prepare_sandbox
from workers.runner import bot_spec

logger = logging.getLogger(__name__)

# Seconds after which a table of quick bots goes to the back of the queue.
_SHARE = 0.1

# The matches at which an uploaded bot is being asked on a thread of its own.
_thinking: set[str] = set()
_threads = threading.BoundedSemaphore(4)


def wake_matches(match_ids: list[str], *, aside: bool = False) -> None:
    """With `aside`, this does not wait for uploaded bots, which may take seconds to load."""
    downtime.beat()
    for match_id in match_ids:
        with _tried(match_id):
            _wake(match_id, aside)


@contextmanager
def _tried(match_id: str) -> Iterator[None]:
    try:
        yield
    except NotFound:
        pass
    except Exception:
        # Bots' own faults never get here. The match stays due, so the sweeper asks again.
        logger.exception("Match %s could not move on, and will be tried again.", match_id)


def _wake(match_id: str, aside: bool) -> None:
    started = time.monotonic()
    while match_id not in _thinking and (match := _if_due(match_id)):
        question = match.sort.wake(match)
        if question and question.seat.version and aside:
            _thinking.add(match_id)
            threading.Thread(target=_ask_aside, args=(match, question), daemon=True).start()
            return
        if question:
            _ask(match, question)
        if time.monotonic() - started > _SHARE:
            jobs.wake([match_id])
            return


def _if_due(match_id: str) -> Match | None:
    match = rows.get(Match, match_id)
    return match if match and match.due_at and match.due_at <= timezone.now() else None


def _ask_aside(match: Match, question: Question) -> None:
    with _threads, closing(connection), _tried(match.id):
        try:
            _ask(match, question)
        finally:
            _thinking.discard(match.id)
        # A wake-up that came meanwhile was dropped.
        jobs.wake([match.id])


def _ask(match: Match, question: Question) -> None:
    version = question.seat.version
    if version:
        prepare_sandbox()
    began = time.monotonic()
    said = ask(
        bot_spec(question.seat) if version else BotSpec.house(question.house),
        view=question.view,
        legal=question.legal,
        events=question.events,
        seed=question.seed,
        limits=Limits(bank_ms=question.bank_ms),
    )
    if version:
        payer = payer_of(match) or version.bot.author_id
        leases.charge(seconds_by_author={payer: time.monotonic() - began})
    answer_question(match=match, turn=question.turn, said=said)
