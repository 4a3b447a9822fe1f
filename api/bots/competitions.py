"""Routes that run a competition, and that join one."""

from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, FileEndpoint, Rows, paged, route
from api.bots.ladder import LadderRowSerializer
from api.inputs import InputSerializer, RulesField
from tournaments.access import Need
from tournaments.competitions import competitors, setup
from tournaments.competitions.lookups import (
    competitions_of,
    find_competition,
    opened_by,
    organized,
    spaced,
)
from tournaments.competitions.marks import marks, marks_sheet, sources_zip
from tournaments.competitions.models import Competition
from tournaments.competitions.spec import COMPETITION, COMPETITOR
from tournaments.errors import NotFound
from tournaments.files.spreadsheets import KINDS
from tournaments.ladder.standings import standings


class NewCompetitionSerializer(InputSerializer):
    inputs = COMPETITION
    rules = RulesField(required=False)


class CompetitionChangeSerializer(NewCompetitionSerializer):
    discard_final = serializers.BooleanField(
        help_text="Delete a final that has begun. It is played anew after the deadline."
    )


class CompetitionSerializer(InputSerializer):
    inputs, always = COMPETITION, True
    id = serializers.CharField()
    state = serializers.ChoiceField(Competition.State.choices)
    organizer = serializers.CharField(source="organizer.username")
    rules = RulesField()
    code = serializers.SerializerMethodField(help_text="To join by. Only its organizer gets it.")
    final = serializers.CharField(source="final_id", allow_null=True, help_text="A tournament.")

    def get_code(self, competition: Competition) -> str | None:
        organizes = self.context["request"].user.pk == competition.organizer_id
        return spaced(competition.code) if organizes else None


class CodeQuerySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(max_length=500, help_text="A code, or the link that holds it.")


class OpenedSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    competition = serializers.CharField(allow_null=True)
    tournament = serializers.CharField(allow_null=True)
    notice = serializers.CharField(allow_null=True, help_text="What joining agrees to.")


class CompetitionJoinSerializer(InputSerializer):
    inputs = COMPETITOR
    code = serializers.CharField(max_length=500)
    agree = serializers.BooleanField(default=False, help_text=competitors.NOTICE)


class CompetitorChangeSerializer(serializers.Serializer[Any]):
    removed = serializers.BooleanField()


class MarkSerializer(serializers.Serializer[Any]):
    account = serializers.CharField(source="competitor.user.username")
    name = serializers.CharField(source="competitor.name")
    removed = serializers.BooleanField(source="competitor.removed")
    bot = serializers.CharField(source="bot.id", allow_null=True, help_text="Its id.")
    version = serializers.IntegerField(
        source="version.number", allow_null=True, help_text="The one that counts."
    )
    place = serializers.IntegerField(source="row.place", allow_null=True, help_text="In the final.")
    faults = serializers.DictField(child=serializers.IntegerField(), help_text="There, by cause.")


class Competitions(Endpoint):
    @paged(Need.USER, CompetitionSerializer, operation_id="competitions_list")
    def get(self, request: Request) -> Rows:
        """The competitions that you run or have joined."""
        return competitions_of(self.member)

    @route(Need.ORGANIZER, CompetitionSerializer, status=201, request=NewCompetitionSerializer)
    def post(self, request: Request) -> object:
        """Set a competition up. Share its `code`."""
        return setup.create_competition(data=request.data, by=self.member)


class OneCompetition(Endpoint):
    @route(Need.USER, CompetitionSerializer)
    def get(self, request: Request, competition_id: str) -> object:
        """One competition. It is `open`, `closed` during the last trials, `final`, `finished`."""
        return find_competition(competition_id, self.member)

    @route(Need.USER, CompetitionSerializer, request=CompetitionChangeSerializer)
    def patch(self, request: Request, competition_id: str) -> object:
        """Change a competition of yours. Its rules stay once it has a bot."""
        competition = organized(competition_id, self.member)
        return setup.change_competition(competition=competition, changes=request.data)

    @route(Need.USER)
    def delete(self, request: Request, competition_id: str) -> None:
        """Delete a competition of yours, with its final and its bots."""
        setup.delete_competition(competition=organized(competition_id, self.member))


