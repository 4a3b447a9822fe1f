"""A whole hall through the API: a real server, and virtual units as processes of their own."""

import subprocess
from urllib.parse import urlsplit

import pytest

from engine.verifier import verify
from tests.support.clients import Caller
from tests.support.service import end, wait_for
from tests.support.specs import people

CALM = ["--jams", 0, "--dropouts", 0, "--reboots", 0, "--reaction", 0, "--seed", "hall"]
TABLE = {"format": "swiss", "table": 2, "rounds": 1}


class Hall(Caller):
    """Six units of which one is a spare, and staff who use nothing but the console."""

    def __init__(self, service, api):
        self.service, self.api, self.fleets = service, api, []
        settings = {"name": "Hall", "spares": 1, "turnaround_seconds": 0, "silence_seconds": 600}
        self.home = f"venues/{self.post('venues/', **settings)['id']}/"
        added = self.post(f"{self.home}units/", model="modern", count=6)["results"]
        self.units = [unit["id"] for unit in added]

    def simulate(self, units):
        codes = [f"--code={self.post(f'units/{unit}/code/')['code']}" for unit in units]
        command = ["device", "simulate", "--url", self.service.url, *codes, *CALM]
        self.fleets.append(self.service.install.start(*command, stdout=subprocess.DEVNULL))
        return self.fleets[-1]

    def host(self, **keys):
        event = self.post("tournaments/", rules={"max_games": 1}, seed="hall", **keys)["id"]
        hosting = {"venue": self.get(self.home)["id"], "real_hits": True}
        self.api.put(f"tournaments/{event}/venue/", json=hosting).raise_for_status()
        self.post(f"tournaments/{event}/start/")
        self.post(f"tournaments/{event}/rounds/current/start/")
        return event

    def console(self):
        return self.get(f"{self.home}console/")

    def table(self, match):
        return self.get(f"{self.home}tables/{match}/")

    def seat_key(self, event):
        links = [one["link"] for one in self.get(f"tournaments/{event}/entrants/")["results"]]
        key = next(filter(None, links)).split("/")[-2]
        return urlsplit(self.get(f"entries/{key}/")["play_link"]).query

    def move(self, match, key, *, hit=False):
        """Hit or play if it is the person's turn, and say whether the match is over."""
        seat = self.get(f"matches/{match}/seat/?{key}")
        if turn := seat["turn"]:
            move = {"id": turn["id"], **turn["legal"][-1 if hit else 0]}
            # The table may have stopped in between.
            answer = self.api.post(f"matches/{match}/seat/moves/?{key}", json=move)
            assert answer.status_code in (200, 409), answer.text
        return seat["state"] == "finished"

    def counted(self, unit):
        presses = self.get(f"units/{unit}/presses/?page_size=1000")["results"]
        return [press["cards"] for press in reversed(presses) if press["counted"]]


@pytest.fixture
def hall(service):
    with service.api("olga", organizer=True) as api:
        made = Hall(service, api)
        yield made
    for fleet in made.fleets:
        end(fleet)


def test_ten_tables_finish_on_six_units_while_two_of_them_die(hall):
    first, second, *survivors = hall.units
    doomed = hall.simulate([first, second])
    hall.simulate(survivors)
    wait_for(lambda: all(u["battery"] and u["state"] == "ready" for u in hall.console()["units"]))
    pair = [{"name": "Person"}, {"name": "Bot", "bot": "offensive"}]
    phones = hall.host(name="Phones", entrants=pair, stages=[TABLE], pace=0.01)
    cards = hall.host(name="Cards", entrants=people(18), stages=[TABLE | {"real_cards": True}])
    at = {table["unit"]: table["match"] for table in hall.console()["tables"]}
    digital, physical, key = at[first], at[second], hall.seat_key(phones)
    assert len(hall.get(f"tournaments/{cards}/queue/")["results"]) == 5

    # The person hits until each unit has had its turn, so that the game cannot end before.
    wait_for(lambda: hall.counted(first) or hall.move(digital, key, hit=True))
    doomed.kill()
    doomed.wait()
    # A slow machine may now silence a sound unit for a moment too. Its table goes on by itself.
    hall.api.patch(hall.home, json={"silence_seconds": 2}).raise_for_status()
    stopped = {("stopped", digital), ("stopped", physical)}
    wait_for(lambda: stopped <= {(one["kind"], one["match"]) for one in hall.console()["alerts"]})
    wait_for(lambda: hall.get(f"matches/{digital}/seat/?{key}")["paused"] == ["unit"])
    spare = wait_for(lambda: hall.table(digital)["candidates"])[0]["unit"]
    hall.post(f"{hall.home}tables/{digital}/swap/", unit=spare)
    hall.post(f"{hall.home}tables/{physical}/mode/", mode="hand")
    hall.post(f"{hall.home}tables/{digital}/delivered/")
    wait_for(lambda: hall.counted(spare) or hall.move(digital, key, hit=True))
    wait_for(lambda: hall.move(digital, key), 400)

    def play_on():
        tables = hall.console()["tables"]
        for table in tables:
            if table["status"] == "playing" and table["match"] != digital:
                hall.api.post(
                    f"matches/{table['match']}/sheet/games/", json={"number": 1, "hands": [0, 20]}
                ).raise_for_status()
        return not tables

    wait_for(play_on, 400)
    for event in (phones, cards):
        wait_for(lambda event=event: hall.get(f"tournaments/{event}/")["state"] == "finished")
    record = hall.get(f"matches/{digital}/record/")
    hits = [len(event["cards"]) for event in record["events"] if event["type"] == "hit"]
    assert (verify(record).ok, verify(record).real_hits) == (True, len(hits))
    assert hits == hall.counted(first) + hall.counted(spare)
    assert hall.counted(spare)
    lanes = {lane["unit"]: lane["bars"] for lane in hall.get(f"{hall.home}timeline/")["results"]}
    assert [len(lanes[first]), len(lanes[second])] == [1, 1]
    assert len({bar["label"] for bars in lanes.values() for bar in bars}) == 10
