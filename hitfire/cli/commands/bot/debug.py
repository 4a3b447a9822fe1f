"""`hitfire bot debug`: a bot on one position of a record."""

from pathlib import Path
from typing import Any, BinaryIO

import click
import orjson
from rich.text import Text

from engine import HOUSE_BOTS
from hitfire.cli.record_file import read_playable, record_option
from hitfire.local.debugger import debug
from hitfire.local.narration import card_list
from hitfire.local.positions import Position, find_decision, move_words, seat_names
from hitfire.local.saved_test import save_test, write_new
from hitfire.terminal import console, json_option, plain, print_json, printable
from tournaments.review import Decision
from workers.bots import Answer
from workers.bots.types import Json

_FILE = click.Path(path_type=Path, dir_okay=False)


@click.command("debug")
@click.argument("bot")
@click.argument("file", type=click.File("rb"))
@click.option("--game", type=click.IntRange(1), help="The game, as a log or a review names it.")
@click.option("--move", type=click.IntRange(1), help="Its move. By default, the first fault.")
@click.option("--pdb", "in_pdb", is_flag=True, help="Step through a Python bot in pdb.")
@click.option("--input", "input_file", type=_FILE, help="Save the lines that a program is sent.")
@click.option("--save-test", "test_file", type=_FILE, help="Save the position as a pytest test.")
@click.option(
    "--expect",
    type=click.IntRange(1),
    multiple=True,
    help="A move that passes the test, by its number. By default shark's, or any after a fault.",
)
@click.option("--sandbox", is_flag=True, help="Run a Python bot as a server would.")
@record_option
@json_option
def command(bot: str, file: BinaryIO, in_pdb: bool, as_json: bool, **options: Any) -> None:
    """Run BOT on one position of the record in FILE. Exits 1 if it makes a fault."""
    if in_pdb and (as_json or options["sandbox"] or file.name == "<stdin>"):
        raise click.UsageError("--pdb needs the terminal: leave out --json, --sandbox and -.")
    if options["expect"] and not options["test_file"]:
        raise click.UsageError("--expect says what a test accepts: add --save-test FILE.py.")
    record = read_playable(file, options["number"])
    decision = find_decision(record, options["game"], options["move"])
    position, names = Position.of(record, decision), seat_names(record)
    if max(options["expect"], default=0) > len(position.legal):
        raise click.UsageError(f"--expect takes 1 to {len(position.legal)}, for the legal moves.")
    shark = HOUSE_BOTS["shark"](position.view, position.legal, position.seed)
    answer = None if in_pdb else position.ask(bot, sandbox=options["sandbox"])
    chosen = position.entry(answer) if answer and not answer.fault else None
    if not as_json:
        _show(decision, names, {"record": decision.made, "shark": shark, "your bot": chosen})

    if options["input_file"]:
        lines = b"".join(orjson.dumps(line) + b"\n" for line in position.messages())
        write_new(options["input_file"], lines.decode())
    if path := options["test_file"]:
        usual = position.legal if decision.fault or (answer and answer.fault) else [shark]
        good = [position.legal[number - 1] for number in options["expect"]] or usual
        save_test(path, bot, decision, position, good, options["sandbox"])
        accepted = "; ".join(move_words(move, names) for move in good)
        click.echo(f"Saved {plain(str(path))}. It accepts: {accepted}.", err=True)

    if answer is None:
        debug(bot, position)
        return
    if as_json:
        where = {key: getattr(decision, key) for key in ("game", "move", "seat", "made")}
        said = {"chosen": chosen, "fault": answer.fault, "log": answer.log}
        print_json(
            {**where, "view": position.view, "legal": position.legal, "shark": shark, **said}
        )
    else:
        _show_log(answer)
    if answer.fault:
        raise click.exceptions.Exit(1)


def _show(decision: Decision, names: list[str], marks: dict[str, Json | None]) -> None:
    out, view = console(), decision.view
    fault = f" In the record it has a fault here: {decision.fault}." if decision.fault else ""
    out.print(
        f"Game {decision.game}, move {decision.move}: "
        f"{names[decision.seat]} in seat {decision.seat + 1}.{fault}"
    )
    colour = f" ({view['color']})" if view["color"] and view["top"].startswith("wild") else ""
    out.print(Text.assemble("Top:   ", card_list([view["top"]]), colour))
    out.print(Text.assemble("Hand:  ", card_list(view["hand"])))
    held = (f"{name} {count}" for name, count in zip(names, view["counts"], strict=True))
    out.print(f"Cards: {', '.join(held)}")
    for number, entry in enumerate(decision.legal, 1):
        whose = ", ".join(name for name, move in marks.items() if move == entry)
        out.print(f"{number:>4}. {move_words(entry, names)}" + f"  <- {whose}" * bool(whose))


def _show_log(answer: Answer) -> None:
    if answer.log:
        console().print(f"Its log:\n{printable(answer.log).rstrip()}", soft_wrap=True)
