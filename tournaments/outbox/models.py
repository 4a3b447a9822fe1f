import base64
import secrets
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.core.models import Entrant, Tournament
from tournaments.keys import new_id, new_key
from tournaments.language import current_language
from tournaments.members.models import Club, Member


def new_signing_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(24)).decode()}"


class Webhook(models.Model):
    """An address that hears of one tournament, or of all of a club's but the private ones."""

    class Format(models.TextChoices):
        JSON = "json", _("JSON, for a program")
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"

    class Topic(models.TextChoices):
        DRAWS = "draws", pgettext_lazy("who sits at which table", "Draws")
        RESULTS = "results", _("Each table’s result")
        STANDINGS = "standings", _("Final standings")
        ANNOUNCEMENTS = "announcements", _("Announcements")

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    tournament = models.ForeignKey(
        Tournament, null=True, on_delete=models.CASCADE, related_name="webhooks"
    )
    club = models.ForeignKey(Club, null=True, on_delete=models.CASCADE, related_name="webhooks")
    # It posts only while they are on the staff.
    added_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    url = models.CharField(max_length=500)
    format = models.CharField(max_length=10, choices=Format, default=Format.JSON)
    topics = models.JSONField()
    secret = models.CharField(max_length=40, default=new_signing_secret)
    # That of whoever added it, for a chat's messages.
    language = models.CharField(max_length=20, default=current_language)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "id"]

    @property
    def host(self) -> str:
        """All that a page shows of the address, as whoever has a chat's can write in it."""
        return urlsplit(self.url).netloc


class Bookmark(models.Model):
    """The last event of a tournament's feed for which deliveries have been made."""

    tournament = models.OneToOneField(
        Tournament, primary_key=True, on_delete=models.CASCADE, related_name="bookmark"
    )
    seq = models.PositiveIntegerField(default=0)


class Delivery(models.Model):
    """One email or one post. An email is written as it is sent, so that no row holds a key."""

    class State(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("an email or a post", "Waiting")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Failed")
        SKIPPED = "skipped", _("Not sent")

    class Kind(models.TextChoices):
        LINK = "link", _("Private link")
        TABLE = "table", _("Next table")
        RESET = "reset", _("Password reset")
        CONFIRMATION = "confirmation", _("Confirmation of an address")
        DRAW = "round.published", pgettext_lazy("who sits at which table", "Draw")
        TAKEN_BACK = "round.taken_back", pgettext_lazy("who sits at which table", "Draw taken back")
        RESULT = "match.finished", _("Result")
        STANDINGS = "tournament.finished", _("Final standings")
        ANNOUNCEMENT = "tournament.announcement", _("Announcement")
        TEST = "webhook.test", _("Test")

    kind = models.CharField(max_length=30, choices=Kind)
    # One thread works through a lane, so a receiver that hangs holds up only its own.
    lane = models.CharField(max_length=20)
    tournament = models.ForeignKey(
        Tournament, null=True, on_delete=models.CASCADE, related_name="deliveries"
    )
    webhook = models.ForeignKey(
        Webhook, null=True, on_delete=models.CASCADE, related_name="deliveries"
    )
    # An email is for one of these three, at this address.
    entrant = models.ForeignKey(
        Entrant, null=True, on_delete=models.CASCADE, related_name="deliveries"
    )
    member = models.ForeignKey(
        Member, null=True, on_delete=models.CASCADE, related_name="deliveries"
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="deliveries"
    )
    email = models.EmailField(blank=True, db_index=True)
    # For an account's email: that of the page on which it was asked for.
    language = models.CharField(max_length=20, blank=True)
    data = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveIntegerField(default=0)
    # While it waits: the time from which a worker may take it. A lease pushes this on.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    # Why it waits, failed or was not sent.
    reason = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(
                fields=["lane", "due_at"], condition=Q(due_at__isnull=False), name="to_deliver"
            )
        ]

    @property
    def recipient(self) -> str:
        return self.webhook.host if self.webhook else self.email


class Mailbox(models.Model):
    """Whether an address wants email. It is known by its hash, so this outlasts an erasure."""

    digest = models.CharField(primary_key=True, max_length=64)
    key = models.CharField(max_length=24, default=new_key, unique=True)
    stopped = models.BooleanField(default=False)


class Confirmation(models.Model):
    """An address that becomes an account's once the link that was sent to it is opened."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="confirmation"
    )
    email = models.EmailField()
    # A mark of the password at the time. A new password ends the link.
    password_mark = models.CharField(max_length=64)
    key = models.CharField(max_length=24, default=new_key, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
