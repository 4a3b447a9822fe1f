from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from launcher.models import Venue
from tournaments.keys import new_id, new_key
from tournaments.language import current_language

# A newcomer's rating, and its standard deviation.
START, START_SIGMA = 1000.0, 250.0
# Standard deviations in half a 95% interval.
Z = 1.96


class Club(models.Model):
    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public")
        UNLISTED = "unlisted", _("Unlisted")
        PRIVATE = "private", _("Private")

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    name = models.CharField(max_length=120)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PUBLIC)
    about = models.TextField(blank=True)
    # What people are told about their data when they register.
    notice = models.TextField(blank=True)
    venue = models.ForeignKey(Venue, null=True, on_delete=models.SET_NULL, related_name="+")
    # In the code at the door. Blank while there is none.
    door_key = models.CharField(max_length=24, blank=True)
    # In the link that invites staff. Blank while there is none.
    invitation_key = models.CharField(max_length=24, blank=True, db_index=True)
    invitation_expires_at = models.DateTimeField(null=True)
    # That of its founder, for emails to members whose own is not known.
    language = models.CharField(max_length=20, default=current_language)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "id"]

    @property
    def door_path(self) -> str:
        return self.door_key and reverse("door", args=[self.door_key])

    @property
    def invitation_path(self) -> str:
        """Blank unless the invitation is open."""
        ends = self.invitation_expires_at
        is_open = self.invitation_key and ends and ends > timezone.now()
        return reverse("club-invitation", args=[self.invitation_key]) if is_open else ""


class ClubRole(models.Model):
    """One of a club's staff. They also hold the role of organizer in each of its tournaments."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="roles")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="club_roles"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="club_role_once")]


class Season(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=120)
    # How many of a member's results count. With none, all do.
    best = models.PositiveIntegerField(null=True)
    # More points for the first places, the winner's first.
    bonus = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at", "id"]


class Member(models.Model):
    """A person in one club. They need neither an account nor an email."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="members")
    name = models.CharField(max_length=80)
    # Only the club's staff see it.
    email = models.EmailField(blank=True)
    key = models.CharField(max_length=24, default=new_key, unique=True)
    # Made from an entry, and so deleted with it unless they have done more since.
    from_entry = models.BooleanField(default=False)
    # Only a placeholder for results: not listed, not recognized, and their link opens nothing.
    erased = models.BooleanField(default=False)
    # The ledger keeps these three.
    rating = models.FloatField(default=START)
    sigma = models.FloatField(default=START_SIGMA)
    matches = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def path(self) -> str:
        return reverse("member-link", args=[self.key])

    @property
    def margin(self) -> float:
        """Half the 95% interval of the rating."""
        return Z * self.sigma

    @property
    def low(self) -> float:
        return self.rating - self.margin

    @property
    def high(self) -> float:
        return self.rating + self.margin


class Alias(models.Model):
    """Another name of a member. That of a merged duplicate keeps its email and link working."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=80)
    email = models.EmailField(blank=True)
    key = models.CharField(max_length=24, blank=True, db_index=True)
