"""Stores what a unit reports, each report once, and what staff tap in its place."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from launcher import fairness, registry, rows
from launcher.errors import LauncherError
from launcher.models import Report, Unit
from launcher.protocol import MAX_CARDS, MISCOUNT, Reading, Sync, read_report
from launcher.state import LOW_BATTERY, is_flat

# No unit can choose this name for a boot.
STAFF = "(staff)"
_CLOCK_SLACK = 60
_OLDEST = timedelta(days=30)
_RECENT_REPORTS = 5000
_PROBLEMS = {
    "jam": gettext_noop("Jammed."),
    "empty": gettext_noop("Ran out of cards."),
    "": gettext_noop("Clear again."),
}


@dataclass
class Receipt:
    """`results` answers the reports as they were sent. `presses` are the new ones, oldest first."""

    unit: Unit
    results: list[dict[str, Any]] = field(default_factory=list)
    presses: list[Report] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def receive(*, unit: Unit, sync: Sync) -> Receipt:
    """Take a heartbeat and its reports. These lock the unit until the transaction ends."""
    now = timezone.now()
    receipt = Receipt(unit, warnings=list(sync.warnings))
    skew = None if sync.clock is None else sync.clock - now.timestamp()
    if skew is not None and abs(skew) > _CLOCK_SLACK:
        receipt.warnings.append(
            f"The unit's clock is {abs(skew):.0f} s {'ahead' if skew > 0 else 'behind'}. "
            "Its reports count all the same, at corrected times."
        )
    if sync.readings:
        with transaction.atomic():
            receipt.unit = registry.lock_unit(unit.pk)
            receipt.unit.venue = unit.venue
            _store(receipt, sync, now, skew, by="")
            receipt.unit.last_seen = timezone.now()
            changed = ["last_seen", "presses", "problem", "battery", "battery_by_staff"]
            rows.update([receipt.unit], changed)
    elif not unit.last_seen or not 0 <= (now - unit.last_seen).total_seconds() < _grain(unit):
        unit.last_seen = now
        rows.update([unit], ["last_seen"])
    return receipt


@transaction.atomic
def tap(*, unit: Unit, report: dict[str, Any], by: str) -> Receipt:
    """Take a report from staff."""
    receipt = Receipt(registry.lock_unit(unit.pk))
    last = unit.reports.filter(boot=STAFF).aggregate(last=Max("seq"))["last"] or 0
    reading = read_report({**report, "seq": last + 1}, STAFF)
    if reading.error:
        raise LauncherError(reading.error)
    if (reading.cards or 0) > MAX_CARDS:
        raise LauncherError(_("A press shoots at most %(most)s cards.") % {"most": MAX_CARDS})
    _store(receipt, Sync(STAFF, (reading,)), timezone.now(), None, by=by)
    receipt.unit.save(update_fields=["presses", "staff_problem", "battery", "battery_by_staff"])
    return receipt


def mark_counted(press: Report) -> None:
    Report.objects.filter(unit=press.unit_id, boot=press.boot, seq=press.seq).update(counted=True)


def is_miscounted(unit: Unit, hit: str) -> bool:
    return unit.reports.filter(kind=MISCOUNT, hit=hit).exists()


def tally(unit: Unit) -> fairness.Tally:
    """The unit's recent presses. A reboot or a missing report starts a new run."""
    recent = unit.reports.order_by("-id").values_list("boot", "seq", "kind", "cards")
    runs: list[list[int]] = []
    previous = ("", 0)
    for boot, seq, kind, cards in sorted(recent[:_RECENT_REPORTS], key=lambda row: row[:2]):
        if (boot, seq - 1) != previous or kind not in ("press", "battery", "ack"):
            runs.append([])
        if cards is not None:
            runs[-1].append(cards)
        previous = (boot, seq)
    return fairness.tally(runs)


def _grain(unit: Unit) -> float:
    """The seconds by which `last_seen` may lag, so that most of a busy unit's polls only read."""
    return min(unit.venue.silence_seconds / 10, 2)


