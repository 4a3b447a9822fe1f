"""Routes for one's own email address: an account's, and stopping email to any."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, route
from tournaments.access import Need
from tournaments.accounts import passwords
from tournaments.outbox import account_mail, mail


class AddressSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(max_length=254, allow_blank=True)
    current = serializers.CharField(
        max_length=200, trim_whitespace=False, default="", allow_blank=True, write_only=True
    )


class ForgottenSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=254, help_text="The account's name or its address.")


class MailboxSerializer(serializers.Serializer[Any]):
    stopped = serializers.BooleanField()


class Address(Endpoint):
    @route(Need.USER, AddressSerializer)
    def get(self, request: Request) -> object:
        """Your confirmed address, which is empty if you have none."""
        return self.member

    @route(Need.USER, request=AddressSerializer)
    def put(self, request: Request) -> None:
        """Send a link that confirms this address, or remove yours. `current` is your password."""
        account_mail.set_email(user=self.member, **self.body(AddressSerializer))


class Confirm(Endpoint):
    @route(Need.KEY)
    def post(self, request: Request, confirmation_key: str) -> None:
        """Confirm an address with the key from its email."""
        account_mail.confirm(key=confirmation_key)


class Forgotten(Endpoint):
    @route(Need.ANYONE, request=ForgottenSerializer)
    def post(self, request: Request) -> None:
        """Email a link that resets the password. The answer is the same for any name."""
        passwords.count_new_password(request)
        account_mail.ask_for_reset(**self.body(ForgottenSerializer))


class Mailbox(Endpoint):
    @route(Need.KEY, MailboxSerializer)
    def get(self, request: Request, mailbox_key: str) -> object:
        """Whether the address that was sent this key has stopped email."""
        return mail.find_mailbox(mailbox_key)

    @route(Need.KEY, MailboxSerializer, request=MailboxSerializer)
    def put(self, request: Request, mailbox_key: str) -> object:
        """Stop all email to that address but password resets, or let it come again."""
        return mail.set_stopped(key=mailbox_key, **self.body(MailboxSerializer))
