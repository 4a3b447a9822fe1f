"""Routes for venues and their staff, and for holding a tournament at one."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import Rows, paged, route
from api.tournaments import TournamentSerializer
from api.venues.base import LARGEST_ID, StaffEndpoint, VenueEndpoint
from launcher.models import Venue
from tournaments import status
from tournaments.access import Need
from tournaments.console import fleet
from tournaments.core.models import Tournament
from tournaments.errors import Refused
from tournaments.staff import roles
from tournaments.venues import access, hosting, setup
from tournaments.venues.models import Hosting


class VenueSerializer(serializers.ModelSerializer[Venue]):
    staff = serializers.SerializerMethodField(help_text="The venue's own staff.")

    class Meta:
        model = Venue
        fields = [
            *("id", "name", "time_zone", "spares"),
            *("turnaround_seconds", "silence_seconds", "staff"),
        ]

    def get_staff(self, venue: Venue) -> list[str]:
        return list(venue.keepers.order_by("id").values_list("user__username", flat=True))

    def validate_time_zone(self, name: str) -> str:
        if name not in setup.time_zones():
            raise serializers.ValidationError('This must be a zone\'s name, like "Europe/Paris".')
        return name


class KeeperSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=30)


class HostingSerializer(serializers.Serializer[Any]):
    venue = serializers.IntegerField(
        source="venue_id", allow_null=True, min_value=1, max_value=LARGEST_ID
    )
    real_hits = serializers.BooleanField(
        default=False, help_text="People who play on phones press a real unit too."
    )


class ProfileSourceSerializer(serializers.Serializer[Any]):
    unit = serializers.IntegerField(
        allow_null=True, min_value=1, max_value=LARGEST_ID, help_text="null for the edition's own."
    )


class QueuedTableSerializer(serializers.Serializer[Any]):
    match = serializers.CharField()
    wait_seconds = serializers.FloatField(allow_null=True, help_text="null with no working unit.")


class Venues(VenueEndpoint):
    @paged(Need.USER, VenueSerializer, operation_id="venues_list")
    def get(self, request: Request) -> Rows:
        """Your own venues, and those of the tournaments that you run or staff."""
        return access.staffed_by(self.member)

    @route(Need.USER, VenueSerializer, status=201, request=VenueSerializer)
    def post(self, request: Request) -> object:
        """Create a venue, with you as its staff."""
        return setup.create_venue(by=self.member, **self.body(VenueSerializer))


class OneVenue(StaffEndpoint):
    @route(Need.USER, VenueSerializer)
    def get(self, request: Request, venue: Venue) -> object:
        """One venue, with its settings."""
        return venue

    @route(Need.USER, VenueSerializer, request=VenueSerializer)
    def patch(self, request: Request, venue: Venue) -> object:
        """Change the venue's settings that you send. Only its own staff may."""
        access.require_keeper(self.member, venue)
        return setup.change_venue(venue=venue, **self.body(VenueSerializer))

    @route(Need.USER)
    def delete(self, request: Request, venue: Venue) -> None:
        """Delete a venue with its units and their logs."""
        access.require_keeper(self.member, venue)
        setup.delete_venue(venue=venue)


class Keepers(StaffEndpoint):
    @route(Need.USER, VenueSerializer, request=KeeperSerializer)
    def post(self, request: Request, venue: Venue) -> object:
        """Add an account to the venue's own staff."""
        access.require_keeper(self.member, venue)
        access.add_keeper(venue=venue, **self.body(KeeperSerializer))
        return venue


class OneKeeper(StaffEndpoint):
    @route(Need.USER)
    def delete(self, request: Request, venue: Venue, username: str) -> None:
        """Take somebody off the staff. The labels are replaced, and the tokens they made end."""
        access.require_keeper(self.member, venue)
        roles.remove_keeper(venue=venue, username=username, by=self.member)


class TournamentVenue(VenueEndpoint):
    @route(Need.STAFF, HostingSerializer)
    def get(self, request: Request, tournament: Tournament) -> object:
        """Which venue the tournament is held at, if any."""
        held = Hosting.objects.filter(tournament=tournament).first()
        return held or {"venue_id": None}

    @route(Need.MANAGE, HostingSerializer, request=HostingSerializer)
    def put(self, request: Request, tournament: Tournament) -> Response:
        """Hold the tournament at one of your venues, or with `null` at none."""
        wanted = self.body(HostingSerializer)
        venue = hosting.choices_for(self.member, tournament).filter(id=wanted["venue_id"]).first()
        if wanted["venue_id"] and not venue:
            raise Refused("venue: This is not one of your venues.", key="venue")
        hosting.host(
            tournament=tournament, venue=venue, by=self.member, real_hits=wanted["real_hits"]
        )
        return self.get(request, tournament=tournament)


class TournamentProfile(VenueEndpoint):
    @route(Need.MANAGE, TournamentSerializer, request=ProfileSourceSerializer)
    def put(self, request: Request, tournament: Tournament) -> object:
        """Make the simulated launcher shoot like one of your units."""
        unit_id = self.body(ProfileSourceSerializer)["unit"]
        unit = access.find_unit(self.member, unit_id) if unit_id else None
        fleet.use_profile(tournament=tournament, unit=unit, by=self.member)
        tournament.refresh_from_db()
        return tournament


class TournamentQueue(VenueEndpoint):
    @paged(Need.READ, QueuedTableSerializer)
    def get(self, request: Request, tournament: Tournament) -> Rows:
        """The tables that wait for a unit, and how long each can expect to."""
        waits = status.queued_tables(tournament).items()
        return [{"match": match, "wait_seconds": wait.seconds} for match, wait in waits]
