"""One simulated event: what its seed sets up, and how it stands."""

from functools import cached_property

from django.db import connection

from tests.simulator.network import Network
from tests.simulator.parts import require
from tests.support.specs import DRAGONS, bots, people
from tournaments.accounts.models import User
from tournaments.accounts.tokens import issue_token
from tournaments.core.models import Entrant, Role, Round, Tournament
from tournaments.matches.models import Match, Seat
from tournaments.sheet.models import SelfScoring
from tournaments.status import statuses


class Evening:
    """Olga organizes, Sam keeps the scores, and Vera looks after the units.

    Actions choose what to do from the properties here, and change things only with `send`.
    """

    def __init__(self, machine, *, thorough=False):
        self.machine, self.thorough = machine, thorough
        self.story = []
        self.network = Network(self)
        self.send = self.network.send
        self.id = self.venue = None
        self.units = []
        self._books, self._rows, self._looked = {}, {}, 0

    def set_up(self, dice):
        users = {
            name: User.objects.create(username=name, is_organizer=name == "olga")
            for name in ("olga", "sam", "vera")
        }
        self.network.tokens = {name: issue_token(user=user) for name, user in users.items()}
        spec = _spec(dice) | {"season": self._begin_season()}
        self.id = self.must("tournaments/", spec)["id"]
        for name, kind in (("sam", Role.Kind.SCOREKEEPER), ("vera", Role.Kind.STAFF)):
            Role.objects.create(tournament_id=self.id, user=users[name], kind=kind)
        self.must(self.path("self-scoring/"), {"allowed": True}, "PUT")
        if dice.random() < 0.6:
            self._hire_venue(dice)
        self.must(self.path("start/"))
        names = ", ".join(entrant["name"] for entrant in spec["entrants"])
        self.story = [f"{names} play {spec['stages']}, with {len(self.units)} units."]
        self.story.append(f"The rules are {spec['rules']}.")

    def _begin_season(self):
        club = f"clubs/{self.must('clubs/', {'name': 'Simulated Club'})['id']}/"
        self.must(f"{club}door/")
        for name in ("Regular 1", "Regular 2"):
            self.must(f"{club}members/", {"name": name})
        return self.must(f"{club}seasons/", {"name": "Season"})["id"]

    def _hire_venue(self, dice):
        venue = {"spares": dice.choice([0, 0, 1]), "turnaround_seconds": dice.choice([0, 60])}
        self.venue = self.must("venues/", {"name": "Hall", **venue})["id"]
        units = {"model": "modern", "count": dice.randint(1, 3)}
        self.units = [
            one["id"] for one in self.must(f"venues/{self.venue}/units/", units)["results"]
        ]
        self.must(
            self.path("venue/"), {"venue": self.venue, "real_hits": dice.random() < 0.4}, "PUT"
        )

    def must(self, path, body=None, method="POST", by="olga"):
        """A request that arrives at once, and must be answered with a yes."""
        answer = self.network.request(method, path, body, by)
        require(answer.status_code < 300, f"{path} gave {answer.status_code}: {answer.text[:200]}")
        return answer.json()

    def get(self, path, by="olga"):
        return self.must(path, None, "GET", by)

    def path(self, rest):
        return f"tournaments/{self.id}/{rest}"

    def tell(self, words):
        self.story.append(words)

    def book(self, kind):
        """This run's one object of a class, in which actions note what an invariant expects."""
        if kind not in self._books:
            self._books[kind] = kind()
        return self._books[kind]

    def look_again(self):
        """Forget what has been read, so far as a write may have changed it."""
        changed, self._looked = set(self.machine.written[self._looked :]), len(self.machine.written)
        self._rows = {m: rows for m, rows in self._rows.items() if m._meta.db_table not in changed}
        if connection.vendor == "postgresql":
            # Rows also get there by COPY, which Django's cursor does not see.
            self._rows = {}
        for name in ("tournament", "round", "matches", "statuses"):
            vars(self).pop(name, None)

    def rows(self, model):
        """A whole table, by id. Building a query would cost ten times as much as this."""
        if model not in self._rows:
            everything = (
                f'SELECT * FROM "{model._meta.db_table}" ORDER BY "{model._meta.pk.column}"'
            )
            self._rows[model] = {row.pk: row for row in model.objects.raw(everything)}
        return self._rows[model]

    @cached_property
    def tournament(self):
        tournament = self.rows(Tournament)[self.id]
        [tournament.self_scoring] = self.rows(SelfScoring).values()
        return tournament

    @cached_property
    def round(self):
        """The latest, which may be a draft."""
        return next(reversed(self.rows(Round).values()), None)

    @cached_property
    def matches(self):
        """The published ones, each with its seats as `seated`."""
        found = [match for match in self.rows(Match).values() if match.state != Match.State.DRAFT]
        for match in found:
            match.tournament, match.round = self.tournament, self.rows(Round)[match.round_id]
            seats = [seat for seat in self.rows(Seat).values() if seat.match_id == match.id]
            match.seated = sorted(seats, key=lambda seat: seat.index)
        return sorted(found, key=lambda match: (match.round_id, match.table))

    @property
    def entrants(self):
        return list(self.rows(Entrant).values())

    @cached_property
    def statuses(self):
        return statuses(self.matches)

    def tables(self, *states, **traits):
        """The matches in any of some states whose sort has some traits, as `real_cards=True`."""
        return [
            match
            for match in self.matches
            if match.state in (states or Match.State.values)
            and all(getattr(match.sort, trait) == value for trait, value in traits.items())
        ]

    def one_table(self, dice, *states, **traits):
        """Mostly one to which a request is on its way, as faults lie where two things meet."""
        found, paths = self.tables(*states, **traits), [one.path for one in self.network.in_flight]
        busy = [match for match in found if any(match.id in path for path in paths)]
        return one_of(dice, busy if busy and dice.random() < 0.7 else found)


def named(match):
    return f"table {match.table} of {match.round.title}"


def one_of(dice, things):
    return dice.choice(things) if things else None


def _rules(dice):
    house = {"edition": "classic-112", "stacking": True, "seven_zero": True}
    boxes = [{"edition": name} for name in ("attack", "attack", "attack-hit4", "mega-hit")]
    box = dice.choice([*boxes, house, {"edition": DRAGONS}])
    return {**box, "target": 100, "scoring": dice.choice(["winner", "winner", "elimination"])}


def _spec(dice):
    table, real_cards = dice.choice([2, 2, 3, 3, 4]), dice.random() < 0.7
    size, robots = dice.randint(table + 1, max(6, table + 3)), dice.choice([0, 0, 1, 2])
    plan = {"table": table, "real_cards": real_cards, "minutes": dice.choice([None, 5, 20, 20])}
    swiss = {**plan, "format": "swiss", "rounds": dice.randint(1, 2)}
    knockout = {**plan, "format": "knockout"}
    final = {**knockout, "table": 2, "real_cards": dice.random() < 0.7}
    stages = [[swiss], [swiss], [knockout], [{**swiss, "rounds": 1, "cut": 2}, final]]
    return {
        "name": "Simulated Cup",
        "visibility": dice.choice(["public", "private"]),
        "rules": _rules(dice),
        "entrants": [*people(size - robots), *bots(robots)],
        "stages": [
            {key: value for key, value in stage.items() if value is not None}
            for stage in dice.choice(stages)
        ],
    }
