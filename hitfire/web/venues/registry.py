"""Pages that set a venue up: its settings, its staff, its units and their labels."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from hitfire.web.guard import guard, member
from hitfire.web.venues import forms
from hitfire.web.venues.staff import (
    data_for,
    ended_tournaments,
    posted,
    refusals_on,
    staff_action,
    staff_page,
)
from launcher.models import Venue
from tournaments.access import Need
from tournaments.console import tiles, upkeep
from tournaments.keyring.labels import label_key
from tournaments.staff import roles
from tournaments.venues import access, hosting, setup
from tournaments.venues.models import Table


@guard(Need.USER)
def listing(request: HttpRequest) -> HttpResponse:
    form = forms.NewVenueForm(data_for(request, "venue"))
    if form.is_valid():
        with refusals_on(form):
            venue = setup.create_venue(by=member(request), **form.cleaned_data)
            return redirect("venue-units", venue.pk)
    mine = access.staffed_by(member(request)).order_by("name", "id")
    counted = mine.annotate(size=Count("units", filter=Q(units__retired=False)))
    context = {"venues": counted, "form": form, "ended": ended_tournaments(member(request)).last()}
    return render(request, "venues/venues.html", context)


@staff_page
def units(request: HttpRequest, venue: Venue) -> HttpResponse:
    form = forms.AddUnitsForm(data_for(request, "units"), initial={"spares": venue.spares})
    if not access.is_keeper(member(request), venue):
        del form.fields["spares"]
    if form.is_valid():
        spares = form.cleaned_data.pop("spares", None)
        with refusals_on(form, "label" if form.cleaned_data["label"] else "count"):
            added = len(upkeep.add_units(venue=venue, **form.cleaned_data))
            if spares is not None and "spares" in form.changed_data:
                setup.change_venue(venue=venue, spares=spares)
            messages.success(
                request,
                ngettext("Added %(count)s unit.", "Added %(count)s units.", added)
                % {"count": added},
            )
            return redirect("venue-units", venue.pk)
    tables = list(Table.objects.open().filter(venue=venue))
    rows = tiles.unit_rows(venue, tables, timezone.now())
    return render(request, "venues/units.html", {"venue": venue, "rows": rows, "form": form})


@staff_page
def labels(request: HttpRequest, venue: Venue) -> HttpResponse:
    paths = {
        unit: reverse("unit", args=[unit.pk], query={"key": label_key(unit)})
        for unit in venue.units.filter(retired=False)
    }
    return render(request, "venues/labels.html", {"venue": venue, "labels": list(paths.items())})


@staff_page
def settings(request: HttpRequest, venue: Venue) -> HttpResponse:
    keepers = venue.keepers.select_related("user").order_by("id")
    if not access.is_keeper(member(request), venue) and request.method != "POST":
        return render(request, "venues/settings.html", {"venue": venue, "keepers": keepers})
    access.require_keeper(member(request), venue)
    # A form writes what it is given into its instance, also when it refuses it.
    form = forms.VenueForm(data_for(request, "venue"), instance=Venue.objects.get(pk=venue.pk))
    keeper = forms.KeeperForm(data_for(request, "keeper"))
    if form.is_valid():
        with refusals_on(form):
            setup.change_venue(venue=venue, **form.edited())
            messages.success(request, _("Saved."))
            return redirect("venue-settings", venue.pk)
    if keeper.is_valid():
        with refusals_on(keeper):
            access.add_keeper(venue=venue, **keeper.cleaned_data)
            return redirect("venue-settings", venue.pk)
    context = {
        "venue": venue,
        "form": form,
        "keeper": keeper,
        "keepers": keepers,
        "tournaments": hosting.tournaments_at(venue),
    }
    return render(request, "venues/settings.html", context)


@staff_action
def remove_keeper(request: HttpRequest, venue: Venue) -> None:
    access.require_keeper(member(request), venue)
    name = posted(request, "username", forms.KeeperForm.base_fields["username"])
    roles.remove_keeper(venue=venue, username=name, by=member(request))


@staff_action
def delete(request: HttpRequest, venue: Venue) -> str:
    access.require_keeper(member(request), venue)
    setup.delete_venue(venue=venue)
    return _("Deleted %(name)s.") % {"name": venue.name}
