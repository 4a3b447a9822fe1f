"""The list of entrants, with check-in, and one entrant's details and private link."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from hitfire.web.edits import EditForm, locks_tournament, meant_for_another
from hitfire.web.forms import InputForm, errors_beside, errors_on_top
from hitfire.web.guard import guard, member
from hitfire.web.public.search import by_name
from tournaments.access import Need
from tournaments.core import lookups
from tournaments.core.inputs import stored
from tournaments.core.models import Entrant, Tournament
from tournaments.core.sections import Section
from tournaments.core.spec import CORRECTABLE, ENTRANT, read_entrant
from tournaments.errors import Refused
from tournaments.keyring.links import replace
from tournaments.keyring.models import Kind
from tournaments.names import tidy
from tournaments.rounds import entrants
from tournaments.rounds.desk import desk
from tournaments.rounds.field import add_entrant, why_closed
from tournaments.rounds.versions import person_mark


class AddForm(InputForm):
    inputs = ENTRANT
    # The number of a withdrawn entrant with this name, whom the page offers to bring back.
    withdrawn: int | None = None

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["name"].widget.attrs |= {"autocomplete": "off", "list": "members"}

    @property
    def has_errors_in_details(self) -> bool:
        return bool(self.errors.keys() - {"name", "__all__"})


class EntrantForm(EditForm, InputForm):
    inputs = CORRECTABLE


def add_from(form: AddForm, request: HttpRequest, tournament: Tournament) -> Entrant | None:
    if form.is_valid():
        with errors_beside(form):
            entry = read_entrant(Section(form.values(), ENTRANT))
            try:
                return add_entrant(tournament=tournament, entry=entry, by=member(request))
            except Refused as error:
                form.withdrawn = error.extra.get("withdrawn")
                raise
    return None


def found(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """What `setup/found.html` needs: the entrants that were searched for, or else all."""
    query = tidy(request.GET.get("q", "")[:80])
    entrants = by_name(tournament.entrants.all(), query, ("name", "club", "email"))
    page = Paginator(entrants, 100).get_page(request.GET.get("page"))
    return {"page": page, "query": query, "closed": why_closed(tournament)}


@guard(Need.MANAGE)
def listing(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {"tournament": tournament, "desk": desk(tournament), **found(request, tournament)}
    return render(request, "setup/entrants.html", context)


@guard(Need.MANAGE)
def links(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    people = by_name(tournament.entrants.filter(bot=""))
    page = Paginator(people, 60).get_page(request.GET.get("page"))
    return render(request, "setup/links.html", {"tournament": tournament, "page": page})


@guard(Need.MANAGE)
@require_POST
def check_in(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Answers with the entrant's row, so that a queue is worked off without leaving the list."""
    entrant, refusal = lookups.find_entrant(tournament, number), ""
    try:
        present = request.POST.get("present") == "yes"
        entrant = entrants.check_in(entrant=entrant, present=present, by=member(request))
    except Refused as error:
        refusal = str(error)
    context = {"tournament": tournament, "entrant": entrant, "refusal": refusal}
    return render(request, "setup/entrant_checked.html", context | {"desk": desk(tournament)})


@guard(Need.MANAGE)
@locks_tournament
def detail(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    entrant = lookups.find_entrant(tournament, number)
    if back := _stale(request, entrant):
        return back
    form = EntrantForm(request.POST or None, stored(entrant, CORRECTABLE))
    if form.is_valid():
        with errors_beside(form):
            saved = entrants.edit_entrant(
                entrant=entrant, changes=form.values(), by=member(request)
            )
            messages.success(request, _("Saved %(name)s.") % {"name": saved.name})
            return redirect("entrants", tournament.id)
    context = {"entrant": entrant, "form": form, "was_drawn": entrants.was_drawn(entrant)}
    context["person"] = person_mark(entrant)
    return render(request, "setup/entrant.html", {"tournament": tournament, **context})


@guard(Need.MANAGE)
@require_POST
@locks_tournament
def remove(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    with errors_on_top(request):
        entrant = lookups.find_entrant(tournament, number)
        if back := _stale(request, entrant):
            return back
        entrants.remove_entrant(entrant=entrant, by=member(request))
        messages.success(request, _("Removed %(name)s.") % {"name": entrant.name})
    return redirect("entrants", tournament.id)


@guard(Need.MANAGE)
@require_POST
@locks_tournament
def renew_link(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    if back := _stale(request, lookups.find_entrant(tournament, number)):
        return back
    replace(tournament=tournament, kind=Kind.LINKS, entrant=number, by=member(request))
    messages.success(request, _("This is the new link. The old one opens nothing now."))
    return redirect("entrant", tournament.id, number)


def _stale(request: HttpRequest, entrant: Entrant) -> HttpResponse | None:
    page = reverse("entrant", args=[entrant.tournament_id, entrant.number])
    return meant_for_another(request, entrant, page)
