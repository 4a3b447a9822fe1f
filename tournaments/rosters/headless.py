"""Makes sense of a roster with no header, such as names pasted from a chat."""

import re
from collections.abc import Callable

from tournaments.rosters.cells import is_seed
from tournaments.rosters.types import Row

_BULLET = re.compile(r"^(?:[-*•·–] |[0-9]{1,5}[.)] ?(?=[^\W\d]))")
_ADDRESS = re.compile(r"[<(]?([^@<>()]+@[^@<>()]+\.[^@<>()]+)[>)]?")
COLUMNS = {"name": 0, "email": 1, "club": 2, "seed": 3}


def as_table(rows: list[Row], warnings: list[str]) -> list[Row]:
    """The same rows with their cells in the order of COLUMNS."""
    number, first = rows[0]
    if len(rows) == 1 and not any(map(is_seed, first)) and not any(map(_ADDRESS.fullmatch, first)):
        rows = [(number, [cell]) for cell in first if cell]
    width = max(len(cells) for _, cells in rows)
    filled = {i: [c[i] for _, c in rows if i < len(c) and c[i]] for i in range(width)}
    filled = {index: cells for index, cells in filled.items() if cells}
    if len(filled) == 1:
        return [(number, _one_line("".join(cells))) for number, cells in rows]

    def take(fits: Callable[[str], object]) -> int | None:
        for index, cells in filled.items():
            if 2 * sum(bool(fits(cell)) for cell in cells) > len(cells):
                del filled[index]
                return index
        return None

    email, seed = take(lambda cell: "@" in cell), take(is_seed)
    name, club = (take(lambda cell: any(map(str.isalpha, cell))) for _ in range(2))
    picked = (name, email, club, seed)
    reading = ", ".join(
        f"column {index + 1} as {field}"
        for field, index in zip(COLUMNS, picked, strict=True)
        if index is not None
    )
    warnings.append(
        f"There is no header, so the roster was read with {reading or 'no column as name'}. "
        "To read it otherwise, add a first row with the headings name, email, club and seed."
    )
    return [
        (number, [cells[i] if i is not None and i < len(cells) else "" for i in picked])
        for number, cells in rows
    ]


def _one_line(line: str) -> list[str]:
    line = _BULLET.sub("", line)
    name, _, last = line.rpartition(" ")
    if len(last) < 300 and (address := _ADDRESS.fullmatch(last)):
        return [name.strip(' ,:-–"'), address[1]]
    return [line.rstrip(",;")]
