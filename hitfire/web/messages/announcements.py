"""The organizer's page for announcements, and the calendar file."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from api.messages import announcements as routes
from hitfire.web.forms import InputForm, errors_beside, errors_on_top
from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.rounds import announcements


class AnnouncementForm(InputForm):
    inputs = announcements.ANNOUNCEMENT


@guard(Need.READ)
def calendar(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return routes.calendar(request, tournament)


@guard(Need.MANAGE)
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = AnnouncementForm(request.POST or None)
    if form.is_valid():
        with errors_beside(form):
            announcements.put_up(tournament=tournament, data=form.values(), by=member(request))
            messages.success(request, _("Everybody’s page shows it now."))
            return redirect("messages", tournament.id)
    return render(request, "messages/page.html", {"tournament": tournament, "form": form})


@guard(Need.MANAGE)
@require_POST
def take_down(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with errors_on_top(request):
        seen = request.POST.get("seen", "")
        announcements.take_down(tournament=tournament, by=member(request), seen=seen)
    return redirect("messages", tournament.id)
