"""What other pages show of email and webhooks."""

from django import template
from django.conf import settings

from tournaments.outbox import deliveries
from tournaments.outbox.models import Delivery, Webhook
from tournaments.outbox.webhooks import Owner

register = template.Library()


@register.simple_tag
def sends_email() -> bool:
    return settings.SENDS_EMAIL


@register.simple_tag
def failed_delivery(owner: Owner) -> Delivery | None:
    return deliveries.troubled(owner).first()


@register.filter
def topic_words(topics: list[str]) -> str:
    return ", ".join(str(Webhook.Topic(topic).label) for topic in topics)
