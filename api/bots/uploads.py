"""Routes that submit and read bots."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from api.base import Endpoint, FileEndpoint, Rows, paged, route
from tournaments.access import Need
from tournaments.authors.quotas import why_held_up
from tournaments.authors.upkeep import delete_bot, rename_bot
from tournaments.bots.lookups import (
    bot_by_id,
    listed_bots,
    may_look_inside,
    opened,
    own,
    version_of,
)
from tournaments.bots.models import Bot, BotVersion
from tournaments.bots.uploads import set_on_ladder, submit_file
from tournaments.bots.versions import roll_back
from tournaments.competitions.competitors import submit_entry
from tournaments.competitions.lookups import find_competition
from tournaments.sizes import BOT_BODY, takes


def _may_read(serializer: serializers.Serializer[Any], bot: Bot) -> bool:
    return may_look_inside(bot, serializer.context["request"].user)


class BotVersionSerializer(serializers.ModelSerializer[BotVersion]):
    reason = serializers.SerializerMethodField(
        help_text="Why it was rejected, with the traceback. Only its author gets it."
    )
    editions = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = BotVersion
        fields = ["number", "state", "reason", "format", "size", "editions", "created_at"]

    def get_reason(self, version: BotVersion) -> str | None:
        return version.reason if version.reason and _may_read(self, version.bot) else None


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
        source="playing.number", allow_null=True, help_text="The version that plays."
    )
    editions = serializers.ListField(
        child=serializers.CharField(), source="newest.editions", help_text="The newest version's."
    )
    competition = serializers.CharField(source="competition_id", allow_null=True)
    held_up = serializers.SerializerMethodField(
        help_text="Which quota holds it up, if any. Only its author gets it."
    )
    connected = serializers.BooleanField(help_text="Whether a remote bot's socket is open.")

    class Meta:
        model = Bot
        fields = [
            *("id", "name", "author", "kind", "version", "state", "reason", "playing"),
            *("on_ladder", "connected", "editions", "competition", "held_up"),
        ]

    def get_reason(self, bot: Bot) -> str | None:
        return (bot.newest.reason or None) if bot.newest and _may_read(self, bot) else None

    def get_held_up(self, bot: Bot) -> str | None:
        is_author = self.context["request"].user.pk == bot.author_id
        return (why_held_up(bot) or None) if is_author else None


class _CommaField(serializers.CharField):
    """HTTP libraries send a list as the same field again, of which only the last would count."""

    def get_value(self, dictionary: Any) -> Any:
        name = str(self.field_name)
        given = dictionary.getlist(name) if isinstance(dictionary, QueryDict) else []
        if len(given) > 1:
            return ",".join(map(str, given))
        return super().get_value(dictionary)


class BotUploadSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(
        max_length=200,
        required=False,
        allow_blank=True,
        help_text="The file's name if absent. A name that you have makes a new version.",
    )
    file = serializers.FileField(
        allow_empty_file=True, help_text="A .py file, a .zip with bot.py, or a .wasm command."
    )
    editions = _CommaField(
        required=False,
        allow_blank=True,
        help_text="With commas: the editions that it plays, and any of stacking, seven-zero and "
        "custom (an edition of one's own). By default attack, attack-original and blast.",
    )
    competition = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="The id of one that you have joined, which settles `name` and `editions`.",
    )


class BotChangeSerializer(serializers.Serializer[Any]):
    on_ladder = serializers.BooleanField()
    name = serializers.CharField(max_length=200, help_text="Without its author's.")
    playing = serializers.IntegerField(
        min_value=1, max_value=10**6, help_text="A version that passed its trial, to play again."
    )


class BotFilterSerializer(serializers.Serializer[Any]):
    author = serializers.CharField(required=False, source="author__username__iexact")


@takes(BOT_BODY)
class Bots(Endpoint):
    parser_classes = [MultiPartParser]

    @paged(Need.ANYONE, BotSerializer, operation_id="bots_list", parameters=[BotFilterSerializer])
    def get(self, request: Request) -> Rows:
        """The bots that you can see. Only its author sees a bot that has never passed a trial."""
        return listed_bots(self.visitor).filter(**self.query(BotFilterSerializer))

    @route(Need.USER, BotSerializer, status=201, request=BotUploadSerializer)
    def post(self, request: Request) -> object:
        """Submit a bot or a new version. It is `checking`, and then `ready` or `rejected`."""
        sent, author = {"name": "", **self.body(BotUploadSerializer)}, self.member
        if competition_id := sent.pop("competition", ""):
            competition = find_competition(competition_id, author)
            return submit_entry(competition=competition, author=author, file=sent["file"]).bot
        return submit_file(author=author, **sent).bot


class OneBot(Endpoint):
    @route(Need.ANYONE, BotSerializer)
    def get(self, request: Request, bot_id: str) -> object:
        """One bot, with the state of its newest version and the version that plays."""
        return bot_by_id(bot_id, self.visitor)

    @route(Need.USER, BotSerializer, request=BotChangeSerializer)
    def patch(self, request: Request, bot_id: str) -> object:
        """Rename a bot of yours, roll it back, or put it on the ladder or take it off."""
        bot = own(bot_by_id(bot_id, self.visitor), self.member)
        change = self.body(BotChangeSerializer)
        with transaction.atomic():
            if "name" in change:
                bot = rename_bot(bot=bot, name=change["name"])
            if "playing" in change:
                bot = roll_back(bot=bot, number=change["playing"])
            if "on_ladder" in change:
                set_on_ladder(bot=bot, on_ladder=change["on_ladder"])
        return bot

    @route(Need.USER)
    def delete(self, request: Request, bot_id: str) -> None:
        """Delete a bot of yours, with its sources, logs and ratings. Its results stay."""
        delete_bot(bot=own(bot_by_id(bot_id, self.visitor), self.member))


class Versions(Endpoint):
    @paged(Need.ANYONE, BotVersionSerializer, operation_id="bots_versions_list")
    def get(self, request: Request, bot_id: str) -> Rows:
        """A bot's versions, newest first."""
        return bot_by_id(bot_id, self.visitor).versions.defer("source").order_by("-number")


class OneVersion(Endpoint):
    @route(Need.ANYONE, BotVersionSerializer)
    def get(self, request: Request, bot_id: str, number: int) -> object:
        """One version of a bot, with the outcome of its trial."""
        return version_of(bot_by_id(bot_id, self.visitor), number)


_DOWNLOADS = {
    (200, "text/plain"): OpenApiTypes.STR,
    (200, "application/zip"): OpenApiTypes.BINARY,
    (200, "application/wasm"): OpenApiTypes.BINARY,
}


class Source(FileEndpoint):
    @route(Need.USER, responses=_DOWNLOADS)
    def get(self, request: Request, bot_id: str, number: int) -> HttpResponse:
        """The source of a version of your own, or its zip or module as you sent it."""
        version = version_of(opened(bot_by_id(bot_id, self.visitor), self.member), number)
        if version.format == BotVersion.Format.PYTHON:
            return HttpResponse(version.source, content_type="text/plain; charset=utf-8")
        saved_as = content_disposition_header(True, version.filename) or ""
        return HttpResponse(
            version.content(),
            content_type=f"application/{version.format}",
            headers={"Content-Disposition": saved_as},
        )
