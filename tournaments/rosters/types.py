"""What reading a roster gives, and its limits."""

from dataclasses import dataclass

from tournaments.formats.types import MAX_PLAYERS

__all__ = ["MAX_BYTES", "MAX_PLAYERS", "Roster", "RosterError", "RosterPlayer", "Row"]

MAX_BYTES = 5 * 1024 * 1024
_MAX_PROBLEMS = 10

# A row's number as a spreadsheet shows it, and its cells.
Row = tuple[int, list[str]]


class RosterError(ValueError):
    """A roster that cannot be read. `row` counts from 1, and is None for the file as a whole."""

    def __init__(self, message: str, row: int | None = None) -> None:
        super().__init__(f"Row {row}: {message}" if row else message)
        self.row = row

    @classmethod
    def of_all(cls, problems: list["RosterError"]) -> "RosterError":
        """A line for each, so that one pass over the file mends them all. `row` is the first's."""
        lines = [str(problem) for problem in problems[:_MAX_PROBLEMS]]
        if len(problems) > len(lines):
            lines.append(f"In all, {len(problems):,} rows have a problem.")
        error = cls("\n".join(lines))
        error.row = problems[0].row
        return error


@dataclass(frozen=True)
class RosterPlayer:
    name: str
    email: str | None
    club: str | None
    seed: int | None
    row: int


@dataclass(frozen=True)
class Roster:
    players: list[RosterPlayer]
    warnings: list[str]
