"""Writes a whole tournament as one document. docs/files.md describes it."""

from typing import Any

from django.db.models import F, Sum

from tournaments.core.inputs import stored
from tournaments.core.models import Round, Stage, Tournament
from tournaments.core.spec import AT_CREATION, STAGE
from tournaments.errors import Conflict
from tournaments.feeds import store
from tournaments.feeds.models import Chunk
from tournaments.files.archive import FORMAT, TOO_LARGE
from tournaments.matches.lookups import round_ends_at
from tournaments.matches.models import Match
from tournaments.snapshot import snapshot

Json = dict[str, Any]

_MOST_EVENTS = 2_000_000
_ENTRANT = ("number", "name", "bot", "email", "club", "seed", "status", "checked_in", "fixed_table")


def export_tournament(tournament: Tournament) -> Json:
    """All that is published, with emails and the log, but no key and no card still in play."""
    with snapshot():
        tournament.refresh_from_db()
        numbers = dict(tournament.entrants.values_list("id", "number"))
        over: dict[str, Json] = {}
        document = {
            "format": FORMAT,
            "settings": {**stored(tournament, AT_CREATION), "rules": tournament.rules},
            **_fields(tournament, "state", "automatic", "created_at", "started_at", "finished_at"),
            "entrants": list(tournament.entrants.values(*_ENTRANT)),
            "stages": [_stage(stage, numbers, over) for stage in tournament.stages.all()],
            "log": list(tournament.audit.order_by("id").values("at", "who", "action", "what")),
        }
    # Records are most of the work, and no result has to wait for it.
    chunks = Chunk.objects.filter(stream__in=list(over)).order_by("stream", "first_seq")
    if (chunks.aggregate(n=Sum(F("last_seq") - F("first_seq") + 1))["n"] or 0) > _MOST_EVENTS:
        raise Conflict(str(TOO_LARGE))
    for chunk in chunks.iterator(chunk_size=500):
        over[chunk.stream]["events"] += store.unpack(chunk)
    return document


def _fields(row: object, *names: str) -> Json:
    return {name: getattr(row, name) for name in names}


def _stage(stage: Stage, numbers: dict[int, int], over: dict[str, Json]) -> Json:
    rounds = []
    for round in stage.rounds.exclude(state=Round.State.DRAFT):
        matches = round.matches.order_by("table", "copy").defer("checkpoint", "script")
        listed = matches.select_related("entries").prefetch_related("seats", "games")
        tables = [_match(match, numbers, over) for match in listed]
        facts = _fields(round, "title", "state", "byes", "started_at")
        rounds.append({**facts, "ends_at": round_ends_at(round), "matches": tables})
    return {
        "plan": stored(stage, STAGE),
        "players": stage.players if rounds else [],
        "adjustments": [
            {"entrant": number, "points": points, "each": stage.adjustments[str(number)]}
            for number, points in stage.adjusted.items()
        ],
        "rounds": rounds,
    }


def _match(match: Match, numbers: dict[int, int], over: dict[str, Json]) -> Json:
    digital, finished = not match.sort.real_cards, match.state == Match.State.FINISHED
    table = _fields(match, "table", "copy", "label", "kind", "runner", "rules")
    table["seats"] = [
        {"entrant": numbers[seat.entrant_id or 0], "name": seat.name} for seat in match.seats.all()
    ]
    if digital and not finished:
        return table
    games = match.entries.games if hasattr(match, "entries") else []
    entered = {n: {"hands": game["hands"], "by": game["by"]} for n, game in enumerate(games, 1)}
    table |= _fields(match, "first_dealer", "started_at", "finished_at")
    table["ends_at"] = match.ends_at if finished else match.clock.runs_out_at
    table["forfeits"] = [{"seat": seat, "after": games} for seat, games in match.forfeits]
    table["games"] = [
        {**_fields(game, "winner", "left", "after_time"), **entered.get(game.number, {})}
        for game in match.games.all()
    ]
    if finished:
        table |= {"seed": match.secret if digital else None, "events": []}
        over[match.stream] = table
    return table
