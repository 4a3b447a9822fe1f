from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core.models import Tournament
from tournaments.language import retold


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="audit")
    at = models.DateTimeField(default=timezone.now)
    # A name rather than an account, so that it outlives one and travels with an export.
    who = models.CharField(max_length=80)
    action = models.CharField(max_length=30)
    what = models.TextField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.who_shown}: {retold(self.what)}"

    @property
    def who_shown(self) -> str:
        """A username has no space. Anything else is our words, such as "Table 3"."""
        return retold(self.who) if " " in self.who else self.who


class Removal(models.Model):
    """Why a match or an entry is gone, for whoever still has its page."""

    class Reason(models.TextChoices):
        DROPPED = (
            "dropped",
            _(
                "An earlier result was changed, so this table's round was dropped. "
                "It is drawn again, and nothing that was played here counts."
            ),
        )
        RESEATED = "reseated", _("The draw was changed before this table started.")
        CANCELLED = "cancelled", _("You cancelled this entry.")
        REMOVED = "removed", _("The organizer removed this entry. Ask them if you want to play.")

    # The match's id, or the key of the entry's private link.
    name = models.CharField(primary_key=True, max_length=24)
    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="+")
    reason = models.CharField(max_length=10, choices=Reason)
    # For the key of each seat, the key that its player's private link had then.
    players = models.JSONField(default=dict)
