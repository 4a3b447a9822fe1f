"""Routes that create, set up, start and read tournaments."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, absolute, paged, route
from api.inputs import InputSerializer, RulesField, SeasonField, SpecSerializer, StageSpecSerializer
from api.matches import MatchSerializer
from api.versions import VersionField, as_read
from tournaments.access import Need, listed_tournaments
from tournaments.core.models import Tournament
from tournaments.core.presets import PRESETS
from tournaments.core.spec import CHANGEABLE, STAGE, read_spec
from tournaments.matches.lookups import public_matches
from tournaments.matches.models import Match
from tournaments.rounds import versions
from tournaments.rounds.course import start_tournament
from tournaments.rounds.creation import create_tournament
from tournaments.rounds.registration import join_path
from tournaments.rounds.settings import change_settings, delete_tournament, set_stages
from tournaments.sizes import TOURNAMENT_BODY, takes


class StageSerializer(InputSerializer):
    inputs, always = STAGE, True
    number = serializers.IntegerField()


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    rules = serializers.DictField()
    stages = StageSerializer(many=True)
    stages_version = serializers.SerializerMethodField(help_text="The `version` for `stages/`.")
    seeded = serializers.SerializerMethodField()
    seed = serializers.SerializerMethodField(help_text="Shown once the tournament is finished.")

    class Meta:
        model = Tournament
        fields = [
            *("id", "name", "state", "visibility", "rules", "stages", "pace", "duplicate"),
            *("registration", "takes_bots", "cap", "starts_at", "ends_at"),
            *("seeded", "seed", "seq", "created_at", "started_at", "finished_at"),
            *("stages_version", "club", "season"),
            *("description", "place", "announcement"),
        ]

    def get_stages_version(self, tournament: Tournament) -> str:
        return versions.stages_version(tournament)

    def get_seeded(self, tournament: Tournament) -> bool:
        return bool(tournament.seed)

    def get_seed(self, tournament: Tournament) -> str | None:
        return (tournament.state == Tournament.State.FINISHED and tournament.seed) or None


class MatchFilterSerializer(serializers.Serializer[Any]):
    stage = serializers.IntegerField(
        required=False, min_value=1, max_value=1000, source="round__stage__number"
    )
    round = serializers.IntegerField(
        required=False, min_value=1, max_value=100_000, source="round__number"
    )
    state = serializers.ChoiceField(Match.State.values, required=False)


@takes(TOURNAMENT_BODY)
class Tournaments(Endpoint):
    @paged(Need.ANYONE, TournamentSerializer, operation_id="tournaments_list")
    def get(self, request: Request) -> Rows:
        """The public tournaments and your own, newest first."""
        return listed_tournaments(self.visitor).prefetch_related("stages")

    @route(Need.ORGANIZER, TournamentSerializer, status=201, request=SpecSerializer)
    def post(self, request: Request) -> object:
        """Create a tournament from the keys of a tournament file."""
        return create_tournament(spec=read_spec(request.data), by=self.member)


class OneTournament(Endpoint):
    @route(Need.READ, TournamentSerializer)
    def get(self, request: Request, tournament: Tournament) -> object:
        """One tournament, with its state and its stages."""
        return tournament

    @route(Need.MANAGE)
    def delete(self, request: Request, tournament: Tournament) -> None:
        """Delete a tournament for good, with its matches and its log."""
        delete_tournament(tournament=tournament)


class Start(Endpoint):
    @route(Need.MANAGE, TournamentSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Start a tournament. One of bots then runs to its end. Starting twice changes nothing."""
        return start_tournament(tournament=tournament, by=self.member)


class Matches(Endpoint):
    @paged(Need.READ, MatchSerializer, parameters=[MatchFilterSerializer])
    def get(self, request: Request, tournament: Tournament) -> Rows:
        """The published matches, by stage, round and table."""
        return public_matches(tournament).filter(**self.query(MatchFilterSerializer))


class PresetSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    description = serializers.CharField()
    spec = serializers.DictField(help_text="Add a `name`, and send it to create a tournament.")


class SettingsSerializer(InputSerializer):
    inputs = CHANGEABLE
    rules = RulesField(help_text="Options that are left out stay as they are.")
    season = SeasonField()
    commentator_key = serializers.CharField(read_only=True, allow_blank=True)
    join_link = serializers.SerializerMethodField()
    version = VersionField(versions.settings_version)

    def get_join_link(self, tournament: Tournament) -> str:
        return absolute(self.context["request"], join_path(tournament))


class StageListSerializer(serializers.Serializer[Any]):
    stages = StageSpecSerializer(many=True)
    version = VersionField()


class Presets(Endpoint):
    @paged(Need.ANYONE, PresetSerializer)
    def get(self, request: Request) -> Rows:
        """The ready-made set-ups from which a new tournament can start."""
        return list(PRESETS.values())


class Settings(Endpoint):
    @route(Need.MANAGE, SettingsSerializer)
    def get(self, request: Request, tournament: Tournament) -> object:
        """The tournament's settings, with the `version` to send with a change."""
        return tournament

    @route(Need.MANAGE, SettingsSerializer, request=SettingsSerializer)
    def patch(self, request: Request, tournament: Tournament) -> object:
        """Change settings, also in mid-tournament. Published rounds keep their rules."""
        with as_read(request, tournament, versions.require_settings) as changes:
            change_settings(tournament=tournament, changes=changes, by=self.member)
            # The version is that of the values as they are stored, with times in UTC.
            tournament.refresh_from_db()
        return tournament


class Stages(Endpoint):
    @route(Need.MANAGE, TournamentSerializer, request=StageListSerializer)
    def put(self, request: Request, tournament: Tournament) -> object:
        """Replace the stages. Whatever the results so far depend on must stay unchanged."""
        with as_read(request, tournament, versions.require_stages) as data:
            return set_stages(tournament=tournament, data=data, by=self.member)


urlpatterns = [
    path("presets/", Presets.as_view()),
    path("tournaments/", Tournaments.as_view()),
    path("tournaments/<str:tournament_id>/", OneTournament.as_view()),
    path("tournaments/<str:tournament_id>/settings/", Settings.as_view()),
    path("tournaments/<str:tournament_id>/stages/", Stages.as_view()),
    path("tournaments/<str:tournament_id>/start/", Start.as_view()),
    path("tournaments/<str:tournament_id>/matches/", Matches.as_view()),
]
