"""How django-axes names a caller, and what it answers once they are locked out."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

_REASON = _("There were too many wrong passwords. Try again in 10 minutes, or reset the password.")


def username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Names match in any case, so they are counted in one."""
    return str((credentials or request.POST).get("username", "")).strip().lower()[:100]


def respond(request: HttpRequest, *_more: Any) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": _REASON}, status=429)
    return render(request, "refused.html", {"reason": _REASON}, status=429)
