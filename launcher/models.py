from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from launcher.state import MODELS, Condition, is_flat

MODEL_CHOICES = {model: _(title) for model, title in MODELS.items()}


class Venue(models.Model):
    name = models.CharField(max_length=80)
    time_zone = models.CharField(max_length=64, default="UTC")
    spares = models.PositiveSmallIntegerField(
        default=1,
        validators=[MaxValueValidator(50)],
        help_text=_("Launchers, and blasters, that are kept back for a swap."),
    )
    turnaround_seconds = models.PositiveIntegerField(
        default=60,
        validators=[MaxValueValidator(3600)],
        help_text=_("The time to empty a unit and carry it to another table."),
    )
    silence_seconds = models.PositiveIntegerField(
        default=20,
        validators=[MinValueValidator(2), MaxValueValidator(600)],
        help_text=_("A connected unit that is not heard for this long needs attention."),
    )

    class Meta:
        ordering = ["name", "id"]


class Unit(models.Model):
    venue = models.ForeignKey(Venue, on_delete=models.CASCADE, related_name="units")
    label = models.CharField(max_length=20)
    model = models.CharField(max_length=10, choices=MODEL_CHOICES)
    connected = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    # "jam" or "empty", as the unit says and as staff say. Neither can clear the other's.
    problem = models.CharField(max_length=10, blank=True)
    staff_problem = models.CharField(max_length=10, blank=True)
    flag = models.CharField(max_length=200, blank=True)
    battery = models.PositiveSmallIntegerField(null=True)
    battery_by_staff = models.BooleanField(default=False)
    presses = models.PositiveIntegerField(default=0)
    # Where it was last taken: in words, and as the key of a booking's spot.
    place = models.CharField(max_length=60, blank=True)
    spot = models.CharField(max_length=80, blank=True)
    ready_at = models.DateTimeField(null=True)
    last_seen = models.DateTimeField(null=True)
    # The start of the outage that its log has open.
    offline_since = models.DateTimeField(null=True)
    # The key in its QR label, once the first one has been replaced.
    label_key = models.CharField(max_length=24, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("venue", "label", name="one_label_per_venue")]

    @property
    def takes_battery_from_staff(self) -> bool:
        return self.battery_by_staff or not is_flat(self.battery)

    def condition(self, now: datetime, *, booked: bool = False) -> Condition:
        heard_since = now - timedelta(seconds=self.venue.silence_seconds)
        return Condition(
            retired=self.retired,
            problems=(self.problem, self.staff_problem),
            flag=self.flag,
            silent=self.connected and (self.last_seen is None or self.last_seen < heard_since),
            battery=self.battery,
            booked=booked,
            turning=self.ready_at is not None and self.ready_at > now,
        )


class LogEntry(models.Model):
    """A line of a unit's maintenance log. `by` is empty when the unit itself said so."""

    unit = models.ForeignKey(Unit, on_delete=models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    text = models.CharField(max_length=500)
    # Hitfire's own words are stored in English and translated when shown. Staff's never are.
    own_words = models.BooleanField(default=False)
    by = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["-id"]


class Enrolment(models.Model):
    """A one-time code and the token that it was traded for. Only their hashes are kept."""

    unit = models.ForeignKey(Unit, on_delete=models.CASCADE, related_name="enrolments")
    code_digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    token_digest = models.CharField(max_length=64, blank=True, db_index=True)
    revoked = models.BooleanField(default=False)
    # Whoever made the code may have traded it for the token, or copied that.
    by = models.CharField(max_length=60, blank=True)


class Report(models.Model):
    """What a unit said, or staff said for it. `counted` marks a press that fed the hit it names."""

    unit = models.ForeignKey(Unit, on_delete=models.CASCADE, related_name="reports")
    boot = models.CharField(max_length=40)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    cards = models.PositiveSmallIntegerField(null=True)
    hit = models.CharField(max_length=40, blank=True)
    counted = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("unit", "boot", "seq", name="each_report_once")]
        indexes = [models.Index(fields=["unit", "hit"])]


class Command(models.Model):
    unit = models.ForeignKey(Unit, on_delete=models.CASCADE, related_name="commands")
    do = models.CharField(max_length=10)
    hit = models.CharField(max_length=40, blank=True)
    expires_at = models.DateTimeField()
    outcome = models.CharField(max_length=10, blank=True)

    class Meta:
        indexes = [models.Index(fields=["unit", "expires_at"]), models.Index(fields=["hit"])]


class Booking(models.Model):
    """A unit in use at a place. It is active until `ended_at` is set."""

    unit = models.ForeignKey(Unit, on_delete=models.CASCADE, related_name="bookings")
    holder = models.CharField(max_length=60)
    place = models.CharField(max_length=60)
    # Two places may have one name, but never one spot.
    spot = models.CharField(max_length=80, blank=True)
    # The ids of the holds that staff have let it run into.
    waived = models.JSONField(default=list)
    started_at = models.DateTimeField()
    expected_end = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["unit"], condition=Q(ended_at=None), name="one_active_booking_per_unit"
            )
        ]


class Reservation(models.Model):
    """A hold: a span in which only `holder` may book the unit. With no holder it is a block."""

    unit = models.ForeignKey(Unit, on_delete=models.CASCADE, related_name="reservations")
    holder = models.CharField(max_length=60, blank=True)
    note = models.CharField(max_length=200, blank=True)
    by = models.CharField(max_length=60, blank=True)
    start = models.DateTimeField()
    end = models.DateTimeField()

    class Meta:
        ordering = ["start", "id"]
        constraints = [
            models.CheckConstraint(condition=Q(start__lt=F("end")), name="ends_after_its_start")
        ]

    @property
    def kind(self) -> str:
        return "reserved" if self.holder else "blocked"


class BenchTest(models.Model):
    """A unit's latest test. `running` says that each shot is followed by another."""

    unit = models.OneToOneField(Unit, on_delete=models.CASCADE, related_name="bench_test")
    key = models.CharField(max_length=12)
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    after_report = models.BigIntegerField()
    block = models.ForeignKey(Reservation, null=True, on_delete=models.SET_NULL, related_name="+")
    shots = models.PositiveIntegerField(default=0)
    owed_until = models.DateTimeField(null=True)
    running = models.BooleanField(default=False)
    real_cards = models.PositiveIntegerField(null=True)
    logged = models.BooleanField(default=False)

    def is_open(self, now: datetime) -> bool:
        return now < self.ends_at

    def hit(self, shot: int) -> str:
        return f"bench-{self.key}-{shot}"

    @property
    def next_shot(self) -> str:
        return self.hit(self.shots + 1)

    def owed(self, now: datetime) -> str | None:
        waits = self.is_open(now) and self.owed_until is not None and now < self.owed_until
        return self.hit(self.shots) if waits else None
