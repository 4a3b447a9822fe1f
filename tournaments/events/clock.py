"""The round clock."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.errors import Conflict, Refused
from tournaments.events.changes import announce
from tournaments.events.models import Round
from tournaments.events.rounds import lock_round
from tournaments.halls import seam
from tournaments.live.models import Table
from tournaments.matches.models import Match

MOST_MINUTES = 120


def seconds_left(end: datetime | None) -> int | None:
    """Pages count down from this, since a phone's own clock may be wrong."""
    return None if end is None else max(0, int((end - timezone.now()).total_seconds()))


@transaction.atomic
def extend_round(*, round: Round, minutes: int, by: User) -> Round:
    """Add to the clocks of a round and of its tables. One that has run out starts from now.

    A table that is playing off a tie after time gets nothing: its next lead ends it.
    """
    if not 1 <= minutes <= MOST_MINUTES:
        raise Refused(f"Add 1 to {MOST_MINUTES} minutes at a time.", key="minutes")
    tournament, round = lock_round(round)
    if round.state != Round.State.RUNNING or round.ends_at is None:
        raise Conflict(f"{round.title} has no clock running.")
    now, extra = timezone.now(), timedelta(minutes=minutes)
    round.ends_at = max(round.ends_at, now) + extra
    round.save(update_fields=["ends_at"])
    live = round.matches.filter(runner=Match.Runner.LIVE).order_by("id")
    # A table must not be paused or resumed between the two updates.
    list(live.select_for_update(no_key=True).values_list("id"))
    in_time = round.matches.exclude(games__after_time=True)
    paused = Table.objects.filter(match__in=in_time, time_left__isnull=False)
    paused.update(time_left=Greatest(F("time_left"), Value(0.0)) + extra.total_seconds())
    timed = in_time.filter(state=Match.State.RUNNING, ends_at__isnull=False)
    timed.update(ends_at=Greatest(F("ends_at"), Value(now)) + extra)
    seam.time_added(in_time, extra)
    announce(tournament, {"type": "clock", "ends_at": round.ends_at.isoformat()})
    note(tournament, by, "clock", f"Added {minutes} minutes to {round.title}.")
    return round
