"""Every error is `{"detail": a sentence}`, with `key` when one field is at fault."""

from typing import Any

from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from rest_framework.exceptions import ErrorDetail, UnsupportedMediaType, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from tournaments.errors import LoginNeeded, Refused


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, ValidationError):
        key, message = _first(error.detail)
        error = Refused(f"{key}: {message}" if key else message, key=key)
    elif isinstance(error, UnsupportedMediaType):
        kinds = " or ".join(parser.media_type for parser in context["request"].parsers)
        error.detail = ErrorDetail(f"Send the body with Content-Type: {kinds}.")
    elif isinstance(error, TooManyFieldsSent | TooManyFilesSent):
        error = Refused("A request can have at most 1,000 fields and 100 files.")
    if not isinstance(error, Refused):
        return exception_handler(error, context)
    # An echoed value may hold half a surrogate pair, which no encoding can carry.
    body = {"detail": str(error).encode(errors="replace").decode(), **error.extra}
    if error.key:
        body["key"] = error.key
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, LoginNeeded) else {}
    if "retry_after" in error.extra:
        headers["Retry-After"] = str(error.extra["retry_after"])
    return Response(body, status=error.status, headers=headers)


def _first(detail: Any, path: str = "") -> tuple[str, str]:
    if isinstance(detail, str):
        return path, detail
    items = detail.items() if isinstance(detail, dict) else enumerate(detail)
    name, inner = next((name, inner) for name, inner in items if inner)
    if isinstance(name, int):
        return _first(inner, path if isinstance(inner, str) else f"{path}[{name}]")
    return _first(inner, path if name == "non_field_errors" else f"{path}.{name}".lstrip("."))
