"""A finished match's record, and what any visitor may have worked out from it.

Visitors cannot run up the cost of that work.
"""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.cache import cache
from django.utils.translation import gettext as _

from engine import HandError, Rules, Verdict, make_record, verify
from engine.decks import entered_points
from engine.definitions import read_edition
from engine.edition import Edition
from engine.win_chances import win_chances
from tournaments.errors import Conflict, NotFound, Refused, TooMany
from tournaments.feeds import store
from tournaments.matches.models import Match
from tournaments.review import Review, check_record, review

T = TypeVar("T")

POSITIONS = 16
ROLLOUTS = 6
_KEPT_SECONDS = 24 * 3600


def match_record(match: Match) -> dict[str, Any]:
    if match.state != Match.State.FINISHED:
        raise Conflict(_("The record shows every hand, so it opens when the match is over."))
    digital = not match.sort.real_cards
    events = store.everything(match.stream)
    record: dict[str, Any] = make_record(
        Rules.from_dict(match.rules),
        [seat.name for seat in match.seats.all()],
        match.secret if digital else None,
        events if digital else _in_points(events),
    )
    if any(event["type"] == "ruling" for event in record["events"]):
        record["corrected"] = True
    return record if digital else {**record, "real_cards": True}


def change_of_box(events: list[store.Event], old: Edition, new: Edition) -> list[store.Event]:
    """The event to add when a table changes its box, if cards that it has scored change worth."""
    scored = events[max((n for n, e in enumerate(events) if e["type"] == "box"), default=0) :]
    hands = [hand for event in scored for hand in event.get("left", ()) if isinstance(hand, list)]
    if all(is_worth_the_same(hand, old, new) for hand in hands):
        return []
    return [{"type": "box", "was": old.definition or old.name}]


def is_worth_the_same(cards: list[str], old: Edition, new: Edition) -> bool:
    try:
        return all(entered_points(card, old) == entered_points(card, new) for card in cards)
    except HandError:
        return False


def _in_points(events: list[store.Event]) -> list[store.Event]:
    """A record has one edition, so hands that were scored in another are given as their totals."""
    box, told = None, []
    for event in reversed(events):
        if event["type"] == "box":
            box = read_edition(event["was"])
        elif box and "left" in event:
            left = [
                sum(entered_points(card, box) for card in hand) if isinstance(hand, list) else hand
                for hand in event["left"]
            ]
            event = event | {"left": left}
        told.append(event)
    return told[::-1]


class Allowance:
    """Lets a process spend a share of one core, on one job at a time, after a burst."""

    def __init__(self, share: float = 0.25, burst_seconds: float = 5) -> None:
        self._share, self._burst = share, burst_seconds
        self._busy = threading.Lock()
        self._seconds, self._counted_at = self._burst, time.monotonic()

    def spend(self, work: Callable[[], T]) -> T:
        refusal = TooMany(_("The server is working out other replays. Ask again in a few seconds."))
        if not self._busy.acquire(blocking=False):
            raise refusal
        began = time.thread_time()
        try:
            now = time.monotonic()
            earned = (now - self._counted_at) * self._share
            self._seconds, self._counted_at = min(self._burst, self._seconds + earned), now
            if self._seconds <= 0:
                raise refusal
            return work()
        finally:
            self._seconds -= time.thread_time() - began
            self._busy.release()


allowance = Allowance()


def game_chances(match: Match, game: int) -> list[tuple[int, list[float]]]:
    """Pairs of an index into the record's events and each seat's chance of winning that game."""

    def work(record: dict[str, Any]) -> list[tuple[int, list[float]]]:
        return win_chances(record, game, positions=POSITIONS, rollouts=ROLLOUTS)

    return _study(match, game, "chances", work)


def game_review(match: Match, game: int) -> Review:
    """Where the seats chose differently from shark in one game."""

    def work(record: dict[str, Any]) -> Review:
        try:
            check_record(record)
        except Refused as error:
            raise Conflict(str(error)) from error
        return review(record, game)

    return _study(match, game, "review", work)


def _study(match: Match, game: int, name: str, work: Callable[[dict[str, Any]], T]) -> T:
    if match.sort.real_cards:
        raise Conflict(_("This table played with real cards, so its hands are not known."))

    def checked() -> T:
        record = match_record(match)
        dealt = sum(event["type"] == "deal" for event in record["events"])
        if not 1 <= game <= dealt:
            raise NotFound(
                _("This match has games 1 to %(last)s, and no game %(game)s.")
                % {"last": dealt, "game": game}
            )
        return work(record)

    return _once(match, f"{name}:{game}", checked)


def verdict(match: Match) -> Verdict:
    """Whether the record follows from its seed and the rules."""
    return _once(match, "verdict", lambda: verify(match_record(match)))


def _once(match: Match, name: str, work: Callable[[], T]) -> T:
    # A correction adds to the stream, and so retires what was worked out before it.
    key = f"{name}:{match.id}:{store.last_seq(match.stream)}"
    found: T | None = cache.get(key)
    if found is None:
        found = allowance.spend(work)
        cache.set(key, found, _KEPT_SECONDS)
    return found
