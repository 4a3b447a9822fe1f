"""What the presses of a bench test say about a unit and its sensor."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from launcher import fairness, words
from launcher.models import BenchTest, Report
from launcher.protocol import MISCOUNT

PRESSES = 50
MAX_REAL_CARDS = 100_000
# A board dates its reports in whole seconds.
_SLACK = timedelta(seconds=2)


@dataclass(frozen=True)
class Calibration:
    """`presses` are all of the test's, oldest first. One that was miscounted has no `cards`."""

    test: BenchTest
    presses: list[Report]

    @property
    def counted(self) -> list[int]:
        return [press.cards for press in self.presses if press.cards is not None]

    @property
    def to_go(self) -> int:
        return max(PRESSES - len(self.counted), 0)

    @property
    def cards(self) -> int:
        return sum(self.counted)

    @property
    def tally(self) -> fairness.Tally:
        """A reboot or a miscount starts a new run, as a press may be missing there."""
        runs = groupby(self.presses, lambda press: press.cards is not None and press.boot)
        return fairness.tally([press.cards or 0 for press in run] for boot, run in runs if boot)

    @property
    def odds(self) -> fairness.Odds:
        return fairness.odds(self.test.unit.model)

    @property
    def shot_size(self) -> float | None:
        return fairness.mean(self.tally.sizes) if self.cards else None

    @property
    def model_shot_size(self) -> float | None:
        return fairness.mean(self.odds.sizes) if self.odds.sizes else None

    @property
    def oddity(self) -> str:
        """Where a calibrated unit strays from its model by more than chance allows."""
        finding = fairness.examine(self.tally, self.odds)
        return words.oddity(finding) if not self.to_go and finding.p < fairness.FALSE_ALARM else ""

    @property
    def profile(self) -> dict[str, Any] | None:
        if self.to_go or not self.odds.sizes or not self.tally.shots:
            return None
        unit = self.test.unit
        return fairness.fit(self.tally, unit.model, f"unit-{unit.pk}-{self.test.key}", shots=1)

    @property
    def missed(self) -> bool:
        """Whether the last shot that was ordered has not been reported."""
        hit = self.test.hit(self.test.shots)
        return bool(self.test.shots) and all(press.hit != hit for press in self.presses)

    @property
    def summary(self) -> str:
        """A line for the maintenance log."""
        presses, shots = len(self.counted), self.tally.shots
        parts = [
            _("Bench test: presses %(presses)s, shots %(shots)s, cards %(cards)s.")
            % {"presses": presses, "shots": shots, "cards": self.cards}
        ]
        if not self.to_go:
            odd = self.oddity
            parts.append(
                _("It is odd: %(words)s.") % {"words": odd} if odd else _("It fits its model.")
            )
        if (real := self.test.real_cards) is not None:
            if self.cards > real:
                text = _("Staff counted %(real)s, so the count was %(off)s too many.")
            elif self.cards < real:
                text = _("Staff counted %(real)s, so the count was %(off)s too few.")
            else:
                text = _("Staff counted %(real)s, so the count was right.")
            parts.append(text % {"real": real, "off": abs(self.cards - real)})
        return " ".join(parts)


def of(test: BenchTest) -> Calibration:
    presses = Report.objects.filter(
        unit=test.unit_id,
        kind__in=["press", MISCOUNT],
        id__gt=test.after_report,
        at__range=(test.started_at - _SLACK, test.ends_at),
    )
    return Calibration(test, list(presses.order_by("id")))
