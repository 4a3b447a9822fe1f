"""A bot's turns at a table that waits for it, on phones or with real cards.

A worker answers for a local bot. A remote bot's socket only carries its turns: every deadline is
kept here.
"""

from dataclasses import dataclass, replace
from typing import Protocol

from django.db import transaction

from tournaments.matches.lookups import lock_match
from tournaments.matches.models import Match, Seat
from tournaments.turns import BANK_MS, NETWORK, Answer, Bank, Json, remote_seconds, take_turn


class OpenTurn(Protocol):
    """What a sort of match says of the turn that a bot owes. Its times are on any one clock."""

    id: int
    seat: Seat
    game: int
    bank: Bank
    now: float
    # When a remote bot first fetched it, and when it is too late.
    fetched: float | None
    until: float | None

    def view(self) -> Json: ...

    def legal(self) -> list[Json]: ...

    def check(self, move: object) -> Json:
        """The move as it is kept. Raises `ValueError` if it cannot be made."""

    def begin(self, bank: Bank, until: float) -> None:
        """Save that a remote bot has fetched it now."""

    def finish(self, bank: Bank, answer: Answer) -> None:
        """Save what came of it."""


@dataclass(frozen=True)
class Question:
    """A local bot's turn, to be answered with no lock held. The answer names its `turn`."""

    turn: int
    seat: Seat
    # The house bot that answers, unless the seat holds a submitted one.
    house: str
    view: Json
    legal: list[Json]
    events: list[Json]
    seed: int
    bank_ms: int

    @classmethod
    def of(cls, turn: OpenTurn, house: str, events: list[Json], seed: int) -> "Question":
        bank_ms = max(0, int(BANK_MS - turn.bank.spent_ms))
        return cls(turn.id, turn.seat, house, turn.view(), turn.legal(), events, seed, bank_ms)


@dataclass(frozen=True)
class Offer:
    """A remote bot's turn. `seq` is the last event of the stream that `events` covers."""

    id: int
    ms: int
    view: Json
    legal: list[Json]
    events: list[Json]
    seq: int


@transaction.atomic
def answer_question(*, match: Match, turn: int, said: Answer) -> None:
    """Save a local bot's answer, unless the match has moved on since it was asked."""
    owed = match.sort.bot_turn(lock_match(match))
    if owed and owed.id == turn and not owed.seat.remote:
        owed.finish(*take_turn(owed.bank, said, owed.legal()))


@transaction.atomic
def offer(*, match: Match, seat: int, after: int | None = None) -> Offer | None:
    """A remote bot's turn, with the events after a `seq` or else the whole game's.

    Its clock starts when it is first fetched, so that a slow server costs the bot nothing.
    """
    if (owed := _owed(match, seat, None)) is None:
        return None
    until = owed.until or 0
    if owed.fetched is None:
        bank, seconds = remote_seconds(owed.bank, starting=after is None)
        owed.begin(bank, until := owed.now + seconds)
    ms = max(0, min(owed.bank.move_ms(), round((until - NETWORK - owed.now) * 1000)))
    return Offer(owed.id, ms, owed.view(), owed.legal(), *match.sort.bot_events(match, seat, after))


@transaction.atomic
def answer(*, match: Match, seat: int, turn: int, move: object) -> bool:
    """Take a remote bot's answer, or skip it and say so if its turn is not the open one."""
    owed = _owed(match, seat, turn)
    # A turn that is not fetched has begun again, and this may answer it as it was before.
    if owed is None or (owed.fetched is None and move not in owed.legal()):
        return False
    if not time_out(owed):
        try:
            said = Answer(owed.check(move))
        except ValueError as error:
            said = Answer({}, "illegal", str(error))
        _settle(owed, said)
    return True


@transaction.atomic
def fault(*, match: Match, seat: int, turn: int | None, cause: str, reason: str = "") -> bool:
    if owed := _owed(match, seat, turn):
        _settle(owed, Answer({}, cause, reason))
    return owed is not None


def time_out(owed: OpenTurn) -> bool:
    """Settle a remote bot's turn at a locked match if it is too late, and say whether it was."""
    # A date is kept to the microsecond, so it may come a little before its moment.
    if owed.until is None or owed.until > owed.now + 1e-3:
        return False
    if owed.fetched is None:
        _settle(owed, Answer({}, "disconnect", "The bot was not connected on its turn."))
    elif allowed := owed.bank.move_ms():
        _settle(owed, Answer({}, "timeout", f"No answer came within {allowed} ms."))
    else:
        _settle(owed, Answer({}, "timeout", "The match's time bank is used up."))
    return True


def _owed(match: Match, seat: int, turn: int | None) -> OpenTurn | None:
    owed = match.sort.bot_turn(lock_match(match))
    mine = owed and owed.seat.remote and owed.seat.index == seat and turn in (None, owed.id)
    return owed if mine else None


def _settle(owed: OpenTurn, said: Answer) -> None:
    thought = 0 if owed.fetched is None else max(0, owed.now - owed.fetched) * 1000
    log = f"[{said.fault}] {said.reason}\n" if said.reason else ""
    said = replace(said, log=log, spent=min(owed.bank.move_ms(), thought))
    owed.finish(*take_turn(owed.bank, said, owed.legal()))
