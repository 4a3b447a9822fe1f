"""Routes that replace keys, and list what must then be printed again."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, route
from api.phones.seat import KEY, SeatEndpoint
from api.venues.base import LARGEST_ID, StaffEndpoint
from launcher.models import Unit, Venue
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.keyring import labels, links, reprints
from tournaments.keyring.models import Reprint
from tournaments.matches.models import Match
from tournaments.phones import casual
from tournaments.phones.models import Casual


class ReplacementSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField([kind.value for kind in links.KINDS])
    entrant = serializers.IntegerField(
        required=False, min_value=1, max_value=10**9, help_text="Only their `links`."
    )
    match = serializers.CharField(required=False, max_length=12, help_text="Only its `codes`.")


class ReprintSerializer(serializers.ModelSerializer[Reprint]):
    kind = serializers.CharField()
    text = serializers.SerializerMethodField()

    class Meta:
        model = Reprint
        fields = ["id", "kind", "subject", "text", "path"]

    def get_text(self, reprint: Reprint) -> str:
        return reprints.words(reprint)


class ReprintsSerializer(serializers.Serializer[Any]):
    print_again = ReprintSerializer(many=True)


class PrintedSerializer(serializers.Serializer[Any]):
    up_to = serializers.IntegerField(
        min_value=0, max_value=LARGEST_ID, help_text="The last `id` that you have seen to."
    )


class OwnReplacementSerializer(serializers.Serializer[Any]):
    replace = serializers.ChoiceField(["seat", "invitation"])


class OwnKeysSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Your seat's.")
    invite = serializers.CharField()


def _waiting(owner: Tournament | Venue) -> object:
    return {"print_again": reprints.waiting(owner)}


class TournamentKeys(Endpoint):
    @route(Need.MANAGE, ReprintsSerializer)
    def get(self, request: Request, tournament: Tournament) -> object:
        """The tournament's replaced links and codes that must be printed or handed out again."""
        return _waiting(tournament)

    @route(Need.MANAGE, ReprintsSerializer, request=ReplacementSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Replace all keys of a kind, or those of one entrant or one table."""
        links.replace(tournament=tournament, by=self.member, **self.body(ReplacementSerializer))
        return _waiting(tournament)


class TournamentPrinted(Endpoint):
    @route(Need.MANAGE, ReprintsSerializer, request=PrintedSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Tick off what has been printed again."""
        reprints.mark_done(tournament, **self.body(PrintedSerializer))
        return _waiting(tournament)


class VenueKeys(StaffEndpoint):
    @route(Need.USER, ReprintsSerializer)
    def get(self, request: Request, venue: Venue) -> object:
        """The labels to print again, and the units to connect again."""
        return _waiting(venue)

    @route(Need.USER, ReprintsSerializer)
    def post(self, request: Request, venue: Venue) -> object:
        """Replace the QR label of every unit."""
        labels.replace_labels(venue=venue, by=self.member)
        return _waiting(venue)


class VenuePrinted(StaffEndpoint):
    @route(Need.USER, ReprintsSerializer, request=PrintedSerializer)
    def post(self, request: Request, venue: Venue) -> object:
        """Tick off what has been printed or connected again."""
        reprints.mark_done(venue, **self.body(PrintedSerializer))
        return _waiting(venue)


class UnitKeys(StaffEndpoint):
    @route(Need.USER, ReprintsSerializer)
    def post(self, request: Request, unit: Unit) -> object:
        """Replace the unit's QR label."""
        labels.replace_labels(venue=unit.venue, unit=unit, by=self.member)
        return _waiting(unit.venue)


class SeatKeys(SeatEndpoint):
    @route(Need.KEY, OwnKeysSerializer, request=OwnReplacementSerializer, parameters=[KEY])
    def post(self, request: Request, match: Match) -> object:
        """Outside a tournament, replace your seat's key, or as the host the invitation."""
        seat, kind = self.seat(match), self.body(OwnReplacementSerializer)["replace"]
        own = casual.replace_key(match=match, seat=seat, kind=kind)
        return {"key": own.key, "invite": Casual.objects.get(match=match).invite}


urlpatterns = [
    path("tournaments/<str:tournament_id>/keys/", TournamentKeys.as_view()),
    path("tournaments/<str:tournament_id>/keys/printed/", TournamentPrinted.as_view()),
    path("venues/<int:venue_id>/keys/", VenueKeys.as_view()),
    path("venues/<int:venue_id>/keys/printed/", VenuePrinted.as_view()),
    path("units/<int:unit_id>/keys/", UnitKeys.as_view()),
    path("matches/<str:match_id>/seat/keys/", SeatKeys.as_view()),
]
