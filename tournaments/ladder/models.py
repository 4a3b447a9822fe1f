from django.db import models
from django.db.models import Q
from django.utils import timezone

from tournaments.bots.models import BotVersion
from tournaments.core.models import Tournament
from tournaments.ladder import scale
from tournaments.matches.models import Match


class Ladder(models.Model):
    """One row. Whoever arranges or rates matches locks it first."""


class Rating(models.Model):
    """What one edition's ladder knows of a house bot, or of one version of a submitted bot."""

    edition = models.CharField(max_length=20)
    # A competition has a ladder of its own, under its own rules.
    competition = models.ForeignKey(
        "competitions.Competition", null=True, on_delete=models.CASCADE, related_name="ratings"
    )
    # As on a seat: a house bot's name, or author/name.
    name = models.CharField(max_length=80)
    version = models.ForeignKey(
        BotVersion, null=True, on_delete=models.CASCADE, related_name="ratings"
    )
    mu = models.FloatField(default=scale.START)
    sigma = models.FloatField(default=scale.START_SIGMA)
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    # The ladder's own matches that it was given, played or not.
    arranged = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    # Set on the rows of a ladder's standings.
    place: int | None = None

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "edition"], name="version_rated_once"),
            models.UniqueConstraint(
                fields=["name", "edition"],
                condition=Q(version=None, competition=None),
                name="house_rated_once",
            ),
            models.UniqueConstraint(
                fields=["name", "competition"],
                condition=Q(version=None),
                name="house_competes_once",
            ),
        ]

    @property
    def margin(self) -> float:
        return scale.Z * self.sigma

    @property
    def head_to_head(self) -> "models.QuerySet[Meeting]":
        """The strongest opponent first."""
        met = self.meetings.select_related("other__version__bot__author").order_by("-other__mu")
        return met.defer("other__version__source", "other__version__reason")


class Point(models.Model):
    """A rating as it stood after some number of matches."""

    rating = models.ForeignKey(Rating, on_delete=models.CASCADE, related_name="points")
    matches = models.PositiveIntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        ordering = ["matches"]

    @property
    def margin(self) -> float:
        return scale.Z * self.sigma


class Meeting(models.Model):
    """How often one bot has finished ahead of another, behind it, or level."""

    rating = models.ForeignKey(Rating, on_delete=models.CASCADE, related_name="meetings")
    other = models.ForeignKey(Rating, on_delete=models.CASCADE, related_name="+")
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)
    level = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating", "other"], name="meeting_once")]

    @property
    def matches(self) -> int:
        return self.ahead + self.behind + self.level

    @property
    def share(self) -> scale.Share:
        return scale.share(self.ahead + self.level / 2, self.matches)


class RatedMatch(models.Model):
    """A match that moves ratings, once."""

    match = models.OneToOneField(Match, on_delete=models.CASCADE, related_name="rated")
    edition = models.CharField(max_length=20)
    # The bot for which the ladder arranged it. Blank for a tournament's.
    subject = models.CharField(max_length=80, blank=True)
    counted = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(counted=False), name="to_count"),
            models.Index(fields=["subject", "edition"], name="by_subject"),
        ]


class SeenTournament(models.Model):
    """A finished tournament whose matches the ladder has looked through."""

    tournament = models.OneToOneField(
        Tournament, primary_key=True, on_delete=models.CASCADE, related_name="seen_by_ladder"
    )


def lock_ladder() -> None:
    Ladder.objects.select_for_update().get_or_create(id=1)
