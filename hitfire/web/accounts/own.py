"""One's own account: tokens, password and recovery code."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from hitfire.web.accounts.forms import ChangeForm, TokenForm
from hitfire.web.accounts.login import show_code
from hitfire.web.forms import errors_in, number_in
from hitfire.web.guard import guard, member
from tournaments.access import Need, own_tournaments
from tournaments.accounts import passwords, tokens


@guard(Need.USER)
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = member(request)
    form = TokenForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with errors_in(form):
            if number := number_in(request.POST.get("replace")):
                secret = tokens.replace_token(user=user, number=number)
            else:
                secret = tokens.request_token(user=user, **form.cleaned_data)
            context = {"form": TokenForm(), "secret": secret}
    context["tournaments"] = own_tournaments(user).order_by("-created_at")[:20]
    context["tokens"] = user.tokens.order_by("-id")
    return render(request, "accounts/account.html", context)


@guard(Need.USER)
@require_POST
def revoke_token(request: HttpRequest, number: int) -> HttpResponse:
    tokens.revoke_token(user=member(request), number=number)
    messages.success(request, _("The token no longer works."))
    return redirect("account")


@guard(Need.USER)
def change_password(request: HttpRequest) -> HttpResponse:
    user = member(request)
    form = ChangeForm(request.POST if request.method == "POST" else None)
    if not user.tokens.exists():
        del form.fields["end_tokens"]
    if form.is_valid():
        with errors_in(form):
            passwords.change_password(user=user, **form.cleaned_data)
            update_session_auth_hash(request, user)
            # Only who knows the password gets a new code, or a borrowed phone would yield one.
            return show_code(request, user, reverse("account"))
    words = {
        "title": _("Change your password"),
        "lead": _("This logs out your other devices, and gives you a new recovery code."),
        "button": _("Change it"),
    }
    return render(request, "accounts/enter.html", {**words, "form": form})
