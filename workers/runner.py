"""Plays the matches that have only house and uploaded bots."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import prefetch_related_objects

import engine
from tournaments import jobs
from tournaments.events.rounds import advance_tournament
from tournaments.matches import leases
from tournaments.matches.models import Match, Seat
from tournaments.matches.progress import Progress, save_progress
from workers.bots import BotSpec, Table

logger = logging.getLogger(__name__)

# Set when the process is asked to stop: a match is then handed back after its running game.
draining = threading.Event()


def play_next() -> bool:
    """Play one claim, and say whether there was any."""
    matches = leases.claim()
    if not matches:
        return False
    if leases.waiting().exists():
        # One task in the queue is enough, as whoever takes it leaves another.
        jobs.play_matches()
    try:
        prefetch_related_objects(matches, "seats")
        with _renewing(matches):
            if matches[0].runner == Match.Runner.HOUSE:
                save_progress(matches, {match.id: _play_whole(match) for match in matches})
            else:
                _play_by_game(matches[0])
    except Exception:
        # Bots' own faults never get here, so this is the platform's and nobody is blamed.
        logger.exception("Match %s failed, and will be tried again.", matches[0].id)
        leases.give_back(matches, failed=True)
        return True
    if matches[0].tournament_id:
        advance_tournament(tournament_id=matches[0].tournament_id)
    return True


def bot_spec(seat: Seat) -> BotSpec:
    return BotSpec.sandboxed(seat.version.source) if seat.version else BotSpec.house(seat.bot)


def _deal(match: Match) -> engine.Match:
    names = [seat.name for seat in match.seats.all()]
    return engine.Match(engine.Rules.from_dict(match.rules), names, match.secret)


def _play_whole(match: Match) -> Progress:
    play = _deal(match)
    events = []
    with Table(play, [bot_spec(seat) for seat in match.seats.all()]) as table:
        while not play.over:
            events += table.play_game()
    return Progress(events)


def _play_by_game(match: Match) -> None:
    resume = match.checkpoint["resume"] if match.checkpoint else {}
    play = engine.Match.load(resume["match"]) if resume else _deal(match)
    specs = [bot_spec(seat) for seat in match.seats.all()]
    duplicate = bool(match.tournament and match.tournament.duplicate)
    with Table(play, specs, fresh_each_game=duplicate, state=resume.get("table")) as table:
        while not play.over:
            events = table.play_game()
            rest = None if play.over else {"match": play.save(), "table": table.state()}
            if not save_progress([match], {match.id: Progress(events, rest, table.take_logs())}):
                return
            if draining.is_set():
                leases.give_back([match], failed=False)
                return


@contextmanager
def _renewing(matches: Sequence[Match]) -> Iterator[None]:
    """Keep a lease for as long as this process lives and works on it."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(settings.LEASE_SECONDS / 3):
            try:
                leases.renew(matches)
            except DatabaseError as error:
                logger.warning("A lease was not renewed: %s", error)
            finally:
                connection.close()

    thread = threading.Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
