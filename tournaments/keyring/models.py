from django.db import models

from launcher.models import Venue
from tournaments.core.models import Tournament


class Kind(models.TextChoices):
    LINKS = "links"
    CODES = "codes"
    REGISTRATION = "registration"
    COMMENTATOR = "commentator"
    INVITATIONS = "invitations"
    DOOR = "door"
    LABELS = "labels"
    DEVICES = "devices"


class Reprint(models.Model):
    """Something that was handed out and no longer works, until staff say that they saw to it."""

    tournament = models.ForeignKey(
        Tournament, null=True, on_delete=models.CASCADE, related_name="+"
    )
    venue = models.ForeignKey(Venue, null=True, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    # A player's name, a table's number or a unit's label. Blank for all of a kind.
    subject = models.CharField(max_length=80, blank=True)
    # The page that has the new one.
    path = models.CharField(max_length=100)

    class Meta:
        ordering = ["id"]
