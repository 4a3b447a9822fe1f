"""Says why one player is above another."""

from typing import NamedTuple

from engine.language import gettext as _
from engine.language import gettext_noop, numeral, pgettext
from tournaments.formats.ranking import Ranking
from tournaments.formats.tiebreaks import TIEBREAKS
from tournaments.formats.types import StageState

_IN_A_BRACKET = {
    "in": gettext_noop("Not knocked out"),
    "reached": gettext_noop("Reached a later round"),
    "lives": gettext_noop("Lost fewer matches"),
    "finish": gettext_noop("Placed higher in their last round"),
}
# Translators: these follow "Level on match points;".
_AHEAD = gettext_noop("ahead on %(name)s (%(figures)s)")
_AHEAD_ON = {
    "opponents": gettext_noop("ahead on opponents' strength (%(figures)s)"),
    "wins": gettext_noop("ahead on first places (%(figures)s)"),
    "head-to-head": gettext_noop("ahead on head to head (%(figures)s)"),
    "score": gettext_noop("ahead on score share (%(figures)s)"),
    "games": gettext_noop("ahead on game share (%(figures)s)"),
    "cards-left": gettext_noop("ahead on points left in hand (%(figures)s)"),
}


class Reason(NamedTuple):
    text: str
    by_lot: bool = False


def reason(
    state: StageState, ranking: Ranking, above: int, below: int, *, is_first: bool
) -> Reason:
    """The first criterion on which two players of one stage differ."""
    level = _("Level on match points") if "points" in ranking.criteria else _("Went equally far")
    if ranking.estimates:
        level = _("Level on rating")
    for name, values in ranking.criteria.items():
        if values[above] == values[below]:
            continue
        if name == "in" and len(ranking.out) == len(ranking.order) - 1:
            last = state.rounds[-1].tables if state.rounds else ()
            is_final = len(last) == 1 and {above, below} <= {s.player for s in last[0].seats}
            return Reason(_("Won the final") if is_final else _("Everybody else is out"))
        if name in _IN_A_BRACKET:
            return Reason(_(_IN_A_BRACKET[name]))
        figures = _apart(values[above], values[below])
        if name == "rating":
            return Reason(_("Higher rating (%(figures)s)") % {"figures": figures})
        if name == "points":
            return Reason(_("More match points (%(figures)s)") % {"figures": figures})
        ahead = _(_AHEAD_ON.get(name, _AHEAD)) % {"figures": figures, "name": TIEBREAKS[name].label}
        return Reason(f"{level}; {ahead}")
    if not is_first:
        return Reason(
            f"{level}; "
            + _("no tiebreak parts them, so the better place in the stage before is ahead")
        )
    if below not in ranking.starters:
        return Reason(
            f"{level}; " + _("no tiebreak parts them, so the one who entered first is ahead")
        )
    if state.seeds.get(above) != state.seeds.get(below):
        return Reason(f"{level}; " + _("no tiebreak parts them, so the better seed is ahead"))
    return Reason(
        f"{level}; " + _("no tiebreak parts them, so the lot drawn at the start decides"),
        by_lot=True,
    )


def _apart(first: float, second: float) -> str:
    """Both figures, with as many decimals as it takes to see that they differ."""
    for decimals in range(2, 10):
        if round(first, decimals) != round(second, decimals):
            break
    a, b = (numeral(v + 0.0, f".{decimals}f").rstrip("0").rstrip(".,") for v in (first, second))
    return pgettext("two figures compared", "%(own)s to %(other)s") % {"own": a, "other": b}
