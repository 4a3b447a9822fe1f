from django.conf import settings
from django.db import models


class Bot(models.Model):
    class Kind(models.TextChoices):
        UPLOADED = "uploaded"
        REMOTE = "remote"

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="bots"
    )
    name = models.CharField(max_length=40)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.UPLOADED)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["author", "name"], name="bot_name_once")]


class BotVersion(models.Model):
    class State(models.TextChoices):
        CHECKING = "checking"
        READY = "ready"
        REJECTED = "rejected"

    bot = models.ForeignKey(Bot, on_delete=models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    source = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.CHECKING)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "number"], name="bot_version_once")]
