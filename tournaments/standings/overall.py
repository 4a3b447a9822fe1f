"""Joins the rankings of the stages into one list."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from tournaments.formats.ranking import rank
from tournaments.formats.types import StageState, Standing
from tournaments.standings.reasons import reason


def standings(states: Sequence[StageState]) -> list[Standing]:
    """Everybody in a place of their own: later stages first, and the disqualified last."""
    disqualified = frozenset().union(*(state.disqualified for state in states))
    rankings = [rank(replace(state, disqualified=disqualified)) for state in states]
    reached: dict[int, int] = {}
    for stage in reversed(range(len(states))):
        for player in rankings[stage].order:
            reached.setdefault(player, stage)
    order = sorted(reached, key=lambda player: player in disqualified)

    rows = []
    for place, (player, below) in enumerate(zip_longest(order, order[1:]), 1):
        stage = reached[player]
        ranking = rankings[stage]
        if below is None:
            why = ""
        elif below in disqualified and player not in disqualified:
            why = "The next player is disqualified"
        elif reached[below] != stage:
            why = "Reached a later stage"
        else:
            why = reason(ranking, player, below)
        score = ranking.scores[player]
        rows.append(
            Standing(
                place=place,
                player=player,
                stage=stage,
                points=round(score.points, 4),
                played=len(score.finished),
                wins=score.wins,
                metrics={name: ranking.criteria[name][player] for name in ranking.tiebreaks},
                reason=why,
                out=stage < len(states) - 1 or player in ranking.out,
            )
        )
    return rows
