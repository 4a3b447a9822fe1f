"""The page that makes a tournament's box one of its own, from a form or an edition file."""

import json
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine import Rules, RulesError
from engine.cards import COLORS, KINDS, is_wild, names_with
from engine.catalog import describe_edition
from engine.definitions import MAX_CARDS, MAX_POINTS, MAX_TEXT
from engine.edition import Edition
from engine.editions import ALIASES, BUILT_IN
from engine.titles import kind_title
from hitfire.edition_file import MAX_BYTES, read_definition
from hitfire.web.edits import EditForm, locks_tournament
from hitfire.web.forms import errors_in, sentence
from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.errors import Refused
from tournaments.rounds.settings import change_settings

_EFFECTS = {
    "none": _("None, or the players' own rule"),
    "skip": _("The next player loses their turn"),
    "reverse": _("Play changes direction"),
    "hit1": _("The next player hits or draws once"),
    "hit2": _("The next player hits or draws twice"),
    "hit4": _("The next player hits or draws four times"),
    "draw4": _("As Wild Draw 4, with its challenge"),
    "attack": _("A player of your choice hits or draws twice"),
    "all-hit": _("Everybody else hits or draws once"),
    "hit-fire": _("The next player hits until cards come out"),
    "trade": _("Swap hands with a player of your choice"),
    "shuffle": _("All hands are shuffled and dealt again"),
    "discard-all": _("Shed all your cards of its colour"),
    "discard-color": _("Shed its colour, and pick the top card"),
}
_COLOR_WORDS = (*COLORS, "color")
_LABELS = {"title": _("Name"), "copies": _("Copies"), "points": _("Points"), "effect": _("Effect")}


def _field(part: str) -> forms.Field:
    more: dict[str, Any] = {"label": _LABELS[part], "required": False}
    if part == "title":
        return forms.CharField(max_length=MAX_TEXT, **more)
    if part == "effect":
        return forms.ChoiceField(choices=list(_EFFECTS.items()), **more)
    widget = forms.NumberInput({"inputmode": "numeric"})
    most = MAX_CARDS if part == "copies" else MAX_POINTS
    return forms.IntegerField(min_value=0, max_value=most, widget=widget, **more)


