from typing import cast

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from engine.declarations import UNDECLARED
from tournaments.bots import programs
from tournaments.keys import new_id


class Bot(models.Model):
    class Kind(models.TextChoices):
        UPLOADED = "uploaded"
        REMOTE = "remote"

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="bots"
    )
    name = models.CharField(max_length=40)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.UPLOADED)
    newest = models.ForeignKey("BotVersion", null=True, on_delete=models.SET_NULL, related_name="+")
    # Of the versions that passed their trials, the last to be submitted or put back.
    # A remote bot's versions have no source.
    playing = models.ForeignKey(
        "BotVersion", null=True, on_delete=models.SET_NULL, related_name="+"
    )
    # Such a bot is known, and plays, only within its competition.
    competition = models.ForeignKey(
        "competitions.Competition", null=True, on_delete=models.PROTECT, related_name="bots"
    )
    on_ladder = models.BooleanField(default=False)
    # The socket that speaks for a remote bot, and when it counts as lost unless it says otherwise.
    connection = models.CharField(max_length=24, blank=True)
    connected_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("author", Lower("name"), name="bot_name_once"),
            models.UniqueConstraint(fields=["competition", "author"], name="competes_once"),
        ]

    @property
    def full_name(self) -> str:
        return f"{self.author.username}/{self.name}"

    @property
    def remote(self) -> bool:
        return self.kind == self.Kind.REMOTE

    @property
    def house_code(self) -> bool:
        """Whether it may call the house bots' code."""
        return self.competition is None or self.competition.house_code

    @property
    def connected(self) -> bool:
        return self.connected_until is not None and self.connected_until > timezone.now()


def _undeclared() -> list[str]:
    return list(UNDECLARED)


class BotVersion(models.Model):
    class State(models.TextChoices):
        CHECKING = "checking", pgettext_lazy("a version of a bot", "Checking")
        READY = "ready", pgettext_lazy("a version of a bot", "Ready")
        REJECTED = "rejected", pgettext_lazy("a version of a bot", "Rejected")

    class Format(models.TextChoices):
        PYTHON = "python"
        ZIP = "zip"
        WASM = "wasm"

    bot = models.ForeignKey(Bot, on_delete=models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.CHECKING)
    created_at = models.DateTimeField(default=timezone.now)
    # When its author last rolled the bot back to it.
    restored_at = models.DateTimeField(null=True)
    filename = models.CharField(max_length=80, default="bot.py")
    format = models.CharField(max_length=10, choices=Format, default=Format.PYTHON)
    size = models.PositiveIntegerField(default=0)
    # The SHA-256 of its BotFile, by which a worker knows that it has the bytes already.
    digest = models.CharField(max_length=64, blank=True)
    # What its author says that it plays: see engine/declarations.py.
    editions = models.JSONField(default=_undeclared)
    # While it is to be tried: the time from which a worker may take it, as on Match.
    free_at = models.DateTimeField(null=True)
    lease = models.CharField(max_length=24, blank=True)
    attempts = models.PositiveIntegerField(default=0)
    # Only the author may read these two: the reason for a rejection quotes the source.
    reason = models.TextField(blank=True)
    source = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "number"], name="bot_version_once")]
        indexes = [
            models.Index(fields=["free_at"], condition=Q(free_at__isnull=False), name="to_try")
        ]

    def content(self) -> bytes:
        """The file that its author downloads."""
        if self.format == self.Format.PYTHON:
            return self.source.encode()
        return bytes(BotFile.objects.get(version=self).data)

    def program(self) -> programs.Program:
        if self.format == self.Format.PYTHON:
            return programs.Program.python(self.source, self.filename)
        kind = cast(programs.Format, self.format)
        return programs.Program(kind, self.filename, data=self.content())


class BotFile(models.Model):
    """The bytes of a zip or a module. They stand apart, so that no list of versions reads them."""

    version = models.OneToOneField(
        BotVersion, primary_key=True, on_delete=models.CASCADE, related_name="+"
    )
    data = models.BinaryField()


class DeletedUpload(models.Model):
    """An upload counts towards its day's quota even if its bot is deleted."""

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="deleted_uploads"
    )
    created_at = models.DateTimeField()
    size = models.PositiveIntegerField()


class Usage(models.Model):
    """How much of the workers' time an author's bots have had lately: see botplay/leases.py."""

    author = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, on_delete=models.CASCADE, related_name="usage"
    )
    paid_off_at = models.DateTimeField(default=timezone.now)
