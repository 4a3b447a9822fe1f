"""Separate processes book, reserve and end tables at once, on the database under test."""

import json
import subprocess
import sys

TABLES, UNITS, RACERS = 18, 3, 3
SET_UP = f"""
from tests.support.events import make_user
from tests.support.halls import hosted, make_venue
from tests.support.tables import next_tables
venue = make_venue(make_user(), {UNITS})
for name in "AB":
    next_tables(hosted(venue, {TABLES // 2}, name=name))
"""
RACER = """
from hitfire.cli.server import setup; setup(migrate=False)
import random, sys
from contextlib import suppress
from datetime import timedelta
from django.utils import timezone
from launcher import bookings
from launcher.errors import Taken
from launcher.models import Unit
from tournaments.accounts.models import User
from tournaments.errors import Conflict
from tournaments.halls import clock, tables
from tournaments.halls.models import Table
from tournaments.scoring.games import record_game

luck, staff, units = random.Random(sys.argv[1]), User.objects.get(), list(Unit.objects.all())
print("ready", flush=True)
input()
for day in range(1, 21):
    start = timezone.now() + timedelta(days=day)
    with suppress(Taken):
        bookings.reserve(unit=units[0], start=start, end=start + timedelta(hours=1))
while unfinished := list(Table.objects.open()):
    table = luck.choice([one for one in unfinished if one.booking] or unfinished)
    with suppress(Conflict):
        record_game(match=table.match, number=1, hands=[0, 20], by="sam")
    with suppress(Conflict, Taken):
        tables.assign(table=unfinished[-1], unit=luck.choice(units), by=staff)
    Unit.objects.update(flag="")
    clock.sweep()
"""
READ = """
import json
from launcher.models import Booking, Reservation
from tournaments.feeds import store
from tournaments.events.models import Tournament
events = [e for one in Tournament.objects.all() for e in store.everything(one.stream)]
print(json.dumps({
    "spans": [(b.unit_id, b.place, b.started_at.timestamp(), b.ended_at.timestamp())
              for b in Booking.objects.all()],
    "reservations": Reservation.objects.count(),
    "started": [e["match"] for e in events if e["type"] == "match_started"],
    "states": list(Tournament.objects.values_list("state", flat=True)),
}))
"""


def test_racing_schedulers_never_double_book(install, pytestconfig):
    install.env["PYTHONPATH"] = str(pytestconfig.rootpath)
    install.python(SET_UP)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    racers = [
        subprocess.Popen([sys.executable, "-c", RACER, str(n)], env=install.env, text=True, **pipes)
        for n in range(RACERS)
    ]
    try:
        assert [racer.stdout.readline() for racer in racers] == ["ready\n"] * RACERS
        for racer in racers:
            print(file=racer.stdin, flush=True)
        # A deadlock in a scheduler that runs after a commit shows only in the log.
        assert [racer.communicate(timeout=300)[1] for racer in racers] == [""] * RACERS
    finally:
        for racer in racers:
            racer.kill()
    found = json.loads(install.python(READ))
    assert (found["states"], found["reservations"]) == (["finished"] * 2, 20)
    assert len(found["started"]) == len(set(found["started"])) == TABLES
    for index, (unit, place, start, end) in enumerate(found["spans"]):
        for other_unit, other_place, other_start, other_end in found["spans"][:index]:
            if unit == other_unit or place == other_place:
                assert end <= other_start or other_end <= start
