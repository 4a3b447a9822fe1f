"""Forms that rename, roll back and delete a bot, or take it off the ladder."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from hitfire.web.bots.lookups import find_own
from hitfire.web.forms import errors_in, errors_on_top, number_in
from hitfire.web.guard import guard
from tournaments.access import Need
from tournaments.authors.upkeep import delete_bot, rename_bot
from tournaments.bots.models import Bot
from tournaments.bots.uploads import set_on_ladder
from tournaments.bots.versions import roll_back
from tournaments.errors import Conflict


class RenameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=200,
        widget=forms.TextInput({"autocapitalize": "none"}),
        help_text=gettext_lazy("Its ratings and entries follow. Played matches keep the old name."),
    )


@require_POST
@guard(Need.USER)
def toggle_ladder(request: HttpRequest, author: str, name: str) -> HttpResponse:
    set_on_ladder(bot=find_own(request, author, name), on_ladder="on" in request.POST)
    return redirect("bot", author, name)


@require_POST
@guard(Need.USER)
def restore(request: HttpRequest, author: str, name: str) -> HttpResponse:
    bot, number = _shown(request, author, name), number_in(request.POST.get("version"))
    with errors_on_top(request):
        roll_back(bot=bot, number=number)
        messages.success(request, _("Version %(number)s plays again.") % {"number": number})
    return redirect("bot", author, name)


@require_http_methods(["GET", "HEAD", "POST"])
@guard(Need.USER)
def rename(request: HttpRequest, author: str, name: str) -> HttpResponse:
    bot = _shown(request, author, name)
    form = RenameForm(request.POST or None, initial={"name": bot.name})
    if form.is_valid():
        with errors_in(form):
            return redirect("bot", author, rename_bot(bot=bot, **form.cleaned_data).name)
    context = {"bot": bot, "form": form}
    return render(request, "bots/upkeep.html", context, status=400 if form.errors else 200)


@require_POST
@guard(Need.USER)
def delete(request: HttpRequest, author: str, name: str) -> HttpResponse:
    bot = _shown(request, author, name)
    with errors_on_top(request):
        delete_bot(bot=bot)
        messages.success(request, _("Deleted %(name)s.") % {"name": bot.name})
        return redirect("bots")
    return redirect("bot-rename", author, name)


def _shown(request: HttpRequest, author: str, name: str) -> Bot:
    """A name can pass to another bot while a page is open, so its forms carry the bot's id."""
    bot = find_own(request, author, name)
    if request.POST.get("bot", bot.id) != bot.id:
        raise Conflict(_("Another bot has this name now. Open its page again."))
    return bot
