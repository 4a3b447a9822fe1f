"""Decides whether rows with the same name are one player or several."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count

from engine.language import gettext as _
from engine.language import gettext_noop
from tournaments.rosters.cells import MAX_NAME, Kind, is_nothing, quoted
from tournaments.rosters.columns import Source
from tournaments.rosters.types import NAMING, Action, Doubt, Meaning, RosterPlayer

_OPTIONS = (Action.MERGE, Action.KEEP)
# Enough columns to tell namesakes apart, and few enough that a wide file stays quick.
_MOST_TELLING = 30
_DROPPED = {
    "email": gettext_noop("The email %(value)s is dropped."),
    "club": gettext_noop("The club %(value)s is dropped."),
    "seed": gettext_noop("The seed %(value)s is dropped."),
}


def numbered(name: str, number: int) -> str:
    return f"{name[: MAX_NAME - 8]} ({number})"


def distinct(
    listed: list[RosterPlayer],
    columns: list[Source],
    chosen: Mapping[int, Action],
    doubts: list[Doubt],
) -> list[RosterPlayer]:
    """A repeat is merged unless a cell tells it apart. One that no email does gets a number."""
    telling = [column for column in columns if _tells_apart(column)][:_MOST_TELLING]
    names = {player.name.casefold() for player in listed}
    numbers = {name: count(2) for name in names}
    kept: dict[int, RosterPlayer] = {}
    # The first row with a name, with a name and an email, and with a name and all that tells.
    firsts: dict[tuple[object, ...], int] = {}
    for player in listed:
        row, name = player.row, player.name.casefold()
        keys: list[tuple[object, ...]] = [
            (name, player.email or row),
            (name, player.email, *(_cell(column, row) for column in telling)),
            (name,),
        ]
        if twin := next((kept[firsts[key]] for key in keys if key in firsts), None):
            difference = "" if keys[1] in firsts else _difference(twin, player, telling)
            action = chosen.get(row) or (Action.KEEP if difference else Action.MERGE)
            if difference:
                also = difference
            elif player.email and player.email == twin.email:
                also = _("%(name)s is also on row %(row)s with the same email.") % {
                    "name": quoted(player.name),
                    "row": twin.row,
                }
            else:
                also = _("%(name)s is also on row %(row)s.") % {
                    "name": quoted(player.name),
                    "row": twin.row,
                }
            if action == Action.MERGE:
                kept[twin.row] = _merged(twin, player, also, doubts)
                for key in keys:
                    firsts.setdefault(key, twin.row)
                continue
            outcome = _("Both are kept.")
            if not (player.email and twin.email) or player.email == twin.email:
                own = player.name
                while own.casefold() in names:
                    own = numbered(player.name, next(numbers[name]))
                names.add(own.casefold())
                player, outcome = (
                    replace(player, name=own),
                    _('Both are kept, this one as "%(name)s".') % {"name": own},
                )
            doubts.append(Doubt(row, f"{also} {outcome}", Action.KEEP, _OPTIONS))
        kept[row] = player
        for key in keys:
            firsts.setdefault(key, row)
    return list(kept.values())


def shared(players: Iterable[RosterPlayer]) -> Iterable[str]:
    """A warning for each email and each seed that two players have."""
    firsts: dict[tuple[str, object], int] = {}
    for player in players:
        for field, value in (("email", player.email), ("seed", player.seed)):
            if value and (other := firsts.setdefault((field, value), player.row)) != player.row:
                name = quoted(player.name)
                if field == "email":
                    yield _("Row %(row)s: %(name)s has the same email as row %(other)s.") % {
                        "row": player.row,
                        "name": name,
                        "other": other,
                    }
                else:
                    yield _("Row %(row)s: %(name)s has the same seed as row %(other)s.") % {
                        "row": player.row,
                        "name": name,
                        "other": other,
                    }


def _tells_apart(column: Source) -> bool:
    """Somebody who fills in a form twice gets another time and another running number."""
    groups = column.heading.groups
    if column.meaning in (*NAMING - {Meaning.NICKNAME}, Meaning.EMAIL, Meaning.STATUS):
        return False
    if groups & {"personal", "player", "screen"} or column.meaning == Meaning.CLUB:
        return True
    if not column.title and column.meaning == Meaning.SEED:
        return False
    is_a_stamp = column.share(Kind.DATE) > 0.5 or groups & {"time", "number", "buyer"}
    return not is_a_stamp and column.title != "#"


def _cell(column: Source, row: int) -> str:
    cell = column.cells.get(row, "")
    return "" if is_nothing(cell) else cell.casefold()


def _difference(twin: RosterPlayer, player: RosterPlayer, telling: list[Source]) -> str:
    """A sentence that says what tells them apart, or "" if nothing does."""
    name, row = quoted(player.name), twin.row
    if twin.email and player.email:
        if twin.email == player.email:
            return ""
        return _("%(name)s is also on row %(row)s with another email.") % {"name": name, "row": row}
    for column in telling:
        cells = {_cell(column, twin.row), _cell(column, player.row)}
        if len(cells - {""}) > 1:
            if not column.title:
                return _("%(name)s is also on row %(row)s with other details.") % {
                    "name": name,
                    "row": row,
                }
            return _("%(name)s is also on row %(row)s with another %(heading)s.") % {
                "name": name,
                "row": row,
                "heading": quoted(column.title),
            }
    return ""


def _merged(
    twin: RosterPlayer, player: RosterPlayer, also: str, doubts: list[Doubt]
) -> RosterPlayer:
    """The first row's values hold, and the repeat fills its gaps."""
    merged = replace(
        twin,
        email=twin.email or player.email,
        club=twin.club or player.club,
        seed=twin.seed or player.seed,
    )
    lost = [
        _(dropped) % {"value": quoted(str(value))}
        for field, dropped in _DROPPED.items()
        if (value := getattr(player, field)) and value != getattr(merged, field)
    ]
    message = " ".join([also, _("They count as one player."), *lost])
    doubts.append(Doubt(player.row, message, Action.MERGE, _OPTIONS))
    return merged
