"""The ways into an account: log in, sign up, and set a forgotten password."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.views import LoginView, LogoutView
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from hitfire.web.accounts import forms
from hitfire.web.forms import errors_in
from hitfire.web.guard import guard
from tournaments.access import Need
from tournaments.accounts import passwords, signup
from tournaments.accounts.models import User

_log_in = LoginView.as_view(template_name="accounts/login.html", form_class=forms.LoginForm)


@guard(Need.ANYONE)
def log_in(request: HttpRequest) -> Any:
    if request.method == "POST":
        passwords.count_log_in(request)
    return _log_in(request)


log_out = guard(Need.ANYONE)(LogoutView.as_view(next_page="tournaments"))


@guard(Need.ANYONE)
def sign_up(request: HttpRequest) -> HttpResponse:
    words = {"title": _("Sign up"), "button": _("Create the account"), "offer_login": True}
    return _enter(request, forms.SignUpForm, signup.sign_up, words)


@guard(Need.KEY)
def welcome(request: HttpRequest, key: str) -> HttpResponse:
    signup.check_welcome(key)
    words = {
        "title": _("Welcome to Hitfire"),
        "lead": _(
            "Create the first account. It can set up tournaments and appoint other organizers."
        ),
        "button": _("Create the account"),
        "then": reverse("new-tournament"),
    }
    return _enter(request, forms.SignUpForm, lambda **d: signup.sign_up_host(key=key, **d), words)


@guard(Need.ANYONE)
def recover(request: HttpRequest) -> HttpResponse:
    words = {
        "title": _("Forgotten password"),
        "lead": _(
            "If you have lost your recovery code, ask whoever hosts this service "
            "for a link that resets your password. "
            "A reset also ends the account’s API tokens."
        ),
        "button": _("Set the password"),
        "offer_email": settings.SENDS_EMAIL,
    }
    return _enter(request, forms.RecoverForm, passwords.recover, words)


@guard(Need.KEY)
def reset(request: HttpRequest, username: str, key: str) -> HttpResponse:
    user = passwords.user_to_reset(username, key)

    def set_password(password: str) -> User:
        passwords.set_password(user=user, password=password)
        return user

    words = {
        "title": _("A new password for %(name)s") % {"name": user.username},
        "button": _("Set the password"),
    }
    return _enter(request, forms.ResetForm, set_password, words)


def _enter(
    request: HttpRequest, kind: type[Form], act: Callable[..., User], words: dict[str, Any]
) -> HttpResponse:
    """A form that ends logged in, on a page with the account's new recovery code."""
    form = kind(request.POST if request.method == "POST" else None)
    then = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(then, allowed_hosts=None):
        then = words.get("then", reverse("tournaments"))
    if form.is_valid():
        with errors_in(form):
            passwords.count_new_password(request)
            user = act(**form.cleaned_data)
            auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            return show_code(request, user, then)
    return render(request, "accounts/enter.html", {**words, "form": form, "then": then})


def show_code(request: HttpRequest, user: User, then: str) -> HttpResponse:
    context = {"code": passwords.new_recovery_code(user=user), "then": then}
    response = render(request, "accounts/code.html", context)
    response["Cache-Control"] = "no-store"
    return response
