"""Loads what has been played into the form that draws and standings read."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tournaments.core.models import Entrant, Round, Stage, Tournament
from tournaments.formats.types import RANKING, RoundResult, SeatResult, StageState, TableResult
from tournaments.matches.models import Match, Seat
from tournaments.results.past import PRESENT, Past


class _Played(NamedTuple):
    players: list[int]
    result: dict[str, Any]
    finished: bool
    scoring: str


def stage_states(
    tournament: Tournament, stages: Sequence[Stage], past: Past = PRESENT
) -> list[StageState]:
    """Drafts are left out: they are nobody's history yet."""
    entrants = list(
        tournament.entrants.values_list("id", "number", "status", "club", "seed", "bot")
    )
    numbers = {entrant_id: number for entrant_id, number, *_ in entrants}
    statuses = {number: status for _, number, status, *_ in entrants}
    clubs = {number: club.casefold() for _, number, _, club, *_ in entrants if club}
    seeds = {number: seed for _, number, *_, seed, _ in entrants if seed}
    bots = frozenset(number for _, number, *_, bot in entrants if bot)
    rounds = [round for round in past.rounds(tournament) if round.stage in stages]
    tables = _tables({"round__in": rounds}, numbers, past)
    return [
        StageState(
            plan=stage.plan,
            players=tuple(stage.players),
            rounds=tuple(
                RoundResult(tuple(tables[round.id]), tuple(round.byes))
                for round in rounds
                if round.stage_id == stage.id
            ),
            absent=frozenset(n for n in stage.players if statuses[n] != Entrant.Status.ACTIVE),
            disqualified=frozenset(
                n for n in stage.players if statuses[n] == Entrant.Status.DISQUALIFIED
            ),
            clubs=clubs,
            adjustments=stage.adjusted,
            # An operator holds the cards of one bot, so a table with two would play on phones.
            apart=bots if stage.real_cards and len(bots) < len(entrants) else frozenset(),
            seeds=seeds,
        )
        for stage in stages
    ]


def tables_of(
    match_ids: Collection[str], numbers: Mapping[int, int]
) -> dict[int, list[TableResult]]:
    """The tables of these matches by their round's id, with any other copies of their deals."""
    found = Match.objects.filter(id__in=match_ids).values_list("round_id", "table")
    where = {"round__in": {round for round, _ in found}, "table__in": {n for _, n in found}}
    return _tables(where, numbers, PRESENT)


def _tables(
    where: Mapping[str, object], numbers: Mapping[int, int], past: Past
) -> dict[int, list[TableResult]]:
    # Matches are read first: seats are written with their match, so none can then be missing.
    matches = list(
        Match.objects.filter(**where)
        .order_by("table", "copy")
        .values_list("id", "round_id", "table", "state", "result", "rules__scoring")
    )
    players = defaultdict(list)
    seats = Seat.objects.filter(**{f"match__{key}": where[key] for key in where}).order_by("index")
    for match_id, entrant_id in seats.values_list("match_id", "entrant_id"):
        players[match_id].append(numbers[entrant_id])
    copies = defaultdict(list)
    for match_id, round_id, table, state, result, scoring in matches:
        finished = past.states.get(match_id, state) == Match.State.FINISHED
        played = _Played(players[match_id], past.results.get(match_id, result), finished, scoring)
        copies[round_id, table].append(played)
    rounds = Round.objects.filter(id__in={round_id for round_id, _ in copies})
    rated = set(rounds.filter(stage__format=RANKING).values_list("id", flat=True))
    tables = defaultdict(list)
    for (round_id, _), copies_of_table in copies.items():
        results = [_table(played) for played in copies_of_table]
        whole = _merge(results)
        tables[round_id].append(_with_deals(whole, results) if round_id in rated else whole)
    return tables


def _with_deals(table: TableResult, copies: list[TableResult]) -> TableResult:
    size = len(table.seats)
    deals = (tuple(copies[first : first + size]) for first in range(0, len(copies), size))
    return replace(table, deals=tuple(deals))


def _table(played: _Played) -> TableResult:
    result, scoring = played.result, played.scoring
    if not result:
        seats = tuple(SeatResult(player, 1) for player in played.players)
        return TableResult(seats, 0, scoring, finished=False)
    out_after = result.get("out_after")
    seats = tuple(
        SeatResult(
            player=player,
            place=result["places"][seat],
            total=result["totals"][seat],
            games_won=result["games_won"][seat],
            left=result["left"][seat],
            forfeited=seat in result["forfeited"],
            sat_out=max(0, result["games"] - out_after[seat])
            if out_after and out_after[seat]
            else 0,
        )
        for seat, player in enumerate(played.players)
    )
    return TableResult(seats, result["games"], scoring, played.finished)


def _merge(copies: list[TableResult]) -> TableResult:
    """Copies of a duplicate deal count as one table, ranked by summed places and then totals."""
    first = copies[0]
    if len(copies) == 1:
        return first
    lines = defaultdict(list)
    for copy in copies:
        for seat in copy.seats:
            lines[seat.player].append(seat)
    sign = -1 if first.scoring == "winner" else 1
    ranks = {
        player: (sum(seat.place for seat in seats), sign * sum(seat.total for seat in seats))
        for player, seats in lines.items()
    }
    merged = tuple(
        SeatResult(
            player=player,
            place=1 + sum(other < ranks[player] for other in ranks.values()),
            total=sum(seat.total for seat in seats),
            games_won=sum(seat.games_won for seat in seats),
            left=sum(seat.left for seat in seats),
            forfeited=all(seat.forfeited for seat in seats),
            sat_out=sum(seat.sat_out for seat in seats),
        )
        for player, seats in lines.items()
    )
    games = sum(copy.games for copy in copies)
    return TableResult(merged, games, first.scoring, all(copy.finished for copy in copies))
