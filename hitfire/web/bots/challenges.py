"""The form that asks for a challenge, and the page that follows it."""

from typing import Any

from django import forms
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from engine import HOUSE_BOTS
from engine.editions import BUILT_IN
from hitfire.web.bots.forms import MatchesForm
from hitfire.web.bots.lookups import find_own
from hitfire.web.forms import errors_in, number_in
from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.accounts.models import User
from tournaments.authors import challenges
from tournaments.authors.quotas import why_over_share
from tournaments.bots.lookups import visible_bots
from tournaments.bots.models import BotVersion

# Any other is offered from its own page.
_LISTED = 500


class ChallengeForm(MatchesForm, forms.Form):
    """An option's value is a bot's name, with @ and a number for an older version."""

    bot = forms.CharField(label=_("Your bot"), max_length=200)
    opponent = forms.CharField(label=_("Opponent"), max_length=200)
    edition = forms.ChoiceField(
        label=_("Edition"),
        required=False,
        choices=lambda: [
            ("", _("The first that both play")),
            *((n, e.title) for n, e in BUILT_IN.items()),
        ],
        help_text=_("A competition’s bots play by its rules."),
    )
    matches = forms.IntegerField(
        label=_("Matches"),
        required=False,
        widget=forms.NumberInput({"placeholder": challenges.USUAL_MATCHES}),
        min_value=1,
        max_value=challenges.MOST_MATCHES,
    )

    def __init__(self, data: Any, user: User, initial: dict[str, str]) -> None:
        super().__init__(data, initial=initial)
        self.own = _own_versions(user)
        others = visible_bots(user).exclude(author=user).exclude(playing=None)
        classmates_first = others.order_by(
            F("competition").asc(nulls_last=True), "author__username"
        )
        names = [bot.full_name for bot in classmates_first[:_LISTED]]
        if (asked := self["opponent"].value()) and asked not in (*HOUSE_BOTS, *dict(self.own)):
            names.append(asked)
        groups = [
            (_("House bots"), [(name, name) for name in HOUSE_BOTS]),
            (_("Other authors’"), [(name, name) for name in dict.fromkeys(names)]),
            (_("Your own"), self.own),
        ]
        self.fields["bot"].widget = forms.Select(choices=self.own)
        self.fields["opponent"].widget = forms.Select(choices=[one for one in groups if one[1]])


def _own_versions(user: User) -> list[tuple[str, str]]:
    ready = BotVersion.objects.filter(bot__author=user, state=BotVersion.State.READY)
    latest = ready.order_by("-created_at").values_list("bot__name", "number", "id", "bot__playing")
    return [
        (f"{user.username}/{name}" + f"@{number}" * (version != playing), f"{name} v{number}")
        for name, number, version, playing in sorted(latest[:_LISTED], key=lambda row: row[0])
    ]


@require_http_methods(["GET", "HEAD", "POST"])
@guard(Need.USER)
def new(request: HttpRequest) -> HttpResponse:
    user = member(request)
    form = ChallengeForm(request.POST or None, user, request.GET.dict())
    if form.is_valid():
        with errors_in(form):
            (mine, _at, version), (opponent, _at, theirs) = (
                form.cleaned_data[side].partition("@") for side in ("bot", "opponent")
            )
            bot = find_own(request, user.username, mine.rpartition("/")[2])
            made = challenges.challenge(
                bot=bot,
                version=number_in(version) or None,
                opponent=opponent,
                opponent_version=number_in(theirs) or None,
                edition=form.cleaned_data["edition"],
                matches=form.cleaned_data["matches"],
            )
            return redirect("challenge", user.username, bot.name, made.id)
    status = 400 if form.errors else 200
    return render(request, "bots/new_challenge.html", {"form": form}, status=status)


@require_safe
@guard(Need.USER)
def page(request: HttpRequest, author: str, name: str, challenge_id: str) -> HttpResponse:
    bot = find_own(request, author, name)
    found = challenges.find_challenge(bot, challenge_id)
    score = challenges.score_of(found)
    held_up = score.waiting and why_over_share(bot.author_id)
    context = {"bot": bot, "challenge": found, "score": score, "held_up": held_up}
    return render(request, "bots/challenge.html", context)
