"""Forms that edit what somebody else may change while the page is open."""

import json
from contextlib import suppress
from datetime import datetime
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from hitfire.web.forms import TimesForm
from hitfire.web.guard import View
from tournaments.core.changes import lock_tournament
from tournaments.core.models import Entrant, Tournament
from tournaments.errors import Conflict
from tournaments.rounds.versions import require_person


class EditForm(forms.BaseForm):
    """Carries what it showed in the hidden field `shown`. Its `initial` is what is stored now.

    A field that the sender left alone takes the stored value. One that both the sender and somebody
    else have changed is refused once, with the other value. List this first among a form's bases.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["shown"] = forms.CharField(widget=forms.HiddenInput, required=False)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name != "shown":
            return super().get_initial_for_field(field, field_name)
        editable = [one.name for one in self.visible_fields() if not one.field.disabled]
        return json.dumps({name: self._stored(name) for name in editable}, cls=DjangoJSONEncoder)

    def full_clean(self) -> None:
        clashes = self._merge() if isinstance(self.data, QueryDict) else {}
        super().full_clean()
        for name, message in clashes.items():
            self.add_error(name, message)

    def edited(self) -> dict[str, Any]:
        """The cleaned values that differ from what is stored."""
        visible = {field.name for field in self.visible_fields()}
        return {name: self.cleaned_data[name] for name in self.changed_data if name in visible}

    def as_typed(self, name: str, stored: Any) -> Any:
        """What a browser sends for a stored value."""
        return stored

    def _merge(self) -> dict[str, str]:
        shown, clashes = self._shown(), {}
        self.data = data = QueryDict.copy(self.data)  # type: ignore[arg-type]
        for field in self.visible_fields():
            if (name := field.name) not in shown:
                continue
            stored = self.as_typed(name, self._stored(name))
            then, now, mine = (
                _read(field.field, value)
                for value in (self.as_typed(name, shown[name]), stored, field.data)
            )
            if mine == then:
                values = stored if isinstance(stored, list) else ["" if stored is None else stored]
                data.setlist(field.html_name, [str(value) for value in values])
            elif mine != now and field.field.disabled:
                clashes[name] = _("This was fixed while the page was open, and cannot change now.")
            elif now not in (then, mine):
                clashes[name] = _(
                    "Somebody changed this to “%(value)s” while the page was open. "
                    "Save again to replace that with yours."
                ) % {"value": _in_words(field.field, stored)}
        data[self.add_prefix("shown")] = self["shown"].initial
        return clashes

    def _shown(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(shown := json.loads(self["shown"].data or ""), dict):
                return shown
        return {}

    def _stored(self, name: str) -> Any:
        field, value = self.fields[name], self[name].initial
        return field.prepare_value(value) if isinstance(field, forms.ModelChoiceField) else value


class TimesEditForm(EditForm, TimesForm):
    """An edit form whose times are typed in the browser's zone."""

    def as_typed(self, name: str, stored: Any) -> Any:
        if stored and isinstance(self.fields[name], forms.DateTimeField):
            with suppress(ValueError, OverflowError, forms.ValidationError):
                moment = datetime.fromisoformat(str(stored))
                return f"{moment.astimezone(self.typed_zone()):%Y-%m-%d %H:%M}"
        return stored


def _read(field: forms.Field, typed: Any) -> Any:
    """So that 8, "8" and "08" are one value."""
    try:
        return field.to_python(typed)
    except (forms.ValidationError, AttributeError):
        return str(typed)


def _in_words(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.BooleanField):
        return _("on") if value else _("off")
    labels = {str(key): str(label) for key, label in getattr(field, "choices", ())}
    values = value if isinstance(value, list) else ["" if value is None else value]
    return ", ".join(labels.get(str(one), str(one)) for one in values) or _("nothing")


def locks_tournament(view: View) -> View:
    """Nothing else changes the tournament between a POST's reading it and its saving."""

    @wraps(view)
    def locked(request: HttpRequest, tournament: Tournament, **route: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, tournament=tournament, **route)
        with transaction.atomic():
            return view(request, tournament=lock_tournament(tournament.id), **route)

    return locked


def meant_for_another(request: HttpRequest, entrant: Entrant, page: str) -> HttpResponse | None:
    """The way back to `page`, if the form showed somebody whom a substitute has replaced since."""
    try:
        require_person(entrant, request.POST.get("person", ""))
    except Conflict as error:
        messages.error(request, str(error))
        return redirect(page)
    return None
