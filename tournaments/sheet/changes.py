"""The ways in which a score sheet's past can change. Each gives English words for the log."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.models import Entrant
from tournaments.errors import Conflict, Refused
from tournaments.language import retold
from tournaments.sheet.hands import Given
from tournaments.sheet.sheet import Game, Sheet


@dataclass(frozen=True)
class Undo:
    """Take out one game. Those after it move up."""

    action: ClassVar[str] = "undo"
    number: int

    def apply(self, sheet: Sheet, by: str) -> str:
        game = _game(sheet, self.number)
        del sheet.games[self.number - 1]
        sheet.match.forfeits = [
            [seat, played - (played >= self.number)] for seat, played in sheet.match.forfeits
        ]
        # Translators: game_words is a main clause, such as "Ada went out, leaving Bo 20".
        return gettext_noop("game %(number)s is undone, in which %(game_words)s.") % {
            "number": self.number,
            "game_words": sheet.in_words(game),
        }


@dataclass(frozen=True)
class _GameChange:
    action: ClassVar[str] = "correction"
    number: int
    hands: Sequence[Given]
    winner: int | None = None
    insist: bool = False


class Correction(_GameChange):
    """Put other hands in the place of one game's."""

    def apply(self, sheet: Sheet, by: str) -> str:
        old = _game(sheet, self.number)
        read = partial(
            sheet.read_game, self.number, self.hands, self.winner, by=by, insist=self.insist
        )
        # The table's edition may have changed since the game, or may have been named too late.
        try:
            new = read(box=sheet.box_of(old))
        except Refused as refusal:
            try:
                new = read()
            except Refused:
                raise refusal from None
        if (new.winner, new.hands) == (old.winner, old.hands):
            # The same cards may be worth more or less in the box that the table has named since.
            with suppress(Refused):
                new = read()
        if (new.winner, new.hands, new.left) == (old.winner, old.hands, old.left):
            same = _("Game %(number)s is already entered like this.") % {"number": self.number}
            raise Conflict(" ".join([same, *map(retold, sheet.about_uncounted(new))]))
        new.after_time, new.entry = old.after_time, old.entry
        stayed = sheet.put(self.number, new)
        said = [
            gettext_noop("game %(number)s is corrected.") % {"number": self.number},
            # Translators: game_words is a main clause, such as "Ada went out, leaving Bo 20".
            gettext_noop("Now %(game_words)s.") % {"game_words": sheet.in_words(new)},
            # Translators: game_words is a main clause, such as "Ada went out, leaving Bo 20".
            gettext_noop("Before, %(game_words)s.") % {"game_words": sheet.in_words(old)},
        ]
        return " ".join([*said, *stayed])


class Addition(_GameChange):
    """Add a game that was played before the forfeit that ended the match."""

    def apply(self, sheet: Sheet, by: str) -> str:
        if self.number != (following := len(sheet.games) + 1):
            message = _("The next game at this table is %(following)s, not %(number)s.") % {
                "following": following,
                "number": self.number,
            }
            raise Conflict(message, key="number")
        if not sheet.ended_by_forfeit:
            raise Conflict(_("No forfeit has ended this match, so no game can go before one."))
        game = sheet.read_game(self.number, self.hands, self.winner, by=by, insist=self.insist)
        stayed = sheet.put(self.number, game)
        if sheet.count()[0].games < self.number:
            raise Conflict(_("A game needs two players: give the hand of one who has left."))
        # Translators: game_words is a main clause, such as "Ada went out, leaving Bo 20".
        said = gettext_noop("game %(number)s is added, in which %(game_words)s.") % {
            "number": self.number,
            "game_words": sheet.in_words(game),
        }
        return " ".join([said, *stayed])


@dataclass(frozen=True)
class Return:
    """Take back a forfeit, as for a no-show who turns up."""

    action: ClassVar[str] = "return"
    seat: int

    def apply(self, sheet: Sheet, by: str) -> str:
        if reason := self.obstacle(sheet):
            raise Conflict(reason, key="seat")
        sheet.match.forfeits = [entry for entry in sheet.match.forfeits if entry[0] != self.seat]
        return gettext_noop("%(name)s is back in the match.") % {"name": sheet.names[self.seat]}

    def obstacle(self, sheet: Sheet) -> str:
        played = dict(sheet.match.forfeits).get(self.seat)
        if played is None:
            return _("Seat %(seat)s has not forfeited.") % {"seat": self.seat}
        name = sheet.names[self.seat]
        if played < len(sheet.games):
            return _("Games were played without %(name)s. Undo those first.") % {"name": name}
        gone = (Entrant.Status.WITHDRAWN, Entrant.Status.DISQUALIFIED)
        if sheet.match.seats.filter(index=self.seat, entrant__status__in=gone).exists():
            return _("%(name)s has left the tournament. An organizer can let them rejoin.") % {
                "name": name
            }
        return ""


Change = Undo | Correction | Addition | Return


def end_on_totals(sheet: Sheet) -> None:
    """Make the last game the one that ends the match, as if time had run out in it."""
    if not sheet.games:
        raise Conflict(_("No game has been entered, so there are no totals to end on."))
    if any(played >= len(sheet.games) for _seat, played in sheet.match.forfeits):
        raise Conflict(_("Somebody left after the last game, so the others need to play one more."))
    sheet.games[-1].after_time = True
    if not sheet.count()[0].over:
        raise Conflict(_("The lead is shared, so the table needs to play another game."))


def _game(sheet: Sheet, number: int) -> Game:
    if not 1 <= number <= len(sheet.games):
        raise Refused(_("This table has no game %(number)s.") % {"number": number}, key="number")
    return sheet.games[number - 1]
