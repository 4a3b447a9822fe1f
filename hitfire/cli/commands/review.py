"""`hitfire review`: where the seats of a record chose differently from shark."""

from dataclasses import asdict
from typing import BinaryIO

import click
from rich.table import Table

from hitfire.cli.record_file import read_playable, record_option
from hitfire.local.positions import check_game, move_words, seat_names
from hitfire.terminal import console, json_option, print_json
from tournaments.review import Difference, review


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--seat", metavar="SEAT", help="Only this seat: its name, or its number from 1.")
@click.option("--game", type=click.IntRange(1), help="Only this game.")
@click.option("--top", type=click.IntRange(0), default=10, help="How many moves to list: 10.")
@record_option
@json_option
def command(
    file: BinaryIO, seat: str | None, game: int | None, top: int, number: int | None, as_json: bool
) -> None:
    """Show where the players of a match chose differently from shark, and what it cost.

    FILE is a record, and - reads standard input. --json lists every difference.
    """
    record = read_playable(file, number)
    names = seat_names(record)
    seats = range(len(names)) if seat is None else _find_seats(seat, names)
    check_game(record, game)
    with console(stderr=True).status("Asking shark"):
        found = review(record, game)
    differences = [each for each in found.differences if each.seat in seats]
    totals = [
        {
            "seat": at,
            "name": names[at],
            "choices": found.choices[at],
            "differences": sum(each.seat == at for each in differences),
            "cost": round(sum(each.cost for each in differences if each.seat == at), 5),
        }
        for at in seats
    ]
    if as_json:
        print_json({"seats": totals, "differences": list(map(asdict, differences))})
        return
    table = _table("Seat", "Name", "Choices", "Unlike shark", "Cost")
    for at, line in zip(seats, totals, strict=True):
        figures = (at + 1, names[at], line["choices"], line["differences"])
        table.add_row(*map(str, figures), _points([d for d in differences if d.seat == at]))
    console().print(table)
    if costliest := sorted(differences, key=lambda each: -each.cost)[:top]:
        table = _table("Game", "Move", "Name", "Chose", "Shark would", "Cost")
        for each in costliest:
            moves = (move_words(move, names) for move in (each.made, each.shark))
            table.add_row(str(each.game), str(each.move), names[each.seat], *moves, _points([each]))
        console().print()
        console().print(table)
    console().print("\nA cost is shark's estimate of the lost chance to win, in percentage points.")


def _find_seats(text: str, names: list[str]) -> list[int]:
    numbered = [at for at in range(len(names)) if text.strip() == str(at + 1)]
    named = [at for at, name in enumerate(names) if name.casefold() == text.strip().casefold()]
    if not (numbered or named):
        known = ", ".join(f"{at} ({name})" for at, name in enumerate(names, 1))
        raise click.UsageError(f'There is no seat "{text}": this match has {known}.')
    return numbered or named


def _table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        words = heading in ("Name", "Chose", "Shark would")
        table.add_column(heading, justify="left" if words else "right", overflow="fold")
    return table


def _points(differences: list[Difference]) -> str:
    return f"{100 * sum(each.cost for each in differences):.1f}"
