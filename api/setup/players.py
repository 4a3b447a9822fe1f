"""A player's own routes: registering, and what their private link shows."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, absolute, route
from api.inputs import InputSerializer
from api.matches import MatchSerializer
from api.standings import StandingSerializer
from tournaments import rates
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.core.sections import Section
from tournaments.core.spec import PERSON, read_entrant
from tournaments.rounds import registration
from tournaments.rounds.entrants import cancel_entry
from tournaments.rounds.whereabouts import Whereabouts, whereabouts

_JOIN_KEY = OpenApiParameter("key", description="From the link, for a private tournament.")


class RegistrationSerializer(InputSerializer):
    inputs = PERSON


class OpenPlacesSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    closed = serializers.CharField(allow_blank=True, help_text="Why nobody can register.")
    places_left = serializers.IntegerField(allow_null=True)
    notice = serializers.CharField(allow_blank=True, help_text="What its club does with your data.")


class OwnEntrySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(source="entrant.key")
    tournament = serializers.CharField(source="entrant.tournament_id")
    name = serializers.CharField(source="entrant.name")
    status = serializers.CharField(source="entrant.status")
    checked_in = serializers.BooleanField(source="entrant.checked_in")
    waiting_place = serializers.IntegerField(allow_null=True)
    has_bye = serializers.BooleanField()
    match = MatchSerializer(source="seat.match", allow_null=True, help_text="Their next table.")
    seat = serializers.IntegerField(source="seat.index", allow_null=True)
    play_link = serializers.SerializerMethodField(help_text="Their hand, or their score sheet.")
    standing = StandingSerializer(allow_null=True)

    def get_play_link(self, now: Whereabouts) -> str | None:
        path = now.seat_path or now.score_path
        return absolute(self.context["request"], path) if path else None


class Join(Endpoint):
    @route(Need.KEY, OpenPlacesSerializer, parameters=[_JOIN_KEY])
    def get(self, request: Request, tournament: Tournament) -> object:
        """Whether the tournament takes registrations, and how many places are left."""
        registration.check_join_key(tournament, request.query_params.get("key", ""))
        closed = registration.why_no_registration(tournament)
        places = registration.places_left(tournament)
        notice = tournament.club.notice if tournament.club else ""
        return {"name": tournament.name, "closed": closed, "places_left": places, "notice": notice}

    @route(
        Need.KEY,
        OwnEntrySerializer,
        status=201,
        parameters=[_JOIN_KEY],
        request=RegistrationSerializer,
    )
    def post(self, request: Request, tournament: Tournament) -> object:
        """Register, with or without an account. Past the cap or the start, you wait for a place."""
        registration.check_join_key(tournament, request.query_params.get("key", ""))
        registration.count_attempt(rates.address(request))
        entry = read_entrant(Section(request.data, PERSON))
        entrant = registration.register(tournament=tournament, entry=entry, user=self.visitor)
        return whereabouts(registration.entrant_for(entrant.key))


class OwnEntry(Endpoint):
    @route(Need.KEY, OwnEntrySerializer)
    def get(self, request: Request, key: str) -> object:
        """Where the holder of a private link sits next."""
        return whereabouts(registration.entrant_for(key))

    @route(Need.KEY)
    def delete(self, request: Request, key: str) -> None:
        """Cancel the entry, before the start or from the waiting list."""
        cancel_entry(entrant=registration.entrant_for(key))


class Claim(Endpoint):
    @route(Need.USER, OwnEntrySerializer)
    def post(self, request: Request, key: str) -> object:
        """Put this one entry on your account."""
        registration.claim_entry(entrant=registration.entrant_for(key), user=self.member)
        return whereabouts(registration.entrant_for(key))
