"""Refuses, before the start, a sequence of stages that cannot be played."""

from collections.abc import Iterator, Sequence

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
        message = f"a tournament has 1 to {MAX_STAGES} stages, not {len(plans)}."
        raise PlanError(0, "stages", message)
    if players is not None and not 2 <= players <= MAX_PLAYERS:
        message = f"a tournament needs 2 to {MAX_PLAYERS:,} entrants, not {players:,}."
        raise PlanError(0, "entrants", message)
    for index, plan in enumerate(plans):
        for key, reason in _faults(plan, players, max_table, is_last=index == len(plans) - 1):
            raise PlanError(index, key, reason)
        players = plan.cut or players


def _faults(plan: StagePlan, players: int | None, max_table: int, *, is_last: bool) -> _Faults:
    if plan.format not in FORMATS:
        yield "format", unknown("format", plan.format, FORMATS)
    if not 2 <= plan.table <= max_table:
        yield "table", f"this edition seats 2 to {max_table} at a table, not {plan.table}."
    if plan.format == RANKING:
        yield from _ranking_faults(plan, players)
    elif plan.matches is not None:
        yield "matches", f"only ranking takes a number of matches, not {plan.format}. Leave it out."
    elif plan.format in ELIMINATIONS:
        if plan.rounds is not None:
            yield "rounds", f"{plan.format} plays as many rounds as it needs. Leave it out."
        if plan.advance is not None and not 1 <= plan.advance < plan.table:
            allowed = _span(1, plan.table - 1)
            yield (
                "advance",
                f"{allowed} can go on from a table of {plan.table}, not {plan.advance}.",
            )
    else:
        if plan.advance is not None:
            yield "advance", f"nobody is knocked out in {plan.format}. Leave it out, or use cut."
        most = MAX_ROUNDS[plan.format]
        if plan.rounds is not None and not 1 <= plan.rounds <= most:
            yield "rounds", f"{plan.format} takes 1 to {most} rounds, not {plan.rounds}."
    if plan.format == "round-robin" and players and players > (most := most_players(plan.table)):
        limit = f"round-robin at tables of {plan.table} takes up to {most} players"
        yield "format", f"{limit}, not {players:,}. Use swiss, or cut the field first."
    yield from _cut_faults(plan, players, is_last=is_last)
    yield from _points_faults(plan)
    for index, name in enumerate(plan.tiebreaks):
        if name not in TIEBREAKS:
            yield "tiebreaks", unknown("tiebreak", name, TIEBREAKS)
        if name in plan.tiebreaks[:index]:
            yield "tiebreaks", f'"{name}" is listed twice. Name each tiebreak once.'


def _ranking_faults(plan: StagePlan, players: int | None) -> _Faults:
    if plan.rounds is not None:
        yield "rounds", "ranking plays as many rounds as it needs. Limit it with matches."
    if plan.advance is not None:
        yield "advance", "nobody is knocked out in ranking. Leave it out, or use cut."
    if plan.points != SHARES:
        yield "points", "ranking goes by ratings, not by match points. Leave it out."
    if plan.tiebreaks:
        yield "tiebreaks", "ranking goes by ratings, and has no tiebreaks. Leave them out."
    if players and players > rated.MOST_PLAYERS:
        limit = f"ranking takes up to {rated.MOST_PLAYERS} bots, not {players:,}."
        yield "format", f"{limit} Cut the field with a swiss stage first."
    fewest = rated.fewest_matches(plan, players or plan.table)
    if plan.matches is not None and plan.matches < fewest:
        need = f"it takes {fewest} matches for each bot to play one deal from every seat"
        yield "matches", f"{need}, so {plan.matches} is too few."


def _points_faults(plan: StagePlan) -> _Faults:
    points = plan.points
    if points != SHARES and plan.format in ELIMINATIONS:
        yield "points", f"{plan.format} has no match points. Leave it out."
    elif isinstance(points, str):
        if points not in (SHARES, CARDS):
            yield "points", unknown("way to give points", points, (SHARES, CARDS))
    elif not all(0 <= value <= MAX_PLACE_POINTS for value in points):
        yield "points", f"a place earns 0 to {MAX_PLACE_POINTS:,} points."
    elif list(points) != sorted(points, reverse=True):
        yield "points", "list the points from first place down, such as 5, 3, 2, 1."
    elif len({*points[: plan.table], *[0] * (plan.table - len(points))}) < 2:
        yield "points", "first place must earn more than last place."


def _cut_faults(plan: StagePlan, players: int | None, *, is_last: bool) -> _Faults:
    eliminates = plan.format in ELIMINATIONS
    most = (players or MAX_PLAYERS) - eliminates
    if plan.cut is None:
        if eliminates and not is_last:
            yield "cut", f"{plan.format} leaves one player. Say how many go on to the next stage."
    elif is_last:
        yield "cut", "there is no next stage to go on to. Leave it out, or add a stage."
    elif most < 2:
        yield "cut", f"{plan.format} among two leaves nobody to play against. Remove a stage."
    elif not 2 <= plan.cut <= most:
        among = f" of the {players:,} in this stage" if players else " players"
        yield "cut", f"{_span(2, most)}{among} can go on, not {plan.cut}."


def _span(low: int, high: int) -> str:
    return f"only {low}" if low == high else f"{low} to {high:,}"
