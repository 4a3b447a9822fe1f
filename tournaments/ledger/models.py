"""None of these rows holds a name. All but `Friendly` and `Final` can be worked out again."""

from django.db import models

from tournaments.core.models import Entrant, Tournament
from tournaments.keys import new_id
from tournaments.members.models import START, START_SIGMA, Club, Member, Season


class Placing(models.Model):
    """Where an entrant came in a club's finished tournament, and among how many."""

    entrant = models.OneToOneField(Entrant, on_delete=models.CASCADE, related_name="placing")
    place = models.PositiveIntegerField()
    field = models.PositiveIntegerField()


class SeasonRow(models.Model):
    """A row of a season's table: a member's, or that of a bot, which one of its entries names."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="rows")
    member = models.ForeignKey(
        Member, null=True, on_delete=models.CASCADE, related_name="season_rows"
    )
    bot = models.ForeignKey(Entrant, null=True, on_delete=models.CASCADE, related_name="+")
    # From 1. Rows that share a `place` still have an order, which seeds the final.
    position = models.PositiveIntegerField()
    place = models.PositiveIntegerField()
    points = models.PositiveIntegerField()
    played = models.PositiveIntegerField()
    counted = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        ordering = ["position"]

    @property
    def name(self) -> str:
        holder = self.member or self.bot
        return holder.name if holder else ""


class Final(models.Model):
    """The tournament that was seeded from a season's table, and so adds nothing to it."""

    season = models.OneToOneField(Season, on_delete=models.CASCADE, related_name="final")
    tournament = models.OneToOneField(Tournament, on_delete=models.CASCADE, related_name="final_of")


class Friendly(models.Model):
    """A match outside any tournament. Its `results` say who played."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="friendlies")
    at = models.DateTimeField()
    # None if the club's staff recorded it.
    recorder = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["-at", "id"]


class Result(models.Model):
    """A member's place among the members at one table, and their rating after it."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="+", db_index=False)
    member = models.ForeignKey(
        Member, on_delete=models.CASCADE, related_name="results", db_index=False
    )
    tournament = models.ForeignKey(
        Tournament, null=True, on_delete=models.CASCADE, related_name="rated"
    )
    friendly = models.ForeignKey(
        Friendly, null=True, on_delete=models.CASCADE, related_name="results"
    )
    # The id of the match or of the friendly.
    match = models.CharField(max_length=12, db_index=True)
    # Matches are rated by their tournament's start, which no correction moves, and then by `order`.
    at = models.DateTimeField()
    order = models.PositiveIntegerField(default=0)
    place = models.PositiveIntegerField()
    rating = models.FloatField(default=START)
    sigma = models.FloatField(default=START_SIGMA)

    class Meta:
        ordering = ["at", "order", "match", "place", "id"]
        indexes = [
            models.Index(fields=["club", "at"], name="results_of_club"),
            models.Index(fields=["member", "at", "order"], name="results_of_member"),
        ]
