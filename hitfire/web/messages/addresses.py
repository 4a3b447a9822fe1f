"""Pages for one's own email address: an account's, and stopping email to any."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from hitfire.web.accounts.forms import PasswordForm
from hitfire.web.forms import errors_in
from hitfire.web.guard import guard, member
from tournaments.access import Need
from tournaments.accounts import passwords
from tournaments.outbox import account_mail, mail


class AddressForm(PasswordForm):
    email = forms.EmailField(
        label=_("Email"),
        max_length=254,
        required=False,
        help_text=_("Leave this empty to remove your address."),
    )
    field_order = ["email"]


class ForgottenForm(forms.Form):
    name = forms.CharField(label=_("Your account’s name or email"), max_length=254)


@guard(Need.USER)
def address(request: HttpRequest) -> HttpResponse:
    user = member(request)
    form = AddressForm(request.POST or None, initial={"email": user.email})
    if form.is_valid():
        with errors_in(form):
            account_mail.set_email(user=user, **form.cleaned_data)
            asked = _("An email is on its way. Open the link in it to confirm your address.")
            messages.success(request, asked if form.cleaned_data["email"] else _("It is removed."))
            return redirect("account")
    words = {
        "title": _("Your email"),
        "lead": _("It is used only to reset a forgotten password."),
        "button": _("Save"),
    }
    return render(request, "accounts/enter.html", {**words, "form": form})


@guard(Need.KEY)
@never_cache
def confirm(request: HttpRequest, confirmation_key: str) -> HttpResponse:
    """It takes a tap, as mail filters open every link."""
    asked = account_mail.find_confirmation(confirmation_key)
    if request.method == "POST":
        account_mail.confirm(key=confirmation_key)
        messages.success(request, _("Your address is confirmed."))
        return redirect("account")
    facts = {"email": asked.email, "name": asked.user.username}
    words = {
        "title": _("Confirm your address"),
        "lead": _("%(email)s can then reset the password of the account %(name)s.") % facts,
        "button": _("Confirm"),
    }
    return render(request, "accounts/enter.html", words)


@guard(Need.ANYONE)
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST or None)
    if form.is_valid():
        with errors_in(form):
            passwords.count_new_password(request)
            account_mail.ask_for_reset(**form.cleaned_data)
            messages.success(request, _("If that account has an email, a link is on its way."))
            return redirect("login")
    words = {"title": _("Reset your password by email"), "button": _("Send me a link")}
    return render(request, "accounts/enter.html", {**words, "form": form})


# A mail program's own button posts here with no token (RFC 8058), and follows no redirect.
@csrf_exempt
@guard(Need.KEY)
@never_cache
def mailbox(request: HttpRequest, mailbox_key: str) -> HttpResponse:
    found = mail.find_mailbox(mailbox_key)
    if request.method == "POST":
        found = mail.set_stopped(key=mailbox_key, stopped=request.POST.get("do") != "resume")
    return render(request, "messages/mailbox.html", {"mailbox": found})
