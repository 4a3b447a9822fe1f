"""Routes for webhooks, mailings and their log. A tournament and a club have the same ones."""

from typing import Any

from django.urls import URLPattern, path
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, paged, route
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.members.models import Club
from tournaments.outbox import deliveries, mail, webhooks
from tournaments.outbox.models import Delivery, Webhook


def owner_in(found: dict[str, Any]) -> webhooks.Owner:
    owner: webhooks.Owner = found.get("tournament") or found["club"]
    return owner


class WebhookSerializer(serializers.Serializer[Webhook]):
    id = serializers.CharField(read_only=True)
    url = serializers.CharField(max_length=500)
    format = serializers.ChoiceField(
        Webhook.Format.values, required=False, help_text="By default, it follows from the address."
    )
    topics = serializers.ListField(
        child=serializers.ChoiceField(Webhook.Topic.values),
        required=False,
        max_length=len(Webhook.Topic),
        help_text="By default, all.",
    )
    secret = serializers.CharField(read_only=True, help_text="For checking a post's signature.")
    active = serializers.SerializerMethodField(help_text="Whoever added it is still on the staff.")

    def get_active(self, webhook: Webhook) -> bool:
        return webhooks.is_active(webhook)


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    kind = serializers.CharField()
    state = serializers.CharField(help_text="waiting, sent, failed or skipped")
    recipient = serializers.CharField(help_text="An email address, or a webhook's host.")

    class Meta:
        model = Delivery
        fields = [
            *("id", "kind", "recipient", "webhook", "state", "attempts", "reason"),
            *("created_at", "due_at", "sent_at"),
        ]


class QueuedSerializer(serializers.Serializer[Any]):
    queued = serializers.IntegerField()


class EntrantMailingSerializer(serializers.Serializer[Any]):
    entrant = serializers.IntegerField(required=False, help_text="Send only this one's, again.")


class MemberMailingSerializer(serializers.Serializer[Any]):
    member = serializers.CharField(required=False, help_text="Send only this one's, again.")


class EntrantLinks(Endpoint):
    @route(Need.MANAGE, QueuedSerializer, status=202, request=EntrantMailingSerializer)
    def post(self, request: Request, tournament: Tournament) -> object:
        """Email their private link to each entrant who has not had it."""
        given = self.body(EntrantMailingSerializer)
        return {"queued": mail.send_links(tournament=tournament, by=self.member, **given)}


class MemberLinks(Endpoint):
    @route(Need.CLUB_STAFF, QueuedSerializer, status=202, request=MemberMailingSerializer)
    def post(self, request: Request, club: Club) -> object:
        """Email their private link to each member who has not had it."""
        given = self.body(MemberMailingSerializer)
        return {"queued": mail.send_member_links(club=club, by=self.member, **given)}


def routes(need: Need, kind: str) -> list[URLPattern]:
    """The routes below a `kind` of owner, tournament or club, for those who meet `need` there."""

    class Webhooks(Endpoint):
        @paged(
            need,
            WebhookSerializer,
            description=f"The {kind}'s webhooks, to which its draws and results are posted.",
        )
        def get(self, request: Request, **found: Any) -> Rows:
            return owner_in(found).webhooks.all()

        @route(
            need,
            WebhookSerializer,
            status=201,
            request=WebhookSerializer,
            description=f"Add a webhook to the {kind}, or change the one that has this `url`.",
        )
        def post(self, request: Request, **found: Any) -> object:
            given = self.body(WebhookSerializer)
            return webhooks.add(owner=owner_in(found), by=self.member, **given)

    class OneWebhook(Endpoint):
        @route(need, description=f"Remove one of the {kind}'s webhooks, with its deliveries.")
        def delete(self, request: Request, webhook_id: str, **found: Any) -> None:
            webhooks.remove(owner=owner_in(found), webhook_id=webhook_id, by=self.member)

    class Secret(Endpoint):
        @route(
            need,
            WebhookSerializer,
            description=f"Replace the secret that signs the posts to one of the {kind}'s webhooks.",
        )
        def post(self, request: Request, webhook_id: str, **found: Any) -> object:
            owner = owner_in(found)
            return webhooks.replace_secret(owner=owner, webhook_id=webhook_id, by=self.member)

    class Trial(Endpoint):
        @route(
            need,
            DeliverySerializer,
            status=202,
            description=f"Queue a test post to one of the {kind}'s webhooks.",
        )
        def post(self, request: Request, webhook_id: str, **found: Any) -> object:
            return webhooks.send_test(owner=owner_in(found), webhook_id=webhook_id, by=self.member)

    class Deliveries(Endpoint):
        @paged(
            need,
            DeliverySerializer,
            description=f"The {kind}'s emails and webhook posts, with how each went, newest first.",
        )
        def get(self, request: Request, **found: Any) -> Rows:
            return deliveries.log_of(owner_in(found))

    class Retry(Endpoint):
        @route(
            need,
            QueuedSerializer,
            status=202,
            description=f"Try the {kind}'s failed emails and webhook posts again now.",
        )
        def post(self, request: Request, **found: Any) -> object:
            return {"queued": deliveries.try_again(owner=owner_in(found))}

    return [
        path("webhooks/", Webhooks.as_view()),
        path("webhooks/<str:webhook_id>/", OneWebhook.as_view()),
        path("webhooks/<str:webhook_id>/secret/", Secret.as_view()),
        path("webhooks/<str:webhook_id>/test/", Trial.as_view()),
        path("deliveries/", Deliveries.as_view()),
        path("deliveries/retry/", Retry.as_view()),
    ]
