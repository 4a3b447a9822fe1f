"""Plays the matches that have only house and uploaded bots."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.conf import settings
from django.db import close_old_connections
from django.db.models import prefetch_related_objects

import engine
from tournaments import jobs
from tournaments.authors.challenges import payer_of
from tournaments.botplay import leases
from tournaments.botplay.progress import Progress, save_progress
from tournaments.errors import NotFound
from tournaments.matches.models import Match, Seat
from tournaments.outages import cause_of
from tournaments.rounds.course import advance_tournament
from workers.bots import BotMatch, BotSpec, prepare_sandbox, stored
from workers.renewing import renewing

logger = logging.getLogger(__name__)

# Seconds. Saving a game of quick bots takes longer than playing it, but a host who shortens the
# lease wants less to be lost with a worker.
_SAVE_EVERY = min(0.5, settings.LEASE_SECONDS / 60)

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
        with renewing(lambda: leases.renew(matches)):
            if matches[0].runner == Match.Runner.HOUSE:
                save_progress(matches, {match.id: _play_whole(match) for match in matches})
            else:
                _play_by_game(matches[0])
    except Exception as error:
        # Bots' own faults never get here, so this is the platform's and nobody is blamed.
        logger.exception("Match %s failed, and will be tried again.", matches[0].id)
        _give_back(matches, failed=cause_of(error) is None)
        return True
    if matches[0].tournament_id:
        # It may have been deleted meanwhile, as a competition's final is when it is discarded.
        with suppress(NotFound):
            advance_tournament(tournament_id=matches[0].tournament_id)
    return True


def _give_back(matches: Sequence[Match], *, failed: bool) -> None:
    """This waits out an outage, so that the matches need not wait for their leases to end."""
    while True:
        try:
            return leases.give_back(matches, failed=failed)
        except Exception as error:
            if cause_of(error) is None or draining.wait(0.25):
                raise
            close_old_connections()


def bot_spec(seat: Seat) -> BotSpec:
    version = seat.version
    if version is None:
        return BotSpec.house(seat.bot)
    if version.digest:
        spec = stored(version.format, version.filename, version.digest, version.content)
    else:
        spec = BotSpec.sandboxed(version.source, version.filename)
    return replace(spec, house_bots=version.bot.house_code)


def _deal(match: Match) -> engine.Match:
    names = [seat.name for seat in match.seats.all()]
    return engine.Match(engine.Rules.from_dict(match.rules), names, match.secret)


def _play_whole(match: Match) -> Progress:
    play = _deal(match)
    events = []
    with BotMatch(play, [bot_spec(seat) for seat in match.seats.all()]) as table:
        while not play.over:
            events += table.play_game()
    return Progress(events)


def _play_by_game(match: Match) -> None:
    # Before any bot's time is counted, as the first call builds it.
    prepare_sandbox()
    resume = match.checkpoint["resume"] if match.checkpoint else {}
    play = engine.Match.load(resume["match"]) if resume else _deal(match)
    specs = [bot_spec(seat) for seat in match.seats.all()]
    # A ranking's copies each get a fresh instance anyway, and one for each game costs half again.
    duplicate = bool(match.tournament and match.tournament.duplicate)
    with BotMatch(play, specs, fresh_each_game=duplicate, state=resume.get("table")) as table:
        before, seconds = _spent(table), 0.0
        while not play.over:
            began = time.monotonic()
            events = table.play_game()
            while not play.over and time.monotonic() - began < _SAVE_EVERY:
                events += table.play_game()
            seconds += time.monotonic() - began
            rest = None if play.over else {"match": play.save(), "table": table.state()}
            if not save_progress([match], {match.id: Progress(events, rest, table.take_logs())}):
                break
            if draining.is_set() or leases.should_yield(match):
                leases.give_back([match], failed=False)
                break
        _charge(match, seconds, [b - a for a, b in zip(before, _spent(table), strict=True)])


def _spent(table: BotMatch) -> list[float]:
    return [seat["spent"] / 1000 for seat in table.state()["seats"]]


def _charge(match: Match, seconds: float, spent: Sequence[float]) -> None:
    """Each uploaded bot pays for its moves, and for an equal part of the time that is left over."""
    authors = {s.index: s.version.bot.author_id for s in match.seats.all() if s.version}
    rest = max(0.0, seconds - sum(spent))
    owed: dict[int, float] = defaultdict(float)
    payer = payer_of(match)
    for index, author_id in authors.items():
        owed[payer or author_id] += spent[index] + rest / len(authors)
    leases.charge(seconds_by_author=owed)
