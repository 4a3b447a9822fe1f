"""A unit's page, which its QR label opens, and its buttons."""

from typing import Any

from django import forms as fields
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from hitfire.web.guard import guard, member, visitor
from hitfire.web.venues import forms
from hitfire.web.venues.console import COUNTS
from hitfire.web.venues.holds import HoldForm
from hitfire.web.venues.staff import data_for, posted, refusals_on, staff_action, staff_page
from launcher import commands, enrolment, registry, words
from launcher.models import Unit
from tournaments.access import Need
from tournaments.console import holds, tiles, upkeep
from tournaments.keyring import labels
from tournaments.venues import access, calls

_SHOWN = 30


@guard(Need.KEY)
def scanned(request: HttpRequest, unit_id: int) -> HttpResponseBase:
    """Staff get the unit's page. A player who scans its label can call them."""
    user, key = visitor(request), request.GET.get("key", "")
    if not key or (user and access.staffed_by(user).filter(units=unit_id).exists()):
        return _page(request, unit_id=unit_id)
    unit = labels.unit_for_label(unit_id, key)
    if request.method == "POST":
        calls.call_from(unit=unit)
        return redirect(request.get_full_path())
    table = tiles.unit_row(unit).table
    context = {"unit": unit, "table": table, "calling": table and calls.is_calling(table.match)}
    return render(request, "venues/scanned.html", context)


@staff_page
def _page(request: HttpRequest, unit: Unit) -> HttpResponse:
    by = member(request).username
    note = forms.NoteForm(data_for(request, "note"))
    label = forms.LabelForm(data_for(request, "label"), initial={"label": unit.label})
    hold = HoldForm(request, unit.venue, unit)
    if note.is_valid():
        registry.note(unit=unit, by=by, **note.cleaned_data)
        return redirect("unit", unit.pk)
    if label.is_valid():
        with refusals_on(label, "label"):
            upkeep.relabel(unit=unit, by=by, label=label.cleaned_data["label"])
            return redirect("unit", unit.pk)
    if hold.save():
        return redirect("unit", unit.pk)
    context = {"note": note, "label": label, "hold": hold, **_facts(unit)}
    if data_for(request, "code"):
        context |= {
            "code": enrolment.issue_code(unit=unit, by=by),
            "minutes": enrolment.CODE_MINUTES,
        }
    return render(request, "venues/unit.html", context)


def _facts(unit: Unit) -> dict[str, Any]:
    ahead = unit.reservations.filter(end__gt=timezone.now())
    return {
        "unit": unit,
        "venue": unit.venue,
        "row": tiles.unit_row(unit),
        "place": words.place(unit.place),
        "counts": COUNTS,
        "log": unit.log.all()[:_SHOWN],
        "presses": unit.reports.filter(kind="press").order_by("-id")[:_SHOWN],
        "holds": holds.grouped(unit.venue, ahead),
    }


@staff_action
def report(request: HttpRequest, unit: Unit, kind: str) -> str | None:
    numbers = {
        name: posted(request, name, fields.IntegerField(required=False))
        for name in ("cards", "percent")
    }
    upkeep.report(unit=unit, by=member(request), kind=kind, **numbers)
    return (
        _("Noted a press that shot %(cards)s.") % {"cards": numbers["cards"]}
        if kind == "press"
        else None
    )


@staff_action
def ready(request: HttpRequest, unit: Unit) -> None:
    only = posted(request, "only", fields.ChoiceField(choices=[(r, r) for r in registry.REASONS]))
    upkeep.mark_ready(unit=unit, by=member(request), only=only)


@staff_action
def set_aside(request: HttpRequest, unit: Unit) -> None:
    reason = posted(request, "reason", fields.CharField(required=False))
    upkeep.set_aside(unit=unit, by=member(request), reason=reason)


@staff_action
def retire(request: HttpRequest, unit: Unit) -> None:
    upkeep.retire(unit=unit, by=member(request))


@staff_action
def revoke(request: HttpRequest, unit: Unit) -> str:
    upkeep.make_manual(unit=unit, by=member(request))
    return _("Unit %(unit)s is manual now.") % {"unit": unit.label}


@staff_action
def identify(request: HttpRequest, unit: Unit) -> str:
    commands.identify(unit=unit)
    return _("Unit %(unit)s will blink in a moment.") % {"unit": unit.label}
