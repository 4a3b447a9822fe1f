"""Pages that download a person's data, and erase it."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from api import privacy as routes
from hitfire.web.accounts.forms import PasswordForm
from hitfire.web.forms import errors_in, errors_on_top
from hitfire.web.guard import guard
from hitfire.web.guard import member as account_of
from hitfire.web.shared import bulky
from tournaments.access import Need
from tournaments.core.lookups import find_entrant
from tournaments.core.models import Tournament
from tournaments.members.models import Club, Member
from tournaments.privacy import accounts, people

_ERASED = _("Their name and email are erased.")


@bulky
@guard(Need.USER)
def account_data(request: HttpRequest) -> HttpResponse:
    return routes.account_data(account_of(request))


@guard(Need.KEY)
def entry_data(request: HttpRequest, key: str) -> HttpResponse:
    return routes.entry_data(key)


@bulky
@guard(Need.KEY)
def member_data(request: HttpRequest, member_key: str) -> HttpResponse:
    return routes.member_data(member_key)


@guard(Need.USER)
def delete_account(request: HttpRequest) -> HttpResponse:
    user, form = account_of(request), PasswordForm(request.POST or None)
    if form.is_valid():
        with errors_in(form):
            accounts.delete_account(user=user, **form.cleaned_data)
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("tournaments")
    estate = accounts.estate_of(user)
    context = {"form": form, "estate": estate, "obstacle": accounts.why_it_must_stay(user, estate)}
    return render(request, "privacy/delete.html", context)


@guard(Need.MANAGE)
@require_POST
def erase_entrant(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    with errors_on_top(request):
        entrant, person = find_entrant(tournament, number), request.POST.get("person", "")
        people.erase_entrant(entrant=entrant, by=account_of(request), person=person)
        messages.success(request, _ERASED)
    return redirect("entrants", tournament.id)


@guard(Need.MANAGE)
@require_POST
def erase_departed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with errors_on_top(request):
        name = request.POST.get("name", "")[:200]
        people.erase_departed(tournament=tournament, name=name, by=account_of(request))
        messages.success(request, _ERASED)
    return redirect("entrants", tournament.id)


@guard(Need.CLUB_STAFF)
@require_POST
def erase_member(request: HttpRequest, club: Club, member: Member) -> HttpResponse:
    people.erase_member(member=member, by=account_of(request))
    messages.success(request, _ERASED)
    return redirect("members", club.id)


urlpatterns = [
    path("account/data/", account_data, name="account-data"),
    path("account/delete/", delete_account, name="delete-account"),
    path("me/<key>/data/", entry_data, name="entry-data"),
    path("member/<member_key>/data/", member_data, name="member-data"),
    path(
        "tournaments/<tournament_id>/entrants/<int:number>/erase/",
        erase_entrant,
        name="erase-entrant",
    ),
    path("tournaments/<tournament_id>/entrants/erase/", erase_departed, name="erase-departed"),
    path("clubs/<club_id>/members/<member_id>/erase/", erase_member, name="erase-member"),
]
