"""A club's members: their ratings, each one's history, and the page behind their private link."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from hitfire.web.clubs.door import remember
from hitfire.web.clubs.frame import framed, viewer_of
from hitfire.web.edits import EditForm
from hitfire.web.forms import InputForm, errors_beside, errors_on_top
from hitfire.web.guard import guard, visitor
from hitfire.web.guard import member as account
from hitfire.web.plots import rating_plot
from hitfire.web.setup.players import own_context
from tournaments.access import Need
from tournaments.clubs import history, members
from tournaments.clubs.spec import MEMBER
from tournaments.core.inputs import stored
from tournaments.errors import Forbidden
from tournaments.keyring.clubs import replace_member_link
from tournaments.members.lookups import is_staff, member_for, members_of
from tournaments.members.models import Club, Member, Z
from tournaments.names import plain

_RIVALS = 30


class MemberForm(InputForm):
    inputs = MEMBER


class MemberEditForm(EditForm, MemberForm):
    pass


def by_name(club: Club) -> list[Member]:
    return sorted(members_of(club), key=lambda member: plain(member.name))


@guard(Need.CLUB_MEMBER)
def listing(request: HttpRequest, club: Club) -> HttpResponse:
    viewer, form = viewer_of(request, club), MemberForm(request.POST or None)
    if form.is_valid():
        if not viewer.is_staff:
            raise Forbidden(_("Only the club’s staff can add a member."))
        with errors_beside(form):
            return redirect("member", club.id, members.add_member(club=club, data=form.values()).id)
    query = request.GET.get("q", "")[:80]
    words = plain(query).split()
    found = [
        (place, member)
        for place, member in enumerate(members.by_rating(club), 1)
        if all(word in plain(member.name) for word in words)
    ]
    page = Paginator(found, 100).get_page(request.GET.get("page"))
    return framed(request, viewer, "members", "members", page=page, query=query, form=form)


@guard(Need.CLUB_STAFF)
@require_safe
def links(request: HttpRequest, club: Club) -> HttpResponse:
    page = Paginator(by_name(club), 60).get_page(request.GET.get("page"))
    return framed(request, viewer_of(request, club), "links", "members", page=page)


@guard(Need.CLUB_MEMBER)
def profile(request: HttpRequest, club: Club, member: Member) -> HttpResponse:
    viewer = viewer_of(request, club)
    context = {"member": member, **_history(member, viewer)}
    if viewer.is_staff:
        form = MemberEditForm(request.POST or None, stored(member, MEMBER))
        if form.is_valid():
            with errors_beside(form):
                members.edit_member(member=member, changes=form.edited())
                messages.success(request, _("Saved."))
                return redirect("member", club.id, member.id)
        context |= {"form": form, "others": [one for one in by_name(club) if one != member]}
    return framed(request, viewer, "member", "members", **context)


@guard(Need.CLUB_STAFF)
@require_POST
def merge(request: HttpRequest, club: Club, member: Member) -> HttpResponse:
    with errors_on_top(request):
        members.merge(member=member, duplicate_id=request.POST.get("duplicate", ""))
        messages.success(request, _("Merged. Ratings and tables are worked out again."))
    return redirect("member", club.id, member.id)


@guard(Need.CLUB_STAFF)
@require_POST
def renew_link(request: HttpRequest, club: Club, member: Member) -> HttpResponse:
    replace_member_link(member=member, by=account(request))
    messages.success(request, _("This is the new link. The old one opens nothing now."))
    return redirect("member", club.id, member.id)


@guard(Need.KEY)
@never_cache
@require_safe
def own(request: HttpRequest, member_key: str) -> HttpResponse:
    member = member_for(member_key)
    entrant = members.current_entry(member)
    context = {"member": member, "club": member.club, **(own_context(entrant) if entrant else {})}
    if request.headers.get("HX-Request"):
        return render(request, "clubs/own_now.html", context)
    viewer = history.Viewer(member.club, is_staff=False, member=member)
    context |= {
        "viewer": viewer,
        "key": f"?key={member_key}",
        "season_row": member.season_rows.filter(season=member.club.seasons.first()).first(),
        **_history(member, viewer),
    }
    response = render(request, "clubs/own.html", context)
    # Staff open members' links to look at them, and are not those members at the door.
    if not is_staff(visitor(request), member.club_id):
        remember(response, member)
    return response


def _history(member: Member, viewer: history.Viewer) -> dict[str, Any]:
    ratings = enumerate(member.results.values_list("rating", "sigma"), 1)
    return {
        "plot": rating_plot({number: (rating, Z * sigma) for number, (rating, sigma) in ratings}),
        "evenings": history.evenings(member, viewer),
        "rivalries": history.rivalries(member)[:_RIVALS],
    }
