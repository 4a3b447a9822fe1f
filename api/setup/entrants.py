"""An organizer's routes for entrants."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, absolute, paged, route
from api.inputs import EntrantSpecSerializer, InputSerializer
from api.versions import VersionField, as_read, of_entrant
from tournaments.access import Need
from tournaments.core import lookups
from tournaments.core.models import Entrant, Tournament
from tournaments.core.sections import Section
from tournaments.core.spec import CORRECTABLE, ENTRANT, read_entrant
from tournaments.keyring import links
from tournaments.keyring.models import Kind
from tournaments.rounds import entrants
from tournaments.rounds.field import add_entrant
from tournaments.rounds.versions import entrant_version


class ManagedEntrantSerializer(InputSerializer, serializers.ModelSerializer[Entrant]):
    inputs = CORRECTABLE
    link = serializers.SerializerMethodField(help_text="A person's private link.")
    version = VersionField(entrant_version)

    class Meta:
        model = Entrant
        fields = ["number", "bot", "player", "status", "checked_in", "link", "version"]
        read_only_fields = ["number", "bot", "player", "status", "checked_in"]

    def get_link(self, entrant: Entrant) -> str | None:
        path = reverse("me", args=[entrant.key])
        return None if entrant.bot else absolute(self.context["request"], path)


class NewEntrantSerializer(EntrantSpecSerializer):
    checked_in = serializers.BooleanField(default=True)


class CheckInSerializer(serializers.Serializer[Any]):
    present = serializers.BooleanField(default=True)


class CheckedInSerializer(serializers.Serializer[Any]):
    checked_in = serializers.IntegerField(help_text="How many were not checked in before.")


class Entrants(Endpoint):
    @paged(Need.MANAGE, ManagedEntrantSerializer, operation_id="tournaments_entrants_list")
    def get(self, request: Request, tournament: Tournament) -> Rows:
        """Everybody who entered, with emails and private links."""
        return tournament.entrants.all()

    @route(Need.MANAGE, ManagedEntrantSerializer, status=201, request=NewEntrantSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Add a person or a bot. After the start they play from the next draw."""
        given = Section(request.data, (*ENTRANT, "checked_in"))
        return add_entrant(
            tournament=tournament,
            entry=read_entrant(given),
            checked_in=given.flag("checked_in", True),
            by=self.member,
        )


class OneEntrant(Endpoint):
    @route(Need.MANAGE, ManagedEntrantSerializer)
    def get(self, request: Request, tournament: Tournament, number: int) -> object:
        """One entrant, with their email and their private link."""
        return lookups.find_entrant(tournament, number)

    @route(Need.MANAGE, ManagedEntrantSerializer, request=ManagedEntrantSerializer)
    def patch(self, request: Request, tournament: Tournament, number: int) -> object:
        """Correct an entrant, or fix them to a table."""
        entrant = lookups.find_entrant(tournament, number)
        with as_read(request, tournament, of_entrant(number)) as changes:
            return entrants.edit_entrant(entrant=entrant, changes=changes, by=self.member)

    @route(Need.MANAGE)
    def delete(self, request: Request, tournament: Tournament, number: int) -> None:
        """Remove an entrant whom no published round names."""
        entrants.remove_entrant(entrant=lookups.find_entrant(tournament, number), by=self.member)


class CheckIn(Endpoint):
    @route(Need.MANAGE, ManagedEntrantSerializer, request=CheckInSerializer)
    def post(self, request: Request, tournament: Tournament, number: int) -> object:
        """Check an entrant in. This also admits one who waits, or who missed the start."""
        entrant = lookups.find_entrant(tournament, number)
        body = self.body(CheckInSerializer)
        return entrants.check_in(entrant=entrant, by=self.member, **body)


class CheckInEverybody(Endpoint):
    @route(Need.MANAGE, CheckedInSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Check in everybody who has a place."""
        count = entrants.check_in_everybody(tournament=tournament, by=self.member)
        return {"checked_in": count}


class NewLink(Endpoint):
    @route(Need.MANAGE, ManagedEntrantSerializer)
    def post(self, request: Request, tournament: Tournament, number: int) -> object:
        """Replace a private link, and all that it showed. An account that claimed it is out."""
        links.replace(tournament=tournament, kind=Kind.LINKS, entrant=number, by=self.member)
        return lookups.find_entrant(tournament, number)
