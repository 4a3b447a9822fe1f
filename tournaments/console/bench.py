"""A bench test as staff see it. The venue's tables follow its start and its end at once."""

from dataclasses import dataclass

from django.utils import timezone

from launcher import bench, calibration, words
from launcher.calibration import Calibration
from launcher.models import Unit
from tournaments.accounts.models import User
from tournaments.console.upkeep import refresh


@dataclass(frozen=True)
class Sheet:
    """`state` is "waiting" (for staff), "firing" (once), "running" (to the end) or "over"."""

    state: str
    result: Calibration
    hindrances: list[str]

    @property
    def missed(self) -> bool:
        return self.state == "waiting" and self.result.missed


def sheet(unit: Unit) -> Sheet | None:
    test, now = bench.latest(unit), timezone.now()
    if test is None:
        return None
    if test.owed(now):
        state = "running" if test.running else "firing"
    else:
        state = "waiting" if test.is_open(now) else "over"
    faults = [
        words.fault(unit, kind, named=False) for kind in bench.hindrances(unit.condition(now))
    ]
    return Sheet(state, calibration.of(test), faults)


def start(*, unit: Unit, by: User) -> None:
    bench.start(unit=unit, by=by.username)
    refresh(unit.venue_id)


def finish(*, unit: Unit, key: str, by: User, real_cards: int | None = None) -> None:
    bench.finish(unit=unit, key=key, by=by.username, real_cards=real_cards)
    refresh(unit.venue_id)
