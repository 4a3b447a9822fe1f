"""What keeps a table from a unit. Its status and its clock both go by this."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from launcher import words
from launcher.eligibility import Offer, may_have, serves
from tournaments.commits import when_unlocked
from tournaments.core.changes import announce
from tournaments.matches.clock import Clock, Hold
from tournaments.matches.lookups import lock_for_result
from tournaments.matches.models import Match
from tournaments.venues import pool
from tournaments.venues.models import Table


def trouble(table: Table, now: datetime) -> list[str]:
    """What keeps a table from using its unit."""
    if table.queued:
        return [pgettext("table", "It has no unit.")]
    unit = table.unit
    return [words.fault(unit, kind) for kind in table.faults(now)] if unit else []


def shortage(table: Table, offers: Sequence[Offer], ahead: int) -> list[str]:
    """Why a queued table has none of the venue's units. Anybody may read this."""
    need = pool.need_of(table)
    blasters = "blaster" in need.models
    owned = sum(offer.model in need.models for offer in offers)
    if not owned:
        return [_("The venue has no blaster.") if blasters else _("The venue has no launcher.")]
    working = [offer for offer in offers if serves(need, offer)]
    free = [offer for offer in working if offer.busy_for is None and may_have(need, offer)]
    busy = sum(offer.busy_for is not None for offer in working)
    turning = sum(offer.ready_in > 0 for offer in free)
    broken, held = owned - len(working), len(working) - busy - len(free)
    spare = min(len(free) - turning, table.venue.spares)
    counts = (busy, broken, held, turning, spare)
    texts = (_of_blasters if blasters else _of_launchers)(*counts)
    texts.append(
        ngettext(
            "%(count)s table is ahead in the queue.",
            "%(count)s tables are ahead in the queue.",
            ahead,
        )
    )
    return [text % {"count": n} for text, n in zip(texts, (*counts, ahead), strict=True) if n]


def _of_launchers(busy: int, broken: int, held: int, turning: int, spare: int) -> list[str]:
    return [
        ngettext("%(count)s launcher is in use.", "%(count)s launchers are in use.", busy),
        ngettext(
            "%(count)s launcher is out of order.", "%(count)s launchers are out of order.", broken
        ),
        ngettext(
            "%(count)s launcher is reserved or blocked.",
            "%(count)s launchers are reserved or blocked.",
            held,
        ),
        ngettext(
            "%(count)s launcher is being emptied.",
            "%(count)s launchers are being emptied.",
            turning,
        ),
        ngettext(
            "%(count)s launcher is kept as a spare.",
            "%(count)s launchers are kept as spares.",
            spare,
        ),
    ]


def _of_blasters(busy: int, broken: int, held: int, turning: int, spare: int) -> list[str]:
    return [
        ngettext("%(count)s blaster is in use.", "%(count)s blasters are in use.", busy),
        ngettext(
            "%(count)s blaster is out of order.", "%(count)s blasters are out of order.", broken
        ),
        ngettext(
            "%(count)s blaster is reserved or blocked.",
            "%(count)s blasters are reserved or blocked.",
            held,
        ),
        ngettext(
            "%(count)s blaster is being emptied.", "%(count)s blasters are being emptied.", turning
        ),
        ngettext(
            "%(count)s blaster is kept as a spare.", "%(count)s blasters are kept as spares.", spare
        ),
    ]


def mind(table: Table) -> None:
    """Stop the clock of a table in trouble, and start it again after."""
    if _out_of_step(table):
        when_unlocked(lambda: _toggle(table))


def _toggle(table: Table) -> None:
    with transaction.atomic():
        tournament, match = lock_for_result(table.match)
        fresh = Table.objects.open().filter(pk=table.pk).first()
        if fresh and tournament and _out_of_step(fresh):
            held = Hold.UNIT in match.holds
            change, event = (Clock.release, "resumed") if held else (Clock.hold, "paused")
            if match.sort.change_clock(match, lambda clock: change(clock, Hold.UNIT)):
                announce(tournament, {"type": f"match_{event}", "match": match.id})


def _out_of_step(table: Table) -> bool:
    if table.match.state != Match.State.RUNNING:
        return False
    return bool(trouble(table, timezone.now())) != (Hold.UNIT in table.match.holds)
