"""What the routes and forms that write need beyond `World`, so that each of them is accepted."""

import re
from datetime import timedelta
from itertools import product

import orjson
import time_machine
from django.conf import settings
from django.utils import timezone

from launcher import bench, enrolment
from launcher.registry import add_units, set_aside
from tests.support import messages
from tests.support.phones import Sitting, Time
from tests.support.routes import page_routes
from tests.support.tables import next_tables, real_event
from tests.support.tournaments import make_user
from tests.support.venues import Wire, hosted, make_venue, table_of
from tests.support.world import World
from tournaments.accounts import passwords, signup
from tournaments.accounts.models import User, Welcome
from tournaments.console import hits, upkeep
from tournaments.core.lookups import latest_round
from tournaments.core.models import Role
from tournaments.files.exports import export_tournament
from tournaments.keyring import reprints
from tournaments.keyring.labels import label_key
from tournaments.keyring.models import Kind
from tournaments.keys import digest
from tournaments.outbox.models import Confirmation
from tournaments.rounds.course import publish_round

# A part of a route, such as <int:number>.
PLACEHOLDER = re.compile(r"<(?:\w+:)?(\w+)>")
PASSWORD = "seven swift herons"
BOT = ("bot.py", b"def choose(view, legal):\n    return legal[-1]\n")


def one_of_everything():
    """For an install's own process, which has no fixture to hold the time."""
    settings.SENDS_EMAIL = True
    with time_machine.travel(timezone.now(), tick=False):
        return Writes(World())


class Writes:
    """A file is a pair of its name and its content."""

    def __init__(self, world):
        self.world, coming = world, world.tournaments[0]
        self.ids = world.ids()
        self.guest = signup.sign_up(username="gil", password=PASSWORD)
        self.code = passwords.new_recovery_code(user=self.guest)
        helper = Role.objects.create(tournament=coming, user=make_user("hal"), kind="staff")
        Welcome.objects.create(digest=digest("welcome"))
        world.owner.set_password(PASSWORD)
        world.owner.save()
        Confirmation.objects.update(password_mark=digest(world.owner.password))
        for owner in (coming, world.venue):
            reprints.ask(owner, Kind.values[0], "/")
        empty, short = make_venue(world.owner, units=0), make_venue(world.owner, units=1)
        on_phones = hosted(short, 2, world.owner, stage={"real_cards": False})
        playing, queued = next_tables(on_phones)
        sitting = Sitting(playing, Time())
        sitting.arrange(["blue-1 blue-2"] * 2)
        sitting.move(0, do="hit")
        self.hit = hits.owed(table_of(playing)).id
        self.enrolment = enrolment.issue_code(unit=short.units.get())
        on_bench = Wire(add_units(venue=make_venue(world.owner, units=0), model="modern")[0])
        on_bench.sync()
        set_aside(unit=on_bench.unit, reason="for the bench", by="olga")
        self.bench = bench.start(unit=on_bench.unit)
        self.ids["unit_id"].append(on_bench.unit.id)
        [self.spare] = add_units(venue=world.venue, model="modern")
        published = real_event(4, by=world.owner)
        publish_round(round=latest_round(published))
        self.ids["tournament_id"].append(published.id)
        self.ids["number"].append(helper.id)
        lending = make_venue(world.owner, units=1)
        publish_round(round=latest_round(hosted(lending, 1, world.owner)))
        upkeep.sweep()
        next_tables(hosted(lending, 1, world.owner))
        self.ids["venue_id"] += [empty.id, short.id, lending.id]
        self.ids["table_id"] += [playing.id, queued.id]

    def keys(self, ids):
        """What `?key=` may carry at the address with these ids."""
        return self.world.keys(ids["match_id"]) if "match_id" in ids else []

    def addresses(self, route):
        """Its path with each choice of the ids that exist, bare and with each key that fits."""
        names, template = PLACEHOLDER.findall(route), PLACEHOLDER.sub(r"{\1}", route)
        for values in product(*(self.ids.get(name, []) for name in names)):
            ids = dict(zip(names, values, strict=True))
            path = template.format(**ids)
            yield path
            yield from (f"{path}?key={key}" for key in self.keys(ids))

    def every_page(self):
        return [*(path for route in page_routes() for path in self.addresses(route)), *self.pages()]

    def bodies(self):
        """As `World.bodies`. Any other route gets the plainest body that its description allows."""
        return self.world.bodies() | {
            **messages.bodies(PASSWORD),
            "POST account/login/": {"username": "gil", "password": PASSWORD},
            "POST account/recover/": {"username": "gil", "password": PASSWORD, "code": self.code},
            "POST account/password/": {"current": PASSWORD, "password": PASSWORD},
            "POST devices/enrol/": {"code": self.enrolment},
            "POST {table_id}/swap/": {"unit": self.spare.pk},
            "POST {table_id}/count/": {"hit": self.hit, "cards": 2},
            "POST {unit_id}/reports/": {"kind": "press", "cards": 2},
            "POST {unit_id}/call/": {"key": label_key(self.world.venue.units.get(label="1"))},
            "POST {venue_id}/reservations/": {
                "units": [self.world.venue.units.last().pk],
                "start": (start := timezone.now() + timedelta(days=9)).isoformat(),
                "end": (start + timedelta(hours=1)).isoformat(),
            },
            "POST bench/fire/": {"shot": self.bench.next_shot},
            "POST bench/finish/": {"key": self.bench.key},
            "PUT {tournament_id}/profile/": {"unit": None},
            "POST bots/": {"name": "new", "file": BOT},
        }

    def typed(self, path):
        """What a person puts into a form's fields, by their names. The rest stay as they are."""
        values = {"name": "Ada", "username": "ada", "password": PASSWORD, "text": "Ada\nBo"}
        values |= {"file": BOT, "code": self.code, "current": PASSWORD, "s1-minutes": 25}
        if path in ("/login/", "/reset/"):
            values["username"] = "gil"
        values |= self.world.clubs.typed(path)
        if path.endswith("/box/"):
            values |= {"wild.points": 45, "edition_file": ("mine.toml", b'base = "classic"\n')}
        if path.endswith("/timeline/"):
            values["units"] = self.world.venue.units.last().pk
        if path.endswith("/roster/"):
            del values["file"]
        if path == "/tournaments/import/":
            values["file"] = ("a.json", orjson.dumps(export_tournament(self.world.tournaments[2])))
        return values | messages.typed(path) | self.world.competitions.typed(path)

    def pages(self):
        """Pages that no route gives with the ids alone."""
        return [
            "/welcome/welcome/",
            passwords.reset_path(User.objects.get(username="gil")),
            "/bots/olga/mine/",
            *self.world.clubs.pages(),
            *self.world.competitions.pages(),
            f"/tournaments/{self.world.tournaments[2].id}/incidents/?entrant=1",
        ]
