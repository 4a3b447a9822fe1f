"""What reading a roster takes and gives, and its limits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from engine.language import gettext as _
from tournaments.formats.types import MAX_PLAYERS as MAX_PLAYERS

MAX_BYTES = 5 * 1024 * 1024
MAX_COLUMNS = 1000
# The tab comes first: it splits nothing in a list of names, some of which have commas.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|"}

# A row's number as a spreadsheet shows it, and its cells.
Row = tuple[int, list[str]]


class Meaning(StrEnum):
    """What a column holds."""

    NAME = "name"
    FIRST = "first"
    LAST = "last"
    NICKNAME = "nickname"
    EMAIL = "email"
    CLUB = "club"
    SEED = "seed"
    STATUS = "status"
    IGNORE = "ignore"


NAMING = frozenset((Meaning.NAME, Meaning.FIRST, Meaning.LAST, Meaning.NICKNAME))


class Action(StrEnum):
    """What becomes of a row: a player of its own, part of an earlier namesake, or nothing."""

    KEEP = "keep"
    MERGE = "merge"
    SKIP = "skip"


@dataclass(frozen=True)
class Choices:
    """What the organizer says about a roster. The reader works out whatever they leave open."""

    # By a column's number from 1, or its heading.
    columns: Mapping[int | str, Meaning] = field(default_factory=dict)
    rows: Mapping[int, Action] = field(default_factory=dict)
    # The header's row, or 0 if there is none.
    header: int | None = None
    sheet: str | None = None
    separator: str | None = None

    @classmethod
    def of(
        cls,
        *,
        columns: Mapping[str, str] | None = None,
        keep: Iterable[int] = (),
        merge: Iterable[int] = (),
        skip: Iterable[int] = (),
        header: int | None = None,
        sheet: str | None = None,
        separator: str | None = None,
    ) -> "Choices":
        """The choices as the command, the API and the page name them."""
        rows: dict[int, Action] = {}
        for action, numbers in zip(Action, (keep, merge, skip), strict=True):
            for row in numbers:
                if (other := rows.setdefault(row, action)) != action:
                    raise RosterError(
                        _("choose either %(other)s or %(action)s.")
                        % {"other": other, "action": action},
                        row,
                    )
        meanings: dict[int | str, Meaning] = {}
        for column, meaning in (columns or {}).items():
            if meaning.strip().lower() not in list(Meaning):
                known = ", ".join(Meaning)
                raise RosterError(
                    _('A column cannot hold "%(meaning)s". Choose from %(known)s.')
                    % {"meaning": meaning[:40], "known": known}
                )
            key = int(column) if column.isdecimal() and len(column) < 9 else column.strip()
            meanings[key] = Meaning(meaning.strip().lower())
        return cls(meanings, rows, header, sheet or None, separator or None)


@dataclass(frozen=True)
class Column:
    number: int
    heading: str
    meaning: Meaning
    examples: list[str]


@dataclass(frozen=True)
class Layout:
    """How a file was taken apart. `top` holds its first rows, to choose a header from."""

    columns: list[Column]
    header: int
    top: list[Row]
    sheet: str | None = None
    sheets: Sequence[str] = ()
    separator: str | None = None

    @property
    def has_names(self) -> bool:
        return any(column.meaning in NAMING for column in self.columns)


@dataclass(frozen=True)
class Doubt:
    """A row that the organizer may want read otherwise. With no `action`, it stops the import."""

    row: int
    message: str
    action: Action | None
    options: tuple[Action, ...] = (Action.KEEP, Action.SKIP)

    def __str__(self) -> str:
        return _("Row %(row)s: %(message)s") % {"row": self.row, "message": self.message}


class RosterError(ValueError):
    """A roster that cannot be read. `row` counts from 1, and is None for the file as a whole.

    It has a `layout` if the file has rows and cells, so that other choices may mend it.
    """

    def __init__(self, message: str, row: int | None = None) -> None:
        super().__init__(
            _("Row %(row)s: %(message)s") % {"row": row, "message": message} if row else message
        )
        self.row = row
        self.layout: Layout | None = None
        self.doubts: list[Doubt] = []


@dataclass(frozen=True)
class RosterPlayer:
    name: str
    email: str | None
    club: str | None
    seed: int | None
    row: int


@dataclass(frozen=True)
class Roster:
    """`notes` are about the file as a whole, and `doubts` about single rows."""

    players: list[RosterPlayer]
    notes: list[str]
    doubts: list[Doubt]
    layout: Layout

    @property
    def warnings(self) -> list[str]:
        return [*self.notes, *map(str, self.doubts)]
