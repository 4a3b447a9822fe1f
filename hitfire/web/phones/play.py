"""Play now: start a match against bots, or with friends who follow an invitation."""

from typing import Any, cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from engine import Rules, RulesError
from engine.editions import BUILT_IN
from engine.options import fits
from hitfire.web.guard import guard, visitor
from hitfire.web.own_seats import own_seats, seat_path, sit_down, ways_back
from tournaments import rates
from tournaments.access import Need
from tournaments.core.inputs import Choice
from tournaments.core.spec import RULES
from tournaments.errors import Refused
from tournaments.matches.models import Match
from tournaments.phones import casual
from tournaments.phones.opponents import LEVELS

_LENGTHS = {"game": {"max_games": 1}, "200": {"target": 200}, "500": {"target": 500}}
# Each tick, with the option that it sets and its words.
_HOUSE_RULES = {
    "stacking": ({"stacking": True}, _("Stacking: answer a Hit or Draw card with your own")),
    "seven_zero": ({"seven_zero": True}, _("Seven-zero: a 7 swaps hands, a 0 passes them on")),
    "bluffing": ({"bluffing": False}, _("No bluffing: nobody challenges a Wild Draw 4")),
}
_LEVEL_NAMES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
DEFAULTS = {
    "edition": "attack",
    "players": "4",
    "length": "500",
    "level": "medium",
    "scoring": "winner",
}
_SCORING = cast(Choice, RULES["scoring"])
_GUIDED_SECONDS = 600

# The last choices, in the session.
_CHOICES = "play_choices"


class GuestForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=casual.LONGEST_NAME,
        required=False,
        widget=forms.TextInput({"placeholder": _("Guest"), "autocomplete": "nickname"}),
    )


class PlayForm(GuestForm):
    edition = forms.ChoiceField(choices=[(name, name) for name in BUILT_IN])
    players = forms.TypedChoiceField(
        label=_("Players, you included"), choices=[(n, n) for n in range(2, 11)], coerce=int
    )
    level = forms.ChoiceField(
        label=_("Bots"),
        choices=[(name, _LEVEL_NAMES[name]) for name in LEVELS],
        widget=forms.RadioSelect,
    )
    length = forms.ChoiceField(
        # Translators: the choices are "One game", and 200 or 500 points.
        label=_("Play for"),
        choices=[("game", _("One game")), ("200", "200"), ("500", "500")],
        widget=forms.RadioSelect,
    )
    house = forms.MultipleChoiceField(
        label=_("House rules, which differ from the leaflet"),
        choices=[(key, words) for key, (_option, words) in _HOUSE_RULES.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    scoring = forms.ChoiceField(label=_("Scoring"), choices=_SCORING.choices.items())

    def clean(self) -> None:
        chosen = self.cleaned_data
        try:
            if "edition" in chosen and "players" in chosen:
                Rules.from_dict({"edition": chosen["edition"]}).check_players(chosen["players"])
        except RulesError as error:
            self.add_error("players", str(error))

    def by_box(self) -> dict[str, Any]:
        """For play.js: how many each box seats, and the house rules that it can add."""
        return {
            name: {"players": box.max_players, "house": _house_rules_for(name)}
            for name, box in BUILT_IN.items()
        }

    def table(self, *, with_friends: bool) -> dict[str, Any]:
        """The arguments of `casual.set_up`."""
        chosen = self.cleaned_data
        others, level = chosen["players"] - 1, chosen["level"]
        rules = {"edition": chosen["edition"], "scoring": chosen["scoring"]}
        for key in set(chosen["house"]) & set(_house_rules_for(chosen["edition"])):
            rules |= _HOUSE_RULES[key][0]
        return {
            "name": chosen["name"],
            "rules": rules | _LENGTHS[chosen["length"]],
            "bots": [] if with_friends else [level] * others,
            "friends": others if with_friends else 0,
            "reserves": [level],
        }

    def first_game(self) -> dict[str, Any]:
        """With three at the table, a Skip and a Reverse do different things."""
        return {
            "name": self.cleaned_data["name"],
            "rules": {"edition": self.cleaned_data["edition"], "max_games": 1},
            "bots": ["easy"] * 2,
            "move_seconds": _GUIDED_SECONDS,
            "guided": True,
        }


def _house_rules_for(edition: str) -> list[str]:
    box = BUILT_IN[edition]
    return [key for key in _HOUSE_RULES if fits(key, box) and key not in box.defaults]


@guard(Need.ANYONE)
@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest) -> HttpResponse:
    """What a post leaves out is as it was last time, so that one button is a whole form."""
    last = {**DEFAULTS, **request.session.get(_CHOICES, {})}
    # A session may hold a level that is no longer offered.
    last["level"] = last["level"] if last["level"] in LEVELS else DEFAULTS["level"]
    posted, given = request.method == "POST", {**last, **request.POST.dict()}
    # A post with a box comes from the whole form, where no tick means no house rule.
    if "edition" in request.POST:
        given["house"] = request.POST.getlist("house")
    form = PlayForm(given if posted else None, initial=last)
    status = 400 if posted else 200
    if form.is_valid():
        guided, with_friends = "guided" in request.POST, "friends" in request.POST
        table = form.first_game() if guided else form.table(with_friends=with_friends)
        try:
            seat = casual.set_up(**table, user=visitor(request), address=rates.address(request))
        except Refused as error:
            form.add_error(None, str(error))
            status = error.status
        else:
            request.session[_CHOICES] = form.cleaned_data
            return sit_down(request, seat)
    context = {"form": form, "back": ways_back(request)}
    return render(request, "phones/play.html", context, status=status)


@guard(Need.KEY)
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, match: Match) -> HttpResponse:
    invite = request.GET.get("key", "")
    casual.check_invite(match, invite)
    if mine := [seat for seat in own_seats(request) if seat.match_id == match.id]:
        return redirect(seat_path(mine[0]))
    last = request.session.get(_CHOICES, {})
    form = GuestForm(request.POST if request.method == "POST" else None, initial=last)
    seats = list(match.seats.all())
    free = casual.free_seats(seats)
    if free and form.is_valid():
        name = form.cleaned_data["name"]
        seat = casual.join(match=match, invite=invite, name=name, user=visitor(request))
        request.session[_CHOICES] = {**last, "name": name}
        return sit_down(request, seat)
    context = {"match": match, "form": form, "host": seats[match.casual.host], "free": free}
    return render(request, "phones/join.html", context, status=400 if form.errors else 200)
