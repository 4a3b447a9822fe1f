"""Says why one player is above another."""

from tournaments.formats.ranking import Ranking
from tournaments.formats.tiebreaks import TIEBREAKS

_IN_A_BRACKET = {
    "in": "Not knocked out",
    "reached": "Reached a later round",
    "lives": "Lost fewer tables",
    "finish": "Placed higher in their last round",
}


def reason(ranking: Ranking, above: int, below: int) -> str:
    """The first criterion on which two players of one stage differ."""
    level = "Level on match points" if "points" in ranking.criteria else "Went equally far"
    for name, values in ranking.criteria.items():
        if values[above] == values[below]:
            continue
        if name == "in" and len(ranking.out) == len(ranking.order) - 1:
            return "The last player left in"
        if name in _IN_A_BRACKET:
            return _IN_A_BRACKET[name]
        figures = _apart(values[above], values[below])
        if name == "points":
            return f"More match points ({figures})"
        return f"{level}; ahead on {TIEBREAKS[name].label.lower()} ({figures})"
    return f"{level}; no tiebreak parts them, so the better seed is ahead"


def _apart(first: float, second: float) -> str:
    """Both figures, with as many decimals as it takes to see that they differ."""
    for decimals in range(2, 10):
        if round(first, decimals) != round(second, decimals):
            break
    a, b = (f"{value + 0.0:.{decimals}f}".rstrip("0").rstrip(".") for value in (first, second))
    return f"{a} to {b}"
