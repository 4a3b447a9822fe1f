"""A table with real cards, played by the engine, and an operator who enters what it shows."""

import random

from engine import HOUSE_BOTS, Match, Rules
from tests.support.specs import people
from tests.support.tables import next_tables, real_event
from tests.support.tournaments import api_client
from tournaments.feeds import store
from workers.waking import wake_matches

HAND = ["red-1", "red-2", "green-3", "green-4", "blue-5", "blue-6", "yellow-8"]


class RealCards:
    """`entry` plays on as far as the operator's screen asks, and gives what to enter for that."""

    def __init__(self, rules, players, seed="real cards", people="offensive"):
        rules = Rules(rules)
        self.match = Match(rules, [""] * players, seed, external_hits=not rules.has_pile, hold=True)
        self._people = HOUSE_BOTS[people]
        self._seen = []
        self._dice = random.Random(seed)
        self._last = None

    def entry(self, table):
        match, bot, need = self.match, table["bot"], table["need"]
        kind = need["need"]
        if kind == "deal":
            if self._last:
                match.next_game()
            deal = self._event("deal")
            hand = {} if bot is None else {"hand": deal["hands"][bot]}
            return {"do": "deal", "dealer": deal["dealer"], "top": deal["top"], **hand}
        if kind == "bot":
            assert table["view"] == match.view(bot), (table["view"], match.view(bot))
            match.apply(table["answer"]["move"])
            self._event("play")
            return {"do": "bot"}
        if kind in ("open", "move"):
            move = self._people(match.view(need["seat"]), match.legal_moves(), len(self._seen))
            match.apply(move)
            shed = self._event("play").get("with")
            # A person calls a moment after playing, so the call is an entry of its own.
            played = {field: value for field, value in move.items() if field != "uno"}
            return played | ({} if shed is None else {"with": shed})
        if kind == "call":
            return {"do": "uno", "seat": need["seat"]}
        if kind == "count":
            count = self._dice.choice([0, 0, 0, 1, 2])
            match.resolve_hit(count)
            self._event("hit")
            return {"do": "count", "count": count}
        if kind == "cards":
            if need["why"] == "trade":
                return {"do": "cards", "cards": self._last["hands"][bot]}
            hits = [e for e in self._seen if e["type"] == "hit" and e["seat"] == bot]
            return {"do": "cards", "cards": [c for e in hits for c in e["cards"]][-need["count"] :]}
        if kind == "verdict":
            event = [e for e in self._seen if e["type"] == "challenge"][-1]
            shown = {"hand": event["hand"]} if need["seat"] == bot else {}
            return {"do": "verdict", "won": event["won"], **shown}
        if kind == "left":
            return {"do": "left", "seat": need["seat"], "cards": match.view(need["seat"])["hand"]}
        return {"do": "score"}

    def _event(self, kind):
        self._seen += (events := self.match.take_events())
        found = [event for event in events if event["type"] == kind]
        self._last = found[-1] if found else self._last
        return found[-1] if found else {}


class Operator:
    """Uses the API at the one table of a new tournament, and does the worker's work in process."""

    def __init__(self, by, players=3, bot="offensive", rounds=1, tournament=None, **rules):
        entrants = [*people(players - 1), {"name": "Robo", **({"bot": bot} if bot else {})}]
        stage = {"format": "swiss", "table": players, "rounds": rounds}
        rules = {"target": 100, **rules}
        self.tournament = tournament or real_event(
            players, stage, by=by, entrants=entrants, rules=rules
        )
        match = self.match = next_tables(self.tournament)[0]
        self.api = api_client(by)
        self.path = f"/api/v1/matches/{match.id}/operation/"
        self.players = match.seats.count()
        self.bot = self.look()["bot"]

    def seat(self, after):
        """The seat that many places after the bot's."""
        return ((self.bot or 0) + after) % self.players

    def look(self):
        wake_matches([self.match.id])
        response = self.api.get(self.path)
        assert response.status_code == 200, response.content
        self.table = response.json()
        return self.table

    @property
    def need(self):
        return self.look()["need"]["need"]

    def post(self, **entry):
        return self.api.post(self.path, {"version": self.table["version"], **entry}, format="json")

    def do(self, do, **fields):
        self.look()
        response = self.post(do=do, **fields)
        assert response.status_code == 200, response.content
        return self.look()

    def deal(self, first=1, hand=HAND):
        """Turn up a red 5, with the seat `first` places after the bot's to play."""
        return self.do("deal", dealer=self.seat(first - 1), top="red-5", hand=hand)

    def play(self, *cards):
        for card in cards:
            self.do("play", card=card)
        return self.table

    def set_count(self, seat, count):
        counts = self.look()["view"]["counts"]
        counts[seat] = count
        return self.do("correct", counts=counts)

    def win(self, points=10):
        """Let the seat after the bot go out, and enter the hands, but not the score."""
        self.set_count(self.seat(1), 0)
        while self.table["need"]["need"] == "left":
            self.do("left", points=points)

    def follow(self, cards, until="over"):
        while self.table["need"]["need"] != until:
            response = self.post(**cards.entry(self.table))
            assert response.status_code == 200, response.content
            self.table = response.json()
            if self.table["need"]["need"] == "bot":
                self.look()

    @property
    def stream(self):
        return store.everything(self.match.stream)

    @property
    def standing(self):
        """The stream without what was undone, as a spectator's page works it out."""
        states = [[]]
        for event in self.stream:
            undone = event["type"] == "undo"
            states.append(states[event["to"]] if undone else [*states[-1], event])
        return states[-1]

    @property
    def told(self):
        return [event.get("card", event["type"]) for event in self.standing]
