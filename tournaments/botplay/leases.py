"""Hands waiting bot matches to workers. A lease that is not renewed runs out by itself.

One author's bots can take only a share of the workers while others wait.
Time that an author's bots use is a debt, which is paid off at the rate of their share. Past a
small credit, their matches go behind everybody else's and they get no ladder games.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from tournaments.bots.models import Usage
from tournaments.counters import tally
from tournaments.keys import new_key
from tournaments.matches.models import Match, Seat

# House bots finish a match in milliseconds, so a task that took one at a time would mostly wait.
_HOUSE_BATCH = 32
_LONGEST_PAUSE = 300

# Values of Match.priority, after the 0 of a tournament's matches.
OVER_SHARE = 10
CHALLENGE = 15
LADDER = 20
LAST = 1_000_000

# Of one worker.
SHARE = 0.1
CREDIT_SECONDS = 120
# However much they used, an author is back within their share after this long.
_LONGEST_DEBT = timedelta(hours=2)


def waiting() -> QuerySet[Match]:
    return Match.objects.filter(free_at__lte=timezone.now())


@transaction.atomic
def claim() -> list[Match]:
    """Take the most urgent waiting match, and with one of house bots more of its kind."""
    free = (
        waiting().order_by("priority", "free_at").select_for_update(skip_locked=True, no_key=True)
    )
    first = free.first()
    if first is None:
        return []
    matches = [first]
    # A match that has failed goes alone, so that it cannot take others down with it.
    if first.runner == Match.Runner.HOUSE and first.attempts < 2:
        alike = free.filter(runner=first.runner, tournament_id=first.tournament_id, attempts__lt=2)
        matches += alike.exclude(id=first.id)[: _HOUSE_BATCH - 1]
    tally.count(tally.LEASE_EXPIRIES, sum(bool(match.lease) for match in matches))
    lease = new_key()
    Match.objects.filter(id__in=[match.id for match in matches]).update(
        lease=lease, free_at=_expiry(), attempts=F("attempts") + 1
    )
    for match in matches:
        match.lease = lease
    return matches


def held(matches: Sequence[Match]) -> QuerySet[Match]:
    """Those of one claim that no other worker has taken over, and that are still to be played."""
    ids = [match.id for match in matches]
    return Match.objects.filter(id__in=ids, lease=matches[0].lease, free_at__isnull=False)


@transaction.atomic
def renew(matches: Sequence[Match]) -> None:
    # Skipping what is being saved keeps this from ever waiting in a cycle with that save.
    idle = held(matches).select_for_update(skip_locked=True, no_key=True)
    Match.objects.filter(id__in=list(idle.values_list("id", flat=True))).update(free_at=_expiry())


def give_back(matches: Sequence[Match], *, failed: bool) -> None:
    """End a lease early."""
    pause = pause_after(matches[0].attempts) if failed else 0
    held(matches).update(lease="", free_at=timezone.now() + timedelta(seconds=pause))


def pause_after(attempts: int) -> int:
    """Seconds until the next try after a failure, longer each time."""
    return min(1 << min(attempts, 10), _LONGEST_PAUSE)


def put_behind(author_id: int) -> None:
    """Let other matches go ahead of this author's challenges, and of their bots' in tournaments."""
    seats = Seat.objects.filter(version__bot__author=author_id)
    theirs = waiting().filter(priority__lt=OVER_SHARE, id__in=seats.values("match"))
    idle = theirs.select_for_update(skip_locked=True, no_key=True)
    Match.objects.filter(id__in=list(idle.values_list("id", flat=True))).update(priority=OVER_SHARE)
    asked_for = waiting().filter(priority=CHALLENGE, challenged__challenge__author=author_id)
    idle = asked_for.select_for_update(skip_locked=True, no_key=True, of=["self"])
    Match.objects.filter(id__in=list(idle.values_list("id", flat=True))).update(priority=LAST)


def should_yield(match: Match) -> bool:
    """Whether this is a ladder match that keeps a worker from something more urgent."""
    return match.priority >= LADDER and waiting().filter(priority__lt=LADDER).exists()


def _expiry() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)


def over_share() -> QuerySet[Usage]:
    return Usage.objects.filter(paid_off_at__gt=timezone.now() + _credit())


def over_share_for(author_id: int) -> timedelta | None:
    """How long an author stays over their share, if their bots play no more."""
    usage = over_share().filter(author=author_id).first()
    return usage.paid_off_at - _credit() - timezone.now() if usage else None


def _credit() -> timedelta:
    return timedelta(seconds=CREDIT_SECONDS / SHARE)


@transaction.atomic
def charge(*, seconds_by_author: Mapping[int, float]) -> None:
    now = timezone.now()
    for author_id, seconds in sorted(seconds_by_author.items()):
        usage, _ = Usage.objects.select_for_update().get_or_create(author_id=author_id)
        owed = max(usage.paid_off_at - now, timedelta()) + timedelta(seconds=seconds / SHARE)
        usage.paid_off_at = now + min(owed, _LONGEST_DEBT)
        usage.save()
    for usage in over_share().filter(author__in=seconds_by_author):
        put_behind(usage.author_id)
