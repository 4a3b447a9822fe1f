"""The order of the players within one stage."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from itertools import groupby

from tournaments.formats.bracket import Bracket
from tournaments.formats.ratings import rate
from tournaments.formats.scores import POINT, Score, scores
from tournaments.formats.tiebreaks import TIEBREAKS, Field, default_tiebreaks
from tournaments.formats.types import CARDS, ELIMINATIONS, RANKING, Estimate, StageState

# Sums of the same shares in another order differ in their last bits, which must break no tie.
_DECIMALS = 9


@dataclass(frozen=True)
class Ranking:
    """`criteria` holds, in the order applied, each one's value per player. The seed comes last.

    `levels` holds, for each tiebreak, the groups that were level before it. `deserters` can neither
    go on nor win: they went out at a table to which nobody came, or sat at no other.
    """

    order: list[int]
    criteria: dict[str, Mapping[int, float]]
    tiebreaks: tuple[str, ...]
    scores: Mapping[int, Score]
    out: set[int]
    levels: list[list[list[int]]]
    starters: set[int]
    deserters: set[int]
    # Each tiebreak's figure for those who have one.
    figures: dict[str, dict[int, float]]
    estimates: Mapping[int, Estimate]


def rank(
    state: StageState, earlier: Ranking | None = None, seated: Set[int] = frozenset()
) -> Ranking:
    """With an `earlier` ranking, only results at the tables of the `seated` have changed."""
    if state.plan.points == CARDS:
        # A bye is worth what the round's winners scored, and a walkover what all winners did.
        seated = {*seated, *(player for played in state.rounds for player in played.byes)}
        earlier = None if state.plan.format == "round-robin" else earlier
    new = scores(state, seated if earlier else None)
    earned = {**earlier.scores, **new} if earlier else new
    # Those whose own tables, or whose opponents' tables, have changed.
    near = {*seated}.union(*(each.table.players for p in seated for each in earned[p].outings))
    present = set(state.present)
    criteria: dict[str, Mapping[int, float]] = {
        "eligible": {player: player not in state.disqualified for player in state.players}
    }
    deserters = (earlier.deserters - seated if earlier else set()) | {
        player
        for player, score in new.items()
        if score.finished and all(outing.table.deserted for outing in score.finished)
    }
    estimates: Mapping[int, Estimate] = {}
    if state.plan.format == RANKING:
        estimates = rate(state).estimates
        criteria["rating"] = {player: each.rating for player, each in estimates.items()}
    elif state.plan.format in ELIMINATIONS:
        bracket = Bracket(state)
        present = {player for player in present if bracket.is_in(player)}
        runs = bracket.runs.items()
        criteria["in"] = {player: player in present for player, _ in runs}
        criteria["reached"] = {player: run.reached for player, run in runs}
        criteria["lives"] = {player: run.lives for player, run in runs}
        criteria["finish"] = {player: run.finish / POINT for player, run in runs}
        deserters = {player for player, run in runs if run.deserted}
    else:
        points = {player: score.points for player, score in new.items()}
        criteria["points"] = {**earlier.criteria["points"], **points} if earlier else points

    level = [list(state.players)]
    for values in criteria.values():
        level = _split(level, values, lower_wins=False)
    names = state.plan.tiebreaks or default_tiebreaks(state.plan.format)
    field, levels, figures = Field(earned), [], {}
    for name in names:
        levels.append(level)
        tiebreak = TIEBREAKS[name]
        kept = earlier.figures[name] if earlier and not tiebreak.among_level else None
        known = figures[name] = dict(kept or {})
        for player in near:
            known.pop(player, None)
        measured = tiebreak.measure(field, level, None if kept is None else near)
        known |= {player: round(value, _DECIMALS) for player, value in measured.items()}
        # Somebody with no figure counts as the worst.
        worst = max(known.values(), default=0.0) if tiebreak.lower_wins else 0.0
        criteria[name] = dict.fromkeys(earned, worst) | known
        level = _split(level, criteria[name], lower_wins=tiebreak.lower_wins)
    order = [player for group in level for player in group]
    out = set(state.players) - present
    if earlier:
        starters = earlier.starters
    else:
        starters = state.rounds[0].players if state.rounds else set(state.players)
    return Ranking(
        order, criteria, names, earned, out, levels, starters, deserters, figures, estimates
    )


def _split(
    level: list[list[int]], values: Mapping[int, float], *, lower_wins: bool
) -> list[list[int]]:
    result = []
    for group in level:
        if len(group) == 1:
            result.append(group)
        else:
            ordered = sorted(group, key=values.__getitem__, reverse=not lower_wins)
            if ordered and values[ordered[0]] == values[ordered[-1]]:
                result.append(ordered)
            else:
                result += [list(tied) for _, tied in groupby(ordered, values.__getitem__)]
    return result
