"""Matches that a visitor sets up on the spot, against bots or with friends."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import cycle

from django.db import transaction
from django.utils import timezone

from engine import HOUSE_BOTS, Rules, RulesError
from engine.spelling import unknown
from tournaments import rates
from tournaments.accounts.models import User
from tournaments.errors import Conflict, Forbidden, NotFound, Refused
from tournaments.keys import new_key, same_key
from tournaments.matches.models import Match, Seat
from tournaments.matches.start import start_matches
from tournaments.names import tidy
from tournaments.phones.changes import locked, save
from tournaments.phones.match import PhoneMatch
from tournaments.phones.models import ABANDONED, Casual
from tournaments.phones.seats import seat_state
from tournaments.turns import Json

HOST = 0
DEFAULT_BOTS = ("offensive", "defensive", "random")
MOVE_SECONDS = 30
LONGEST_NAME = 24
# A whole hall may share one address.
STARTS_PER_HOUR = 120
_FREE = "Free seat"


@transaction.atomic
def set_up(
    *,
    name: str,
    rules: object,
    bots: Sequence[str],
    friends: int = 0,
    reserves: Sequence[str] = DEFAULT_BOTS,
    move_seconds: int = MOVE_SECONDS,
    user: User | None = None,
    address: str,
) -> Seat:
    """Make a table and give its host's seat. It starts as soon as no seat is free."""
    for key, names in (("bots", bots), ("reserves", reserves)):
        if wrong := [bot for bot in names if bot not in HOUSE_BOTS]:
            raise Refused(unknown("house bot", wrong[0], HOUSE_BOTS), key=key)
    try:
        agreed = Rules(rules)
        agreed.check_players(1 + friends + len(bots))
    except RulesError as error:
        raise Refused(str(error), key="bots" if error.key == "players" else "rules") from error
    rates.limit("new matches", address, most=STARTS_PER_HOUR, per="hour")
    match = Match.objects.create(
        runner=Match.Runner.LIVE,
        rules=agreed.to_dict(),
        due_at=timezone.now() + timedelta(seconds=ABANDONED),
    )
    Casual.objects.create(match=match, move_seconds=move_seconds, reserves=list(reserves))
    seats = [Seat(match=match, index=i, name=_FREE) for i in range(1 + friends + len(bots))]
    _sit(seats, seats[HOST], name, user)
    for seat, bot in zip(seats[1 + friends :], bots, strict=True):
        _seat_bot(seats, seat, bot)
    Seat.objects.bulk_create(seats)
    if not friends:
        start_matches(None, [match])
    return seats[HOST]


def join(*, match: Match, invite: str, name: str, user: User | None = None) -> Seat:
    check_invite(match, invite)
    with locked(match) as live:
        free = free_seats(live.seats)
        if not free:
            raise Conflict("Every seat at this table is taken. You can still watch the match.")
        _sit(live.seats, free[0], name, user)
        free[0].save()
        _announce(live)
    return free[0]


def start(*, match: Match, seat: int) -> Json:
    """Start without waiting for more friends: bots take the free seats."""
    if match.tournament_id or seat != HOST:
        raise Forbidden("Only whoever set this table up can start it.")
    with locked(match) as live:
        free = free_seats(live.seats)
        for empty, bot in zip(free, cycle(live.match.casual.reserves)):
            _seat_bot(live.seats, empty, bot)
            empty.save()
        if free:
            _announce(live)
        return seat_state(live, seat)


def replace_key(*, match: Match, seat: int, kind: str) -> Seat:
    """Replace one's own "seat" key, or as the host the "invitation"."""
    if match.tournament_id:
        raise Forbidden("In a tournament, ask the organizer for a new link.")
    if kind == "invitation" and seat != HOST:
        raise Forbidden("Only whoever set this table up can replace its invitation.")
    with locked(match) as live:
        own = live.seats[seat]
        if kind == "invitation":
            Casual.objects.filter(match=match).update(invite=new_key())
        else:
            own.key = new_key()
            own.save(update_fields=["key"])
    return own


def vacate(*, match: Match, seat: int, index: int, name: str = "") -> Json:
    """The host frees a guest's seat before the start. With `name`, only if that guest has it."""
    if match.tournament_id or seat != HOST:
        raise Forbidden("Only whoever set this table up can free a seat.")
    with locked(match) as live:
        if live.match.state != Match.State.WAITING:
            raise Conflict("The match has started, so its seats stay as they are.")
        if not HOST < index < len(live.seats) or live.seats[index].bot:
            raise Refused("No guest can sit in that seat.", key="seat")
        taken = live.seats[index]
        if taken.key and name not in ("", taken.name):
            raise Conflict(f"{name} has left, and {taken.name} sits there now.")
        if taken.key:
            taken.name, taken.key, taken.user = _FREE, "", None
            taken.save()
            _announce(live)
        return seat_state(live, seat)


def check_invite(match: Match, invite: str) -> None:
    casual = Casual.objects.filter(match=match).first()
    if casual is None or not same_key(invite, casual.invite):
        raise NotFound("This invitation is not valid. Ask your friend for the link again.")


def free_seats(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if not seat.key and not seat.bot]


def _announce(live: PhoneMatch) -> None:
    live.emit("notice")
    if not free_seats(live.seats):
        start_matches(None, [live.match])
        live.deal()
    save(live)


def _sit(seats: Sequence[Seat], seat: Seat, name: str, user: User | None) -> None:
    seat.name = _apart(seats, tidy(name) or (user.username if user else "Guest"))
    seat.key, seat.user = new_key(), user


def _seat_bot(seats: Sequence[Seat], seat: Seat, bot: str) -> None:
    seat.name, seat.bot = _apart(seats, bot.title()), bot


def _apart(seats: Sequence[Seat], name: str) -> str:
    """The name, with a number if somebody at the table has it already."""
    taken = {seat.name.casefold() for seat in seats}
    names = (name, *(f"{name} {number}" for number in range(2, len(seats) + 2)))
    return next(free for free in names if free.casefold() not in taken)
