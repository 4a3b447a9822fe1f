"""Hands new versions to workers for their trial, under a lease, and stores the verdicts."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from tournaments import jobs
from tournaments.botplay.leases import pause_after
from tournaments.bots.models import Bot, BotVersion
from tournaments.bots.versions import choose_playing
from tournaments.keys import new_key
from tournaments.turns import storable

# Fewer than a worker runs at once, so that one author's endless loops hold up nobody else.
TRIALS_PER_AUTHOR = 2
_LONGEST_REASON = 10_000


def waiting() -> QuerySet[BotVersion]:
    now = timezone.now()
    busy = (
        BotVersion.objects.filter(free_at__gt=now)
        .exclude(lease="")
        .values("bot__author")
        .annotate(trials=Count("id"))
        .filter(trials__gte=TRIALS_PER_AUTHOR)
        .values("bot__author")
    )
    return BotVersion.objects.filter(free_at__lte=now).exclude(bot__author__in=busy)


@transaction.atomic
def claim() -> BotVersion | None:
    free = waiting().select_for_update(skip_locked=True, no_key=True, of=["self"])
    version = free.order_by("free_at").first()
    if version:
        version.lease, version.free_at = new_key(), _in(settings.LEASE_SECONDS)
        version.attempts += 1
        version.save(update_fields=["lease", "free_at", "attempts"])
    return version


def renew(version: BotVersion) -> None:
    _held(version).update(free_at=_in(settings.LEASE_SECONDS))


def give_back(version: BotVersion) -> None:
    """After a failure of the platform's own."""
    _held(version).update(lease="", free_at=_in(pause_after(version.attempts)))


@transaction.atomic
def store_verdict(*, version: BotVersion, reason: str | None) -> None:
    """With no reason against it, a version becomes the one that plays, unless a later one does."""
    bot = Bot.objects.select_for_update(no_key=True).filter(id=version.bot_id).first()
    stored = _held(version).update(
        state=BotVersion.State.READY if reason is None else BotVersion.State.REJECTED,
        reason=storable((reason or "")[:_LONGEST_REASON]),
        free_at=None,
        lease="",
    )
    if bot and stored and reason is None:
        choose_playing(bot)


def repeat(bots: QuerySet[Bot], state: str) -> None:
    """Try the versions in this state again, and those on trial afresh. Those that play go first."""
    playing = list(bots.select_for_update(no_key=True).values_list("playing", flat=True))
    again = BotVersion.objects.filter(bot__in=bots, state__in=(state, BotVersion.State.CHECKING))
    again.update(state=BotVersion.State.CHECKING, reason="", lease="", attempts=0, free_at=_in(0))
    again.filter(id__in=playing).update(free_at=_in(-1))
    for bot in bots:
        choose_playing(bot)
    jobs.check_bots()


def _held(version: BotVersion) -> QuerySet[BotVersion]:
    return BotVersion.objects.filter(id=version.id, lease=version.lease, free_at__isnull=False)


def _in(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)
