"""One of everything that an API route can name, in each state that it can be in."""

from datetime import timedelta

import orjson
from django.utils import timezone

from launcher import bench
from launcher.bookings import reserve
from launcher.models import Unit
from tests.support import messages, tables
from tests.support.bots import ready_bot
from tests.support.clubs import ClubWorld
from tests.support.competitions import CompetitionWorld
from tests.support.phones import Sitting, Time
from tests.support.specs import bots, people, spec
from tests.support.tournaments import make_tournament, make_user, play_everything
from tests.support.venues import Wire, hosted, make_venue, press
from tournaments.accounts.models import User
from tournaments.accounts.tokens import issue_token
from tournaments.files.exports import export_tournament
from tournaments.ladder.standings import take_in_newcomers
from tournaments.operated.changes import look
from tournaments.phones import casual, moves
from tournaments.phones.models import Casual
from tournaments.rounds.course import start_tournament
from tournaments.staff.roles import invite
from tournaments.venues import calls
from tournaments.venues.models import Keeper


class World:
    """It all belongs to one account, which is also a host."""

    def __init__(self):
        self.owner = owner = User.objects.create(username="olga", is_organizer=True, is_host=True)
        self.token = issue_token(user=owner)
        self.version = ready_bot(owner)
        take_in_newcomers()
        self.venue = make_venue(owner, units=5)
        Keeper.objects.create(venue=self.venue, user=make_user("vera"))
        wire = Wire(self.venue.units.get(label="5"))
        bench.start(unit=wire.unit)
        wire.sync(press(3))
        bench.finish(unit=wire.unit, key=bench.latest(wire.unit).key, by="olga")
        self.device_token = wire.token

        mine, house = {"name": "Mine", "bot": "mine"}, {"name": "House", "bot": "offensive"}
        duel = [{"format": "swiss", "table": 2, "rounds": 1}]
        coming = make_tournament(
            owner, entrants=[mine, *people(4)], registration=True, takes_bots=True
        )
        self.invitation = invite(tournament=coming, kind="staff", by=owner)
        drafted = tables.real_event(9, by=owner)
        ended = make_tournament(owner, entrants=bots(2), stages=duel, rules={"max_games": 1})
        start_tournament(tournament=ended)
        play_everything()
        running = hosted(self.venue, 2, owner, rules={"target": 100}, stage={"minutes": 30})
        scored, over = tables.next_tables(running)
        tables.enter(scored, 0)
        tables.finish(over)
        calls.call_for_help(match=scored)
        operated = hosted(self.venue, by=owner, entrants=[mine, *people(1)])
        phones = hosted(
            self.venue, by=owner, entrants=[house, *people(1)], stage={"real_cards": False}
        )
        self.operated, self.digital = (tables.next_tables(t)[0] for t in (operated, phones))
        self.sitting = Sitting(self.digital, Time())
        self.seat = self.digital.seats.get(bot="").index
        self.sitting.arrange(["wild-attack red-1 red-2"] * 2, turn=self.seat)
        self.lobby = casual.set_up(name="Ada", rules={}, bots=[], friends=2, address="").match
        self.tournaments = [coming, drafted, running, phones, ended]
        self.matches = [scored, over, self.operated, self.digital, self.lobby, ended.matches.get()]
        alone, resigned = (
            casual.set_up(name="Ada", rules={}, bots=["easy"], address="").match for _ in range(2)
        )
        moves.resign(match=resigned, seat=0)
        self.matches += [alone, resigned]

        self.clubs = ClubWorld(owner, outsider=ended)
        self.tournaments.append(self.clubs.coming)
        self.competitions = CompetitionWorld(owner)

        later = timezone.now() + timedelta(days=1)
        self.reservation = reserve(unit=wire.unit, start=later, end=later + timedelta(hours=1))
        self.message_ids = messages.furnish(self)

    def ids(self):
        """The real values of each parameter of a path."""
        coming = self.tournaments[0]
        person = coming.entrants.get(number=2)
        numbered = (self.owner.tokens.get(), self.invitation, coming.roles.get(), self.clubs.helper)
        return {
            "tournament_id": [tournament.id for tournament in self.tournaments],
            "match_id": [match.id for match in self.matches],
            "table_id": [self.matches[0].id, self.digital.id],
            "call_id": [self.matches[0].id],
            "played": [self.operated.id],
            "bot_id": [self.version.bot_id, self.competitions.spare.id],
            "player_id": [person.player_id],
            "venue_id": [self.venue.id],
            "unit_id": [unit.id for unit in Unit.objects.filter(label__in="145").order_by("id")],
            "reservation_id": [self.reservation.id],
            "username": ["olga", "vera"],
            "key": [person.key, self.invitation.key],
            "number": sorted({1, 2, *(row.id for row in numbered)}),
            **self.clubs.ids(),
            **self.message_ids,
            **self.competitions.ids(),
            "edition": ["attack"],
            "sheet": ["standings"],
            "kind": ["csv", "xlsx"],
        }

    def keys(self, match_id):
        """What `?key=` may carry for a match."""
        match = next(match for match in self.matches if match.id == match_id)
        invites = Casual.objects.filter(match=match).values_list("invite", flat=True)
        return [*match.seats.exclude(key="").values_list("key", flat=True)[:1], *invites]

    def bodies(self):
        """Bodies that some address accepts, by the end of their route. Chance seldom finds one."""
        start, end = ((timezone.now() + timedelta(days=days)).isoformat() for days in (2, 3))
        exported = orjson.loads(orjson.dumps(export_tournament(self.tournaments[2])))
        person = {"name": "Ada", "email": "ada@example.org", "club": "North"}
        stage = {"format": "swiss", "table": 2, "rounds": 2, "tiebreaks": [], "minutes": 30}
        odds = {"name": "fitted", "fire": [0.5], "weights": [1] * 12}
        rules = {"edition": "attack", "target": 50, "max_games": 2, "profile": odds}
        options = {"rules": rules, "cap": 9, "pace": 1, "starts_at": start, "ends_at": end}
        game = {"number": 1, "hands": [0, "r7 wild"], "winner": 0}
        move = {"do": "play", "card": "wild-attack", "color": "red", "target": 1 - self.seat}
        hand = [f"blue-{number}" for number in range(1, 8)]
        deal = {"do": "deal", "dealer": 0, "top": "red-9", "hand": hand}
        report = {"seq": 2, "kind": "press", "cards": 2, "at": 1.5, "hit": "a"}
        return {
            **self.clubs.bodies(),
            **self.competitions.bodies(),
            "POST account/signup/": {"username": "ada", "password": "seven swift herons"},
            "POST devices/sync/": {"boot": "a", "clock": 2.5, "reports": [report]},
            "POST play/": {"name": "Ada", "rules": rules, "bots": ["random"], "friends": 1},
            "POST tournaments/": spec(entrants=[person, *bots(1)], stages=[stage], **options),
            "POST tournaments/import/": exported,
            "PATCH {tournament_id}/settings/": {"name": "Cup", **options},
            "PUT {tournament_id}/stages/": {"stages": [stage]},
            "PUT {tournament_id}/venue/": {"venue": self.venue.id, "real_hits": True},
            "POST {tournament_id}/bots/": {"bot": "mine"},
            "POST {tournament_id}/entrants/": {**person, "seed": 1},
            "PATCH entrants/{number}/": {**person, "seed": 1, "fixed_table": 1},
            "POST {tournament_id}/join/": person,
            "POST {tournament_id}/roster/": {"text": "Ada\nBo"},
            "POST roster/preview/": {"text": "Ada\nBo"},
            "POST {tournament_id}/incidents/": {
                "do": "penalty", "entrant": 1, "points": 1.5, "reason": "Late",
            },
            "POST current/swap/": {"first": 1, "second": 2},
            "POST current/extend/": {"minutes": 5},
            "POST sheet/games/": {**game, "number": 2, "entry": "a", "age": 1},
            "POST sheet/retractions/": {"entry": "b"},
            "POST sheet/changes/": {**game, "do": "correct"},
            "POST changes/preview/": {**game, "do": "correct"},
            "POST seat/vacate/": {"seat": 1},
            "POST seat/moves/": {**move, "id": self.sitting.state(self.seat)["turn"]["id"]},
            "POST {match_id}/operation/": {**deal, "version": look(self.operated).row.version},
            "PATCH venues/{venue_id}/": {"time_zone": "Europe/Oslo", "turnaround_seconds": 5},
            "POST {venue_id}/staff/": {"username": "vera"},
            "POST {unit_id}/reservations/": {
                "start": start, "end": end, "tournament": self.tournaments[2].id,
            },
        }  # fmt: skip
