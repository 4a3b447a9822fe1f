"""An organizer reviews a draw before anybody else sees it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import combinations

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.chance import derive
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.lookups import latest_round, lock_round
from tournaments.core.models import Entrant, Round, Tournament
from tournaments.errors import Conflict, Refused
from tournaments.formats.seating.history import History
from tournaments.keys import new_id
from tournaments.language import retold
from tournaments.matches.lookups import round_ends_at
from tournaments.results.history import stage_states
from tournaments.rounds.course import draft_round
from tournaments.rounds.draws import store_tables, stored_draw

_MOST_REMARKS = 3


@dataclass(frozen=True)
class DrawnTable:
    """`remarks` name rematches, clubmates, and what bots mean for a table with real cards."""

    number: int
    label: str
    entrants: list[Entrant]
    remarks: list[str]


@dataclass(frozen=True)
class Review:
    round: Round
    tables: list[DrawnTable]
    byes: list[Entrant]
    lost_swaps: list[str]

    @property
    def version(self) -> str:
        return draw_version(self.round)

    @property
    def ends_at(self) -> datetime | None:
        return round_ends_at(self.round)


def review(tournament: Tournament, round: Round) -> Review:
    entrants = {entrant.number: entrant for entrant in tournament.entrants.all()}
    [state] = stage_states(tournament, [round.stage])
    history = History.of(replace(state, rounds=state.rounds[: round.number - 1]))
    draw, numbers = stored_draw(round)
    tables = []
    for number, seated, label in zip(numbers, draw.tables, draw.labels, strict=True):
        people = [entrants[player] for player in seated]
        remarks = _remarks(people, history) + _about_bots(round, people)
        tables.append(DrawnTable(number, label, people, remarks))
    byes = [entrants[player] for player in draw.byes]
    return Review(round, tables, byes, lost_swaps(tournament, round))


def draw_version(round: Round) -> str:
    """Changes whenever anybody's seat does."""
    return derive(str(round.id), repr(stored_draw(round)))[:12]


@contextmanager
def as_seen(round: Round, version: str) -> Iterator[Round]:
    """Lock a round for the block. A draft is refused if `version` is given and is not its own."""
    with transaction.atomic():
        tournament, round = lock_round(round)
        if version and round.state == Round.State.DRAFT and version != draw_version(round):
            last = tournament.audit.first()
            said = [
                _("The draw has changed since you saw it, so nothing was done."),
                *([str(last)] if last and last.action == "swap" else []),
                _("Look at the new draw first."),
            ]
            raise Conflict(" ".join(said), key="version")
        yield round


def lost_swaps(tournament: Tournament, round: Round) -> list[str]:
    """The logged swaps that a draft lacks, as it was drawn again with nobody asking for that."""
    if round.state != Round.State.DRAFT:
        return []
    settled = tournament.audit.filter(action__in=("redraw", "publish", "start_round")).first()
    swaps = tournament.audit.filter(action="swap", id__gt=settled.id if settled else 0)
    made_again = swaps.filter(at__gte=round.drawn_at).values("what")
    lost = swaps.filter(at__lt=round.drawn_at).exclude(what__in=made_again)
    return list(lost.order_by("id").values_list("what", flat=True))


@transaction.atomic
def redraw(*, round: Round, by: User) -> Round:
    tournament, round = _lock_draft(round)
    note(
        tournament,
        by,
        "redraw",
        gettext_noop("Drew %(round_words)s again.") % {"round_words": round.title},
    )
    return draft_round(tournament=tournament, variant=new_id())


@transaction.atomic
def swap_players(*, round: Round, first: int, second: int, by: User) -> Round:
    """Two entrants, by number, trade their seats or a bye."""
    tournament, round = _lock_draft(round)
    draw, numbers = stored_draw(round)
    parts = dict.fromkeys(draw.byes, "") | {
        player: label
        for seated, label in zip(draw.tables, draw.labels, strict=True)
        for player in seated
    }
    for key, player in (("first", first), ("second", second)):
        if player not in parts:
            raise Refused(
                _("Entrant %(number)s is not in this draw.") % {"number": player}, key=key
            )
    if first == second:
        raise Refused(_("Choose two different players."), key="second")
    if parts[first] != parts[second]:
        raise Refused(_("Players can trade seats only within one bracket."), key="second")
    trade = {first: second, second: first}
    tables = tuple(tuple(trade.get(p, p) for p in seated) for seated in draw.tables)
    round.byes = [trade.get(player, player) for player in draw.byes]
    round.save(update_fields=["byes"])
    round.matches.all().delete()
    store_tables(tournament, round, replace(draw, tables=tables), numbers)
    one, other = tournament.entrants.filter(number__in=trade).values_list("name", flat=True)
    note(
        tournament,
        by,
        "swap",
        gettext_noop("Swapped %(one)s and %(other)s in %(round_words)s.")
        % {"one": one, "other": other, "round_words": round.title},
    )
    return round


def reseat_draft(tournament: Tournament) -> None:
    """Number the tables of a locked tournament's draft anew, as a fixed table has changed."""
    round = latest_round(tournament)
    if round and round.state == Round.State.DRAFT:
        draw = stored_draw(round)[0]
        round.matches.all().delete()
        store_tables(tournament, round, draw)


def _lock_draft(round: Round) -> tuple[Tournament, Round]:
    tournament, round = lock_round(round)
    if round.state != Round.State.DRAFT:
        raise Conflict(
            _("%(round)s is published, so its draw stands.") % {"round": retold(round.title)}
        )
    return tournament, round


def _remarks(people: list[Entrant], history: History) -> list[str]:
    remarks = []
    for a, b in combinations(people, 2):
        if history.met[a.number][b.number]:
            remarks.append(
                _("%(one)s and %(other)s have met before") % {"one": a.name, "other": b.name}
            )
        elif a.club and a.club.casefold() == b.club.casefold():
            remarks.append(
                _("%(one)s and %(other)s are both from %(club)s")
                % {"one": a.name, "other": b.name, "club": a.club}
            )
    if (more := len(remarks) - _MOST_REMARKS) > 1:
        remarks[_MOST_REMARKS:] = [
            _("%(number)s more pairs have met or share a club") % {"number": more}
        ]
    return remarks


def _about_bots(round: Round, seated: list[Entrant]) -> list[str]:
    bots = [entrant.name for entrant in seated if entrant.bot]
    if not round.stage.real_cards or len(bots) in (0, len(seated)):
        return []
    if len(bots) == 1:
        return [_("%(name)s is a bot: a scorekeeper must hold its cards") % {"name": bots[0]}]
    return [_("With %(number)s bots, this table plays on phones") % {"number": len(bots)}]
