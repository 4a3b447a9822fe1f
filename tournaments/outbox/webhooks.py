"""What staff do with the webhooks of a tournament or a club."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import rates
from tournaments.access import Need, holds
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import lock_tournament
from tournaments.core.models import Tournament
from tournaments.errors import Conflict, NotFound, Refused
from tournaments.language import current_language
from tournaments.members.lookups import is_staff, lock_club
from tournaments.members.models import Club
from tournaments.names import tidy
from tournaments.outbox.addresses import check_url
from tournaments.outbox.models import Delivery, Webhook, new_signing_secret

Owner = Tournament | Club

MOST = 5
_CHATS = {
    "discord.com": Webhook.Format.DISCORD,
    "discordapp.com": Webhook.Format.DISCORD,
    "slack.com": Webhook.Format.SLACK,
}


@transaction.atomic
def add(
    *, owner: Owner, url: str, by: User, format: str = "", topics: Sequence[str] | None = None
) -> Webhook:
    """With no format, a chat's address gives its own. Adding an address again changes it."""
    check_url(url := tidy(url))
    if topics is not None and not topics:
        raise Refused(_("Choose something to post."), key="topics")
    owner = _lock(owner)
    if owner.webhooks.exclude(url=url).count() >= MOST:
        raise Conflict(_("There can be %(most)s webhooks. Remove one first.") % {"most": MOST})
    domain = ".".join((urlsplit(url).hostname or "").split(".")[-2:])
    values = {
        "format": format or _CHATS.get(domain, Webhook.Format.JSON),
        "topics": [one for one in Webhook.Topic.values if topics is None or one in topics],
        "added_by": by,
        "language": current_language(),
    }
    webhook = owner.webhooks.update_or_create(url=url, defaults=values)[0]
    _note(owner, by, gettext_noop("Set a webhook to %(host)s.") % {"host": webhook.host})
    return webhook


def find(owner: Owner, webhook_id: str) -> Webhook:
    if webhook_id.isalnum() and (found := owner.webhooks.filter(id=webhook_id).first()):
        return found
    raise NotFound(_("There is no such webhook."))


@transaction.atomic
def remove(*, owner: Owner, webhook_id: str, by: User) -> None:
    webhook = find(_lock(owner), webhook_id)
    webhook.delete()
    _note(owner, by, gettext_noop("Removed the webhook to %(host)s.") % {"host": webhook.host})


@transaction.atomic
def replace_secret(*, owner: Owner, webhook_id: str, by: User) -> Webhook:
    webhook = find(_lock(owner), webhook_id)
    webhook.secret = new_signing_secret()
    webhook.save(update_fields=["secret"])
    _note(
        owner,
        by,
        gettext_noop("Replaced the secret of the webhook to %(host)s.") % {"host": webhook.host},
    )
    return webhook


@transaction.atomic
def send_test(*, owner: Owner, webhook_id: str, by: User) -> Delivery:
    rates.limit("tests", by.id, most=10, per="minute")
    webhook = find(_lock(owner), webhook_id)
    return Delivery.objects.create(kind=Delivery.Kind.TEST, lane=lane_of(webhook), webhook=webhook)


def lane_of(webhook: Webhook) -> str:
    return f"w:{webhook.id}"


def is_active(webhook: Webhook) -> bool:
    """Somebody who was removed must not go on hearing through an address of their own."""
    user = webhook.added_by
    return holds(Need.MANAGE, user, webhook.tournament) or is_staff(user, webhook.club_id)


def _lock(owner: Owner) -> Owner:
    return lock_tournament(owner.id) if isinstance(owner, Tournament) else lock_club(owner.id)


def _note(owner: Owner, by: User, what: str) -> None:
    if isinstance(owner, Tournament):
        note(owner, by, "webhook", what)
