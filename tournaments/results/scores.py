"""Adds up a table's game scores, at any kind of table, and tells its tournament."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from django.utils import timezone

from engine import Rules, Scoreboard
from launcher import rows
from tournaments.core.changes import announce
from tournaments.core.models import Tournament
from tournaments.feeds.store import Event
from tournaments.matches.models import GameScore, Match


class Scored(Protocol):
    @property
    def winner(self) -> int: ...
    @property
    def left(self) -> list[int]: ...
    @property
    def after_time(self) -> bool: ...


def add_up(match: Match, games: Sequence[GameScore], players: int) -> Scoreboard:
    """The scoreboard of these games, with the match's forfeits in their places."""
    board = Scoreboard(Rules.from_dict(match.rules), players)
    count_steps(board, match.forfeits, games)
    return board


def count_steps(
    board: Scoreboard, forfeits: Sequence[Sequence[int]], games: Sequence[Scored]
) -> list[Event]:
    """Add games and forfeits to a new scoreboard until it is over. Gives an event for each."""
    events: list[Event] = []
    for played in range(len(games) + 1):
        for seat, after in forfeits:
            # Whoever was eliminated has their place, and nothing left to forfeit.
            due = min(after, len(games)) == played and seat not in board.absent
            if due and (not board.over or seat == board.walkover()):
                board.forfeit(seat)
                events.append({"type": "forfeit", "seat": seat})
        if played < len(games) and not board.over:
            game = games[played]
            if game.after_time and not board.stopped:
                board.stop()
                events.append({"type": "time_up"})
            points = board.add_game(game.winner, game.left)
            score = {"winner": game.winner, "left": game.left, "points": points}
            if board.rules.scoring == "elimination":
                score["out"] = board.just_out
            events.append({"type": "score", "game": played + 1, **score, "totals": board.totals})
    return events


def set_result(match: Match, board: Scoreboard) -> Event:
    """Put a scoreboard on a match, without saving it, and give the event for its tournament."""
    match.result = summary(board)
    event: Event = {"match": match.id, "games": board.games, "totals": match.result["totals"]}
    if not board.over:
        if match.state == Match.State.FINISHED:
            # Forfeits can end a match that never started.
            match.state = Match.State.RUNNING if match.started_at else Match.State.WAITING
            match.finished_at = None
        return {"type": "match_scored", **event}
    match.state, match.finished_at = Match.State.FINISHED, match.finished_at or timezone.now()
    return {"type": "match_finished", **event, "places": match.result["places"]}


def summary(board: Scoreboard) -> dict[str, Any]:
    eliminated = {"out_after": list(board.out_after)} if any(board.out_after) else {}
    return {
        "games": board.games,
        "totals": list(board.totals),
        "games_won": list(board.games_won),
        "left": list(board.left),
        "forfeited": list(board.forfeited),
        "places": list(board.places()),
        **eliminated,
    }


def save_results(
    tournament: Tournament | None,
    matches: Sequence[Match],
    boards: Mapping[str, Scoreboard],
    also: Sequence[str] = (),
) -> None:
    """Save locked matches with the fields in `also`, and the new result of each that has a board.

    Nothing follows from this by itself: `rounds.course.advance` does all that does.
    """
    events = [set_result(match, boards[match.id]) for match in matches if match.id in boards]
    rows.update(matches, ["result", "forfeits", "state", "finished_at", *also])
    if tournament and events:
        announce(tournament, *events)
