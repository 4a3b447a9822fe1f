"""What a person does at a table. Each call is applied and answered at once."""

from typing import NoReturn

from django.utils.translation import gettext as _

from engine import IllegalMove, MalformedMove
from tournaments.errors import Conflict, Refused
from tournaments.matches.clock import Hold
from tournaments.matches.models import Match
from tournaments.matches.positions import with_positions
from tournaments.phones import absence
from tournaments.phones.changes import locked, save
from tournaments.phones.match import PhoneMatch
from tournaments.phones.models import Awaited
from tournaments.phones.seats import seat_state
from tournaments.phones.waits import settle
from tournaments.turns import Json
from tournaments.venues import calls

_CALLS = ("uno", "catch")
_RECEIPTS = 8


def make_move(*, match: Match, seat: int, move: Json) -> Json:
    """Apply a move, which carries the `id` of the turn or lapse that it answers.

    A retry gets the first answer. Any other move that cannot be made is a `Conflict` that holds
    the seat's state.
    """
    with locked(match) as table:
        chair = table.chairs[seat]
        receipt = next((kept for kept in chair.receipts if kept["move"] == move), None)
        if receipt is None:
            receipt = {"move": move, "after": table.row.seq}
            _apply(table, seat, move)
            absence.come_back(table, seat)
            chair.receipts = [*chair.receipts, receipt][-_RECEIPTS:]
            settle(table)
            receipt["seq"] = table.row.seq + len(table.collect())
            save(table)
    events = table.history(seat, receipt["after"], until=receipt["seq"])
    return {"id": move["id"], "seq": receipt["seq"], "events": with_positions(match.stream, events)}


def show_up(*, match: Match, seat: int) -> Json:
    """Take a seat back from its stand-in."""
    with locked(match) as table:
        if table.chairs[seat].away and not table.over:
            absence.come_back(table, seat)
            save(table)
        return seat_state(table, seat)


def get_ready(*, match: Match, seat: int) -> Json:
    """Be done with a game's summary. The next deal comes when everybody present is."""
    with locked(match) as table:
        if table.running and table.is_in(seat) and table.wait and table.wait.kind == Awaited.DEAL:
            game = table.chairs[seat].ready = table.play.game_number
            absence.come_back(table, seat)
            if all(table.chairs[other].ready == game for other in table.present()):
                table.play.next_game()
            save(table)
        return seat_state(table, seat)


def pause(*, match: Match, seat: int) -> Json:
    with locked(match) as table:
        if not table.may_pause(seat):
            _refuse(table, seat, _("You can pause only a match of your own against bots."))
        if event := table.clock.hold(Hold.PLAYER):
            table.emit(event)
            save(table)
        return seat_state(table, seat)


def resume(*, match: Match, seat: int) -> Json:
    with locked(match) as table:
        if table.may_pause(seat) and Hold.PLAYER in table.match.holds:
            absence.come_back(table, seat)
            table.emit(table.clock.release(Hold.PLAYER))
            save(table)
        return seat_state(table, seat)


def resign(*, match: Match, seat: int) -> Json:
    with locked(match) as table:
        if table.match.state == Match.State.WAITING:
            _refuse(table, seat, _("The match has not started."))
        if not table.over and table.is_in(seat):
            absence.forfeit(table, seat)
            save(table)
        return seat_state(table, seat)


def call_staff(*, match: Match, seat: int) -> Json:
    calls.call_for_help(match=match)
    return seat_state(PhoneMatch.read(match), seat)


def _apply(table: PhoneMatch, seat: int, move: Json) -> None:
    if reason := _why_not(table, seat, move):
        _refuse(table, seat, reason)
    play = table.play
    try:
        if move["do"] == "uno":
            play.call_uno(seat)
        elif move["do"] == "catch":
            assert play.lapsed is not None
            play.catch(seat, move.get("target", play.lapsed))
        else:
            table.apply(move)
    except MalformedMove as error:
        raise Refused(str(error)) from error
    except IllegalMove as error:
        _refuse(table, seat, str(error))


def _why_not(table: PhoneMatch, seat: int, move: Json) -> str:
    if table.over:
        return _("The match is over.")
    if table.wait is None:
        return _("The match has not started.")
    if table.match.holds:
        return _("The table is paused.")
    play = table.play
    if move["do"] in _CALLS:
        is_open = play.lapsed is not None and play.lapse_id == move["id"]
        return "" if is_open else _("Too late: no missed UNO call is open.")
    if (turn := table.turn_of(seat)) is None:
        if table.wait.kind == Awaited.LAPSE and play.seat == play.lapsed == seat:
            return _("You have not called UNO. Call it, or wait two seconds.")
        return _("It is not your turn.")
    return "" if turn.id == move["id"] else _("That move was for a turn that is over.")


def _refuse(table: PhoneMatch, seat: int, reason: str) -> NoReturn:
    raise Conflict(reason, state=seat_state(table, seat))
