"""What a tournament tells everybody: when and where it is, and its announcement."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, FileEndpoint, absolute, route
from api.inputs import InputSerializer
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.files.calendar import calendar_file
from tournaments.rounds import announcements


def calendar(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    url = absolute(request, reverse("tournament", args=[tournament.id]))
    name = f"{slugify(tournament.name) or 'tournament'}.ics"
    return HttpResponse(
        calendar_file(tournament, url),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


class NewAnnouncementSerializer(InputSerializer):
    inputs = announcements.ANNOUNCEMENT


class AnnouncementSerializer(serializers.Serializer[Tournament]):
    text = serializers.CharField(source="announcement", allow_blank=True)


class Calendar(FileEndpoint):
    @route(Need.READ, responses={(200, "text/calendar"): OpenApiTypes.BINARY})
    def get(self, request: Request, tournament: Tournament) -> object:
        """The tournament as an iCalendar file, once it has `starts_at`."""
        return calendar(request, tournament)


class Announcement(Endpoint):
    @route(Need.READ, AnnouncementSerializer)
    def get(self, request: Request, tournament: Tournament) -> object:
        """The announcement that is up. With none, its text is empty."""
        return tournament

    @route(Need.MANAGE, AnnouncementSerializer, request=NewAnnouncementSerializer)
    def put(self, request: Request, tournament: Tournament) -> object:
        """Put up an announcement on players' pages and the projector. It replaces the last one."""
        return announcements.put_up(tournament=tournament, data=request.data, by=self.member)

    @route(Need.MANAGE)
    def delete(self, request: Request, tournament: Tournament) -> None:
        """Take the announcement down."""
        announcements.take_down(tournament=tournament, by=self.member)
