"""Reads a player from each row, or says why not."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from engine.language import gettext as _
from tournaments.rosters import lists
from tournaments.rosters.cells import (
    CellError,
    is_nothing,
    quoted,
    read_email,
    read_name,
    read_seed,
    shown,
)
from tournaments.rosters.columns import Source
from tournaments.rosters.types import Action, Doubt, Meaning, RosterPlayer

Value = TypeVar("Value")

_NO_NAME = {"-", "--", "–", "—", "?", "n/a", "#n/a", "info requested"}


class RowReader:
    """Adds to `doubts` whatever it leaves out or cannot read."""

    def __init__(
        self, columns: list[Source], chosen: Mapping[int, Action], doubts: list[Doubt]
    ) -> None:
        self.columns = {m: [c for c in columns if c.meaning == m] for m in Meaning}
        # Of two columns with whole names, the one whose heading says so most clearly comes first.
        self.columns[Meaning.NAME].sort(key=lambda column: -column.heading.rank)
        self.columns[Meaning.LAST].sort(key=lambda column: column.heading.is_second)
        self.is_a_list = not any(column.title for column in columns) or len(columns) == 1
        self.chosen, self.doubts = chosen, doubts

    def read(self, row: int, cells: list[str], problem: str = "") -> RosterPlayer | None:
        """`problem` is what the caller already found wrong with the row."""
        name, address = lists.name_and_address(self._name(row))
        action = self.chosen.get(row)
        if not name:
            self._nameless(row, cells, address)
            return None
        if action == Action.SKIP:
            self.doubts.append(
                Doubt(
                    row, _("%(name)s was left out, as you chose.") % {"name": quoted(name)}, action
                )
            )
            return None
        for column in self.columns[Meaning.STATUS]:
            if (status := column.cells.get(row)) and column.says_away(status):
                values = {"name": quoted(name), "status": quoted(status), "column": column.label}
                if action:
                    said = _("%(name)s has %(status)s under %(column)s, and is kept, as you chose.")
                else:
                    said = _("%(name)s has %(status)s under %(column)s, and was left out.")
                self.doubts.append(Doubt(row, said % values, action or Action.SKIP))
                if not action:
                    return None
        if problem:
            self.doubts.append(Doubt(row, problem, action and Action.KEEP))
        try:
            name = read_name(name)
        except CellError as error:
            self.doubts.append(Doubt(row, f"{error} " + _("Shorten it."), None, (Action.SKIP,)))
            return None
        return RosterPlayer(
            name=name,
            email=self._value(row, self._email(row, name) or address, read_email),
            club=self._value(
                row, self._first(Meaning.CLUB, row), partial(read_name, of_a_club=True)
            ),
            seed=self._value(row, self._first(Meaning.SEED, row), read_seed),
            row=row,
        )

    def _cells(self, meaning: Meaning, row: int) -> list[str]:
        cells = (column.cells.get(row, "") for column in self.columns[meaning])
        return [cell for cell in cells if cell and cell.casefold() not in _NO_NAME]

    def _first(self, meaning: Meaning, row: int) -> str:
        return next((cell for cell in self._cells(meaning, row) if not is_nothing(cell)), "")

    def _name(self, row: int) -> str:
        halves = " ".join(self._cells(Meaning.FIRST, row) + self._cells(Meaning.LAST, row))
        names = [*self._cells(Meaning.NAME, row), halves, *self._cells(Meaning.NICKNAME, row)]
        name = next(filter(None, names), "")
        return lists.without_bullet(name) if self.is_a_list else name

    def _email(self, row: int, name: str) -> str:
        text = self._first(Meaning.EMAIL, row)
        if not text or "@" in text[1:]:
            return text
        # Bracket sites keep an address or a user name in one column.
        if any(
            column.heading.groups & {"nickname", "screen"} or "email" not in column.heading.groups
            for column in self.columns[Meaning.EMAIL]
        ):
            message = _("%(text)s is not an email address, so %(name)s has none.") % {
                "text": quoted(text),
                "name": quoted(name),
            }
            self.doubts.append(Doubt(row, message, Action.KEEP))
            return ""
        return text

    def _value(self, row: int, text: str, read: Callable[[str], Value]) -> Value | None:
        try:
            return read(text) if text else None
        except CellError as error:
            if self.chosen.get(row):
                self.doubts.append(
                    Doubt(row, f"{error} " + _("The player enters without it."), Action.KEEP)
                )
            else:
                self.doubts.append(
                    Doubt(row, f"{error} " + _("Correct it, or empty the cell."), None)
                )
            return None

    def _nameless(self, row: int, cells: list[str], address: str) -> None:
        details = (Meaning.EMAIL, Meaning.CLUB, Meaning.SEED)
        is_away = any(c.says_away(c.cells.get(row, "")) for c in self.columns[Meaning.STATUS])
        is_somebody = (address or any(self._first(m, row) for m in details)) and not is_away
        if is_somebody and self.chosen.get(row) != Action.SKIP:
            message, action = _("the name is missing. Add it, or leave the row out."), None
        else:
            message, action = (
                _("%(cells)s has no name, and was left out.") % {"cells": shown(cells)},
                Action.SKIP,
            )
        self.doubts.append(Doubt(row, message, action, (Action.SKIP,)))
