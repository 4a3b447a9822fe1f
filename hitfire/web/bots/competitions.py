"""A competition as its entrants meet it: the code, the consent, the upload and the ladder."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from engine import Rules
from hitfire.web.bots.ladder import bars
from hitfire.web.bots.submissions import UploadForm
from hitfire.web.boxes.words import sections
from hitfire.web.forms import InputForm, errors_beside, errors_in
from hitfire.web.guard import guard, member
from tournaments.access import Need, may_read
from tournaments.authors.quotas import why_held_up
from tournaments.competitions import competitors
from tournaments.competitions.final import on_trial
from tournaments.competitions.lookups import find_competition, opened_by, spaced
from tournaments.competitions.marks import marks
from tournaments.competitions.models import Competition
from tournaments.competitions.spec import COMPETITOR
from tournaments.errors import NotFound
from tournaments.ladder.standings import standings
from tournaments.results.standings import current_standings
from tournaments.rounds.bot_entries import entry_path
from tournaments.sizes import BOT_BODY, takes


class JoinForm(InputForm):
    inputs = COMPETITOR


class EntryForm(forms.Form):
    file = UploadForm.base_fields["file"]


@require_http_methods(["GET", "HEAD", "POST"])
@guard(Need.USER)
def join(request: HttpRequest) -> HttpResponse:
    user, code = member(request), request.GET.get("key", "")
    try:
        found = opened_by(code)
    except NotFound as error:
        context = {"code": code, "error": code and error}
        return render(request, "competitions/code.html", context, status=404 if code else 200)
    if not isinstance(found, Competition):
        return redirect(entry_path(found))
    if found.competitors.filter(user=user).exists():
        return redirect("competition", found.id)
    form = JoinForm(request.POST or None)
    if form.is_valid():
        with errors_beside(form):
            competitors.join(code=code, user=user, agreed="agree" in request.POST, **form.values())
            return redirect("competition", found.id)
    shown = {"competition": found, "form": form, "notice": competitors.NOTICE}
    return render(request, "competitions/join.html", shown, status=400 if form.errors else 200)


@takes(BOT_BODY)
@require_http_methods(["GET", "HEAD", "POST"])
@guard(Need.USER)
def page(request: HttpRequest, competition_id: str) -> HttpResponse:
    user = member(request)
    competition = find_competition(competition_id, user)
    form = EntryForm(request.POST, request.FILES) if request.method == "POST" else EntryForm()
    if form.is_valid():
        with errors_in(form):
            sent = competitors.submit_entry(
                competition=competition, author=user, **form.cleaned_data
            )
            messages.success(request, _("Version %(number)s is in.") % {"number": sent.number})
            return redirect("competition", competition.id)
    bot, final = competition.bots.filter(author=user).first(), competition.final
    ladder, rules = standings(competition.edition, competition.id), Rules(competition.rules)
    organizes = user.id == competition.organizer_id
    context = {
        "competition": competition,
        "form": form,
        "competes": competition.competitors.filter(user=user, removed=False).exists(),
        "notice": competitors.NOTICE,
        "bot": bot,
        "held_up": bot and why_held_up(bot),
        "rows": list(zip(ladder, bars(ladder), strict=True)),
        "places": final and current_standings(final),
        "final_is_readable": final and may_read(final, user),
        "on_trial": on_trial().filter(bot__competition=competition).count(),
        "box": rules.box,
        "sections": sections(rules),
        "organizes": organizes,
        "marks": organizes and marks(competition),
        "code": organizes and spaced(competition.code),
    }
    return render(request, "competitions/page.html", context, status=400 if form.errors else 200)
