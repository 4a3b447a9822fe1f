from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.bots.models import Bot
from tournaments.keys import new_id
from tournaments.matches.models import Match


class Challenge(models.Model):
    """Matches between two bots that an author has asked for. They move no rating."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="challenges"
    )
    # It outlasts its bot, so that deleting that frees no quota.
    bot = models.ForeignKey(Bot, null=True, on_delete=models.SET_NULL, related_name="challenges")
    # The two sides as they were then. A house bot has no version.
    name = models.CharField(max_length=80)
    version = models.PositiveIntegerField()
    opponent = models.CharField(max_length=80)
    opponent_version = models.PositiveIntegerField(null=True)
    edition = models.TextField()
    asked = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at", "id"]


class ChallengeMatch(models.Model):
    challenge = models.ForeignKey(Challenge, on_delete=models.CASCADE, related_name="matches")
    match = models.OneToOneField(Match, on_delete=models.CASCADE, related_name="challenged")
    # That of the author's bot.
    seat = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]

    @property
    def result(self) -> str | None:
        if (places := self.match.places) is None:
            return None
        mine, theirs = places[self.seat], places[1 - self.seat]
        return "level" if mine == theirs else "won" if mine < theirs else "lost"

    @property
    def totals(self) -> tuple[int, int]:
        """Of a finished match, that of the author's bot first."""
        totals = self.match.result["totals"]
        return totals[self.seat], totals[1 - self.seat]

    @property
    def forfeited(self) -> bool:
        """Whether a bot's faults ended it, and not the score."""
        return bool(self.match.result.get("forfeited"))
