"""Bounds the requests of one address, before anything reads the database."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.http.response import HttpResponseBase

from tournaments import rates
from tournaments.errors import TooMany

Handler = Callable[[HttpRequest], HttpResponseBase]


def throttle(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        try:
            most = settings.REQUESTS_PER_MINUTE
            rates.limit("requests", rates.address(request), most=most, per="minute")
        except TooMany as error:
            headers = {"Retry-After": error.extra["retry_after"]}
            return JsonResponse({"detail": str(error)}, status=error.status, headers=headers)
        return get_response(request)

    return handle
