"""What every page of a club shares: who is looking, and the tabs that they may open."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from hitfire.web.guard import visitor
from hitfire.web.public.links import with_key
from tournaments.clubs.history import Viewer
from tournaments.members.models import Club


def viewer_of(request: HttpRequest, club: Club) -> Viewer:
    return Viewer.of(club, visitor(request), request.GET.get("key", ""))


def framed(
    request: HttpRequest, viewer: Viewer, template: str, tab: str, **context: Any
) -> HttpResponse:
    """`tab` is the name of the page whose tab is marked."""
    pages = {"club": _("Club")}
    if viewer.is_insider:
        pages |= {"members": _("Members"), "friendlies": _("Friendlies")}
    if viewer.is_staff:
        pages |= {"club-outbox": _("Messages")}
        pages |= {"club-door": _("Door"), "club-staff": _("Staff"), "club-settings": _("Settings")}
    tabs = [
        (with_key(request, reverse(page, args=[viewer.club.id])), name, page == tab)
        for page, name in pages.items()
    ]
    if viewer.member:
        tabs.insert(0, (viewer.member.path, _("My page"), False))
    context |= {"club": viewer.club, "viewer": viewer, "tabs": tabs}
    return render(request, f"clubs/{template}.html", context)
