"""One bot's decisions: the time bank, the check of its move, the fallback and the log."""

import dataclasses
import json

from engine.language import gettext_noop
from tournaments.turns import Answer, Bank, take_turn

from .command import CommandPlayer
from .hosted import FilePlayer
from .log import Log
from .player import HousePlayer, Player
from .sandbox import ModulePlayer, SandboxPlayer
from .types import DEFAULT_LIMITS, BotSpec, Fault, Json, Limits, Turn


def make_player(spec: BotSpec, limits: Limits, log: Log) -> Player:
    if not spec.house_bots:
        limits = dataclasses.replace(limits, house_bots=False)
    match spec.kind:
        case "house":
            return HousePlayer(spec.name, limits, log)
        case "sandboxed":
            return SandboxPlayer(spec, limits, log)
        case "module":
            return ModulePlayer(spec, limits, log)
        case "file":
            return FilePlayer(spec.name, limits, log)
        case "command":
            return CommandPlayer(spec.argv, limits, log)


class Seat:
    def __init__(self, spec: BotSpec, limits: Limits, state: Json | None = None) -> None:
        state = state or {}
        self.spec = spec
        self.bank = Bank(state.get("spent", 0.0), state.get("faults", 0))
        self.first_fault: Fault | None = None
        self.log = Log(limits.log_size, state.get("logged", 0))
        self.player = make_player(spec, limits, self.log)
        self._limits = limits
        # The first start is free, so that resuming a match elsewhere costs the bot nothing.
        self._start_is_free = True

    def state(self) -> Json:
        return {"faults": self.bank.faults, "spent": self.bank.spent_ms, "logged": self.log.used}

    def restart(self) -> None:
        """From now on the bot pays for starting, or many fresh instances could cost without end."""
        self.player.stop()
        self._start_is_free = False

    def decide(self, view: Json, legal: list[Json], seed: int) -> Answer:
        player, move, fault = self.player, {}, None
        player.thinking_ms = player.starting_ms = 0.0
        ms = self.bank.move_ms(self._limits.ms, self._limits.bank_ms)
        try:
            if ms <= 0:
                raise Fault(
                    "timeout",
                    gettext_noop("The time bank of %(ms)s ms is used up.")
                    % {"ms": self._limits.bank_ms},
                )
            move = _legal_move(player.choose(Turn(view, legal, seed, ms)), view, legal)
        except Fault as error:
            fault = error
        spent = player.thinking_ms + (0 if self._start_is_free else player.starting_ms)
        self._start_is_free = False
        said = Answer(move, spent=spent)
        if fault:
            self.first_fault = self.first_fault or fault
            self.log.note(f"[{fault.cause}] {fault}")
            said = Answer(move, fault.cause, fault.reason, spent=spent)
        self.bank, said = take_turn(self.bank, said, legal, self._limits.faults_to_forfeit)
        return said


def ask(
    spec: BotSpec,
    *,
    view: Json,
    legal: list[Json],
    events: list[Json],
    seed: int,
    limits: Limits = DEFAULT_LIMITS,
) -> Answer:
    """One decision by a fresh instance. `events` are the running game's, as the seat sees them.

    `spent` is in milliseconds and includes starting up. To keep a time bank, pass what is left of
    it as `limits.bank_ms`.
    """
    seat = Seat(spec, limits)
    seat.restart()
    try:
        seat.player.tell(events)
        answer = seat.decide(view, legal, seed)
    finally:
        seat.player.stop()
    return dataclasses.replace(answer, log=seat.log.take())


def _legal_move(answer: object, view: Json, legal: list[Json]) -> Json:
    """The entry that the bot means, with the two things it may vary: the call and the slot."""
    given = answer
    if isinstance(answer, dict):
        if answer in legal:
            return legal[legal.index(answer)]
        answer = {"top": answer.get("card")} | answer
        for entry in legal:
            move = {key: value for key, value in entry.items() if key not in ("uno", "slot")}
            if any(answer.get(key) != value for key, value in move.items()):
                continue
            if "uno" in entry and answer.get("uno") is True:
                move["uno"] = True
            slot, slots = answer.get("slot"), view.get("slots")
            if move["do"] == "hit" and slots and slot is not None:
                if type(slot) is not int or not 0 <= slot < len(slots) or slots[slot]:
                    raise Fault(
                        "illegal",
                        gettext_noop("Slot %(slot)s is not an empty slot.")
                        % {"slot": f"{slot!r:.40}"},
                    )
                move["slot"] = slot
            return move
    shown = json.dumps(given)
    raise Fault(
        "illegal",
        gettext_noop("The answer %(shown)s is not an entry of legal.") % {"shown": f"{shown:.200}"},
    )
