"""An author's first steps, and the forms that submit a bot and enter it in a tournament."""

from importlib import resources

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from engine import Rules
from engine.declarations import UNDECLARED, undeclared
from engine.editions import BUILT_IN
from hitfire.local import starters
from hitfire.web.bots.ladder import FIRST_EDITION
from hitfire.web.forms import errors_in
from hitfire.web.guard import guard, member, visitor
from tournaments.access import Need, may_read
from tournaments.authors.quotas import why_over_share
from tournaments.bots.lookups import bot_named, visible_bots
from tournaments.bots.programs import ENDINGS
from tournaments.bots.uploads import submit_file
from tournaments.competitions.lookups import competitions_of
from tournaments.core.models import Entrant, Tournament
from tournaments.ladder.standings import standings
from tournaments.rounds.bot_entries import enter_own_bot, open_to_bots, own_entries, take_out
from tournaments.rounds.entrants import may_cancel
from tournaments.rounds.field import why_closed
from tournaments.sizes import BOT_BODY, takes

_TOP = 8


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ",".join(ENDINGS)}),
        help_text=_(
            "A Python file with choose(view, legal), a zip with such a bot.py and its files, or "
            "a .wasm program. Up to 20 MB."
        ),
        error_messages={"required": _("Choose your bot's .py, .zip or .wasm file.")},
    )
    name = forms.CharField(
        label=_("Name"),
        required=False,
        widget=forms.TextInput({"autocapitalize": "none", "placeholder": _("The file's name")}),
        help_text=_("To submit a new version of a bot, give that bot’s name."),
    )
    editions = forms.MultipleChoiceField(
        label=_("It plays"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=lambda: [
            *((name, edition.title) for name, edition in BUILT_IN.items()),
            ("stacking", _("With stacking")),
            ("seven_zero", _("With seven-zero")),
            ("custom", _("An organizer’s own edition, based on one of these")),
        ],
        help_text=_("This decides which trial games, ladders and tournaments it can play."),
    )


@require_safe
@guard(Need.ANYONE)
def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    context = {
        "own": visible_bots(user).filter(author=user) if user else [],
        "competitions": competitions_of(user) if user else [],
        "held_up": user and why_over_share(user.id),
        "rows": standings(FIRST_EDITION)[:_TOP],
        "tournaments": open_to_bots(user)[:_TOP],
    }
    return render(request, "bots/home.html", context)


@require_safe
@guard(Need.ANYONE)
def starter(request: HttpRequest) -> HttpResponse:
    return HttpResponse(
        resources.files(starters).joinpath("bot.py").read_bytes(),
        content_type="text/x-python; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="mybot.py"'},
    )


@takes(BOT_BODY)
@require_http_methods(["GET", "HEAD", "POST"])
@guard(Need.USER)
def submit(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        name = request.GET.get("name", "")
        known = bot_named(member(request).username, name, member(request))
        editions = known.newest.editions if known and known.newest else UNDECLARED
        form = UploadForm(initial={"name": name, "editions": editions})
        return _submit_page(request, form)
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        with errors_in(form):
            bot = submit_file(author=member(request), **form.cleaned_data).bot
            return redirect("bot", bot.author.username, bot.name)
    return _submit_page(request, form)


def _submit_page(request: HttpRequest, form: UploadForm) -> HttpResponse:
    joined = competitions_of(member(request)).filter(competitors__user=member(request))
    context = {"form": form, "competitions": [c for c in joined if c.state == c.State.OPEN]}
    return render(request, "bots/submit.html", context, status=400 if form.errors else 200)


class EntryForm(forms.Form):
    bot = forms.CharField(required=False, max_length=200)
    remove = forms.IntegerField(required=False, min_value=1, max_value=10**6)


@require_http_methods(["GET", "HEAD", "POST"])
@guard(Need.AUTHOR)
def enter(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user = member(request)
    form = EntryForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_in(form):
            if number := form.cleaned_data["remove"]:
                take_out(tournament=tournament, number=number, by=user)
                messages.success(request, _("Your bot is out of the tournament."))
            else:
                entry = enter_own_bot(tournament=tournament, name=form.cleaned_data["bot"], by=user)
                waits = entry.status == Entrant.Status.WAITING
                done = _("%(name)s is on the waiting list.") if waits else _("%(name)s is entered.")
                messages.success(request, done % {"name": entry.bot})
            return redirect(request.get_full_path())
    entries = {e.version.bot_id: e for e in own_entries(tournament, user) if e.version}
    rules = Rules.from_dict(tournament.rules)
    rows = [
        (
            bot,
            entry,
            entry and may_cancel(tournament, entry),
            bot.playing and undeclared(rules, bot.playing.editions),
        )
        for bot in visible_bots(user).filter(author=user, competition=None)
        for entry in [entries.get(bot.id)]
    ]
    closed = "" if tournament.takes_bots else _("Here the organizer enters the bots, at the desk.")
    context = {
        "tournament": tournament,
        "form": form,
        "rows": rows,
        "readable": may_read(tournament, user),
        "edition": rules.box.title,
        "closed": why_closed(tournament) or closed,
    }
    return render(request, "bots/enter.html", context, status=400 if form.errors else 200)
