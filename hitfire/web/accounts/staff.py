"""A tournament's staff, and the page that an invitation opens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from hitfire.web.guard import guard, member, visitor
from tournaments.access import Need
from tournaments.core.models import Role, Tournament
from tournaments.errors import LoginNeeded, Refused
from tournaments.staff import roles

# What each role may do, and the page where its work is.
_WORK = {
    "organizer": (_("Does everything, as you do."), "desk"),
    "scorekeeper": (_("Enters and undoes scores, and operates a bot's cards."), "scores"),
    "staff": (_("Looks after the launchers."), "console"),
}
_JOINED = {
    "organizer": _("You have joined as organizer."),
    "scorekeeper": _("You have joined as scorekeeper."),
    "staff": _("You have joined as venue staff."),
}


@guard(Need.MANAGE)
def listing(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        kind = request.POST.get("kind", "")
        if kind not in Role.Kind.values:
            raise Refused(
                _("Choose one of %(choices)s.") % {"choices": ", ".join(Role.Kind.values)}
            )
        roles.invite(tournament=tournament, kind=kind, by=member(request))
        return redirect("staff", tournament.id)
    links = {link.kind: link for link in roles.open_invitations().filter(tournament=tournament)}
    kinds = [(kind, _WORK[kind.value][0], links.get(kind.value)) for kind in Role.Kind]
    context = {"tournament": tournament, "staff": roles.staff_of(tournament), "kinds": kinds}
    organizers = tournament.roles.filter(kind=Role.Kind.ORGANIZER).count()
    return render(request, "accounts/staff.html", {**context, "organizers": organizers})


@guard(Need.MANAGE)
@require_POST
def revoke(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    roles.revoke_invitation(tournament=tournament, number=number, by=member(request))
    return redirect("staff", tournament.id)


@guard(Need.MANAGE)
@require_POST
def remove(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    user = member(request)
    roles.remove_role(tournament=tournament, number=number, by=user)
    stays = tournament.roles.filter(user=user, kind=Role.Kind.ORGANIZER).exists()
    return redirect("staff", tournament.id) if stays else redirect("account")


@guard(Need.KEY)
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    found = roles.find_invitation(key)
    if request.method != "POST":
        return render(request, "accounts/invitation.html", {"invitation": found})
    if (user := visitor(request)) is None:
        raise LoginNeeded(str(_("Log in first.")))
    role = roles.accept(key=key, user=user)
    messages.success(request, _JOINED[role.kind])
    return redirect(_WORK[role.kind][1], role.tournament_id)
