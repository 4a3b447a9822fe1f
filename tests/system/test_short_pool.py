"""Two tournaments share two connected units, a Pi and a MicroPython board, to their ends."""

from datetime import UTC, datetime, timedelta

import httpx

from tests.support.clients import Caller
from tests.support.devices import Board, Pi
from tests.support.service import wait_for
from tests.support.specs import people


class Hall(Caller):
    """The venue as its staff see it. Every look at it checks who plays on which unit."""

    def __init__(self, api):
        self.api = api
        settings = {"name": "Hall", "spares": 0, "turnaround_seconds": 0, "silence_seconds": 120}
        self.id = self.post("venues/", **settings)["id"]
        self.home = f"venues/{self.id}/"
        added = self.post(f"{self.home}units/", model="modern", count=2)["results"]
        self.units = [unit["id"] for unit in added]
        # By unit, the test's own account of its holds: the tournament that may have it, or "".
        self.held = {}

    def host(self, name, players, **stage):
        stages = [{"format": "swiss", "table": 2, **stage}]
        spec = {"name": name, "seed": "pool", "rules": {"max_games": 1}, "stages": stages}
        made = self.post("tournaments/", entrants=people(players), move_seconds=300, **spec)["id"]
        hosting = {"venue": self.id, "real_hits": True}
        self.api.put(f"tournaments/{made}/venue/", json=hosting).raise_for_status()
        self.post(f"tournaments/{made}/start/")
        return made

    def hold(self, unit, tournament=""):
        now = datetime.now(UTC)
        span = {"start": now.isoformat(), "end": (now + timedelta(hours=5)).isoformat()}
        self.held[unit] = tournament
        return self.post(f"units/{unit}/reservations/", tournament=tournament, **span)["id"]

    def lift(self, unit, hold):
        del self.held[unit]
        self.api.delete(f"units/{unit}/reservations/{hold}/").raise_for_status()

    def look(self):
        console = self.get(f"{self.home}console/")
        for table in console["tables"]:
            if table["status"] == "playing":
                assert self._may_have(table, table["unit"])
        return console

    def _may_have(self, table, unit):
        return self.held.get(unit, table["tournament"]) == table["tournament"]

    def settles(self, expected):
        """Wait until each tournament's tables have these statuses and units, and none idles."""
        seen = {}

        def as_expected():
            seen.clear()
            for table in (console := self.look())["tables"]:
                seen.setdefault(table["tournament"], []).append((table["status"], table["unit"]))
            return seen == expected and console

        try:
            console = wait_for(as_expected)
        finally:
            print(seen)
        # Not at every look: a unit's jam is saved just before its table's clock is stopped.
        in_use = {unit["id"] for unit in console["units"] if unit["state"] == "in-use"}
        assert {one["unit"] for one in console["tables"] if one["status"] == "playing"} <= in_use
        ready = [unit["id"] for unit in console["units"] if unit["state"] == "ready"]
        queued = [table for table in console["tables"] if table["status"] == "queued"]
        assert not [table for table in queued for unit in ready if self._may_have(table, unit)]
        return console

    def reboot(self, device, unit):
        """A press after it shows that all that the device says at start-up has come in."""
        presses = self.get(f"units/{unit}/")["presses"]
        device.reboot()
        device.press(0)
        wait_for(lambda: self.get(f"units/{unit}/")["presses"] > presses)

    def score_playing_tables(self):
        for table in self.look()["tables"]:
            if table["status"] == "playing":
                self.post(f"matches/{table['match']}/sheet/games/", number=1, hands=[0, 20])

    def play_out(self, tournament):
        entrants = self.get(f"tournaments/{tournament}/entrants/")["results"]
        entries = [self.get(f"entries/{one['link'].split('/')[-2]}/") for one in entrants]
        seats = [httpx.URL(entry["play_link"]) for entry in entries]

        def is_over():
            for seat in seats:
                path = seat.path.lstrip("/")
                if turn := self.get(f"{path}?{seat.params}")["turn"]:
                    self.post(f"{path}moves/?{seat.params}", id=turn["id"], **turn["legal"][0])
            return self.get(f"tournaments/{tournament}/")["state"] == "finished"

        wait_for(is_over, 240)


def test_two_tournaments_play_to_their_ends_through_holds_jams_and_reboots(service, tmp_path):
    with service.api("olga", organizer=True) as api:
        hall = Hall(api)
        codes = [hall.post(f"units/{unit}/code/")["code"] for unit in hall.units]
        with (
            Pi(tmp_path / "pi", service.url, codes[0]) as pi,
            Board(tmp_path / "board", service.url, codes[1], shots=[1, 0, 0, 0]) as board,
        ):
            evening(hall, pi, board)


def evening(hall, pi, board):
    one, two = hall.units
    queued = ("queued", None)
    cards = hall.host("Cards", 4, rounds=2, real_cards=True)
    phones = hall.host("Phones", 2, rounds=1)
    hall.post(f"tournaments/{cards}/rounds/current/publish/")
    hall.settles({cards: [("ready", one), ("ready", two)]})

    # Both units are held between the draw and the start.
    block = hall.hold(one)
    hall.hold(two, phones)
    for tournament in (cards, phones):
        hall.post(f"tournaments/{tournament}/rounds/current/start/")
    console = hall.settles({cards: [queued, queued], phones: [("playing", two)]})
    assert "Unit 1 is blocked by olga until" in console["alerts"][0]["text"]
    hall.lift(one, block)
    hall.settles({cards: [("playing", one), queued], phones: [("playing", two)]})

    # Staff's jam outlasts the Pi's reboot, and the board's own outlasts staff's word.
    hall.post(f"units/{one}/reports/", kind="jam")
    board.set(jammed=True)
    stopped = {cards: [("stopped", one), queued], phones: [("stopped", two)]}
    hall.settles(stopped)
    hall.reboot(pi, one)
    hall.reboot(board, two)
    hall.post(f"units/{two}/ready/")
    hall.settles(stopped)
    hall.post(f"units/{one}/ready/", only="problem")
    board.set(jammed=False, players=True)
    hall.settles({cards: [("playing", one), queued], phones: [("playing", two)]})

    # The reservation has hours to run, and ends with its tournament.
    hall.play_out(phones)
    del hall.held[two]
    assert any(press["counted"] for press in hall.get(f"units/{two}/presses/")["results"])
    hall.settles({cards: [("playing", one), ("playing", two)]})
    hall.score_playing_tables()

    pi.set(jammed=True)
    wait_for(lambda: hall.get(f"units/{one}/")["state"] == "needs-attention")
    hall.post(f"tournaments/{cards}/rounds/current/start/")
    hall.settles({cards: [("playing", two), queued]})
    pi.set(jammed=False)
    hall.settles({cards: [("playing", two), ("playing", one)]})
    hall.score_playing_tables()
    hall.settles({})
    assert hall.get(f"tournaments/{cards}/")["state"] == "finished"