class Close(Endpoint):
    @route(Need.USER, CompetitionSerializer)
    def post(self, request: Request, competition_id: str) -> object:
        """Move the deadline of a competition of yours to now."""
        return setup.close_now(competition=organized(competition_id, self.member))


class Code(Endpoint):
    @route(Need.USER, CompetitionSerializer)
    def post(self, request: Request, competition_id: str) -> object:
        """Replace the join code. Those who have joined stay."""
        return setup.replace_code(competition=organized(competition_id, self.member))


class Codes(Endpoint):
    @route(Need.USER, OpenedSerializer, parameters=[CodeQuerySerializer])
    def get(self, request: Request) -> object:
        """The competition, or the private tournament for bots, that a code opens."""
        found = opened_by(self.query(CodeQuerySerializer)["key"])
        if isinstance(found, Competition):
            return {"name": found.name, "competition": found.id, "notice": competitors.NOTICE}
        return {"name": found.name, "tournament": found.id}


class Join(Endpoint):
    @route(Need.USER, CompetitionSerializer, request=CompetitionJoinSerializer)
    def post(self, request: Request) -> object:
        """Join a competition by its code. Send `agree`: its organizer can read what you submit."""
        sent = self.body(CompetitionJoinSerializer)
        return competitors.join(user=self.member, agreed=sent.pop("agree"), **sent)


class Ladder(Endpoint):
    @paged(Need.USER, LadderRowSerializer)
    def get(self, request: Request, competition_id: str) -> Rows:
        """A competition's own ladder, for its organizer and its entrants."""
        competition = find_competition(competition_id, self.member)
        return standings(competition.edition, competition.id)


class Entrants(Endpoint):
    @paged(Need.USER, MarkSerializer)
    def get(self, request: Request, competition_id: str) -> Rows:
        """Who has joined a competition of yours, the best first."""
        return marks(organized(competition_id, self.member))


class OneEntrant(Endpoint):
    @route(Need.USER, CompetitorChangeSerializer, request=CompetitorChangeSerializer)
    def put(self, request: Request, competition_id: str, username: str) -> object:
        """Remove an entrant, whom the code then keeps out, or bring them back."""
        competition = organized(competition_id, self.member)
        change = self.body(CompetitorChangeSerializer)
        return competitors.set_removed(competition=competition, username=username, **change)


class Marks(FileEndpoint):
    bulky = True

    @route(
        Need.USER,
        parameters=[OpenApiParameter("kind", str, OpenApiParameter.PATH, enum=list(KINDS))],
        responses={(200, media): OpenApiTypes.BINARY for _unused, media in KINDS.values()},
    )
    def get(self, request: Request, competition_id: str, kind: str) -> HttpResponse:
        """A row for each entrant of a competition of yours: place, version and faults."""
        competition = organized(competition_id, self.member)
        if kind not in KINDS:
            raise NotFound(_("The marks come as csv and as xlsx."))
        write, content_type = KINDS[kind]
        saved_as = _saved_as(competition, f"marks.{kind}")
        return HttpResponse(write(marks_sheet(competition)), content_type, headers=saved_as)


class Sources(FileEndpoint):
    bulky = True

    @route(Need.USER, responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, competition_id: str) -> StreamingHttpResponse:
        """A folder for each entrant of a competition of yours, with the version that counts."""
        competition = organized(competition_id, self.member)
        saved_as = _saved_as(competition, "sources.zip")
        return StreamingHttpResponse(sources_zip(competition), "application/zip", headers=saved_as)


def _saved_as(competition: Competition, name: str) -> dict[str, str]:
    stem = slugify(competition.name, allow_unicode=True)[:60] or competition.id
    return {"Content-Disposition": content_disposition_header(True, f"{stem}-{name}") or ""}
