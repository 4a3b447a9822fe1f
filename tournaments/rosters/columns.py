"""A file's columns, and what their cells are like."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from engine.language import gettext
from tournaments.rosters.cells import Kind, answer, folded, is_nothing, kind, quoted, whole_number
from tournaments.rosters.headings import read_heading
from tournaments.rosters.types import MAX_PLAYERS, Meaning, Row
from tournaments.rosters.words import AWAY, INVITED

_SAMPLE = 100


class Source:
    """One column of the file. `cells` holds those that are filled, by their rows' numbers."""

    def __init__(self, index: int, title: str) -> None:
        self.index, self.title = index, title
        self.heading = read_heading(title)
        self.cells: dict[int, str] = {}
        self.meaning = Meaning.IGNORE

    @property
    def label(self) -> str:
        example = f" ({quoted(self.sample[0])})" if self.sample else ""
        return (
            quoted(self.title)
            if self.title
            else gettext("column %(number)s") % {"number": self.index + 1} + example
        )

    @cached_property
    def sample(self) -> list[str]:
        cells = list(self.cells.values())
        return [cell for cell in cells[:: len(cells) // _SAMPLE + 1] if not is_nothing(cell)]

    @cached_property
    def _kinds(self) -> Counter[Kind]:
        return Counter(map(kind, self.sample))

    def share(self, *kinds: Kind) -> float:
        return sum(self._kinds[kind] for kind in kinds) / max(1, len(self.sample))

    @property
    def variety(self) -> float:
        return len(set(self.sample)) / max(1, len(self.sample))

    @property
    def is_one_word(self) -> bool:
        return 3 * sum(" " not in cell for cell in self.sample) >= 2 * len(self.sample)

    @property
    def is_constant(self) -> bool:
        return len(self.sample) > 1 and len(set(self.sample)) == 1

    @property
    def is_an_answer(self) -> bool:
        return self.share(Kind.ANSWER) == 1 and max(map(len, self.sample)) > 1

    @property
    def is_capitalized(self) -> bool:
        words = [word for cell in self.sample for word in cell.split()]
        return 2 * sum(word[0].isupper() for word in words) > len(words)

    @property
    def holds_seeds(self) -> bool:
        numbers = [number for cell in self.sample if (number := whole_number(cell)) is not None]
        return 2 * len(numbers) > len(self.sample) and max(numbers) <= MAX_PLAYERS

    @property
    def named_addresses(self) -> float:
        """The share of cells such as `Ann Lee <ann@example.org>`."""
        return sum("@" in cell and " " in cell for cell in self.sample) / max(1, len(self.sample))

    def is_sparse(self, rows: int) -> bool:
        return not self.sample or 2 * len(self.cells) <= rows

    def says_away(self, cell: str) -> bool:
        """Whether this status is that of somebody who does not play."""
        text, groups = folded(cell), self.heading.groups
        said = {"1": True, "0": False}.get(text, answer(text.replace(",", " ").partition(" ")[0]))
        if "cancelled" in groups:
            return bool(said or AWAY.search(text) or kind(cell) == Kind.DATE)
        is_a_question = "coming" in groups or self.heading.meaning != Meaning.STATUS
        if said is False and is_a_question and "no re" not in text:
            return True
        return bool(AWAY.search(text) or INVITED.fullmatch(text))


def sources(headings: Sequence[str], rows: Sequence[Row]) -> list[Source]:
    width = max([len(headings), *(len(cells) for _, cells in rows)])
    found = [Source(i, headings[i] if i < len(headings) else "") for i in range(width)]
    for number, cells in rows:
        for source, cell in zip(found, cells, strict=False):
            if cell:
                source.cells[number] = cell
    return [source for source in found if source.title or source.cells]
