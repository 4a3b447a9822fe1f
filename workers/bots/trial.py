"""Tries a bot out before it is let into real matches."""

import dataclasses
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from engine import Match, Rules
from engine.declarations import UNDECLARED
from engine.editions import BUILT_IN
from engine.language import gettext_noop
from tournaments.bots.programs import Program, read_program
from tournaments.bots.source import SourceError

from .hosted import HostedPlayer
from .log import Log
from .match import BotMatch
from .seat import make_player
from .types import DEFAULT_LIMITS, BotSpec, Fault, Limits
from .uploads import uploaded

# Tables of two and more, so that each kind of card and view comes up.
_PLAYERS = {"attack": 2, "attack-original": 4}
_USUAL_PLAYERS = 3
_OWN_CARDS = {"wild-trial": {"copies": 8, "effect": "skip"}, "skip": {"points": 25}}
_GAMES = 2
_COMPILE_SECONDS = 30


def check_source(
    source: Program | bytes | str,
    *,
    filename: str = "bot.py",
    limits: Limits = DEFAULT_LIMITS,
    editions: Collection[str] = UNDECLARED,
    tables: Sequence[tuple[Rules, int]] = (),
) -> str | None:
    """Why an uploaded file is rejected, or None. Its code runs only in the sandbox.

    Text is taken as `decode_source` gave it. The reason is one line, followed by the author's
    traceback if there is one. `editions` is what the bot declares, from `read_declaration`.
    Where all that it will play is known, `tables` has those rules and numbers of players instead.
    """
    try:
        if isinstance(source, bytes):
            source = read_program(source, filename)
    except SourceError as error:
        return str(error)
    spec = uploaded(Program.python(source, filename) if isinstance(source, str) else source)
    limits = dataclasses.replace(
        limits, compile_seconds=min(limits.compile_seconds, _COMPILE_SECONDS)
    )
    tables = tables or [
        (rules, _PLAYERS.get(rules.box.base, _USUAL_PLAYERS)) for rules in trial_rules(editions)
    ]
    fault = check_loads(spec, limits) or _play_trials(spec, limits, tables)
    return str(fault) if fault else None


def check_loads(spec: BotSpec, limits: Limits = DEFAULT_LIMITS) -> Fault | None:
    """What goes wrong when a Python bot or a module is loaded, if anything does."""
    try:
        loaded_once(spec, limits)
    except Fault as fault:
        return fault
    return None


def loaded_once(spec: BotSpec, limits: Limits) -> BotSpec:
    """The spec, with what loading the bot has shown of it. Raises Fault."""
    player = make_player(spec, limits, Log(0))
    try:
        if isinstance(player, HostedPlayer):
            player.load()
    finally:
        player.stop()
    return dataclasses.replace(spec, listens=player.listens)


def trial_rules(declared: Collection[str]) -> list[Rules]:
    """Each declared edition as it comes, and once more with the declared rules that fit it."""
    trials = []
    for name, box in BUILT_IN.items():
        if name not in declared:
            continue
        plain: dict[str, Any] = {"edition": name}
        extras: dict[str, Any] = {}
        if "stacking" in declared and box.dispenser != "blaster":
            extras["stacking"] = True
        if "seven_zero" in declared and box.dispenser == "pile":
            extras["seven_zero"] = True
        if "custom" in declared:
            extras["edition"] = {"base": name, "cards": _OWN_CARDS}
        trials += [Rules(plain), Rules(plain | extras)]
    return list(dict.fromkeys(trials))


def _play_trials(
    spec: BotSpec, limits: Limits, tables: Iterable[tuple[Rules, int]]
) -> Fault | None:
    limits = dataclasses.replace(
        limits, faults_to_forfeit=1, bank_ms=limits.bank_ms // len(UNDECLARED)
    )
    for whole, players in tables:
        rules, edition = Rules(whole.to_dict() | {"max_games": _GAMES}), whole.edition
        match = Match(rules, [f"seat {n}" for n in range(players)], f"trial {edition}")
        with BotMatch(match, [spec] + [BotSpec.house("random")] * (players - 1), limits) as table:
            while not match.over:
                table.play_game()
                if fault := table.first_faults().get(0):
                    # Translators: the first placeholder is a whole sentence on what went wrong.
                    reason = gettext_noop(
                        "%(words)s (In a trial game of %(edition)s for %(players)s.)"
                    ) % {"words": fault.reason, "edition": edition, "players": players}
                    return Fault(fault.cause, reason, fault.trace)
    return None
