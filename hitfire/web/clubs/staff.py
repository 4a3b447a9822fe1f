"""A club's staff, and the page that its invitation opens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from hitfire.web.clubs.frame import framed, viewer_of
from hitfire.web.forms import errors_on_top, number_in
from hitfire.web.guard import guard, member, visitor
from tournaments.access import Need
from tournaments.clubs import staff
from tournaments.errors import LoginNeeded
from tournaments.members.lookups import is_staff
from tournaments.members.models import Club


@guard(Need.CLUB_STAFF)
def listing(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method != "POST":
        roles = staff.staff_of(club)
        return framed(request, viewer_of(request, club), "staff", "club-staff", roles=roles)
    user = member(request)
    with errors_on_top(request):
        match request.POST.get("do"):
            case "invite":
                staff.invite(club=club)
            case "revoke":
                staff.revoke_invitation(club=club)
            case "remove":
                staff.remove_staff(club=club, number=number_in(request.POST.get("role")), by=user)
                done = _("Removed. Print the members’ links and the code at the door again.")
                messages.success(request, done)
    return redirect("club-staff", club.id) if is_staff(user, club.id) else redirect("clubs")


@guard(Need.KEY)
def invitation(request: HttpRequest, invitation_key: str) -> HttpResponse:
    club = staff.inviting(invitation_key)
    if request.method != "POST":
        return render(request, "accounts/invitation.html", {"club": club})
    if (user := visitor(request)) is None:
        raise LoginNeeded(_("Log in first."))
    staff.accept(key=invitation_key, user=user)
    messages.success(request, _("You are on the club’s staff."))
    return redirect("club", club.id)
