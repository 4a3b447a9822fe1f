"""Units jam and reboot, and staff mend, hold and swap them."""

from datetime import timedelta

from django.utils import timezone

from launcher.models import Reservation, Unit
from tests.simulator.evening import named, one_of
from tests.simulator.invariants.owners import Owners
from tests.simulator.invariants.units import Units
from tests.simulator.parts import action, ending
from tournaments.venues.models import Table


def _to_unit(evening, dice, unit, route, body=None, **options):
    evening.send(
        dice,
        f"Staff send {route} {body or ''} for unit {unit}",
        f"units/{unit}/{route}/",
        body,
        **options,
    )


def _troubled(evening):
    return [unit.pk for unit in evening.rows(Unit).values() if unit.staff_problem or unit.flag]


def _at_venue(evening):
    listed = {table.match_id for table in evening.rows(Table).values()}
    return [match for match in evening.tables("waiting", "running") if match.id in listed]


@action(weight=3)
def fail(evening, dice):
    if unit := one_of(dice, evening.units):
        jam = ("reports", {"kind": "jam"})
        route, body = dice.choice([jam, jam, ("reports", {"kind": "empty"}), ("set-aside", {})])
        reason = ("staff", body["kind"]) if body else ("flag", "set aside")
        said = evening.book(Owners).note(unit, *reason)
        _to_unit(evening, dice, unit, route, body, by="vera", then=said)


@action(weight=3)
def mend(evening, dice):
    if unit := one_of(dice, _troubled(evening)):
        _ready(evening, dice, unit, dice.choice(["", "problem", "set-aside", "turnaround"]))


def _ready(evening, dice, unit, only=""):
    cleared = evening.book(Owners).clear(unit, only)
    _to_unit(evening, dice, unit, "ready", {"only": only} if only else None, then=cleared)


@action(weight=2)
def reboot(evening, dice):
    """The first unit gets a device, which says how the toy is each time that it starts."""
    if not evening.units:
        return
    unit, tokens = evening.units[0], evening.network.tokens
    if "device" not in tokens:
        code = evening.must(f"units/{unit}/code/")["code"]
        tokens["device"] = evening.must("devices/enrol/", {"code": code}, by=None)["token"]
    kind = dice.choice(["clear", "clear", "jam", "empty"])
    body = {"boot": f"{dice.getrandbits(32):x}", "reports": [{"seq": 1, "kind": kind}]}
    said = evening.book(Owners).note(unit, "own", "" if kind == "clear" else kind)
    words = f"Unit {unit} reboots and says {kind}"
    evening.send(dice, words, "devices/sync/", body, by="device", then=said)


@action(weight=1.5)
def hold(evening, dice):
    if not evening.units:
        return
    book = evening.book(Units)
    holder = dice.choice(["", "", evening.id, "another"])
    if holder == "another":
        holder = book.neighbour = book.neighbour or _neighbour(evening)
    start = timezone.now() + timedelta(minutes=dice.choice([0, 0, 3, 30]))
    body = {
        "units": dice.sample(evening.units, dice.randint(1, len(evening.units))),
        "tournament": holder,
        "start": start.isoformat(),
        "end": (start + timedelta(minutes=10)).isoformat(),
    }
    # The neighbour's id differs from run to run, and a seed's story must not.
    another = body.get("tournament") not in (None, "", evening.id)
    told = body | ({"tournament": "another"} if another else {})
    evening.send(dice, f"Olga holds {told}", f"venues/{evening.venue}/reservations/", body)


def _neighbour(evening):
    made = evening.must("tournaments/", {"name": "Next Cup", "stages": [{"format": "swiss"}]})["id"]
    evening.must(f"tournaments/{made}/venue/", {"venue": evening.venue}, "PUT")
    return made


@action(weight=1)
def lift(evening, dice):
    if held := one_of(dice, _holds(evening)):
        _lift(evening, dice, held)


def _lift(evening, dice, held):
    _to_unit(evening, dice, held.unit_id, f"reservations/{held.pk}", method="DELETE")


def _holds(evening):
    return [held for held in evening.rows(Reservation).values() if held.end > timezone.now()]


@action(weight=2)
def swap(evening, dice):
    if match := one_of(dice, _at_venue(evening)):
        unit = dice.choice(evening.units)
        evening.send(
            dice,
            f"Olga gives unit {unit} to {named(match)}",
            f"venues/{evening.venue}/tables/{match.id}/swap/",
            {"unit": unit},
            then=lambda answer: evening.book(Units).waive(match.id, unit),
        )


@action(weight=1)
def change_mode(evening, dice):
    if match := one_of(dice, _at_venue(evening)):
        _set_mode(evening, dice, match, dice.choice(["unit", "hand", "without"]))


def _set_mode(evening, dice, match, mode):
    path = f"venues/{evening.venue}/tables/{match.id}/mode/"
    evening.send(dice, f"Olga sets {named(match)} to {mode}", path, {"mode": mode})


@action(weight=4)
def count_hit(evening, dice):
    if match := one_of(
        dice, [m for m in _at_venue(evening) if m.started_at and not m.sort.real_cards]
    ):
        path = f"venues/{evening.venue}/tables/{match.id}/"
        if owed := evening.get(path)["owed"]:
            body = {"hit": owed["id"], "cards": dice.randint(0, 3)}
            evening.send(dice, f"Olga counts {body} at {named(match)}", f"{path}count/", body)


@ending
def clear_the_way(evening, dice):
    """Staff only mend and unblock: the queue must do the rest by itself."""
    if evening.units and evening.rows(Unit)[unit := evening.units[0]].connected:
        _to_unit(evening, dice, unit, "revoke", then=evening.book(Owners).hand_over(unit))
    elif evening.units and evening.tables("waiting"):
        for unit in _troubled(evening):
            _ready(evening, dice, unit)
        for held in _holds(evening):
            _lift(evening, dice, held)
