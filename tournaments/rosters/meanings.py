"""Gives each column its meaning: as the organizer says, else by its heading, else by its cells."""

from collections.abc import Mapping

from engine.language import gettext as _
from tournaments.rosters.cells import Kind, folded, quoted
from tournaments.rosters.columns import Source
from tournaments.rosters.guesses import guess
from tournaments.rosters.types import NAMING, Meaning, RosterError

_HALVES = {Meaning.FIRST, Meaning.LAST}
_COMPARED = 100

Meanings = dict[Source, Meaning]


def assign(columns: list[Source], chosen: Mapping[int | str, Meaning], rows: int) -> list[Source]:
    """Set each column's meaning, and return the columns that only their cells explain."""
    said = {_find(columns, key): meaning for key, meaning in chosen.items()}
    free = [column for column in columns if column not in said]
    for column, meaning in (_by_headings(free, set(said.values()), rows) | said).items():
        column.meaning = meaning
    unexplained = [column for column in free if column.meaning == Meaning.IGNORE]
    guess(unexplained, columns, rows)
    return [column for column in unexplained if column.meaning != Meaning.IGNORE]


def _find(columns: list[Source], key: int | str) -> Source:
    for column in columns:
        if key == column.index + 1 or (column.title and folded(str(key)) == folded(column.title)):
            return column
    known = ", ".join(column.label for column in columns[:30])
    raise RosterError(
        _("There is no column %(column)s. The columns are %(known)s.")
        % {"column": quoted(str(key)), "known": known}
    )


def _by_headings(free: list[Source], taken: set[Meaning], rows: int) -> Meanings:
    ranked: dict[Meaning, list[Source]] = {meaning: [] for meaning in Meaning}
    for column in sorted(free, key=lambda c: (c.is_sparse(rows), -c.heading.rank)):
        if (meaning := column.heading.meaning) and meaning not in taken and _fits(column, meaning):
            ranked[meaning].append(column)
    found = {} if Meaning.NAME in taken else _names(ranked, taken)
    found |= dict.fromkeys(_emails(ranked[Meaning.EMAIL], free, found), Meaning.EMAIL)
    found |= dict.fromkeys(ranked[Meaning.CLUB][:1], Meaning.CLUB)
    seeds = sorted(ranked[Meaning.SEED], key=lambda column: not column.holds_seeds)
    found |= dict.fromkeys(seeds[:1], Meaning.SEED)
    for column in ranked[Meaning.STATUS]:
        if 0 < sum(map(column.says_away, column.cells.values())) < rows:
            found[column] = Meaning.STATUS
    return found


def _fits(column: Source, meaning: Meaning) -> bool:
    """Whether the cells bear a heading out. A plain "email" or "seed" needs no such proof."""
    exact = column.heading.exact
    if not column.sample:
        return exact and meaning not in NAMING
    if meaning == Meaning.EMAIL:
        is_a_placeholder = column.is_constant and "@" not in column.sample[0]
        return column.share(Kind.EMAIL) > 0 or (
            exact and not (column.is_an_answer or is_a_placeholder)
        )
    if meaning == Meaning.SEED:
        return column.share(Kind.NUMBER) > 0.5 or (exact and "seed" in column.heading.groups)
    if meaning == Meaning.CLUB:
        return column.share(Kind.TEXT) >= 0.5 or (exact and not column.is_an_answer)
    if meaning in NAMING:
        # Ja and Si are first names as well as answers.
        kinds = (Kind.TEXT, Kind.ANSWER) if meaning in _HALVES else (Kind.TEXT,)
        is_text = column.share(*kinds) + column.named_addresses >= 0.5
        return is_text and (exact or column.variety > 0.5)
    return True


def _names(ranked: Mapping[Meaning, list[Source]], taken: set[Meaning]) -> Meanings:
    """Buyers' names serve only where players have none of their own."""
    own = {meaning: [c for c in ranked[meaning] if c.heading.rank > 0] for meaning in NAMING}
    if any(own[meaning] for meaning in (Meaning.NAME, *_HALVES)) or taken & NAMING:
        ranked = own
    seconds = [column for column in ranked[Meaning.LAST] if column.heading.is_second]
    lasts = [column for column in ranked[Meaning.LAST] if column not in seconds]
    names = dict.fromkeys(ranked[Meaning.FIRST][:1], Meaning.FIRST)
    names |= dict.fromkeys(lasts[:1] + seconds[:1], Meaning.LAST)
    if not taken & _HALVES:
        if ranked[Meaning.NAME]:
            names = _with_whole(ranked[Meaning.NAME], names)
        elif len(names) == 1:
            names = dict.fromkeys(names, Meaning.NAME)
    return names | dict.fromkeys(ranked[Meaning.NICKNAME][:1], Meaning.NICKNAME)


def _with_whole(wholes: list[Source], halves: Meanings) -> Meanings:
    """Beside one half of a name, "Name", "Nom" and "Nombre" may mean the other, or the whole."""
    whole = wholes[0]
    if not halves:
        return dict.fromkeys([whole, *_spare(wholes)], Meaning.NAME)
    if all(_holds(whole, half) for half in halves):
        return {whole: Meaning.NAME}
    if missing := _HALVES - set(halves.values()):
        plain = [column for column in wholes if _may_be_a_half(column)]
        return halves | {plain[0]: missing.pop()} if plain else {whole: Meaning.NAME}
    best = max(half.heading.rank for half in halves)
    is_closer = whole.heading.rank > best and "player" in whole.heading.groups
    is_fuller = len(whole.cells) > 2 * max(len(half.cells) for half in halves)
    return {whole: Meaning.NAME} if is_closer or is_fuller else halves


def _may_be_a_half(column: Source) -> bool:
    groups = column.heading.groups
    return "name" in groups and not groups & {"full", "display", "and"}


def _holds(whole: Source, half: Source) -> bool:
    pairs = [(whole.cells.get(row, ""), half.cells[row]) for row in list(half.cells)[:_COMPARED]]
    within = sum(a != b and f" {b} " in f" {a.replace(',', '')} " for a, b in pairs)
    return 2 * within > len(pairs)


def _spare(columns: list[Source]) -> list[Source]:
    """A form may ask once more for what it has only of those who were logged in."""
    return [
        column
        for column in columns[1:2]
        if column.heading.exact and column.cells.keys() - columns[0].cells.keys()
        if column.share(Kind.EMAIL, Kind.TEXT) == 1
    ]


def _emails(ranked: list[Source], free: list[Source], names: Meanings) -> list[Source]:
    if not _are_buyers(names, free):
        ranked = [column for column in ranked if column.heading.rank > 0]
    # One address on every row is the organizer's.
    ranked.sort(key=lambda c: (not c.share(Kind.EMAIL), c.is_constant))
    plain = [column for column in ranked if column.heading.groups == {"email"}]
    return ranked[:1] + (_spare(plain) if plain[:1] == ranked[:1] else [])


def _are_buyers(names: Meanings, free: list[Source]) -> bool:
    """Whether everybody bought their own ticket, so that the buyers' addresses are theirs."""
    buyers = [c for c in free if c.heading.meaning in NAMING and c.heading.rank < 0][:4]
    return bool(buyers) and all(
        any(cell in buyer.cells.get(row, "") for buyer in buyers)
        for column, meaning in names.items()
        if meaning != Meaning.NICKNAME
        for row, cell in column.cells.items()
    )
