"""Refuses, before the start, a sequence of stages that cannot be played."""

from collections.abc import Iterator, Sequence

from engine.language import gettext as _
from engine.language import numeral
from engine.spelling import unknown
from tournaments.formats import rated
from tournaments.formats.round_robin import most_players
from tournaments.formats.tiebreaks import TIEBREAKS
from tournaments.formats.types import (
    CARDS,
    ELIMINATIONS,
    FORMATS,
    MAX_PLAYERS,
    RANKING,
    SHARES,
    PlanError,
    StagePlan,
)

MAX_STAGES = 10
MAX_ROUNDS = {"swiss": 100, "round-robin": 500}
MAX_PLACE_POINTS = 1000

_Faults = Iterator[tuple[str, str]]


def check_plan(plans: Sequence[StagePlan], players: int | None, max_table: int) -> None:
    """Raise PlanError at the first fault. `players` is None while the field is not known."""
    if not 1 <= len(plans) <= MAX_STAGES:
        message = _("A tournament has 1 to %(most)s stages, not %(given)s.") % {
            "most": MAX_STAGES,
            "given": len(plans),
        }
        raise PlanError(0, "stages", message)
    if players is not None and not 2 <= players <= MAX_PLAYERS:
        message = _("A tournament needs 2 to %(most)s entrants, not %(given)s.") % {
            "most": numeral(MAX_PLAYERS),
            "given": numeral(players),
        }
        raise PlanError(0, "entrants", message)
    for index, plan in enumerate(plans):
        for key, reason in _faults(plan, players, max_table, is_last=index == len(plans) - 1):
            raise PlanError(index, key, reason)
        players = plan.cut or players


def _faults(plan: StagePlan, players: int | None, max_table: int, *, is_last: bool) -> _Faults:
    if plan.format not in FORMATS:
        yield "format", unknown("format", plan.format, FORMATS)
    if not 2 <= plan.table <= max_table:
        yield (
            "table",
            _("This edition seats 2 to %(most)s at a table, not %(given)s.")
            % {"most": max_table, "given": plan.table},
        )
    if plan.format == RANKING:
        yield from _ranking_faults(plan, players)
    elif plan.matches is not None:
        yield "matches", _("Only ranking takes a number of matches. Leave it out.")
    elif plan.format in ELIMINATIONS:
        if plan.rounds is not None:
            yield "rounds", _("This format plays as many rounds as it needs. Leave it out.")
        if plan.advance is not None and not 1 <= plan.advance < plan.table:
            yield "advance", _bad_advance(plan.advance, plan.table)
    else:
        if plan.advance is not None:
            yield "advance", _("Nobody is knocked out in this format. Leave it out, or use cut.")
        most = MAX_ROUNDS[plan.format]
        if plan.rounds is not None and not 1 <= plan.rounds <= most:
            yield (
                "rounds",
                _("This format takes 1 to %(most)s rounds, not %(given)s.")
                % {"most": most, "given": plan.rounds},
            )
    if plan.format == "round-robin" and players and players > (most := most_players(plan.table)):
        yield (
            "format",
            _(
                "Round-robin at tables of %(seats)s takes up to %(most)s players, not %(given)s. "
                "Use swiss, or cut the field first."
            )
            % {"seats": plan.table, "most": most, "given": numeral(players)},
        )
    yield from _cut_faults(plan, players, is_last=is_last)
    yield from _points_faults(plan)
    for index, name in enumerate(plan.tiebreaks):
        if name not in TIEBREAKS:
            yield "tiebreaks", unknown("tiebreak", name, TIEBREAKS)
        if name in plan.tiebreaks[:index]:
            yield (
                "tiebreaks",
                _('"%(name)s" is listed twice. Name each tiebreak once.') % {"name": name},
            )


def _ranking_faults(plan: StagePlan, players: int | None) -> _Faults:
    if plan.rounds is not None:
        yield "rounds", _("Ranking plays as many rounds as it needs. Limit it with matches.")
    if plan.advance is not None:
        yield "advance", _("Nobody is knocked out in this format. Leave it out, or use cut.")
    if plan.points != SHARES:
        yield "points", _("Ranking goes by ratings, not by match points. Leave it out.")
    if plan.tiebreaks:
        yield "tiebreaks", _("Ranking goes by ratings, and has no tiebreaks. Leave them out.")
    if players and players > rated.MOST_PLAYERS:
        yield (
            "format",
            _(
                "Ranking takes up to %(most)s bots, not %(given)s. Cut the field with a swiss "
                "stage first."
            )
            % {"most": rated.MOST_PLAYERS, "given": numeral(players)},
        )
    fewest = rated.fewest_matches(plan, players or plan.table)
    if plan.matches is not None and plan.matches < fewest:
        yield (
            "matches",
            _(
                "It takes %(fewest)s matches for each bot to play one deal from every seat, so "
                "%(given)s is too few."
            )
            % {"fewest": fewest, "given": plan.matches},
        )


def _points_faults(plan: StagePlan) -> _Faults:
    points = plan.points
    if points != SHARES and plan.format in ELIMINATIONS:
        yield "points", _("This format has no match points. Leave it out.")
    elif isinstance(points, str):
        if points not in (SHARES, CARDS):
            yield "points", unknown("way to give points", points, (SHARES, CARDS))
    elif not all(0 <= value <= MAX_PLACE_POINTS for value in points):
        yield (
            "points",
            _("A place earns 0 to %(most)s points.") % {"most": numeral(MAX_PLACE_POINTS)},
        )
    elif list(points) != sorted(points, reverse=True):
        yield "points", _("List the points from first place down, such as 5, 3, 2, 1.")
    elif len({*points[: plan.table], *[0] * (plan.table - len(points))}) < 2:
        yield "points", _("First place must earn more than last place.")


def _cut_faults(plan: StagePlan, players: int | None, *, is_last: bool) -> _Faults:
    eliminates = plan.format in ELIMINATIONS
    most = (players or MAX_PLAYERS) - eliminates
    if plan.cut is None:
        if eliminates and not is_last:
            yield "cut", _("This format leaves one player. Say how many go on to the next stage.")
    elif is_last:
        yield "cut", _("There is no next stage to go on to. Leave it out, or add a stage.")
    elif most < 2:
        yield "cut", _("This format among two leaves nobody to play against. Remove a stage.")
    elif not 2 <= plan.cut <= most:
        yield "cut", _bad_cut(plan.cut, most, players)


def _bad_advance(given: int, seats: int) -> str:
    if seats == 2:
        return _("Only 1 can go on from a table of 2, not %(given)s.") % {"given": given}
    return _("1 to %(most)s can go on from a table of %(seats)s, not %(given)s.") % {
        "most": seats - 1,
        "seats": seats,
        "given": given,
    }


def _bad_cut(given: int, most: int, players: int | None) -> str:
    if not players:
        return _("2 to %(most)s players can go on, not %(given)s.") % {
            "most": numeral(most),
            "given": given,
        }
    if most == 2:
        return _("Only 2 of the %(players)s in this stage can go on, not %(given)s.") % {
            "players": players,
            "given": given,
        }
    return _("2 to %(most)s of the %(players)s in this stage can go on, not %(given)s.") % {
        "most": numeral(most),
        "players": numeral(players),
        "given": given,
    }
