"""The route that describes the editions and their cards."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, route
from engine.catalog import describe_editions
from tournaments.access import Need


class EditionsSerializer(serializers.Serializer[Any]):
    editions = serializers.DictField(child=serializers.DictField(), help_text="By name.")


class Editions(Endpoint):
    @route(Need.ANYONE, EditionsSerializer)
    def get(self, request: Request) -> object:
        """Each edition's `title`, `dispenser` and `cards`, with their `copies` and `points`."""
        return {"editions": describe_editions()}


urlpatterns = [path("editions/", Editions.as_view())]
