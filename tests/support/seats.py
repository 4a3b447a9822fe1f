"""People's seats at a running service, reached through its API."""

from urllib.parse import urlsplit

from tests.support.service import wait_for

# This seed deals a short game, in which a person gets down to one card.
MIXED_TABLE = {
    "name": "Phone Cup",
    "seed": "phones-4",
    "pace": 0.01,
    "move_seconds": 600,
    "rules": {"max_games": 1},
    "entrants": [
        {"name": "Ann"},
        {"name": "Ben"},
        {"name": "Otto", "bot": "offensive"},
        {"name": "Dora", "bot": "defensive"},
    ],
    "stages": [{"format": "swiss", "table": 4, "rounds": 1}],
}


class Player:
    def __init__(self, api, link):
        self.api, self.link = api, link
        parts = urlsplit(link)
        self.match, self.query = parts.path.split("/")[2], parts.query

    def state(self):
        return self.api.get(f"matches/{self.match}/seat/?{self.query}").json()

    def move(self, **move):
        return self.api.post(f"matches/{self.match}/seat/moves/?{self.query}", json=move)


def start_table(service, api, spec):
    """Start a tournament of one table, and give its id and its people."""
    tournament = service.start_tournament(spec)
    with service.api("olga", organizer=True) as organizer:
        organizer.post(f"tournaments/{tournament}/rounds/current/start/").raise_for_status()
        entrants = organizer.get(f"tournaments/{tournament}/entrants/").json()["results"]
    keys = [entrant["link"].split("/")[-2] for entrant in entrants if entrant["link"]]
    links = [api.get(f"entries/{key}/").json()["play_link"] for key in keys]
    return tournament, [Player(api, link) for link in links]


def turns(players):
    """Each turn of a person until the match is over: who it is, and their state."""

    def found():
        for player in players:
            state = player.state()
            if state["turn"] or state["state"] == "finished":
                return player, state
        return None

    while (turn := wait_for(found))[1]["turn"]:
        yield turn
