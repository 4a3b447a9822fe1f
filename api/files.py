"""Routes for files: spreadsheets, records, a tournament's export, and a player's history."""

from collections.abc import Iterator, Sequence
from typing import Any

import orjson
from django.core.cache import cache
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema_serializer
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from api.base import Endpoint, FileEndpoint, Rows, paged, route
from api.parsers import ExportJSON
from api.tournaments import TournamentSerializer
from tournaments.access import Need
from tournaments.core.models import Entrant, Tournament
from tournaments.errors import NotFound
from tournaments.files import archive, careers
from tournaments.files.exports import export_tournament
from tournaments.files.imports import import_tournament
from tournaments.files.spreadsheets import KINDS, SHEETS
from tournaments.files.spreadsheets import Rows as Cells
from tournaments.matches.lookups import public_matches
from tournaments.matches.models import Match
from tournaments.matches.records import match_record
from tournaments.members.models import Club, Season
from tournaments.sizes import IMPORT_BODY, takes

_TYPE = "application/x-ndjson"
_BATCH = 25


def spreadsheet(tournament: Tournament, sheet: str, kind: str) -> HttpResponse:
    if sheet not in SHEETS or kind not in KINDS:
        raise NotFound(
            gettext("There are the standings, stages and results, each as csv and as xlsx.")
        )
    write, content_type = KINDS[kind]
    # Files are made one at a time, so all who ask for one between two results share it.
    key = f"spreadsheet:{tournament.id}:{sheet}.{kind}"
    seq, data = cache.get(key, (None, b""))
    if seq != tournament.seq:
        data = write(SHEETS[sheet](tournament))
        cache.set(key, (tournament.seq, data), 600)
    return _file(tournament, f"{sheet}.{kind}", data, content_type)


def rows_as_file(owner: Club | Season, sheet: str, kind: str, rows: Cells) -> HttpResponse:
    if kind not in KINDS:
        raise NotFound(gettext("A spreadsheet comes as csv and as xlsx."))
    write, content_type = KINDS[kind]
    return _file(owner, f"{sheet}.{kind}", write(rows), content_type)


def export(tournament: Tournament) -> HttpResponse:
    data, ending = archive.pack(export_tournament(tournament))
    content_type = "application/json" if ending == "json" else "application/gzip"
    return _file(tournament, f"event.{ending}", data, content_type)


def _file(
    owner: Tournament | Club | Season, name: str, data: bytes, content_type: str
) -> HttpResponse:
    filename = f"{slugify(owner.name, allow_unicode=True)[:60] or owner.id}-{name}"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(data, content_type=content_type, headers=headers)


@extend_schema_serializer(component_name="EventFile")
class TournamentFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()


class AppearanceSerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField(source="tournament.id")
    tournament_name = serializers.CharField(source="tournament.name")
    state = serializers.CharField(source="tournament.state")
    name = serializers.CharField()
    place = serializers.IntegerField(allow_null=True)
    field = serializers.IntegerField(help_text="How many are in its standings.")
    played = serializers.IntegerField()
    wins = serializers.IntegerField()

    def to_representation(self, instance: Entrant) -> Any:
        return super().to_representation(careers.appearance(instance))


class Spreadsheet(FileEndpoint):
    bulky = True

    @route(
        Need.READ,
        operation_id="tournaments_spreadsheet",
        parameters=[
            OpenApiParameter("sheet", str, "path", enum=list(SHEETS)),
            OpenApiParameter("kind", str, "path", enum=list(KINDS)),
        ],
        responses={(200, kind.split(";")[0]): OpenApiTypes.BINARY for _, kind in KINDS.values()},
    )
    def get(self, request: Request, tournament: Tournament, sheet: str, kind: str) -> HttpResponse:
        """The standings, each stage's own table, or a row for each seat of each table."""
        return spreadsheet(tournament, sheet, kind)


class Export(FileEndpoint):
    bulky = True

    @route(
        Need.MANAGE,
        responses={
            (200, "application/json"): OpenApiTypes.OBJECT,
            (200, "application/gzip"): OpenApiTypes.BINARY,
        },
    )
    def get(self, request: Request, tournament: Tournament) -> HttpResponse:
        """The whole tournament, with emails and its log. One of over 19 MB is compressed."""
        return export(tournament)


@takes(IMPORT_BODY)
class Import(Endpoint):
    parser_classes = [ExportJSON, MultiPartParser]

    @route(
        Need.ORGANIZER,
        TournamentSerializer,
        status=201,
        request={
            "application/json": OpenApiTypes.OBJECT,
            "multipart/form-data": TournamentFileSerializer,
        },
    )
    def post(self, request: Request) -> object:
        """Make a new tournament from an export, sent as the body or as a file."""
        document = request.data
        if request.content_type.startswith("multipart/"):
            document = archive.unpack(self.body(TournamentFileSerializer)["file"].read())
        return import_tournament(document=document, by=self.member)


class History(Endpoint):
    @paged(Need.ANYONE, AppearanceSerializer, operation_id="players_history")
    def get(self, request: Request, player_id: str) -> Rows:
        """A person's results in public tournaments and in your own, newest first."""
        return careers.entries_of(player_id, self.visitor)


class Records(FileEndpoint):
    bulky = True

    @route(Need.READ, responses={(200, _TYPE): OpenApiTypes.BINARY})
    def get(self, request: Request, tournament: Tournament) -> StreamingHttpResponse:
        """The record of each finished match, one a line, with `match`, `stage` and `round`."""
        finished = public_matches(tournament).filter(state=Match.State.FINISHED)
        response = StreamingHttpResponse(
            _stream(tournament, list(finished.values_list("id", flat=True))), content_type=_TYPE
        )
        response["Content-Disposition"] = f'attachment; filename="{tournament.id}.jsonl"'
        return response


def _stream(tournament: Tournament, ids: Sequence[str]) -> Iterator[bytes]:
    for start in range(0, len(ids), _BATCH):
        yield _lines(tournament, ids[start : start + _BATCH])


def _lines(tournament: Tournament, ids: Sequence[str]) -> bytes:
    # A correction may have reopened one since the download began.
    matches = public_matches(tournament).filter(id__in=ids, state=Match.State.FINISHED)
    return b"".join(_line(match) for match in matches)


def _line(match: Match) -> bytes:
    assert match.round
    where = {"match": match.id, "stage": match.round.stage.number, "round": match.round.number}
    return orjson.dumps(match_record(match) | where, option=orjson.OPT_APPEND_NEWLINE)


urlpatterns = [
    path("tournaments/import/", Import.as_view()),
    path("tournaments/<str:tournament_id>/export/", Export.as_view(), name="api-export"),
    path(
        "tournaments/<str:tournament_id>/files/<str:sheet>.<str:kind>",
        Spreadsheet.as_view(),
        name="api-sheet",
    ),
    path("tournaments/<str:tournament_id>/records/", Records.as_view()),
    path("players/<str:player_id>/", History.as_view()),
]
