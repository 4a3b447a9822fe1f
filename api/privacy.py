"""Routes that download a person's data, and erase it."""

from collections.abc import Callable
from typing import Any

import orjson
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, FileEndpoint, route
from tournaments import rates
from tournaments.access import Need
from tournaments.accounts.models import User
from tournaments.core.lookups import find_entrant
from tournaments.core.models import Tournament
from tournaments.members.lookups import member_for
from tournaments.members.models import Club, Member
from tournaments.privacy import accounts, downloads, people
from tournaments.rounds.registration import entrant_for

_DOCUMENT = {(200, "application/json"): OpenApiTypes.OBJECT}


def account_data(user: User) -> HttpResponse:
    return _download(user.id, lambda: downloads.of_account(user))


def entry_data(key: str) -> HttpResponse:
    entrant = entrant_for(key)
    return _download(key, lambda: downloads.of_entrant(entrant))


def member_data(key: str) -> HttpResponse:
    member = member_for(key)
    return _download(key, lambda: downloads.of_member(member))


def _download(who: object, gather: Callable[[], object]) -> HttpResponse:
    rates.limit("downloads of your data", who, most=20, per="hour")
    headers = {
        "Content-Disposition": 'attachment; filename="my-hitfire-data.json"',
        "Cache-Control": "no-store",
    }
    text = orjson.dumps(gather(), option=orjson.OPT_INDENT_2)
    return HttpResponse(text, content_type="application/json", headers=headers)


class DeletionSerializer(serializers.Serializer[Any]):
    current = serializers.CharField(
        max_length=200, trim_whitespace=False, default="", allow_blank=True, help_text="Password."
    )


class DepartedSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=80)


class AccountData(FileEndpoint):
    bulky = True

    @route(Need.USER, responses=_DOCUMENT)
    def get(self, request: Request) -> object:
        """All that is kept about your account, its entries and its bots."""
        return account_data(self.member)


class EntryData(FileEndpoint):
    @route(Need.KEY, responses=_DOCUMENT)
    def get(self, request: Request, key: str) -> object:
        """All that is kept about the entry with this private link."""
        return entry_data(key)


class MemberData(FileEndpoint):
    bulky = True

    @route(Need.KEY, responses=_DOCUMENT)
    def get(self, request: Request, member_key: str) -> object:
        """All that a club keeps about the member with this private link."""
        return member_data(member_key)


class Deletion(Endpoint):
    @route(Need.USER, request=DeletionSerializer)
    def post(self, request: Request) -> None:
        """Delete your account for good. What only you look after passes to the service's host."""
        accounts.delete_account(user=self.member, **self.body(DeletionSerializer))


class EraseEntrant(Endpoint):
    @route(Need.MANAGE)
    def post(self, request: Request, tournament: Tournament, number: int) -> None:
        """Erase a person's name and email for good. A member is erased from the whole club."""
        people.erase_entrant(entrant=find_entrant(tournament, number), by=self.member)


class EraseDeparted(Endpoint):
    @route(Need.MANAGE, request=DepartedSerializer)
    def post(self, request: Request, tournament: Tournament) -> None:
        """Erase somebody who was removed or replaced, by their name."""
        people.erase_departed(
            tournament=tournament, by=self.member, **self.body(DepartedSerializer)
        )


class EraseMember(Endpoint):
    @route(Need.CLUB_STAFF)
    def post(self, request: Request, club: Club, member: Member) -> None:
        """Erase a member's name and email for good. Their results keep a placeholder."""
        people.erase_member(member=member, by=self.member)


urlpatterns = [
    path("account/data/", AccountData.as_view()),
    path("account/delete/", Deletion.as_view()),
    path("entries/<str:key>/data/", EntryData.as_view()),
    path("member/<str:member_key>/data/", MemberData.as_view()),
    path("tournaments/<str:tournament_id>/entrants/<int:number>/erase/", EraseEntrant.as_view()),
    path("tournaments/<str:tournament_id>/erase/", EraseDeparted.as_view()),
    path("clubs/<str:club_id>/members/<str:member_id>/erase/", EraseMember.as_view()),
]
