"""The page of a tournament's or a club's webhooks and mailings, with their log."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from hitfire.web.clubs.frame import framed, viewer_of
from hitfire.web.forms import errors_in, errors_on_top, number_in
from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.members.models import Club
from tournaments.outbox import deliveries, mail, webhooks
from tournaments.outbox.models import Webhook
from tournaments.outbox.webhooks import Owner

_ON_A_WEBHOOK = {
    "test": (webhooks.send_test, _("A test is on its way. The log shows how it went.")),
    "secret": (webhooks.replace_secret, _("Posts are now signed with a new secret.")),
    "remove": (webhooks.remove, _("The webhook is removed.")),
}


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Address"),
        max_length=500,
        help_text=_("Discord gives you one under a channel’s Integrations, and Slack in an app."),
        widget=forms.URLInput({"autocomplete": "off"}),
    )
    format = forms.ChoiceField(
        label=_("Format"),
        choices=[("", _("As the address suggests")), *Webhook.Format.choices],
        required=False,
    )
    topics = forms.MultipleChoiceField(
        label=_("What to post"),
        choices=Webhook.Topic.choices,
        initial=Webhook.Topic.values,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


@guard(Need.MANAGE)
@never_cache
def of_tournament(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def show(**context: Any) -> HttpResponse:
        return render(request, "messages/outbox.html", {"tournament": tournament, **context})

    return _page(request, tournament, show)


@guard(Need.CLUB_STAFF)
@never_cache
def of_club(request: HttpRequest, club: Club) -> HttpResponse:
    return _page(
        request, club, partial(framed, request, viewer_of(request, club), "outbox", "club-outbox")
    )


def _page(request: HttpRequest, owner: Owner, show: Callable[..., HttpResponse]) -> HttpResponse:
    do = request.POST.get("do")
    form = WebhookForm(request.POST if do == "add" else None)
    if form.is_valid():
        with errors_in(form):
            webhooks.add(owner=owner, by=member(request), **form.cleaned_data)
            return redirect(request.path)
    elif do and do != "add":
        with errors_on_top(request):
            _act(request, owner, do)
        return redirect(request.path)
    context = {
        "form": form,
        "sends_email": settings.SENDS_EMAIL,
        "webhooks": [(webhook, webhooks.is_active(webhook)) for webhook in owner.webhooks.all()],
        "troubled": deliveries.troubled(owner).count(),
        "page": Paginator(deliveries.log_of(owner), 25).get_page(request.GET.get("page")),
    }
    return show(**context)


def _act(request: HttpRequest, owner: Owner, do: str) -> None:
    by, given = member(request), request.POST
    if do in _ON_A_WEBHOOK:
        act, done = _ON_A_WEBHOOK[do]
        act(owner=owner, webhook_id=given.get("webhook", ""), by=by)
        messages.success(request, done)
    elif do == "retry":
        deliveries.try_again(owner=owner)
    elif do == "links":
        if isinstance(owner, Tournament):
            entrant = number_in(given["entrant"]) if "entrant" in given else None
            count = mail.send_links(tournament=owner, by=by, entrant=entrant)
        else:
            count = mail.send_member_links(club=owner, by=by, member=given.get("member"))
        sent = ngettext(
            "%(count)s email is on its way.", "%(count)s emails are on their way.", count
        ) % {"count": count}
        messages.success(request, sent if count else _("Everybody with an address has theirs."))
