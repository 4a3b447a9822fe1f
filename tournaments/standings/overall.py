"""Each stage's table, and the one list that joins them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain

from engine.language import gettext as _
from tournaments.formats.ranking import Ranking, rank
from tournaments.formats.scores import POINT
from tournaments.formats.types import StageState, Standing, TableResult
from tournaments.standings.listing import Listing
from tournaments.standings.reasons import Reason, reason


def standings(states: Sequence[StageState]) -> list[Standing]:
    """Everybody in a place of their own: later stages first, and the disqualified last."""
    return list(Standings(states).overall)


class Standings:
    """The stages begun so far, each ranked once."""

    def __init__(self, states: Sequence[StageState], rankings: Sequence[Ranking] = ()) -> None:
        self.disqualified = frozenset().union(*(state.disqualified for state in states))
        self.states = [replace(state, disqualified=self.disqualified) for state in states]
        self.rankings = list(rankings) or [rank(state) for state in self.states]

    def with_results(self, stage: int, round: int, tables: Sequence[TableResult]) -> "Standings":
        """The standings after new results at some of a round's tables. Both count from 0."""
        states, rankings = list(self.states), list(self.rankings)
        rounds, new = list(states[stage].rounds), {table.players: table for table in tables}
        every = tuple(new.get(table.players, table) for table in rounds[round].tables)
        rounds[round] = replace(rounds[round], tables=every)
        states[stage] = replace(states[stage], rounds=tuple(rounds))
        rankings[stage] = rank(states[stage], rankings[stage], frozenset().union(*new))
        return Standings(states, rankings)

    @cached_property
    def _reached(self) -> dict[int, int]:
        """Each player's last stage."""
        reached: dict[int, int] = {}
        for stage, ranking in enumerate(self.rankings):
            reached |= dict.fromkeys(ranking.order, stage)
        return reached

    @cached_property
    def _order(self) -> list[int]:
        order = dict.fromkeys(chain(*(ranking.order for ranking in reversed(self.rankings))))
        return sorted(order, key=self.disqualified.__contains__)

    @cached_property
    def places(self) -> dict[int, int]:
        """Each player's overall place, from 1."""
        return {player: place for place, player in enumerate(self._order, 1)}

    @property
    def overall(self) -> Sequence[Standing]:
        """A row has the figures of the last stage that its player reached."""
        return Listing(len(self._order), partial(self._row, self._order, self._reached))

    def of_stage(self, stage: int) -> Sequence[Standing]:
        """One stage's own table, from 0. Those who went on from it are not `out`."""
        order = self.rankings[stage].order
        return Listing(len(order), partial(self._row, order, dict.fromkeys(order, stage)))

    @cached_property
    def came(self) -> set[int]:
        """Those who sat at a table and did not forfeit there."""
        rounds = chain(*(state.rounds for state in self.states))
        seats = (seat for played in rounds for table in played.tables for seat in table.seats)
        return {seat.player for seat in seats if not seat.forfeited}

    @cached_property
    def winner(self) -> int | None:
        """Who is first, unless they are disqualified or got there by staying away."""
        first = self.overall[0] if self.overall else None
        if (
            first is None
            or first.player in self.disqualified | self.rankings[first.stage].deserters
        ):
            return None
        return first.player

    def _row(self, order: Sequence[int], stages: Mapping[int, int], at: int) -> Standing:
        player, stage = order[at], stages[order[at]]
        ranking, later = self.rankings[stage], self.rankings[stage + 1 :]
        score, last = ranking.scores[player], ranking.criteria.get("reached")
        below = order[at + 1] if at + 1 < len(order) else None
        why = Reason("") if below is None else self._reason(player, stage, below, stages[below])
        return Standing(
            place=at + 1,
            player=player,
            stage=stage,
            points=round(score.points, 4),
            played=len(score.finished),
            wins=score.wins,
            draws=score.draws,
            adjustment=round(score.adjustment / POINT, 2),
            metrics={name: ranking.criteria[name][player] for name in ranking.tiebreaks},
            reason=why.text,
            by_lot=why.by_lot,
            reached=int(last[player]) if last else None,
            out=player not in later[0].criteria["eligible"] if later else player in ranking.out,
            estimate=ranking.estimates.get(player),
        )

    def _reason(self, above: int, stage: int, below: int, stage_below: int) -> Reason:
        if below in self.disqualified and above not in self.disqualified:
            return Reason(_("The next player is disqualified"))
        if stage_below != stage:
            return Reason(_("Reached a later stage"))
        return reason(self.states[stage], self.rankings[stage], above, below, is_first=stage == 0)
