"""The sorts of match. Each is one `Play` class, which its app registers at start-up.

Other code asks `match.sort` to act, and never tests a match's `kind` or `runner`.
"""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, Protocol

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from launcher import rows
from tournaments.core.models import Entrant, Stage
from tournaments.errors import Conflict
from tournaments.matches.clock import CLOCK_FIELDS, Clock
from tournaments.turns import Json

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from tournaments.matches.bot_turns import OpenTurn, Question
    from tournaments.matches.models import Match, Seat


class Play(Protocol):
    """A subclass overrides what differs. A method that changes a match gets it locked."""

    # How a match of this sort is stored.
    kind: str
    runner: str
    # A draw gives a table to the sort of the lowest rank that takes it.
    rank: int
    title: "StrOrPromise"
    # The name of the page on which staff work at it, and the words for its operator's page.
    page: str = "match"
    operator_link: "StrOrPromise" = ""
    # People hold the cards, so there is a score sheet and no seed.
    real_cards: bool = False
    # It waits for people or remote bots, so it has a clock, and a seat can leave it.
    attended: bool = True

    def takes(self, stage: Stage, seated: Sequence[Entrant]) -> bool: ...

    def needs_unit(self, match: "Match", *, real_hits: bool) -> bool:
        return self.real_cards

    def start(self, match_ids: list[str], now: datetime) -> dict[str, Any]:
        """Queue any work for matches that start, and give the fields to set on them."""
        return {"shown_from": now}

    def now(self) -> datetime:
        """The time that its clock goes by."""
        return timezone.now()

    def change_clock(self, match: "Match", change: Callable[[Clock], str]) -> bool:
        """Save a change to a running match's clock, and say whether there was any."""
        if changed := bool(change(match.clock)):
            rows.update([match], CLOCK_FIELDS)
        return changed

    def after_downtime(self, running: "QuerySet[Match]", gap: timedelta) -> None:
        """Keep the time that the service was down from counting against anybody."""
        return

    def forfeit(self, match: "Match", seat: int) -> None:
        """Take a seat out and save the result. `match.tournament` is locked too."""
        raise Conflict(
            _("A match among bots is played to its end. Withdraw or disqualify the bot.")
        )

    def take_back(self, match: "Match", seat: int) -> bool:
        """Undo a forfeit if that is still possible, and say whether it was."""
        return False

    def seat_changed(self, match: "Match", seat: int) -> None:
        """Somebody else now sits in a seat."""
        return

    def hand_path(self, seat: "Seat") -> str:
        """The page on which a person holds their cards, if there is one."""
        return ""

    def score_path(self, match: "Match") -> str:
        """The page on which the players keep their own score, if they may."""
        return ""

    def wake(self, match: "Match") -> "Question | None":
        """Do what `due_at` was set for, or give a local bot's question. It takes its own lock."""
        return None

    def bot_turn(self, match: "Match") -> "OpenTurn | None":
        """The turn that waits for a bot's answer."""
        return None

    def bot_events(self, match: "Match", seat: int, after: int | None) -> tuple[list[Json], int]:
        """What a bot is told after a `seq`, or else of the whole game, and the last `seq`."""
        return [], 0


SORTS: dict[tuple[str, str], Play] = {}


def register(*sorts: Play) -> None:
    SORTS.update({(sort.kind, sort.runner): sort for sort in sorts})


def sort_for(stage: Stage, seated: Sequence[Entrant]) -> Play:
    ranked = sorted(SORTS.values(), key=lambda sort: sort.rank)
    return next(sort for sort in ranked if sort.takes(stage, seated))


def of_sort(**traits: object) -> Q:
    """A filter for the matches whose sort has these traits, as in `of_sort(real_cards=True)`."""
    found = Q(pk__in=[])
    for sort in SORTS.values():
        if all(getattr(sort, name) == value for name, value in traits.items()):
            found |= Q(kind=sort.kind, runner=sort.runner)
    return found
