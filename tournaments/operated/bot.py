"""The bot's turns. Its answer stays off the stream until the operator has carried it out."""

from datetime import UTC, datetime

from engine.moves import chosen_slot, read_move, write_move
from tournaments.bots.history import add_to_logs
from tournaments.bots.log_lines import stamped
from tournaments.matches.bot_turns import OpenTurn
from tournaments.matches.downtime import last_up
from tournaments.matches.models import Seat
from tournaments.operated.changes import save
from tournaments.operated.match import OperatedMatch
from tournaments.operated.models import FollowedGame
from tournaments.turns import Answer, Bank, Json


class OperatedTurn(OpenTurn):
    def __init__(self, table: OperatedMatch, seat: Seat) -> None:
        self._table, row, due_at = table, table.row, table.match.due_at
        self.id, self.seat, self.game = row.turn, seat, table.number
        # A fault counts once it is carried out, and until it is undone.
        games = FollowedGame.objects.filter(match=table.match, number__lte=table.number)
        faults = sum("fault" in step for game in games for step in game.steps)
        self.bank = Bank(row.spent_ms, faults, row.starts)
        self.now = last_up().timestamp()
        self.fetched = row.fetched_at.timestamp() if row.fetched_at else None
        self.until = due_at.timestamp() if due_at else None

    def view(self) -> Json:
        return self._table.follower.view()

    def legal(self) -> list[Json]:
        return self._table.follower.legal_moves()

    def check(self, move: object) -> Json:
        """Without the fields that it has no use for, as those may hold anything."""
        rules = self._table.follower.rules
        slot = chosen_slot(code := read_move(move, rules))
        plain = {**write_move(code, rules), **({"slot": slot} if slot >= 0 else {})}
        OperatedMatch(self._table.match).add(plain)
        return plain

    def begin(self, bank: Bank, until: float) -> None:
        row, match = self._table.row, self._table.match
        row.fetched_at, row.starts = datetime.fromtimestamp(self.now, UTC), bank.starts
        row.save(update_fields=["fetched_at", "starts"])
        match.due_at = datetime.fromtimestamp(until, UTC)
        match.save(update_fields=["due_at"])

    def finish(self, bank: Bank, answer: Answer) -> None:
        table = self._table
        table.row.spent_ms = bank.spent_ms
        kept = {"move": answer.move, "fault": answer.fault, "forfeits": answer.forfeits}
        table.row.answers[table.position] = kept
        log = stamped(answer.log, self.game, table.follower.decisions + 1)
        add_to_logs(table.match, {self.seat.index: log}, [])
        save(table)


def open_turn(table: OperatedMatch) -> OperatedTurn | None:
    return OperatedTurn(table, table.bot) if table.bot and table.row.question else None


def may_ask_again(table: OperatedMatch) -> bool:
    """The hall's network, or a restart of the service, may be what kept an answer away."""
    fault = table.answer["fault"] if table.answer else None
    return bool(table.bot and table.bot.remote) and fault in ("timeout", "disconnect")
