"""Routes for one's own account, and a host's routes for everybody's."""

from typing import Any

from django.contrib.auth import authenticate
from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, absolute, paged, route
from tournaments.access import Need
from tournaments.accounts import levels, passwords, signup, tokens
from tournaments.accounts.models import Token, User
from tournaments.accounts.names import find_user
from tournaments.errors import LoginNeeded


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=200, trim_whitespace=False, **options)


class AccountSerializer(serializers.Serializer[User]):
    username = serializers.CharField()
    level = serializers.SerializerMethodField(help_text="member, organizer or host")

    def get_level(self, user: User) -> str:
        return levels.level_of(user)


class CredentialsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=30)
    password = _password()


class RecoverySerializer(CredentialsSerializer):
    code = serializers.CharField(max_length=100)


class PasswordChangeSerializer(serializers.Serializer[Any]):
    current = _password(default="", allow_blank=True)
    password = _password()
    end_tokens = serializers.BooleanField(default=False, help_text="All, even the one in use.")


class RecoveryCodeSerializer(serializers.Serializer[Any]):
    recovery_code = serializers.CharField(help_text="It resets the password, and is shown once.")


class SecretSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="It is shown once.")


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = ["id", "label", "created_at"]


def _new_code(user: User) -> object:
    return {"recovery_code": passwords.new_recovery_code(user=user)}


class SignUp(Endpoint):
    @route(Need.ANYONE, RecoveryCodeSerializer, status=201, request=CredentialsSerializer)
    def post(self, request: Request) -> object:
        """Sign up: make a new account."""
        passwords.count_new_password(request)
        return _new_code(signup.sign_up(**self.body(CredentialsSerializer)))


class LogIn(Endpoint):
    @route(Need.ANYONE, SecretSerializer, status=201, request=CredentialsSerializer)
    def post(self, request: Request) -> object:
        """Trade a name and a password for a new token."""
        passwords.count_log_in(request)
        user = authenticate(request._request, **self.body(CredentialsSerializer))
        if not isinstance(user, User):
            raise LoginNeeded(_("This name and password do not belong together."))
        return {"token": tokens.request_token(user=user, label=Token.OF_LOGIN)}


class Recover(Endpoint):
    @route(Need.ANYONE, RecoveryCodeSerializer, request=RecoverySerializer)
    def post(self, request: Request) -> object:
        """Set a new password with the account's recovery code. Its tokens end."""
        passwords.count_new_password(request)
        return _new_code(passwords.recover(**self.body(RecoverySerializer)))


class Account(Endpoint):
    @route(Need.USER, AccountSerializer)
    def get(self, request: Request) -> object:
        """The account that you are calling as."""
        return self.member


class Password(Endpoint):
    @route(Need.USER, RecoveryCodeSerializer, request=PasswordChangeSerializer)
    def post(self, request: Request) -> object:
        """Change your password. Your tokens stay valid unless you send `end_tokens`."""
        passwords.change_password(user=self.member, **self.body(PasswordChangeSerializer))
        return _new_code(self.member)


class Tokens(Endpoint):
    @paged(Need.USER, TokenSerializer)
    def get(self, request: Request) -> Rows:
        """Your API tokens, newest first. Their secrets are not shown again."""
        return self.member.tokens.order_by("-id")

    @route(Need.USER, SecretSerializer, status=201, request=TokenSerializer)
    def post(self, request: Request) -> object:
        """Make an API token. Its secret is shown only in this answer."""
        label = self.body(TokenSerializer).get("label", "")
        return {"token": tokens.request_token(user=self.member, label=label)}


class OneToken(Endpoint):
    @route(Need.USER)
    def delete(self, request: Request, number: int) -> None:
        """Revoke one of your API tokens."""
        tokens.revoke_token(user=self.member, number=number)


class LevelSerializer(serializers.Serializer[Any]):
    level = serializers.ChoiceField(list(levels.LEVELS))


class ResetLinkSerializer(serializers.Serializer[Any]):
    link = serializers.CharField()


class Accounts(Endpoint):
    @paged(Need.HOST, AccountSerializer)
    def get(self, request: Request) -> Rows:
        """Every account with its level. Only a host may list them."""
        return levels.accounts()


class Level(Endpoint):
    @route(Need.HOST, AccountSerializer, request=LevelSerializer)
    def put(self, request: Request, username: str) -> object:
        """Set an account's level. An organizer creates tournaments; a host also sets levels."""
        user = find_user(username)
        levels.appoint(user=user, by=self.member, **self.body(LevelSerializer))
        return user


class ResetLink(Endpoint):
    @route(Need.HOST, ResetLinkSerializer)
    def post(self, request: Request, username: str) -> object:
        """Make a link with which the account's owner can set a password, once and within a day."""
        return {"link": absolute(request, passwords.reset_path(find_user(username)))}


class NewToken(Endpoint):
    @route(Need.USER, SecretSerializer, status=201)
    def post(self, request: Request, number: int) -> object:
        """Revoke a token, and make another with its label."""
        return {"token": tokens.replace_token(user=self.member, number=number)}


urlpatterns = [
    path("account/", Account.as_view()),
    path("account/signup/", SignUp.as_view()),
    path("account/login/", LogIn.as_view()),
    path("account/recover/", Recover.as_view()),
    path("account/password/", Password.as_view()),
    path("account/tokens/", Tokens.as_view()),
    path("account/tokens/<int:number>/", OneToken.as_view()),
    path("accounts/", Accounts.as_view()),
    path("accounts/<str:username>/level/", Level.as_view()),
    path("accounts/<str:username>/reset/", ResetLink.as_view()),
    path("account/tokens/<int:number>/replace/", NewToken.as_view()),
]
