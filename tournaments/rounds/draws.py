"""Finds a tournament's next draw, and stores it as a draft."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from django.db.models import F, Max, QuerySet

from engine.chance import derive
from launcher import rows
from tournaments.audit.models import Removal
from tournaments.core.models import Entrant, Round, Stage, Tournament
from tournaments.feeds.models import Chunk
from tournaments.formats import draw_round, mend_draw, qualifiers
from tournaments.formats.types import Draw
from tournaments.keys import new_key, new_secret
from tournaments.matches.models import Match, Seat
from tournaments.matches.play import sort_for
from tournaments.results.history import stage_states
from tournaments.venues import hosting


@dataclass(frozen=True)
class NextRound:
    stage: Stage
    number: int
    players: tuple[int, ...]
    draw: Draw


def next_round(
    tournament: Tournament, *, variant: str = "", keeping: Round | None = None
) -> NextRound | None:
    """What follows the published rounds, or None at the end. Another `variant` is another draw.

    `keeping` is the draft: its draw changes as little as it can.
    """
    stages = list(tournament.stages.all())
    states = stage_states(tournament, stages)
    kept = stages.index(keeping.stage) if keeping else -1
    current = max((index for index, state in enumerate(states) if state.rounds), default=0)
    state = states[current]
    if not state.rounds:
        field = _first_field(tournament, state.players if keeping else ())
        state = replace(state, players=field, absent=frozenset())
    for index in range(current, len(stages)):
        if index > current:
            state = replace(states[index], players=qualifiers(state), absent=frozenset())
        number = len(state.rounds) + 1
        seed = derive(tournament.secret, "draw", index + 1, number, variant)
        draw = draw_round(state, seed)
        if draw and keeping and index == kept:
            draw = mend_draw(state, stored_draw(keeping)[0], seed)
        if draw is not None:
            return NextRound(stages[index], number, state.players, draw)
    return None


def _first_field(tournament: Tournament, earlier: Sequence[int]) -> tuple[int, ...]:
    """Seeded entrants in order, then the others by lot, so that a list's order favours nobody.

    An `earlier` lot stands, as a draw that is kept was made from it. Newcomers follow it.
    """
    entrants = list(tournament.entrants.filter(status=Entrant.Status.ACTIVE))
    random.Random(derive(tournament.secret, "field")).shuffle(entrants)
    lot = {number: place for place, number in enumerate(earlier)}
    entrants.sort(key=lambda e: (e.seed is None, e.seed, lot.get(e.number, len(lot))))
    return tuple(entrant.number for entrant in entrants)


def store_draft(tournament: Tournament, upcoming: NextRound, tables: Sequence[int] = ()) -> Round:
    stage, draw = upcoming.stage, upcoming.draw
    stage.players = list(upcoming.players)
    stage.save(update_fields=["players"])
    round = Round.objects.create(
        stage=stage, number=upcoming.number, title=draw.title, byes=list(draw.byes)
    )
    store_tables(tournament, round, draw, tables)
    return round


def store_tables(
    tournament: Tournament,
    round: Round,
    draw: Draw,
    tables: Sequence[int] = (),
    *,
    fixed: bool = True,
) -> None:
    """Make the matches and seats of a draw, as drafts. `tables` are numbers to keep.

    With `fixed`, a player's fixed table goes before them.
    """
    listed = tournament.entrants.select_related("version__bot", "player").defer("version__source")
    entrants = {entrant.number: entrant for entrant in listed}
    matches, seats = [], []
    tables = tables or range(1, len(draw.tables) + 1)
    tables = _table_numbers(draw, tables, entrants) if fixed else tables
    for table, numbers, label in zip(tables, draw.tables, draw.labels, strict=True):
        seated = [entrants[number] for number in numbers]
        sort = sort_for(round.stage, seated)
        copies = len(seated) * draw.deals if round.stage.duplicate and not sort.attended else 1
        secrets = [_secret(tournament, round, table, deal) for deal in range(draw.deals)]
        for copy in range(copies):
            deal, turned = divmod(copy, len(seated))
            match = Match(
                tournament=tournament,
                round=round,
                table=table,
                copy=copy,
                label=label,
                kind=sort.kind,
                runner=sort.runner,
                state=Match.State.DRAFT,
                rules=tournament.rules,
                secret=secrets[deal],
            )
            matches.append(match)
            rotated = seated[turned:] + seated[:turned]
            seats += [_seat(match, index, entrant) for index, entrant in enumerate(rotated)]
    rows.insert(matches)
    rows.insert(seats)


def _secret(tournament: Tournament, round: Round, table: int, deal: int) -> str:
    # With no seed a table that is drawn again gets a deal that nobody has seen.
    if not tournament.seed:
        return new_secret()
    first = derive(tournament.secret, "deal", round.stage.number, round.number, table)
    return derive(tournament.secret, "deal", first, deal) if deal else first


def _table_numbers(draw: Draw, start: Sequence[int], entrants: Mapping[int, Entrant]) -> list[int]:
    """The opponents come to a player with a fixed table, so that the draw itself is unchanged."""
    tables = list(start)
    for index, numbers in enumerate(draw.tables):
        if wanted := min(filter(None, (entrants[n].fixed_table for n in numbers)), default=None):
            if wanted in tables:
                tables[tables.index(wanted)] = tables[index]
            tables[index] = wanted
    return tables


def _seat(match: Match, index: int, entrant: Entrant) -> Seat:
    return Seat(
        match_id=match.id,
        index=index,
        name=entrant.name,
        entrant_id=entrant.id,
        bot=entrant.bot,
        version_id=entrant.version_id,
        user_id=entrant.player.user_id if entrant.player else None,
        key="" if entrant.bot else new_key(),
    )


def stored_draw(round: Round) -> tuple[Draw, list[int]]:
    """A round's draw, and the number of each of its tables."""
    seats = Seat.objects.filter(match__round=round, match__copy=0).order_by("match__table", "index")
    tables = defaultdict(list)
    for table, label, player in seats.values_list(
        "match__table", "match__label", "entrant__number"
    ):
        tables[table, label].append(player)
    labels = tuple(label for _, label in tables)
    last = round.matches.aggregate(last=Max("copy", default=0))["last"]
    deals = 1 + last // max(map(len, tables.values()), default=1)
    draw = Draw(round.title, tuple(map(tuple, tables.values())), labels, tuple(round.byes), deals)
    return draw, [number for number, _ in tables]


