"""A unit's fairness among its venue's fleet, and its fitted profile at a tournament."""

from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine import Rules
from launcher import fairness, reports, words
from launcher.models import Unit, Venue
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.models import Tournament
from tournaments.errors import Conflict

# The console asks every few seconds, and a few more presses hardly change a finding.
_PRESSES_PER_LOOK = 10


@dataclass(frozen=True)
class Verdict:
    counts: fairness.Tally
    odds: fairness.Odds
    p: float
    warning: str
    profile: dict[str, Any] | None

    @property
    def by_press(self) -> list[dict[str, Any]]:
        """How often each press since the last shot fired. The last takes in all later ones."""
        return [
            {"press": press, "tries": tries, "fired": fired, "expected": chance}
            for press, (tries, fired, chance) in enumerate(
                fairness.by_press(self.counts, self.odds), 1
            )
        ]

    @property
    def by_size(self) -> list[dict[str, Any]]:
        """How many shots held each number of cards. A blaster has no such odds."""
        sizes = zip(self.counts.sizes, self.odds.sizes, strict=False)
        return [
            {"cards": cards, "shots": shots, "expected": share}
            for cards, (shots, share) in enumerate(sizes, 1)
        ]


def warnings(venue: Venue) -> dict[int, str]:
    """What is odd about each unit that differs by more than chance allows, by its id."""
    findings = {}
    for unit in venue.units.filter(retired=False, presses__gte=_PRESSES_PER_LOOK):
        key = f"finding/{unit.pk}/{unit.presses // _PRESSES_PER_LOOK}"
        if (finding := cache.get(key)) is None:
            finding = fairness.examine(reports.tally(unit), fairness.odds(unit.model))
            cache.set(key, finding, 3600)
        findings[unit.pk] = finding
    return {unit: words.oddity(findings[unit]) for unit in fairness.suspects(findings)}


def verdict(unit: Unit) -> Verdict:
    counts, odds = reports.tally(unit), fairness.odds(unit.model)
    warning = warnings(unit.venue).get(unit.pk, "")
    enough = bool(odds.sizes) and counts.shots >= fairness.SHOTS_TO_FIT
    profile = fitted_profile(unit) if enough else None
    return Verdict(counts, odds, fairness.examine(counts, odds).p, warning, profile)


def fittable(venues: QuerySet[Venue]) -> QuerySet[Unit]:
    """The launchers that have reported enough shots for a profile."""
    launchers = Unit.objects.filter(venue__in=venues).exclude(model="blaster")
    counted = launchers.annotate(shots=Count("reports", filter=Q(reports__cards__gt=0)))
    return counted.filter(shots__gte=fairness.SHOTS_TO_FIT).select_related("venue").order_by("id")


def fitted_profile(unit: Unit) -> dict[str, Any]:
    return fairness.fit(reports.tally(unit), unit.model, f"unit-{unit.pk}-at-{unit.presses}")


@transaction.atomic
def use_profile(*, tournament: Tournament, unit: Unit | None, by: User) -> None:
    """Make a tournament's simulated launcher shoot like a unit, or as its edition's does."""
    tournament = lock_tournament(tournament.id)
    if tournament.state != Tournament.State.OPEN:
        raise Conflict(
            _("The tournament has started, so the launcher's odds can no longer change.")
        )
    if Rules.from_dict(tournament.rules).dispenser != "launcher":
        raise Conflict(_("This edition is played with no launcher, so it has no profile."))
    rules = {key: value for key, value in tournament.rules.items() if key != "profile"}
    if unit:
        rules["profile"] = fitted_profile(unit)
    tournament.rules = Rules.from_dict(rules).to_dict()
    tournament.save(update_fields=["rules"])
    announce(tournament, {"type": "changed"})
    if unit:
        what = gettext_noop("The simulated launcher shoots like unit %(unit)s at %(venue)s.") % {
            "unit": unit.label,
            "venue": unit.venue.name,
        }
    else:
        what = gettext_noop("The simulated launcher shoots like its edition's launcher.")
    note(tournament, by, "profile", what)
