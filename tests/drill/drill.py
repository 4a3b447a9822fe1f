"""One run: a bot tournament undisturbed, and then again through every fault, with people about."""

import random
import time
import timeit

from engine import verify
from tests.drill.crowd import Person, Scorekeeper, Spectator, insist
from tests.drill.faults import faults_for, leases
from tests.support.service import wait_for
from tests.support.specs import bots, people, spec

NEVER = {"target": 1_000_000}
_UPLOADED = """
import random
def choose(view, legal):
    sum(range({steps}))
    return random.choice(legal)
"""
# Seconds a move outside the sandbox. Inside, a game then outlasts the time between saves.
_THINKING = 0.0013


def submit_bot(cluster):
    step = min(timeit.repeat("sum(range(10**6))", timer=time.process_time, number=1)) / 10**6
    file = ("dice.py", _UPLOADED.format(steps=round(_THINKING / step)).encode())
    with cluster.api("olga", organizer=True) as api:
        bot = api.post("bots/", data={"name": "dice"}, files={"file": file}).json()
        wait_for(lambda: api.get(f"bots/{bot['id']}/").json()["state"] == "ready", 400)


def run(cluster, seed, size):
    """Raises if anything was lost, doubled or changed, and gives what was checked."""
    entrants = [*bots(size - 1), {"name": "Uploaded", "bot": "dice"}]
    stages = [{"format": "swiss", "rounds": 2, "cut": 8}, {"format": "knockout", "advance": 2}]
    rules = {**NEVER, "max_games": 6}
    keys = spec(seed=f"drill-{seed}", rules=rules, entrants=entrants, stages=stages)
    api = cluster.api("olga", organizer=True)
    expected = _results(cluster, api, cluster.start_tournament(keys))

    taken_before = _taken_over(cluster)
    players, scorekeeper = _seat_people(cluster, api)
    tables = {player.match: Spectator(cluster, f"matches/{player.match}") for player in players}
    for visitor in [*players, scorekeeper, *tables.values()]:
        visitor.start()
    faults = faults_for(cluster)
    random.Random(seed).shuffle(faults)
    cups, watching = [], []

    def keep_playing(find):
        # A tournament that ends before the faults do is played once more.
        if not cups or _is_over(cluster, cups[-1]):
            cups.append(wait_for(lambda: _start(cluster, keys)))
            watching.extend(_watch(cluster, cups[-1]))
        for visitor in [*players, scorekeeper]:
            visitor.complain()
        return find(cluster)

    def busy(find=leases):
        return wait_for(lambda: keep_playing(find))

    for fault in faults:
        wait_for(lambda fault=fault: fault(cluster, busy), 400)
    # People can play on after the last fault, too.
    moved = sum(len(player.answers) for player in players)
    wait_for(lambda: sum(len(player.answers) for player in players) > moved + len(players))
    wait_for(lambda: all(player.answers for player in players))

    for visitor in [*players, scorekeeper]:
        visitor.leave()
    # These come first, as the clock of whoever is to move runs on.
    _check_tables(api, players, tables)
    scorekeeper.check()
    for cup in cups:
        assert _results(cluster, api, cup) == expected, "The bots' results differ."
    for spectator, last in watching:
        spectator.check(last)
    assert "IntegrityError" not in cluster.output, "Only the database stopped a second write."
    return {
        "tournaments": len(cups),
        "matches taken over": _taken_over(cluster) - taken_before,
        "moves": sum(len(player.answers) for player in players),
        "scores": len(scorekeeper.games),
        "events watched": sum(len(s.events) for s in [*tables.values(), *dict(watching)]),
    }


def _taken_over(cluster):
    counted = cluster.query("SELECT value FROM counters_counter WHERE name = 'lease_expiries'")
    return sum(value for (value,) in counted)


def _start(cluster, keys):
    """Just after a fault the web server may still hold a dead connection."""
    with cluster.api("olga") as api:
        cup = insist(api, "tournaments/", keys).json()["id"]
        insist(api, f"tournaments/{cup}/start/", None).raise_for_status()
    return cup


def _is_over(cluster, cup):
    return cluster.query(f"SELECT state FROM events_tournament WHERE id = '{cup}'") == [
        ("finished",)
    ]


def _results(cluster, api, cup):
    wait_for(lambda: _is_over(cluster, cup), 300)
    matches = api.get(f"tournaments/{cup}/matches/?page_size=1000").json()["results"]
    records = [api.get(f"matches/{m['id']}/record/").raise_for_status().content for m in matches]
    standings = api.get(f"tournaments/{cup}/standings/?page_size=1000").json()["results"]
    return records, [match["seats"] for match in matches], standings


def _watch(cluster, cup):
    uploaded = cluster.query(
        "SELECT match_id FROM matches_seat s JOIN matches_match m ON m.id = s.match_id "
        f"WHERE tournament_id = '{cup}' AND version_id IS NOT NULL"
    )
    feeds = {f"tournaments/{cup}": "finished", f"matches/{uploaded[0][0]}": "match_end"}
    for feed, last in feeds.items():
        (spectator := Spectator(cluster, feed)).start()
        yield spectator, last


def _seat_people(cluster, api):
    """Two tables of people on phones with bots, and one with real cards."""

    def begin(entrants, **stage):
        stages = [{"format": "swiss", "table": len(entrants), "rounds": 1, **stage}]
        keys = spec(seed="", rules=NEVER, entrants=entrants, stages=stages)
        cup = cluster.start_tournament({**keys, "pace": 0.05, "move_seconds": 120})
        api.post(f"tournaments/{cup}/rounds/current/start/").raise_for_status()
        return cluster.query(
            'SELECT match_id, "index", key FROM matches_seat s '
            f"JOIN matches_match m ON m.id = s.match_id WHERE tournament_id = '{cup}' AND key <> ''"
        )

    seats = [seat for count in (1, 2) for seat in begin([*people(count), *bots(2)])]
    scorekeeper = Scorekeeper(cluster, begin(people(2), real_cards=True)[0][0])
    return [Person(cluster, *seat) for seat in seats], scorekeeper


def _check_tables(api, players, tables):
    for match in tables:
        cup = api.get(f"matches/{match}/").json()["tournament"]
        for number in (1, 2, 3, 4):
            api.post(f"tournaments/{cup}/incidents/", json={"do": "withdraw", "entrant": number})
    for match, spectator in tables.items():
        wait_for(lambda match=match: api.get(f"matches/{match}/record/").is_success)
        record = api.get(f"matches/{match}/record/").json()
        assert verify(record).ok, verify(record)
        assert [e for e in record["events"] if e["type"] == "fault"] == []
        spectator.check("match_end")
        assert [e["type"] for e in spectator.events] == [e["type"] for e in record["events"]]
        for player in players:
            if player.match == match:
                player.check(record)
