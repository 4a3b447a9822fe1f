"""Declares and checks who may open a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render

from tournaments.access import Need, admit
from tournaments.accounts.models import User
from tournaments.errors import LoginNeeded, Refused

View = Callable[..., HttpResponseBase]


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def member(request: HttpRequest) -> User:
    """The visitor of a page whose need lets in no stranger."""
    assert isinstance(request.user, User)
    return request.user


def guard(need: Need) -> Callable[[View], View]:
    """Let in those who meet `need`. The view gets `tournament` and `match` in place of their ids.

    A refusal that the view does not handle becomes a page that gives its reason.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
            try:
                key = request.GET.get("key", "")
                return view(request, **admit(need, visitor(request), route, key))
            except LoginNeeded:
                return redirect_to_login(request.get_full_path())
            except Refused as error:
                return render(request, "refused.html", {"reason": error}, status=error.status)

        guarded.need = need  # type: ignore[attr-defined]
        return guarded

    return decorate
