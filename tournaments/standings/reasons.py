"""Says why one player is above another."""

from typing import NamedTuple

from tournaments.formats.ranking import Ranking
from tournaments.formats.tiebreaks import TIEBREAKS
from tournaments.formats.types import StageState

_IN_A_BRACKET = {
    "in": "Not knocked out",
    "reached": "Reached a later round",
    "lives": "Lost fewer matches",
    "finish": "Placed higher in their last round",
}


class Reason(NamedTuple):
    text: str
    by_lot: bool = False


def reason(
    state: StageState, ranking: Ranking, above: int, below: int, *, is_first: bool
) -> Reason:
    """The first criterion on which two players of one stage differ."""
    level = "Level on match points" if "points" in ranking.criteria else "Went equally far"
    if ranking.estimates:
        level = "Level on rating"
    for name, values in ranking.criteria.items():
        if values[above] == values[below]:
            continue
        if name == "in" and len(ranking.out) == len(ranking.order) - 1:
            last = state.rounds[-1].tables if state.rounds else ()
            is_final = len(last) == 1 and {above, below} <= {s.player for s in last[0].seats}
            return Reason("Won the final" if is_final else "Everybody else is out")
        if name in _IN_A_BRACKET:
            return Reason(_IN_A_BRACKET[name])
        figures = _apart(values[above], values[below])
        if name == "rating":
            return Reason(f"Higher rating ({figures})")
        if name == "points":
            return Reason(f"More match points ({figures})")
        return Reason(f"{level}; ahead on {TIEBREAKS[name].label.lower()} ({figures})")
    level += "; no tiebreak parts them, so"
    if not is_first:
        return Reason(f"{level} the better place in the stage before is ahead")
    if below not in ranking.starters:
        return Reason(f"{level} the one who entered first is ahead")
    if state.seeds.get(above) != state.seeds.get(below):
        return Reason(f"{level} the better seed is ahead")
    return Reason(f"{level} the lot drawn at the start decides", by_lot=True)


def _apart(first: float, second: float) -> str:
    """Both figures, with as many decimals as it takes to see that they differ."""
    for decimals in range(2, 10):
        if round(first, decimals) != round(second, decimals):
            break
    a, b = (f"{value + 0.0:.{decimals}f}".rstrip("0").rstrip(".") for value in (first, second))
    return f"{a} to {b}"
