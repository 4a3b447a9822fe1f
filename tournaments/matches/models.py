from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from engine import seed_hash
from tournaments.core.models import Entrant, Round, TableKind, Tournament
from tournaments.keys import new_id, new_secret
from tournaments.matches.clock import Clock
from tournaments.matches.play import SORTS, Play


class Match(models.Model):
    """Games at one table. Outside a tournament it has no round."""

    class State(models.TextChoices):
        DRAFT = "draft"
        WAITING = "waiting", gettext_lazy("Not started")
        RUNNING = "running", gettext_lazy("Under way")
        FINISHED = "finished"

    class Runner(models.TextChoices):
        HOUSE = "house", "A worker plays many at a time"
        SANDBOX = "sandbox", "A worker plays it and saves each game"
        LIVE = "live", "It is saved after each move and waits for the next"
        NONE = "none", "People enter its scores"

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    tournament = models.ForeignKey(
        Tournament, null=True, on_delete=models.CASCADE, related_name="matches"
    )
    round = models.ForeignKey(Round, null=True, on_delete=models.CASCADE, related_name="matches")
    table = models.PositiveIntegerField(default=1)
    # With duplicate deals a table plays one copy per seat, each rotated one further. In a
    # ranking stage the copies of its next deals follow, each deal with its own secret.
    copy = models.PositiveIntegerField(default=0)
    label = models.CharField(max_length=60, blank=True)
    kind = models.CharField(max_length=10, choices=TableKind, default=TableKind.DIGITAL)
    runner = models.CharField(max_length=10, choices=Runner)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    rules = models.JSONField()
    secret = models.CharField(max_length=64, default=new_secret)
    # What the game scores add up to: see results.summary.
    result = models.JSONField(default=dict)
    # [seat, games played by then], in the order that they happened.
    forfeits = models.JSONField(default=list)
    first_dealer = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    # Its clock: see clock.py. The seconds that it may play for, and each reason for a pause.
    time_limit = models.FloatField(null=True)
    holds = models.JSONField(default=list)
    # What the clock shows during a pause, and how far pauses and downtime have set it back.
    stopped_at = models.FloatField(null=True)
    paused_seconds = models.FloatField(default=0)
    downtime = models.FloatField(default=0)

    # Set while a worker has to play it: the time from which one may take it. A lease is this
    # time pushed into the future, so that an expired lease looks like any waiting match.
    free_at = models.DateTimeField(null=True)
    lease = models.CharField(max_length=24, blank=True)
    attempts = models.PositiveIntegerField(default=0)
    # Lower goes first.
    priority = models.PositiveIntegerField(default=0)
    # Where a worker got to. It holds hidden cards.
    checkpoint = models.JSONField(null=True)

    # Scores that are known but not shown yet, the moment that their times count from (none while
    # other copies of the deal are unplayed), and when the first is due: see script.py.
    script = models.JSONField(default=list)
    shown_from = models.DateTimeField(null=True)
    reveal_at = models.DateTimeField(null=True)
    # When a match that waits for people or a remote bot next needs a worker.
    due_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "table", "copy"], name="table_once")
        ]
        indexes = [
            models.Index(
                fields=["priority", "free_at"], condition=Q(free_at__isnull=False), name="to_play"
            ),
            models.Index(
                fields=["reveal_at"], condition=Q(reveal_at__isnull=False), name="to_reveal"
            ),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="to_wake"),
        ]

    @property
    def stream(self) -> str:
        return f"m:{self.id}"

    @property
    def edition(self) -> str:
        """Its name. The rules hold the whole definition of an organizer's own edition."""
        edition = self.rules["edition"]
        return str(edition["name"] if isinstance(edition, dict) else edition)

    @property
    def sort(self) -> Play:
        return SORTS[self.kind, self.runner]

    @property
    def clock(self) -> Clock:
        return Clock(self, self.sort.now())

    @property
    def ends_at(self) -> datetime | None:
        """When its time limit runs out. Nobody knows that during a pause."""
        return None if self.holds or self.time_limit is None else self.clock.runs_out_at

    @property
    def in_overtime(self) -> bool:
        """Whether time is up, and it plays on only until one player leads."""
        unshown = any(step.get("game", {}).get("after_time") for step in self.script)
        return unshown or self.games.filter(after_time=True).exists()

    @property
    def seed_hash(self) -> str | None:
        return None if self.sort.real_cards else seed_hash(self.secret)

    @property
    def places(self) -> list[int] | None:
        places: list[int] | None = self.result.get("places")
        return places if self.state == self.State.FINISHED else None

    @property
    def lines(self) -> list[dict[str, Any]]:
        """Each seat with its score so far. Prefetch `seats` to ask this of many matches."""
        totals, places = self.result.get("totals"), self.places
        return [
            {
                "seat": seat.index,
                "name": seat.name,
                "bot": seat.bot or None,
                "total": totals[seat.index] if totals else 0,
                "place": places[seat.index] if places else None,
                "forfeited": seat.index in self.result.get("forfeited", ()),
                "sits_out": self.sits_out(seat.index),
            }
            for seat in self.seats.all()
        ]

    def sits_out(self, seat: int) -> bool:
        """Whether the seat has reached the target under elimination scoring."""
        return "out_after" in self.result and self.result["out_after"][seat] > 0

    def has_left(self, seat: int) -> bool:
        """Whether the seat plays no more games, and so has nothing left to forfeit."""
        return seat in self.result.get("forfeited", ()) or self.sits_out(seat)


class Seat(models.Model):
    """A place at a table, held by a person or by a bot."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveIntegerField()
    name = models.CharField(max_length=80)
    entrant = models.ForeignKey(Entrant, null=True, on_delete=models.CASCADE, related_name="seats")
    # As on Entrant: blank for a person.
    bot = models.CharField(max_length=80, blank=True)
    version = models.ForeignKey(
        "bots.BotVersion", null=True, on_delete=models.PROTECT, related_name="seats"
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="seats"
    )
    # Whoever has it sees this seat's hand and moves for it. Blank for a bot.
    key = models.CharField(max_length=24, blank=True)

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["match", "index"], name="seat_once")]

    @property
    def remote(self) -> bool:
        return self.version is not None and self.version.bot.remote


class GameScore(models.Model):
    """One game's score, at any kind of table. It exists only once it may be shown."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    winner = models.PositiveIntegerField()
    # Per seat: the points left in hand, and what the game added to the total.
    left = models.JSONField()
    points = models.JSONField()
    # The time limit had run out before this game ended.
    after_time = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="game_once")]


class SeatLog(models.Model):
    """What a submitted bot printed and did wrong in a match. Only its author may read it."""

    seat = models.OneToOneField(Seat, on_delete=models.CASCADE, related_name="log")
    text = models.TextField(blank=True)
    # The cause of each fault, in order.
    faults = models.JSONField(default=list)


class Pulse(models.Model):
    """One row: when the service was last known to be up."""

    at = models.DateTimeField()
