"""What the pages' forms share. The service functions have the last word on every value."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core import inputs
from tournaments.errors import Refused

EXTRA_MINUTES = 5


class _Places(forms.MultiWidget):
    """A list for each place of a ranking, all under one name."""

    def __init__(self, choices: list[Any]) -> None:
        def place(n: int) -> forms.Select:
            options = [(value, f"{n}. {label}") for value, label in [("", "—"), *choices]]
            return forms.Select({"aria-label": f"{n}."}, options)

        super().__init__([place(n + 1) for n in range(len(choices))])
        self.widgets_names = [""] * len(choices)

    def decompress(self, value: Any) -> list[Any]:
        return []

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Any]:
        return [chosen for chosen in data.getlist(name) if chosen]


class _Lines(forms.CharField):
    """Browsers end lines with CRLF, which would count twice and look like a change."""

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


class _Decimal(forms.FloatField):
    """A browser may send what was typed, and much of Europe types 1,5."""

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


def form_field(input: inputs.Input, shown: Any = None) -> forms.Field:
    more: dict[str, Any] = {"label": input.label, "help_text": input.help}
    more["required"] = input.required or not (
        input.blank or isinstance(input, inputs.Text | inputs.Flag | inputs.Ranking)
    )
    match input:
        case inputs.Prose():
            return _Lines(max_length=input.longest, widget=forms.Textarea({"rows": 5}), **more)
        case inputs.Text():
            text = forms.EmailField if type(input) is inputs.Email else forms.CharField
            return text(max_length=input.longest, **more)
        case inputs.Whole():
            widget = forms.NumberInput({"inputmode": "numeric"})
            return forms.IntegerField(
                min_value=input.low, max_value=input.high, widget=widget, **more
            )
        case inputs.Number():
            return _Decimal(min_value=input.low, max_value=input.high, **more)
        case inputs.Flag():
            return forms.BooleanField(**more)
        case inputs.Moment():
            picker = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
            return forms.DateTimeField(widget=picker, **more)
        case inputs.Ranking():
            ranked: list[Any] = list(input.choices.items())
            return forms.MultipleChoiceField(choices=ranked, widget=_Places(ranked), **more)
        case inputs.Choice():
            choices: dict[str, Any] = {"": _("As usual")} if input.blank else {}
            choices |= input.choices
            if shown:
                # Such as a fitted profile, which only a file or a unit can give.
                choices.setdefault(shown, shown)
            return forms.ChoiceField(choices=list(choices.items()), **more)
    return forms.CharField(**more)


class InputForm(forms.Form):
    """Has a field for each of its `inputs`, before its own. They start as in `stored`."""

    inputs: inputs.Inputs

    def __init__(self, data: Any, stored: Mapping[str, Any] | None = None, **more: Any) -> None:
        super().__init__(data, **more)
        for key in self.inputs.keys() & (stored := stored or {}):
            self.initial[key] = self.inputs[key].shown(stored[key])
        declared = {
            k: form_field(input, stored and self.initial.get(k)) for k, input in self.inputs.items()
        }
        self.fields = declared | self.fields

    def values(self) -> dict[str, Any]:
        """The inputs as a file would give them."""
        typed = self.cleaned_data
        return {key: None if typed[key] == "" else typed[key] for key in self.inputs}


class TimesForm(InputForm):
    """Times are sent out in UTC. times.js turns them into the browser's zone, and names it."""

    zone = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean_zone(self) -> tzinfo:
        return self.typed_zone()

    def typed_zone(self) -> tzinfo:
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name) if (name := self["zone"].data) else UTC
        raise forms.ValidationError(
            gettext("Your device's time zone is unknown. Choose another on it.")
        )

    def values(self) -> dict[str, Any]:
        values, zone = super().values(), self.cleaned_data["zone"]
        for key, value in values.items():
            if isinstance(value, datetime):
                # The field has no seconds, and an end that has passed must not stop other changes.
                typed, kept = value.replace(tzinfo=zone), self.initial.get(key)
                same = kept and kept.astimezone(zone).replace(second=0, microsecond=0) == typed
                values[key] = kept if same else typed
        return values


@contextmanager
def errors_in(form: forms.BaseForm) -> Iterator[None]:
    """Put a refusal next to the field that it names, and go on after the block."""
    try:
        yield
    except Refused as error:
        form.add_error(error.key if error.key in form.fields else None, str(error))


def sentence(error: Refused) -> str:
    """A refusal without the path of its key, which a page shows by where it puts it."""
    return str(error).removeprefix(f"{error.key}: ")


@contextmanager
def errors_beside(form: forms.BaseForm) -> Iterator[None]:
    """As `errors_in`, for keys such as `rules.target`."""
    with errors_in(form):
        try:
            yield
        except Refused as error:
            raise Refused(sentence(error), key=error.key.rpartition(".")[2]) from error


@contextmanager
def errors_on_top(request: HttpRequest) -> Iterator[None]:
    """For a button with no field: the next page gives the reason."""
    try:
        yield
    except Refused as error:
        messages.error(request, sentence(error))


def number_in(text: str | None) -> int:
    """A number that a button or a link carries, or 0, which nothing has."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0
