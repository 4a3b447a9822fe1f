from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from launcher import words
from launcher.models import Booking, Unit, Venue
from tournaments.core.models import Tournament
from tournaments.matches.models import Match


class Keeper(models.Model):
    """One of a venue's own staff. The staff of its tournaments help out while those last."""

    venue = models.ForeignKey(Venue, on_delete=models.CASCADE, related_name="keepers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("venue", "user", name="keeper_once")]


class Hosting(models.Model):
    """A tournament at a venue. With `real_hits`, players on phones press a real unit too."""

    tournament = models.OneToOneField(Tournament, on_delete=models.CASCADE, related_name="hosting")
    venue = models.ForeignKey(Venue, on_delete=models.CASCADE, related_name="hostings")
    real_hits = models.BooleanField(default=False)


class Tables(models.Manager["Table"]):
    def open(self) -> models.QuerySet["Table"]:
        """Those that wait or play, in the order of the queue."""
        return (
            self.filter(closed=False)
            .select_related("venue", "match__tournament", "match__round", "booking__unit__venue")
            .defer("match__checkpoint", "match__script")
            .order_by("queued_at", "id")
        )


class Table(models.Model):
    """A match that needs a unit."""

    class Mode(models.TextChoices):
        UNIT = "unit", "relies on a unit"
        HAND = "hand", "plays on by hand, whatever its unit reports"
        WITHOUT = "without", "plays without one of the venue's units"

    match = models.OneToOneField(Match, on_delete=models.CASCADE, related_name="hall_table")
    venue = models.ForeignKey(Venue, on_delete=models.CASCADE, related_name="tables")
    booking = models.OneToOneField(Booking, null=True, on_delete=models.SET_NULL)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.UNIT)
    closed = models.BooleanField(default=False)
    queued_at = models.DateTimeField(default=timezone.now)
    # How long its match is expected to take.
    seconds = models.FloatField()
    # The hit that was owed at the last sweep, and since when.
    hit = models.CharField(max_length=40, blank=True)
    hit_since = models.DateTimeField(null=True)

    objects = Tables()

    class Meta:
        indexes = [models.Index(fields=["venue"], condition=Q(closed=False), name="open_tables")]

    def faults(self, now: datetime) -> tuple[str, ...]:
        """What is wrong with the unit that it relies on."""
        if self.unit is None or self.mode != self.Mode.UNIT:
            return ()
        return self.unit.condition(now).faults

    @property
    def unit(self) -> Unit | None:
        return self.booking.unit if self.booking else None

    @property
    def awaits_unit(self) -> bool:
        """Whether it has a unit that is not yet known to have reached it."""
        return self.booking is not None and self.booking.unit.spot != self.booking.spot

    @property
    def place(self) -> str:
        """In English, as it is stored. `words.place` translates it."""
        name = self.match.tournament.name if self.match.tournament else ""
        return (words.PLACE % {"number": self.match.table, "tournament": name})[:60]

    @property
    def digital(self) -> bool:
        return not self.match.sort.real_cards

    @property
    def queued(self) -> bool:
        return self.booking is None and self.mode != self.Mode.WITHOUT


class Call(models.Model):
    """A table's call for help, until staff answer it."""

    match = models.OneToOneField(Match, on_delete=models.CASCADE, related_name="+")
    at = models.DateTimeField()
