"""Chooses the tables that a page shows, and describes one to match.js."""

import time
from typing import Any

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from engine import Rules
from engine.catalog import describe_edition
from hitfire.web.guard import visitor
from hitfire.web.public.links import feed_url, with_key
from tournaments.access import audience, may_read
from tournaments.core.models import Round, TableKind, Tournament
from tournaments.matches.lookups import public_matches
from tournaments.matches.models import Match, Seat
from tournaments.names import plain
from tournaments.phones.models import SavedMatch
from tournaments.results.past import PRESENT, Past


def round_tables(tournament: Tournament, round: Round | None) -> QuerySet[Match]:
    return public_matches(tournament).filter(round=round)


def seating_list(tournament: Tournament, round: Round) -> list[tuple[str, int, int]]:
    """Each name with its table and seat, both 0 for a bye, in alphabetical order."""
    seats = Seat.objects.filter(match__round=round, match__copy=0)
    seated = seats.values_list("name", "match__table", F("index") + 1)
    resting = tournament.entrants.filter(number__in=round.byes).values_list("name", flat=True)
    return sorted([*seated, *((name, 0, 0) for name in resting)], key=lambda line: plain(line[0]))


def featured(
    *tournaments: Tournament,
    past: Past = PRESENT,
    table: int | None = None,
    ended: Round | None = None,
) -> Match | None:
    """The running table that was asked for, or else the top one, with cards to see if any has.

    While none runs, a table of the round `ended` shows its result.
    """
    found = Match.objects.filter(tournament__in=tournaments)
    found = (
        (found if table is None else found.filter(table=table))
        .select_related("tournament", "round")
        .defer("checkpoint", "script")
        .alias(unseen=Q(kind=TableKind.PHYSICAL, operation__following__isnull=True))
    )
    running = found.filter(past.in_state(Match.State.RUNNING))
    shown = list(running.order_by("unseen", "table", "copy", "tournament__created_at")[:1])
    if not shown and ended:
        over = found.filter(past.in_state(Match.State.FINISHED), round=ended)
        shown = list(over.order_by("table", "copy")[:1])
    return next(iter(past.matches(shown)), None)


def board(request: HttpRequest, match: Match | None, *, shared: bool = False) -> dict[str, Any]:
    """What `watch/board.html` needs. A `shared` screen shows no hand, whatever its key."""
    if match is None:
        return {}
    feed = feed_url("match", match.id)
    key = request.GET.get("key", "")
    seen = audience(match, "" if shared else key)
    # The commentator's key also makes the feed late, so it is sent only where it is needed.
    keyed = seen.open_hands or (
        match.tournament is not None and not may_read(match.tournament, visitor(request))
    )
    late = keyed and audience(match, key).delay
    return {
        "match": match,
        "audience": seen,
        "board": {
            "feed": with_key(request, feed) if keyed else feed,
            "rules": match.rules,
            "edition": describe_edition(Rules(match.rules)),
            "names": [seat.name for seat in match.seats.all()],
            "openHands": seen.open_hands,
            "realCards": match.sort.real_cards,
            "clock": None if late else _move_clock(request, match),
        },
    }


def _move_clock(request: HttpRequest, match: Match) -> dict[str, float | None]:
    """What is left, as of the event `seq`: a prompt in the feed does not say how old it is."""
    table = SavedMatch.objects.filter(match=match).defer("play").first()
    if table is None:
        return {"seq": 0, "ms": None}
    until = table.wait["until"] if table.wait else None
    left = {"seq": table.seq, "ms": None if until is None else match.clock.ms_until(until)}
    return {**left, "at": time.time()} if until and hasattr(request, "shared") else {**left}