class OwnBoxForm(EditForm, forms.Form):
    """A card's fields are named as in a file, such as `skip.points`. An empty one is the base's."""

    title = forms.CharField(label=_("The box's name"), max_length=MAX_TEXT, required=False)
    new_sort = forms.ChoiceField(
        label=_("Kind of card"),
        choices=[("wild", _("A wild")), ("colored", _("In all four colours"))],
        required=False,
    )

    def __init__(self, data: Any, box: Edition) -> None:
        super().__init__(data)
        self.box, self.base = box, BUILT_IN[box.base]
        gone = {symbol: kind._replace(copies=0) for symbol, kind in self.base.kinds.items()}
        self.kinds = gone | box.kinds
        self.initial.update(title=box.title, new_sort="wild", new_effect="none")
        self.fields |= {f"new_{part}": _field(part) for part in _LABELS}
        for symbol, kind in self.kinds.items():
            for part in self._parts(symbol):
                field = self.fields[f"{symbol}.{part}"] = _field(part)
                field.widget.attrs["aria-label"] = f"{kind_title(symbol, kind)}: {_LABELS[part]}"
                self.initial[f"{symbol}.{part}"] = getattr(kind, part)
            self.initial[f"{symbol}.title"] = kind_title(symbol, kind)

    def _parts(self, symbol: str) -> list[str]:
        printed = self.base.kinds.get(symbol)
        plain = printed is not None and printed.effect == self.kinds[symbol].effect
        return [part for part in _LABELS if part != "effect" or not plain]

    def rows(self) -> list[dict[str, Any]]:
        """The numbers come last, as few people change them."""
        rows = []
        for symbol in sorted(self.kinds, key=str.isdecimal):
            fields = {part: self[f"{symbol}.{part}"] for part in self._parts(symbol)}
            errors = [error for field in fields.values() for error in field.errors]
            rows.append({"card": names_with(symbol)[0], "errors": errors, **fields})
        return rows

    def edition(self) -> str | dict[str, Any]:
        """The checked definition, or the base's name if nothing differs from it."""
        cards = {s: changes for s in self.kinds if (changes := self._changes(s))}
        added = self._added()
        before, title = self.box.definition or {}, self.cleaned_data["title"] or self.base.title
        if not (cards or added or before.get("rules")) and title == self.base.title:
            return self.base.name
        if title == self.base.title:
            title = (gettext("%(box)s, changed") % {"box": title})[:MAX_TEXT]
        name = _slug(title) if title != self.box.title else self.box.name
        given = before | {"base": self.base.name, "title": title, "cards": cards | added}
        given["name"] = None if not name or name in (*BUILT_IN, *ALIASES) else name
        try:
            return Rules({"edition": given}).box.definition or {}
        except RulesError as error:
            key = error.key.removeprefix("edition.")
            symbol, _dot, part = key.removeprefix("cards.").partition(".")
            field = f"new_{part or 'title'}" if symbol in added else key.removeprefix("cards.")
            raise Refused(error.cause, key=field) from error

    def _changes(self, symbol: str) -> dict[str, Any]:
        printed, now = self.base.kinds.get(symbol), self.kinds[symbol]
        wanted = {}
        for part in self._parts(symbol):
            value = self.cleaned_data[name := f"{symbol}.{part}"]
            # A card that somebody added while the page was open has no fields on it.
            usual = printed if printed and name in self.data else now
            wanted[part] = getattr(usual, part) if value in (None, "") else value
        # A title that was left as the page translated it is no title of one's own.
        for kind in filter(None, (now, printed)):
            if wanted["title"] == kind_title(symbol, kind):
                wanted["title"] = kind.title
        if printed is None:
            return wanted if wanted["copies"] else {}
        return {part: value for part, value in wanted.items() if value != getattr(printed, part)}

    def _added(self) -> dict[str, dict[str, Any]]:
        new = {part: self.cleaned_data[f"new_{part}"] for part in _LABELS}
        if not new["title"]:
            if new["copies"] or new["points"]:
                raise Refused(gettext("Give the new card its printed name."), key="new_title")
            return {}
        if new["title"].casefold() in (kind_title(*each).casefold() for each in self.kinds.items()):
            raise Refused(gettext("This box already has a card of that name."), key="new_title")
        wild = self.cleaned_data["new_sort"] != "colored"
        stem = _slug(new["title"]).removeprefix("wild-")[:25].strip("-") or "own"
        stem = f"wild-{stem}" if wild else stem
        # A coloured card's symbol must not read as a number, a colour or a wild.
        if not wild and (stem.isdecimal() or is_wild(stem) or stem.startswith(_COLOR_WORDS)):
            stem = f"own-{stem}"
        taken = {*self.kinds, *KINDS}
        symbol = next(
            s for n in range(1, 99) if (s := f"{stem}-{n}" if n > 1 else stem) not in taken
        )
        return {symbol: new | {"copies": new["copies"] or 4, "effect": new["effect"] or "none"}}


def _slug(title: str) -> str:
    return slugify(title.replace("_", " "))[:MAX_TEXT].strip("-")


class EditionFileForm(forms.Form):
    edition_file = forms.FileField(
        label=_("An edition file"), widget=forms.FileInput({"accept": ".toml,.txt"})
    )

    def edition(self) -> dict[str, Any]:
        file = self.cleaned_data["edition_file"]
        try:
            return read_definition(file.read(MAX_BYTES + 1), file.name)
        except Refused as error:
            raise Refused(str(error), key="edition_file") from error


@guard(Need.MANAGE)
@locks_tournament
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rules, uploading = Rules(tournament.rules), "upload" in request.POST
    form = OwnBoxForm(None if uploading else request.POST or None, rules.box)
    upload = EditionFileForm(request.POST, request.FILES) if uploading else EditionFileForm()
    sent = upload if uploading else form
    if sent.is_valid():
        with errors_in(sent):
            changes = {"rules": {"edition": sent.edition()}}
            try:
                change_settings(tournament=tournament, changes=changes, by=member(request))
            except Refused as error:
                raise Refused(sentence(error)) from error
            messages.success(request, gettext("Saved. Published rounds keep their box."))
            return redirect("own-box", tournament.id)
    context = {
        "tournament": tournament,
        "form": form,
        "upload": upload,
        "box": rules.box,
        "points": rules.box.points_of(rules.box.cards),
        "edition": describe_edition(rules),
        "as_file": as_toml(rules.box.definition) if rules.box.definition else "",
    }
    return render(request, "boxes/own.html", context)


def as_toml(definition: dict[str, Any]) -> str:
    """An edition file. A definition has only plain keys, and values that JSON writes as TOML."""

    def lines(table: dict[str, Any]) -> str:
        plain = {key: value for key, value in table.items() if not isinstance(value, dict)}
        return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in plain.items())

    tables = {f"cards.{symbol}": card for symbol, card in definition["cards"].items()}
    tables |= {"rules": definition["rules"]} if "rules" in definition else {}
    return lines(definition) + "".join(f"\n[{key}]\n{lines(t)}" for key, t in tables.items())
