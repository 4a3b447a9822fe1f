"""How bots are described."""

from typing import Any

from rest_framework import serializers

from tournaments.bots.models import Bot, BotVersion


def _is_author(serializer: serializers.Serializer[Any], bot: Bot) -> bool:
    return bool(serializer.context["request"].user.pk == bot.author_id)


class BotVersionSerializer(serializers.ModelSerializer[BotVersion]):
    reason = serializers.SerializerMethodField(
        help_text="Why it was rejected, with the traceback. Only its author gets it."
    )

    class Meta:
        model = BotVersion
        fields = ["number", "state", "reason", "size", "created_at"]

    def get_reason(self, version: BotVersion) -> str | None:
        return version.reason if version.reason and _is_author(self, version.bot) else None


class BotSerializer(serializers.ModelSerializer[Bot]):
    """A bot, with the state of its newest version."""

    name = serializers.CharField(source="full_name", help_text="author/name")
    author = serializers.CharField(source="author.username")
    version = serializers.IntegerField(source="newest.number")
    state = serializers.ChoiceField(BotVersion.State.choices, source="newest.state")
    reason = serializers.SerializerMethodField(
        help_text="Why the newest version was rejected. Only its author gets it."
    )
    playing = serializers.IntegerField(
        source="playing.number", allow_null=True, help_text="The newest version that is ready."
    )
    connected = serializers.BooleanField(help_text="Whether a remote bot's socket is open.")

    class Meta:
        model = Bot
        fields = [
            *("id", "name", "author", "kind", "version", "state", "reason", "playing"),
            *("on_ladder", "connected"),
        ]

    def get_reason(self, bot: Bot) -> str | None:
        return (bot.newest.reason or None) if bot.newest and _is_author(self, bot) else None


class BotUploadSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(
        max_length=200,
        required=False,
        allow_blank=True,
        help_text="The file's name if absent. A name that you have makes a new version.",
    )
    file = serializers.FileField(allow_empty_file=True, help_text="One Python file.")


class BotChangeSerializer(serializers.Serializer[Any]):
    on_ladder = serializers.BooleanField()


class BotFilterSerializer(serializers.Serializer[Any]):
    author = serializers.CharField(required=False, source="author__username__iexact")
