"""Stores the tables of an imported round. Results are added up anew from the games."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import orjson
from django.utils import timezone
from django.utils.translation import gettext as _

from engine import HandError, Rules, Scoreboard
from engine.definitions import read_edition
from engine.edition import Edition
from engine.editions import BUILT_IN
from tournaments.core.models import Entrant, Round, TableKind
from tournaments.core.spec import read_rules
from tournaments.feeds import store
from tournaments.files.parts import Part
from tournaments.formats.rated import MOST_DEALS
from tournaments.formats.types import RANKING
from tournaments.keys import new_key
from tournaments.matches.models import GameScore, Match, Seat
from tournaments.matches.play import SORTS
from tournaments.results.scores import count_steps, set_result
from tournaments.sheet.hands import worth
from tournaments.sheet.models import Entries

_MOST_GAMES = 100_000
_MOST_POINTS = 100_000


@dataclass
class _Table:
    match: Match
    seats: list[Seat]
    games: list[GameScore]
    entered: list[dict[str, Any]]
    events: list[store.Event]


def store_tables(round: Round, part: Part, field: Mapping[int, Entrant]) -> list[Match]:
    """`field` holds those who may sit in this round, by their numbers."""
    most = 10 * len(field) * _most_deals(round)
    tables = [_read(round, table, field) for table in part.parts("matches", most=most)]
    _check_seating(part, tables, round.byes)
    matches = Match.objects.bulk_create(table.match for table in tables)
    Seat.objects.bulk_create(seat for table in tables for seat in table.seats)
    GameScore.objects.bulk_create(game for table in tables for game in table.games)
    Entries.objects.bulk_create(
        Entries(match=table.match, games=table.entered)
        for table in tables
        if table.match.sort.real_cards or any(game["by"] for game in table.entered)
    )
    now = timezone.now()
    store.write(
        [store.pack(t.match.stream, t.events, after=0, opens_at=now) for t in tables if t.events]
    )
    return matches


def _most_deals(round: Round) -> int:
    return MOST_DEALS if round.stage.format == RANKING else 1


def _check_seating(part: Part, tables: Sequence[_Table], byes: Sequence[int]) -> None:
    at = dict.fromkeys(byes, 0)
    for table in tables:
        for seat in table.seats:
            assert seat.entrant
            if at.setdefault(seat.entrant.number, table.match.table) != table.match.table:
                raise part.error(
                    "matches", _("%(name)s is seated twice.") % {"name": seat.entrant.name}
                )
    if len({(table.match.table, table.match.copy) for table in tables}) < len(tables):
        raise part.error("matches", _("Two tables have the same number."))


def _read(round: Round, part: Part, field: Mapping[int, Entrant]) -> _Table:
    rules = read_rules(part, {})
    match = Match(
        tournament=round.stage.tournament,
        round=round,
        table=part.count("table", 1, 100_000),
        copy=part.count("copy", 0, 10 * _most_deals(round) - 1),
        label=part.text("label", longest=60),
        kind=part.choice("kind", TableKind.values),
        runner=part.choice("runner", Match.Runner.values),
        rules=rules.to_dict(),
        started_at=part.moment("started_at"),
        shown_from=part.moment("started_at"),
        finished_at=part.moment("finished_at"),
    )
    if match.started_at and (ends_at := part.moment("ends_at")):
        match.time_limit = (ends_at - match.started_at).total_seconds()
    match.secret = part.text("seed", longest=64) or match.secret
    match.state = Match.State.RUNNING if match.started_at else Match.State.WAITING
    table = _Table(match, _seats(match, part, field, rules), [], [], _events(part))
    match.first_dealer = part.whole("first_dealer", 0, len(table.seats) - 1)
    _score(table, part, rules)
    sort = SORTS.get((match.kind, match.runner))
    if sort is None or not (sort.attended or all(seat.bot for seat in table.seats)):
        raise part.error("runner", _("This does not fit the table's kind and its seats."))
    if match.state != Match.State.FINISHED:
        if table.events or (not sort.real_cards and (match.started_at or match.result)):
            raise part.error("games", _("These games do not finish the match."))
        match.finished_at = None
    return table


def _seats(match: Match, part: Part, field: Mapping[int, Entrant], rules: Rules) -> list[Seat]:
    seats = []
    for index, seat in enumerate(part.parts("seats", most=rules.max_players)):
        entrant = field.get(seat.count("entrant", 1, 10**6))
        if entrant is None:
            raise seat.error("entrant", _("This is not among the stage's players."))
        seats.append(
            Seat(
                match=match,
                index=index,
                name=seat.text("name", longest=80, required=True),
                entrant=entrant,
                bot=entrant.bot,
                version=entrant.version,
                key="" if entrant.bot else new_key(),
            )
        )
    if len({seat.entrant_id for seat in seats}) < max(2, len(seats)):
        raise part.error("seats", _("A table has two or more different entrants."))
    return seats


def _score(table: _Table, part: Part, rules: Rules) -> None:
    match, size = table.match, len(table.seats)
    usual = read_edition(match.tournament.rules["edition"]) if match.tournament else rules.box
    for number, game in enumerate(part.parts("games", most=_MOST_GAMES), 1):
        left = game.items("left", most=size)
        if len(left) < size or any(type(n) is not int or not 0 <= n <= _MOST_POINTS for n in left):
            raise game.error("left", _("This must hold the points left in each seat's hand."))
        winner, late = game.count("winner", 0, size - 1), game.flag("after_time")
        table.games.append(
            GameScore(match=match, number=number, winner=winner, left=left, after_time=late)
        )
        hands = _hands(game, left, [rules.box, usual, *BUILT_IN.values()])
        table.entered.append({"hands": hands, "by": game.text("by", longest=80)})
    match.forfeits = [
        [forfeit.count("seat", 0, size - 1), forfeit.count("after", 0, _MOST_GAMES)]
        for forfeit in part.parts("forfeits", most=size)
    ]
    board = Scoreboard(rules, size)
    try:
        steps = count_steps(board, match.forfeits, table.games)
    except ValueError as error:
        raise part.error("games", str(error)) from error
    if board.games < len(table.games):
        raise part.error(
            "games", _("The match is over after game %(number)s.") % {"number": board.games}
        )
    for score, step in zip(table.games, (s for s in steps if s["type"] == "score"), strict=True):
        score.points = step["points"]
    if steps:
        set_result(match, board)


def _hands(game: Part, left: list[int], boxes: Sequence[Edition]) -> list[Any]:
    """A table with real cards may have changed its box since the game."""
    hands = game.items("hands", most=len(left)) or left
    for box in boxes:
        with suppress(HandError, TypeError, LookupError, ValueError):
            read: list[Any] = [int(hand) if isinstance(hand, int) else [*hand] for hand in hands]
            if [worth(hand, box) for hand in read] == left:
                return read
    raise game.error("hands", _('These are not cards that are worth what "left" says.'))


def _events(part: Part) -> list[store.Event]:
    """They are kept as they come: the replay page says whether they follow the rules."""
    events = part.items("events", most=10**7)
    try:
        orjson.dumps(events)
    except orjson.JSONEncodeError as error:
        raise part.error("events", _("These are nested too deeply.")) from error
    if not all(isinstance(event, dict) and isinstance(event.get("type"), str) for event in events):
        raise part.error("events", _('Each must be an object with a "type".'))
    return events
