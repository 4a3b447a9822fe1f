"""The two routes that a connected unit uses. docs/device-protocol.md describes them."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from django.urls import path
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import route
from api.venues.base import VenueEndpoint
from launcher import enrolment, protocol
from launcher.device import seals
from launcher.models import Unit
from launcher.state import MODELS, State
from tournaments.access import Need
from tournaments.console import devices


class DeviceToken(BaseAuthentication):
    """A unit is no account: it is `request.auth`, and opens no route that asks for a user."""

    def authenticate(self, request: Request) -> tuple[None, Unit]:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == seals.SCHEME.lower():
            view = (request.parser_context or {})["view"]
            found, nonce = enrolment.unseal(token.strip(), view.raw_body)
            view.sign = partial(seals.signature, found.token_digest, nonce)
            return None, enrolment.unit_of(found)
        return None, enrolment.unit_for_token(token.strip() if scheme.lower() == "bearer" else "")


class DeviceScheme(OpenApiAuthenticationExtension):
    target_class = DeviceToken
    name = "device"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A token from enrolment."}


# These only describe the messages: `launcher.protocol` reads them, a report at a time.
class DeviceCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()


class DeviceUnitSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    label = serializers.CharField()  # type: ignore[assignment]
    model = serializers.ChoiceField(list(MODELS))


class DeviceEnrolledSerializer(serializers.Serializer[Any]):
    protocol = serializers.IntegerField()
    token = serializers.CharField()
    unit = DeviceUnitSerializer()


class DeviceReportSerializer(serializers.Serializer[Any]):
    boot = serializers.CharField(required=False, max_length=40)
    seq = serializers.IntegerField(min_value=1, max_value=protocol.MAX_NUMBER)
    kind = serializers.ChoiceField(protocol.KINDS)
    at = serializers.FloatField(required=False)
    cards = serializers.IntegerField(required=False, min_value=0, max_value=protocol.MAX_NUMBER)
    hit = serializers.CharField(required=False, allow_null=True, max_length=40)
    percent = serializers.IntegerField(
        required=False, min_value=0, max_value=100, help_text="A fraction is rounded."
    )
    command = serializers.IntegerField(required=False)
    outcome = serializers.ChoiceField(protocol.OUTCOMES, required=False)


class DeviceSyncSerializer(serializers.Serializer[Any]):
    boot = serializers.RegexField(r"^[A-Za-z0-9_-]{1,40}$")
    clock = serializers.FloatField(required=False)
    more = serializers.BooleanField(required=False)
    reports = DeviceReportSerializer(many=True, required=False)


class DeviceResultSerializer(serializers.Serializer[Any]):
    boot = serializers.CharField()
    seq = serializers.IntegerField(allow_null=True)
    status = serializers.ChoiceField(["stored", "duplicate", "rejected"])
    error = serializers.CharField(required=False)


class DeviceCommandSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    do = serializers.ChoiceField(["fire", "identify"])
    hit = serializers.CharField(allow_null=True)
    ttl_ms = serializers.IntegerField()


class DeviceAnswerSerializer(serializers.Serializer[Any]):
    results = DeviceResultSerializer(many=True)
    warnings = serializers.ListField(child=serializers.CharField())
    state = serializers.ChoiceField([state.value for state in State])
    hit = serializers.CharField(allow_null=True)
    commands = DeviceCommandSerializer(many=True)
    poll_ms = serializers.IntegerField()


class DeviceEndpoint(VenueEndpoint):
    # Set for a sealed request, whose answer is signed.
    sign: Callable[[int, bytes], str] | None = None

    @cached_property
    def raw_body(self) -> bytes:
        """It is JSON whatever its declared type: small HTTP libraries often send none."""
        body = self.request._request.read(protocol.MAX_BYTES + 1)
        if len(body) > protocol.MAX_BYTES:
            raise protocol.too_large()
        return body

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        response = super().finalize_response(request, response, *args, **kwargs)
        if self.sign:
            body = response.render().content
            response[seals.SIGNATURE_HEADER] = self.sign(response.status_code, body)
        return response


class Enrol(DeviceEndpoint):
    authentication_classes = []

    @route(Need.KEY, DeviceEnrolledSerializer, request=DeviceCodeSerializer)
    def post(self, request: Request) -> object:
        """Trade a one-time code for the unit's token."""
        unit, token = enrolment.enrol(code=protocol.read_body(self.raw_body).get("code"))
        return {"protocol": protocol.VERSION, "token": token, "unit": unit}


class Sync(DeviceEndpoint):
    # The web server queues these apart from people's requests: see `hitfire.service.lanes`.
    authentication_classes = [DeviceToken]

    @route(Need.KEY, DeviceAnswerSerializer, request=DeviceSyncSerializer)
    def post(self, request: Request) -> Response:
        """A unit sends its heartbeat and its reports, and gets the owed hit and its commands."""
        assert isinstance(request.auth, Unit)
        message = protocol.read_sync(protocol.read_body(self.raw_body))
        return Response(devices.sync(unit=request.auth, message=message))


urlpatterns = [path("sync/", Sync.as_view()), path("enrol/", Enrol.as_view())]
