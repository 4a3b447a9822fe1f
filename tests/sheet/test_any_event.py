"""Whole events on the database, with incidents and corrections at random moments."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tests.formats.playing import FOR_PEOPLE
from tests.support.tables import assert_consistent, finish, fresh, hands_for, real_event
from tests.support.tournaments import make_user
from tournaments.core.lookups import latest_round
from tournaments.core.models import Round
from tournaments.errors import Refused
from tournaments.feeds import store
from tournaments.matches.models import Match, Seat
from tournaments.results.standings import current_standings
from tournaments.rounds import incidents
from tournaments.rounds.clocks import call_time
from tournaments.rounds.course import publish_round, start_round
from tournaments.sheet.changes import Correction, Return, Undo
from tournaments.sheet.corrections import Terms, make_change, preview_change
from tournaments.sheet.games import record_game

MISHAPS = 8


class Evening:
    def __init__(self, event, by, rng):
        self.event, self.by, self.rng = event, by, rng

    def any(self, things):
        return self.rng.choice(list(things) or [None])

    def matches(self, **wanted):
        return self.event.matches.filter(**wanted).order_by("round_id", "table")

    def step(self):
        """Play a little, or move the round on."""
        round = latest_round(self.event)
        if table := self.any(self.matches(state=Match.State.RUNNING)):
            out = table.result.get("forfeited", [])
            winner = self.any(seat for seat in range(table.seats.count()) if seat not in out)
            hands = hands_for(table, winner, self.rng.choice([5, 100]))
            record_game(match=table, number=table.games.count() + 1, hands=hands, by=self.by)
        elif round.state == Round.State.DRAFT:
            publish_round(round=round)
        elif round.state == Round.State.PUBLISHED:
            start_round(round=round)

    def incident(self):
        happen = self.any([*[incidents.withdraw] * 2, incidents.disqualify, incidents.miss_match])
        happen(entrant=self.any(self.event.entrants.all()), by=self.by)

    def comeback(self):
        if gone := self.any(self.event.entrants.exclude(status="active")):
            incidents.rejoin(entrant=gone, by=self.by)

    def time_is_called(self):
        if table := self.any(self.matches(state=Match.State.RUNNING)):
            call_time(match=table, by=self.by)

    def correction(self):
        table = self.any(match for match in self.matches() if match.result)
        if table is None:
            return
        number = self.rng.randint(1, max(1, table.result["games"]))
        hands = hands_for(table, self.rng.randrange(table.seats.count()), self.any([5, 100]))
        returns = [Return(seat) for seat, _ in table.forfeits]
        change = self.any([Undo(number), *[Correction(number, hands)] * 2, *returns])
        terms = Terms(stand=self.rng.random() < 0.3, redraw=self.rng.random() < 0.3)
        begun = set(self.matches(state__in=["running", "finished"]))
        asked = {"match": table, "change": change, "by": self.by, "terms": terms}
        seen = preview_change(**asked)
        assert make_change(**asked, confirm=seen.confirm) == seen
        dropped = begun - set(self.matches())
        assert len(dropped) == (len(seen.played) if terms.redraw else 0)

    def mishap(self):
        kinds = [self.incident, self.comeback, self.time_is_called, *[self.correction] * 2]
        with suppress(Refused):
            self.any(kinds)()

    def play_to_the_end(self):
        for _ in range(60):
            for table in self.matches(state=Match.State.RUNNING):
                finish(table, self.rng.randrange(2))
            if fresh(self.event).state == "finished":
                return
            start_round(round=latest_round(self.event))
        pytest.fail("The event does not end.")


@pytest.mark.django_db
@pytest.mark.parametrize("format", FOR_PEOPLE)
@pytest.mark.parametrize("seed", range(2))
def test_any_event_ends_with_standings_that_add_up(format, seed):
    olga, rng = make_user(), Random(f"{format} {seed}")
    rounds = 2 if format in ("swiss", "round-robin") else None
    stages = [{"format": format, "table": rng.randint(2, 4), "rounds": rounds}]
    if seed % 2:
        stages = [{**stages[0], "cut": 2}, {"format": "knockout", "table": 2}]
    rules = {"target": 100, "scoring": rng.choice(["winner", "tally"])}
    event = real_event(rng.randint(4, 7), *stages, by=olga, rules=rules)
    evening = Evening(event, olga, rng)
    for _ in range(MISHAPS):
        for _ in range(rng.randrange(5)):
            evening.step()
        evening.mishap()
        current_standings(fresh(event))
    evening.play_to_the_end()
    check(fresh(event))


def check(event):
    assert_consistent(event)
    assert set(event.matches.values_list("state", flat=True)) == {"finished"}
    rows = current_standings(event)
    assert [row.place for row in rows] == list(range(1, len(rows) + 1))
    assert [e for e in store.everything(event.stream) if e["type"] == "finished"][-1][
        "winner"
    ] == rows[0].name
    barred = [row.status == "disqualified" for row in rows]
    assert barred == sorted(barred)

    seats = list(
        Seat.objects.filter(match__tournament=event).select_related(
            "match__round__stage", "entrant"
        )
    )
    assert max(Counter((seat.match.round_id, seat.entrant_id) for seat in seats).values()) == 1
    assert min(Counter(seat.match_id for seat in seats).values()) >= 2
    for row in rows:
        own = [
            s
            for s in seats
            if (s.entrant.number, s.match.round.stage.number) == (row.entrant, row.stage)
        ]
        assert (row.played, row.wins) == (len(own), sum(s.match.places[s.index] == 1 for s in own))
        stage = event.stages.get(number=row.stage)
        if stage.format in ("swiss", "round-robin"):
            byes = sum(row.entrant in round.byes for round in stage.rounds.all())
            assert row.points == pytest.approx(byes + sum(map(share_beaten, own)), abs=1e-3)


def share_beaten(seat):
    if seat.index in seat.match.result["forfeited"]:
        return 0
    others = list(seat.match.places)
    place = others.pop(seat.index)
    return sum((place < other) + (place == other) / 2 for other in others) / len(others)
