"""What the pages of a venue's staff share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from hitfire.web.forms import errors_in
from hitfire.web.guard import View, guard, member
from launcher.errors import LauncherError
from tournaments.access import Need
from tournaments.accounts.models import User
from tournaments.core.models import Role, Tournament
from tournaments.errors import NotFound, Refused
from tournaments.venues import access


def staff_page(view: View) -> View:
    """Let in a venue's staff. The view gets `venue`, `table` and `unit`, and the venue's time."""

    @guard(Need.USER)
    @wraps(view)
    def admitted(request: HttpRequest, **route: Any) -> HttpResponseBase:
        user = member(request)
        try:
            found = access.admit_staff(user, route)
        except NotFound:
            if ended_tournaments(user).filter(hosting__venue=route.get("venue_id")).exists():
                return redirect("venues")
            raise
        venue = found.get("venue") or found["unit"].venue
        with timezone.override(venue.time_zone):
            return view(request, **found)

    return admitted


def ended_tournaments(user: User) -> QuerySet[Tournament]:
    """The tournaments whose end has shut this user out of their venues, oldest first."""
    worked_at = Tournament.objects.filter(
        roles__user=user,
        roles__kind__in=[Role.Kind.ORGANIZER, Role.Kind.STAFF],
        hosting__isnull=False,
    )
    return worked_at.exclude(hosting__venue__in=access.staffed_by(user)).order_by("created_at")


def staff_action(act: Callable[..., str | None]) -> View:
    """A button: do it, and go back to the page with what `act` says, or with why it was refused."""

    @guard(Need.USER)
    @require_POST
    @wraps(act)
    def acted(request: HttpRequest, **route: Any) -> HttpResponseBase:
        try:
            if said := act(request, **access.admit_staff(member(request), route)):
                messages.success(request, said)
        except (Refused, LauncherError) as error:
            messages.error(request, str(error))
        back = request.POST.get("next", "")
        ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        return redirect(back if ours else "venues")

    return acted


def posted(request: HttpRequest, name: str, field: forms.Field) -> Any:
    """The value of a button. Only a page that is out of date sends a wrong one."""
    try:
        return field.clean(request.POST.get(name))
    except forms.ValidationError as error:
        raise Refused(error.messages[0]) from error


def data_for(request: HttpRequest, name: str) -> Any:
    """What was posted, if it was this one of a page's forms that was sent."""
    return request.POST if request.POST.get("form") == name else None


@contextmanager
def refusals_on(form: forms.BaseForm, field: str = "") -> Iterator[None]:
    """As `errors_in`. What the launcher app refuses names no field, so it goes to `field`."""
    with errors_in(form):
        try:
            yield
        except LauncherError as error:
            raise Refused(str(error), key=field) from error


def live_page(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """A page, or only the part of it that venues/live.js asks for again and again."""
    part = "_live" if "X-Live" in request.headers else ""
    response = render(request, f"venues/{name}{part}.html", context)
    response["Cache-Control"] = "no-store"
    return response
