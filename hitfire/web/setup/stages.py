"""Edits the sequence of stages. Adding or removing one only shows the form again."""

import re
from collections.abc import Collection
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from engine.chance import derive
from hitfire.web.edits import EditForm, locks_tournament
from hitfire.web.forms import InputForm, number_in, sentence
from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.core.inputs import stored
from tournaments.core.models import Stage, Tournament
from tournaments.core.spec import STAGE
from tournaments.errors import Refused
from tournaments.formats.plans import MAX_STAGES
from tournaments.formats.types import ELIMINATIONS, RANKING
from tournaments.rounds.settings import fixed_settings, set_stages
from tournaments.standings import TIEBREAKS

_UNUSED = {
    RANKING: ("rounds", "points", "advance", "tiebreaks"),
    **dict.fromkeys(ELIMINATIONS, ("rounds", "points", "matches")),
}


class StageForm(EditForm, InputForm):
    inputs = STAGE

    def __init__(self, data: Any, row: dict[str, Any], number: int, fixed: Collection[str]) -> None:
        super().__init__(data, row, prefix=f"s{number}")
        self.has_begun = bool(fixed)
        for name in fixed:
            self.fields[name].disabled = True

    def spec(self, *, is_last: bool) -> dict[str, Any]:
        """Without what the page hides, because it does not apply."""
        data = self.values()
        for key in _UNUSED.get(data["format"], ("advance", "matches")):
            del data[key]
        return data | {"cut": None} if is_last else data


@guard(Need.MANAGE)
@locks_tournament
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    now = [stored(stage, STAGE) for stage in tournament.stages.all()]
    fixed = fixed_settings(tournament)

    def build(data: Any, rows: list[dict[str, Any]]) -> list[StageForm]:
        return [StageForm(data, row, n, fixed.get(n, ())) for n, row in enumerate(rows, 1)]

    shown, error = build(None, now), ""
    version, resized = derive(tournament.id, repr(now))[:12], False
    if request.method == "POST":
        data = request.POST.copy()
        count = min(max(number_in(data.get("count")), 1), MAX_STAGES)
        seen, resized = data.get("version", version), "resized" in data or count != len(now)
        if resized:
            # The page's stages are no longer the stored ones in order, so no field can be merged.
            for number in range(1, count + 1):
                data.pop(f"s{number}-shown", None)
        shown = build(data, (now + [{}] * count)[:count])
        if "add" in data or "remove" in data:
            shown = build(None, _resized(shown, number_in(data.get("remove"))))
            version, resized = str(seen), True
        elif resized and seen != version:
            error = _(
                "Somebody changed the format while this page was open. It is now: %(plan)s. "
                "Save again to replace that with yours."
            ) % {"plan": "; ".join(stage.summary for stage in tournament.stages.all())}
        elif all([form.is_valid() for form in shown]):  # noqa: C419 (each form merges as it checks)
            specs = [form.spec(is_last=form is shown[-1]) for form in shown]
            try:
                set_stages(tournament=tournament, data={"stages": specs}, by=member(request))
                messages.success(request, _("Saved the format."))
                return redirect("desk", tournament.id)
            except Refused as refusal:
                error = _place(refusal, shown)
    context = {"forms": shown, "error": error, "tiebreaks": TIEBREAKS, "most": MAX_STAGES}
    context |= {"version": version, "resized": resized}
    return render(request, "setup/stages.html", {"tournament": tournament, **context})


def _resized(shown: list[StageForm], remove: int) -> list[dict[str, Any]]:
    """What was typed, without one stage or with a final added."""
    rows = [{field.name: field.value() for field in form.visible_fields()} for form in shown]
    if remove:
        return rows[: remove - 1] + rows[remove:] or rows
    last = rows[-1]
    last["cut"] = last["cut"] or last["table"]
    final = {"format": "knockout", "table": last["table"], "real_cards": last["real_cards"]}
    return [*rows, stored(Stage(), STAGE) | final][:MAX_STAGES]


def _place(refusal: Refused, shown: list[StageForm]) -> str:
    """Put a refusal next to its field, or give it back if it has none."""
    if not (found := re.fullmatch(r"stages\[(\d+)\]\.(\w+)", refusal.key)):
        return sentence(refusal)
    form, name = shown[int(found[1]) - 1], found[2]
    hidden = name == "cut" and form is shown[-1]
    form.add_error(None if hidden else name, sentence(refusal))
    return ""
