"""Works out, after any change, what a table waits for and until when."""

from datetime import datetime

from tournaments.matches.models import Match
from tournaments.phones.match import PhoneMatch
from tournaments.phones.models import ABANDONED, LAPSE_GRACE, SUMMARY, Awaited, Driver, Wait
from tournaments.results.script import spread
from tournaments.turns import RECONNECT


def settle(table: PhoneMatch) -> None:
    """Start the next wait, and tell the table. One that goes on keeps its deadline."""
    if table.over or not table.dealt or table.match.state != Match.State.RUNNING:
        table.wait = None
        return
    _mind_lapse(table)
    wait = _awaited(table)
    if wait != table.wait:
        seconds = _seconds(table, wait)
        wait.until = None if seconds is None else table.clock.now + seconds
        table.wait = wait
    elif not table.events or table.events[-1]["type"] != "resume":
        return
    _prompt(table)


def due_at(table: PhoneMatch) -> datetime | None:
    """When the table next needs a worker."""
    clock = table.clock
    if table.over:
        return None
    if table.match.state == Match.State.WAITING:
        return table.match.due_at
    if table.unattended:
        return clock.date(clock.now + ABANDONED)
    if table.match.holds:
        return None
    if table.wait is None:
        return clock.date(clock.now)
    moments = [table.wait.until]
    if catcher(table) is not None:
        moments.append(table.row.lapse_until)
    return min((clock.date(moment) for moment in moments if moment is not None), default=None)


def catcher(table: PhoneMatch) -> int | None:
    """The bot that will catch the open lapse: the next one in the order of play."""
    lapsed, size = table.play.lapsed, len(table.seats)
    if lapsed is None or table.play.owed:
        return None
    direction = table.play.view(None)["direction"]
    after = ((lapsed + step * direction) % size for step in range(1, size))
    return next((s for s in after if table.is_in(s) and table.driver(s) != Driver.PERSON), None)


def upsets(table: PhoneMatch) -> list[float]:
    """What can make a remote bot's answer wrong or late through no fault of its own."""
    return [len(table.play.scoreboard.forfeited), table.match.downtime, table.match.paused_seconds]


def _mind_lapse(table: PhoneMatch) -> None:
    play, row = table.play, table.row
    # The two seconds begin once the hits that the card forces are made.
    if play.lapsed is None or play.owed:
        row.lapse = row.lapse_until = None
    elif row.lapse != play.lapse_id:
        row.lapse = play.lapse_id
        row.lapse_until = table.clock.now + (LAPSE_GRACE if table.has_people else 0)


def _awaited(table: PhoneMatch) -> Wait:
    play = table.play
    if owed := play.owed:
        return Wait(Awaited.HIT, owed.id, owed.seat)
    if play.seat is None:
        return Wait(Awaited.DEAL, play.game_number)
    driver = table.driver(play.seat)
    # Only another person may end a lapse early by moving on.
    must_wait = play.lapsed is not None and (driver != Driver.PERSON or play.seat == play.lapsed)
    if must_wait and (
        catcher(table) is not None or not table.clock.has_passed(table.row.lapse_until)
    ):
        return Wait(Awaited.LAPSE, play.lapse_id)
    since = upsets(table) if driver == Driver.REMOTE else []
    return Wait(Awaited.TURN, play.decisions + 1, play.seat, driver, since)


def _seconds(table: PhoneMatch, wait: Wait) -> float | None:
    if wait.kind == Awaited.HIT:
        return None
    if wait.kind == Awaited.LAPSE:
        return (table.row.lapse_until or 0) - table.clock.now
    if wait.kind == Awaited.DEAL and table.present():
        return SUMMARY
    if wait.driver == Driver.REMOTE:
        return RECONNECT + _pause_for_show(table)
    if wait.driver == Driver.PERSON and wait.seat is not None:
        # Somebody who has not been at the table yet is probably still finding their link.
        return table.move_seconds * (1 if table.chairs[wait.seat].seen else 2)
    return _pause_for_show(table)


def _pause_for_show(table: PhoneMatch) -> float:
    """Time for people to see what has just happened."""
    return max(table.pace, spread(table.collect(), table.pace, 0)[1])


def _prompt(table: PhoneMatch) -> None:
    wait = table.wait
    if wait is None or not table.running or wait.kind == Awaited.LAPSE or wait.driver == Driver.BOT:
        return
    ms = None if wait.until is None else table.clock.ms_until(wait.until)
    # A phone that is told its moves need not ask for them.
    asks_a_person = wait.kind == Awaited.TURN and wait.driver == Driver.PERSON
    moves = {"legal": table.play.legal_moves()} if asks_a_person else {}
    table.emit("prompt", kind=wait.kind, seat=wait.seat, id=wait.id, ms=ms, **moves)
