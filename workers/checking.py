"""Tries new versions of bots, beside a worker's other work."""

import logging
import threading

from django.db import connection

from tournaments.botplay import trials
from workers.bots import Limits, check_source, prepare_sandbox
from workers.renewing import renewing

logger = logging.getLogger(__name__)

_threads = threading.BoundedSemaphore(2 * trials.TRIALS_PER_AUTHOR)


def start_trials() -> None:
    """Start on the waiting trials, and return at once.

    The first one builds the sandbox, and any may be an endless loop. Both happen in child
    processes, which a thread can wait for while the worker takes its next task.
    """
    if _threads.acquire(blocking=False):
        threading.Thread(target=_try_all, daemon=True).start()


def _try_all() -> None:
    try:
        while try_next():
            pass
    except Exception as error:
        logger.warning("Trials wait for the database: %r", error)
    finally:
        _threads.release()
        connection.close()


def try_next() -> bool:
    """Try the version that has waited longest, and say whether there was any."""
    version = trials.claim()
    if version is None:
        return False
    try:
        with renewing(lambda: trials.renew(version)):
            prepare_sandbox()
            competition = version.bot.competition
            reason = check_source(
                version.program(),
                limits=Limits(house_bots=version.bot.house_code),
                editions=version.editions,
                tables=competition.tables if competition else (),
            )
    except Exception:
        # A bot's own faults are the reason above, so this is the platform's.
        logger.exception("The trial of version %s failed, and will be repeated.", version.id)
        trials.give_back(version)
    else:
        trials.store_verdict(version=version, reason=reason)
    return True
