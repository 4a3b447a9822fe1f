from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

_LONGEST_NAME = 30


def _name(help_text: str = "") -> forms.CharField:
    typing = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
    widget = forms.TextInput(typing)
    return forms.CharField(
        label="Name", max_length=_LONGEST_NAME, help_text=help_text, widget=widget
    )


def _password(label: str, purpose: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": purpose}, render_value=True)
    return forms.CharField(label=label, max_length=200, strip=False, widget=widget, **options)


def _new_password(label: str) -> forms.CharField:
    return _password(label, "new-password", help_text="At least 8 characters.")


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "This name and password do not belong together.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.label = "Name"
        # Django sets the field's length here, but gives it no check of that.
        name.validators = [*name.validators, MaxLengthValidator(_LONGEST_NAME)]


class SignUpForm(forms.Form):
    username = _name("You log in with it, and others see it. No spaces or accents.")
    password = _new_password("Password")


class RecoverForm(forms.Form):
    username = _name()
    code = forms.CharField(
        label="Recovery code", max_length=100, help_text="You got it when you signed up."
    )
    password = _new_password("New password")


class ResetForm(forms.Form):
    password = _new_password("New password")


class ChangeForm(forms.Form):
    current = _password("Current password", "current-password", required=False)
    password = _new_password("New password")
    end_tokens = forms.BooleanField(
        label=_("End my API tokens too"),
        help_text=_("Tick this if somebody else may have known your password."),
        required=False,
    )


class PasswordForm(forms.Form):
    current = _password("Your password", "current-password", required=False)


class TokenForm(forms.Form):
    label = forms.CharField(label="What is it for?", max_length=60, required=False)
