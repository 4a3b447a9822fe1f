"""What happens at a table on phones with no person's tap: a bot's turn, or a time that comes."""

from django.utils import timezone

from tournaments.bots.log_lines import stamped
from tournaments.matches.bot_turns import OpenTurn, Question, time_out
from tournaments.matches.models import Match
from tournaments.phones import absence, casual, waits
from tournaments.phones.changes import locked, save
from tournaments.phones.match import PhoneMatch
from tournaments.phones.models import ABANDONED, STAND_IN_BOT, Awaited, Driver, Wait
from tournaments.turns import Answer, Bank, Json

# What concerns the table's clocks and screens is no part of the bot protocol.
_NOT_FOR_BOTS = frozenset({"prompt", "pause", "resume", "notice"})


class PhoneTurn(OpenTurn):
    def __init__(self, table: PhoneMatch, wait: Wait, seat: int) -> None:
        self._table, self._wait, self._chair = table, wait, table.chairs[seat]
        self.seat, self.game = table.seats[seat], table.play.game_number
        # A local bot's answer counts only if nothing at all has changed since it was asked.
        self.id = wait.id if self.seat.remote else table.row.version
        self.bank = Bank(self._chair.spent_ms, self._chair.faults, self._chair.starts)
        self.now, self.fetched, self.until = table.clock.now, wait.fetched, wait.until

    def view(self) -> Json:
        return self._table.play.view(self.seat.index)

    def legal(self) -> list[Json]:
        return self._table.play.legal_moves()

    def check(self, move: object) -> Json:
        self._table.play.copy().apply(move)
        assert isinstance(move, dict)
        return move

    def begin(self, bank: Bank, until: float) -> None:
        self._wait.fetched, self._wait.until = self.now, until
        vars(self._chair).update(vars(bank))
        save(self._table)

    def finish(self, bank: Bank, answer: Answer) -> None:
        table, seat = self._table, self.seat.index
        vars(self._chair).update(vars(bank))
        table.logs[seat] = stamped(answer.log, self.game, table.play.state.decisions + 1)
        if answer.fault:
            table.play.fault(seat, answer.fault)
        if answer.forfeits:
            absence.forfeit(table, seat)
        else:
            table.apply(answer.move)
        # The worker that asked a local bot goes on with the match itself.
        save(table, wake=self.seat.remote)


def open_turn(table: PhoneMatch) -> PhoneTurn | None:
    wait = table.wait
    if wait and wait.seat is not None and table.turn_of(wait.seat) and wait.driver != Driver.PERSON:
        return PhoneTurn(table, wait, wait.seat)
    return None


def events_for(table: PhoneMatch, seat: int, after: int | None = None) -> list[Json]:
    events = table.history(seat, table.row.game_seq if after is None else after)
    return [event for event in events if event["type"] not in _NOT_FOR_BOTS]


def step(*, match: Match) -> Question | None:
    """Do the one thing that is due, or give the question that a local bot has to answer first."""
    # Most steps are a bot's turn. Its answer counts only if nothing has changed, so needs no lock.
    seen = PhoneMatch(match)
    if seen.running and _catcher(seen) is None and (question := _question(seen)):
        return question
    with locked(match) as table:
        if not table.running:
            _mind_idle(table)
            return None
        if not _act(table):
            if question := _question(table):
                return question
            turn, wait = open_turn(table), table.wait
            if turn and wait and wait.upsets == waits.upsets(table) and time_out(turn):
                return None
        save(table, wake=False)
    return None


def _mind_idle(table: PhoneMatch) -> None:
    match = table.match
    if match.state == Match.State.WAITING and not match.tournament_id:
        # Its only deadline is the one at which nobody has started it.
        if match.due_at is None or match.due_at <= timezone.now():
            casual.remove(match)
        return
    if table.unattended and table.clock.stopped_for >= ABANDONED - 1:
        absence.abandon(table)
    save(table, wake=False)


def _act(table: PhoneMatch) -> bool:
    """Say whether there was anything to do that needs no bot."""
    clock, wait = table.clock, table.wait
    if wait is None:
        table.deal()
        return True
    play = table.play
    if (catcher := _catcher(table)) is not None:
        assert play.lapsed is not None
        play.catch(catcher, play.lapsed)
    elif not clock.has_passed(wait.until):
        return False
    elif wait.kind == Awaited.DEAL:
        play.next_game()
    elif wait.driver == Driver.PERSON and wait.seat is not None:
        absence.miss_turn(table, wait.seat)
    else:
        return False
    return True


def _catcher(table: PhoneMatch) -> int | None:
    """The bot whose time to catch has come."""
    return waits.catcher(table) if table.clock.has_passed(table.row.lapse_until) else None


def _question(table: PhoneMatch) -> Question | None:
    turn = open_turn(table)
    if turn is None or turn.seat.remote or not table.clock.has_passed(turn.until):
        return None
    seat = turn.seat
    events = events_for(table, seat.index) if seat.version else []
    return Question.of(turn, seat.bot or STAND_IN_BOT, events, table.play.bot_seed(seat.index))