def _store(receipt: Receipt, sync: Sync, now: datetime, skew: float | None, *, by: str) -> None:
    unit = receipt.unit
    boots = list(dict.fromkeys(reading.boot for reading in sync.readings))
    seqs = [reading.seq for reading in sync.readings]
    sent = f"WHERE unit_id = %s AND boot IN ({rows.marks(boots)}) AND seq IN ({rows.marks(seqs)})"
    known = {(one.boot, one.seq) for one in rows.select(Report, sent, unit.pk, *boots, *seqs)}
    fresh = []
    for reading in sync.readings:
        key = (reading.boot, reading.seq)
        result: dict[str, Any] = {"boot": reading.boot, "seq": reading.seq or None}
        if reading.error:
            result |= {"status": "rejected", "error": reading.error}
        else:
            result["status"] = "duplicate" if key in known else "stored"
        receipt.results.append(result)
        if reading.seq and key not in known:
            known.add(key)
            fresh.append(_believed(unit, reading))
    fresh.sort(key=lambda one: (one.boot == sync.boot, boots.index(one.boot), one.seq))
    for reading in fresh:
        _apply(unit, reading, sync.boot, by)
    new = _rows(unit, fresh, now, skew)
    rows.insert(new)
    receipt.presses = [row for row in new if row.kind == "press"]


def _believed(unit: Unit, reading: Reading) -> Reading:
    """A sensor that flutters counts more cards than a shot holds. The press is still real."""
    if (reading.cards or 0) <= MAX_CARDS:
        return reading
    # Of a blaster, a game needs to know only whether it fired.
    if unit.model == "blaster":
        return replace(reading, cards=MAX_CARDS)
    text = gettext_noop(
        "It counted %(cards)s cards for one press, but shoots at most %(most)s."
    ) % {"cards": reading.cards, "most": MAX_CARDS}
    registry.log(unit=unit, text=text)
    return replace(reading, kind=MISCOUNT, cards=None)


def _rows(unit: Unit, fresh: Sequence[Reading], now: datetime, skew: float | None) -> list[Report]:
    def time_of(reading: Reading) -> datetime:
        moment = None if reading.at is None else reading.at - (skew or 0)
        if moment is None or not (now - _OLDEST).timestamp() <= moment <= now.timestamp():
            return now
        return datetime.fromtimestamp(moment, UTC)

    return [
        Report(
            unit=unit,
            boot=reading.boot,
            seq=reading.seq,
            kind=reading.kind or "rejected",
            cards=reading.cards,
            hit=reading.hit,
            at=time_of(reading),
        )
        for reading in fresh
    ]


def _apply(unit: Unit, reading: Reading, boot: str, by: str) -> None:
    if reading.error:
        registry.log(
            unit=unit,
            text=gettext_noop("A report was refused: %(error)s") % {"error": reading.error},
        )
    elif reading.kind in ("press", MISCOUNT):
        unit.presses += 1
    elif reading.kind == "ack":
        unit.commands.filter(pk=reading.command or 0, outcome="").update(outcome=reading.outcome)
    elif _overtaken(unit, reading, boot):
        return
    elif reading.percent is not None:
        _set_battery(unit, reading.percent, by)
    else:
        field = "staff_problem" if by else "problem"
        if getattr(unit, field) != (problem := "" if reading.kind == "clear" else reading.kind):
            setattr(unit, field, problem)
            registry.log(unit=unit, text=_PROBLEMS[problem], by=by)


def _set_battery(unit: Unit, percent: int, by: str) -> None:
    # A flat battery keeps the unit out, so only whoever reported it can say otherwise.
    if is_flat(unit.battery) and unit.battery_by_staff != bool(by):
        return
    before, unit.battery, unit.battery_by_staff = unit.battery, percent, bool(by)
    if before is not None and percent > before + 20:
        registry.log(
            unit=unit,
            text=gettext_noop("New batteries: %(percent)s%%.") % {"percent": percent},
            by=by,
        )
    elif percent <= LOW_BATTERY and (before is None or before > LOW_BATTERY):
        registry.log(
            unit=unit,
            text=gettext_noop("Battery low: %(percent)s%%.") % {"percent": percent},
            by=by,
        )


def _overtaken(unit: Unit, reading: Reading, boot: str) -> bool:
    """Whether a later report on the same matter is already here, so that this one is old news."""
    kinds = ["battery"] if reading.kind == "battery" else ["jam", "empty", "clear"]
    same = f"WHERE unit_id = %s AND kind IN ({rows.marks(kinds)})"
    later = f"{same} AND boot = %s AND seq > %s LIMIT 1"
    if reading.boot != boot and rows.select(Report, later, unit.pk, *kinds, boot, 0):
        return True
    return bool(rows.select(Report, later, unit.pk, *kinds, reading.boot, reading.seq))
