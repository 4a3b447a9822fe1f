from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_LONGEST_NAME = 30


def _name(help_text: "StrOrPromise" = "") -> forms.CharField:
    typing = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
    widget = forms.TextInput(typing)
    return forms.CharField(
        label=_("Name"), max_length=_LONGEST_NAME, help_text=help_text, widget=widget
    )


def _password(label: "StrOrPromise", purpose: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": purpose}, render_value=True)
    return forms.CharField(label=label, max_length=200, strip=False, widget=widget, **options)


def _new_password(label: "StrOrPromise") -> forms.CharField:
    return _password(label, "new-password", help_text=_("At least 8 characters."))


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("This name and password do not belong together."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.label = _("Name")
        # Django sets the field's length here, but gives it no check of that.
        name.validators = [*name.validators, MaxLengthValidator(_LONGEST_NAME)]


class SignUpForm(forms.Form):
    username = _name(_("You log in with it, and others see it. No spaces or accents."))
    password = _new_password(_("Password"))


class RecoverForm(forms.Form):
    username = _name()
    code = forms.CharField(
        label=_("Recovery code"), max_length=100, help_text=_("You got it when you signed up.")
    )
    password = _new_password(_("New password"))


class ResetForm(forms.Form):
    password = _new_password(_("New password"))


class ChangeForm(forms.Form):
    current = _password(_("Current password"), "current-password", required=False)
    password = _new_password(_("New password"))
    end_tokens = forms.BooleanField(
        label=_("End my API tokens too"),
        help_text=_("Tick this if somebody else may have known your password."),
        required=False,
    )


class PasswordForm(forms.Form):
    current = _password(_("Your password"), "current-password", required=False)


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=60, required=False)
