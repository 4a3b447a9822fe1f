"""The queue of deliveries, which is also their log."""

import logging
from datetime import timedelta
from typing import Any

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from tournaments.core.models import Tournament
from tournaments.names import tidy
from tournaments.outbox import letters, posts
from tournaments.outbox.models import Delivery
from tournaments.outbox.outcomes import Deferred, Failed, Rejected, Skipped
from tournaments.outbox.webhooks import Owner

logger = logging.getLogger(__name__)

State = Delivery.State

# Seconds before each further attempt.
WAITS = (5, 30, 120, 600, 1800, 3600, 7200, 14_400, 28_800, 43_200)
# Longer than an attempt can take. After it, another worker takes over from one that died.
_LEASE = timedelta(minutes=3)
_LONGEST_DEFERRAL = timedelta(days=2)
_KEPT_FOR = timedelta(days=30)


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now()).order_by("id")


def due_lanes() -> list[str]:
    """Those that have not failed come first."""
    lanes = due().values("lane").annotate(tried=Max("attempts")).order_by("tried")
    return [row["lane"] for row in lanes]


def deliver_next(lane: str) -> bool:
    """Try a lane's oldest due delivery, outside any transaction, and say whether there was one."""
    delivery = due().filter(lane=lane).first()
    if delivery is None:
        return False
    row, lease = Delivery.objects.filter(id=delivery.id), timezone.now() + _LEASE
    if row.filter(due_at=delivery.due_at).update(due_at=lease):
        outcome = _attempt(delivery)
        row.filter(due_at=lease).update(**outcome)
    return True


def log_of(owner: Owner) -> QuerySet[Delivery]:
    """Newest first. What a club's webhook posts is in the club's log, and not the tournament's."""
    if isinstance(owner, Tournament):
        theirs = Q(webhook__in=owner.webhooks.all()) | Q(tournament=owner, webhook=None)
    else:
        theirs = Q(webhook__in=owner.webhooks.all()) | Q(member__in=owner.members.all())
    return Delivery.objects.filter(theirs).select_related("webhook")


def troubled(owner: Owner) -> QuerySet[Delivery]:
    """Those that have failed, for now or for good."""
    return log_of(owner).filter(state__in=(State.WAITING, State.FAILED), attempts__gt=0)


def try_again(*, owner: Owner) -> int:
    """Make all that failed due at once, each with a full set of attempts. Gives how many."""
    failed = Delivery.objects.filter(id__in=troubled(owner).values("id"))
    return failed.update(state=State.WAITING, attempts=0, due_at=timezone.now())


def forget_old() -> None:
    """What has failed stays, so that it can still be tried again."""
    old = Delivery.objects.filter(created_at__lt=timezone.now() - _KEPT_FOR)
    old.filter(state__in=(State.SENT, State.SKIPPED)).delete()


def _attempt(delivery: Delivery) -> dict[str, Any]:
    try:
        if delivery.webhook:
            posts.send(delivery, delivery.webhook)
        else:
            letters.send(delivery)
    except Skipped as why:
        return {"state": State.SKIPPED, "due_at": None, "reason": str(why)}
    except Failed as failure:
        return _after(delivery, failure)
    except Exception:
        logger.exception("Delivery %s failed, and will be tried again.", delivery.id)
        return _after(
            delivery,
            Failed(gettext_noop("Something went wrong here. The service's log says what.")),
        )
    sent = {"state": State.SENT, "sent_at": timezone.now(), "attempts": delivery.attempts + 1}
    return {**sent, "due_at": None, "reason": ""}


def _after(delivery: Delivery, failure: Failed) -> dict[str, Any]:
    now, reason = timezone.now(), tidy(str(failure))[:300]
    if isinstance(failure, Deferred) and now - delivery.created_at < _LONGEST_DEFERRAL:
        later = {"due_at": now + timedelta(seconds=failure.wait), "reason": reason}
        if failure.lane:
            due().filter(lane=delivery.lane).update(**later)
        return later
    if delivery.user_id:
        # An account's email is in no organizer's log.
        logger.warning("An account's email failed: %s", reason.replace(delivery.email, "[email]"))
    tried = {"attempts": delivery.attempts + 1, "reason": reason}
    if isinstance(failure, Rejected) or delivery.attempts >= len(WAITS):
        return {**tried, "state": State.FAILED, "due_at": None}
    return {**tried, "due_at": now + timedelta(seconds=max(failure.wait, WAITS[delivery.attempts]))}