def numbers_for(draw: Draw, before: Draw, numbers: Sequence[int]) -> list[int]:
    """A table keeps the number that most of its players had. A new one gets the first free one."""
    had = {p: n for table, n in zip(before.tables, numbers, strict=True) for p in table}
    kept: dict[int, int] = {}
    for index, table in enumerate(draw.tables):
        theirs = Counter(had[p] for p in table if p in had and had[p] not in kept)
        kept |= {number: index for number, _ in theirs.most_common(1)}
    by_index = {index: number for number, index in kept.items()}
    free = (number for number in count(1) if number not in kept)
    return [by_index.get(index) or next(free) for index in range(len(draw.tables))]


def remove_tables(tournament: Tournament, matches: QuerySet[Match], reason: str) -> None:
    """Delete published tables, and leave word for whoever has a page of one open."""
    locked = list(matches.order_by("id").select_for_update(no_key=True, of=["self"]))
    hosting.free_units(matches)
    Chunk.objects.filter(stream__in=[match.stream for match in locked]).delete()
    removals = {m.id: Removal(name=m.id, tournament=tournament, reason=reason) for m in locked}
    people = Seat.objects.filter(match__in=matches, bot="", name=F("entrant__name"))
    for match_id, key, own_key in people.values_list("match", "key", "entrant__key"):
        removals[match_id].players[key] = own_key
    Removal.objects.bulk_create(removals.values())
    matches.delete()
