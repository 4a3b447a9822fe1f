"""Paces a digital match's events, and holds back its scores until spectators have seen them.

The engine's scores wait in `Match.script`, each with a time, and become game scores when that
comes. So whatever reads game scores or results needs no care to keep an outcome hidden.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from engine.definitions import read_edition
from launcher import rows
from tournaments.core.models import Tournament
from tournaments.counters import tally
from tournaments.feeds.store import Event
from tournaments.matches.models import GameScore, Match, Seat
from tournaments.results.scores import add_up, save_results

SCRIPT_FIELDS = ["script", "shown_from", "reveal_at"]

# In turns: how long an event stays on screen before the next.
_BEATS = {
    **dict.fromkeys(["play", "open", "hit", "catch", "forfeit"], 1.0),
    "pass": 0.5,
    "accept": 0.5,
    "deal": 2.0,
    "challenge": 2.0,
    "game_end": 3.0,
}
_FORCED_HIT = 0.5


def add_to_script(
    match: Match,
    events: Sequence[Event],
    offsets: Sequence[float] | None = None,
    *,
    after_time: bool = False,
) -> None:
    """Note the scores among a locked match's new events. The caller saves `SCRIPT_FIELDS`.

    `after_time` says that the engine had been told to stop before these events.
    """
    for index, event in enumerate(events):
        at = offsets[index] if offsets else 0
        if event["type"] == "game_end":
            box = read_edition(match.rules["edition"])
            left = [box.points_of(box.ids_of(hand)) for hand in event["hands"]]
            step = {"winner": event["winner"], "left": left, "points": event["points"]}
            match.script.append({"at": at, "game": {**step, "after_time": after_time}})
        elif event["type"] == "forfeit":
            match.script.append({"at": at, "forfeit": event["seat"]})
        elif event["type"] == "time_up":
            after_time = True
    schedule(match)
    if faults := [event for event in events if event["type"] == "fault"]:
        bots = {seat.index for seat in match.seats.all() if seat.bot}
        for cause, number in Counter(f["cause"] for f in faults if f["seat"] in bots).items():
            tally.count(tally.bot_faults(cause), number)


def schedule(match: Match) -> None:
    match.reveal_at = _time(match, match.script[0]["at"]) if match.script else None


def _time(match: Match, offset: float) -> datetime | None:
    return match.shown_from and match.shown_from + timedelta(seconds=offset)


def reveal(
    tournament: Tournament | None, matches: Sequence[Match], also: Sequence[str] = ()
) -> None:
    """Apply the due steps of locked matches, and save them with the fields in `also`."""
    now = timezone.now()
    games: dict[str, list[GameScore]] = {match.id: [] for match in matches}
    for game in GameScore.objects.filter(match__in=[m for m in matches if m.result]):
        games[game.match_id].append(game)
    sizes = Counter(Seat.objects.filter(match__in=matches).values_list("match_id", flat=True))
    changed = [match for match in matches if _take_steps(match, games[match.id], now)]
    boards = {m.id: add_up(m, games[m.id], sizes[m.id]) for m in changed}
    rows.insert([game for m in changed for game in games[m.id] if game.pk is None])
    save_results(tournament, matches, boards, [*SCRIPT_FIELDS, *also])


def _take_steps(match: Match, games: list[GameScore], now: datetime) -> bool:
    taken = False
    while match.reveal_at and match.reveal_at <= now:
        step = match.script.pop(0)
        if "game" in step:
            games.append(GameScore(match_id=match.id, number=len(games) + 1, **step["game"]))
        else:
            match.forfeits.append([step["forfeit"], len(games)])
        taken = True
        schedule(match)
    return taken


def spread(events: Sequence[Event], pace: float, start: float) -> tuple[list[float], float]:
    """Each event's offset in seconds, and the offset of the event that follows them."""
    offsets: list[float] = []
    clock = start
    for event in events:
        # The end of the match is no news after its last game, so both show at once.
        offsets.append(offsets[-1] if event["type"] == "match_end" and offsets else round(clock, 3))
        forced = event["type"] == "hit" and event["why"] != "turn"
        clock += pace * (_FORCED_HIT if forced else _BEATS.get(event["type"], 0))
    return offsets, clock
