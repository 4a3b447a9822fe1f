"""Matches that a visitor sets up on the spot, against bots or with friends."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import cycle

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine import Rules, RulesError
from tournaments import rates
from tournaments.accounts.models import User
from tournaments.errors import Conflict, Forbidden, NotFound, Refused
from tournaments.feeds.models import Chunk
from tournaments.keys import new_key, same_key
from tournaments.matches.models import Match, Seat
from tournaments.matches.start import start_matches
from tournaments.names import tidy
from tournaments.phones import opponents
from tournaments.phones.changes import locked, save
from tournaments.phones.match import PhoneMatch
from tournaments.phones.models import ABANDONED, HOST_GRACE, Casual
from tournaments.phones.seats import seat_state
from tournaments.turns import Json

DEFAULT_BOTS = ("offensive", "defensive", "random")
MOVE_SECONDS = 30
LONGEST_NAME = 24
# A whole hall may share one address.
STARTS_PER_HOUR = 120
_FREE = gettext_noop("Free seat")


@transaction.atomic
def set_up(
    *,
    name: str,
    rules: object,
    bots: Sequence[str],
    friends: int = 0,
    reserves: Sequence[str] = DEFAULT_BOTS,
    move_seconds: int = MOVE_SECONDS,
    guided: bool = False,
    user: User | None = None,
    address: str,
) -> Seat:
    """Make a table and give its host's seat. It starts as soon as no seat is free."""
    opponents.check(bots, "bots")
    opponents.check(reserves, "reserves")
    try:
        agreed = Rules(rules)
        agreed.check_players(1 + friends + len(bots))
    except RulesError as error:
        raise Refused(str(error), key="bots" if error.key == "players" else "rules") from error
    match = new_match(
        agreed.to_dict(), address, move_seconds=move_seconds, reserves=list(reserves), guided=guided
    )
    seats = [Seat(match=match, index=i, name=_FREE) for i in range(1 + friends + len(bots))]
    _sit(seats, seats[0], name, user)
    for seat, bot in zip(seats[1 + friends :], bots, strict=True):
        _seat_bot(seats, seat, bot)
    Seat.objects.bulk_create(seats)
    if not friends:
        start_matches(None, [match])
    return seats[0]


def new_match(rules: Json, address: str, **options: object) -> Match:
    """A match with no seats yet. `options` are those of its `Casual`."""
    rates.limit("new matches", address, most=STARTS_PER_HOUR, per="hour")
    match = Match.objects.create(runner=Match.Runner.LIVE, rules=rules, due_at=_expiry())
    Casual.objects.create(match=match, **options)
    return match


def join(*, match: Match, invite: str, name: str, user: User | None = None) -> Seat:
    check_invite(match, invite)
    with locked(match) as live:
        free = free_seats(live.seats)
        if not free:
            raise Conflict(_("Every seat at this table is taken. You can still watch the match."))
        kept = [seat for seat in free if seat.name.casefold() == tidy(name).casefold()]
        return take_seat(live, (kept or free)[0], name, user)


def take_seat(live: PhoneMatch, seat: Seat, name: str, user: User | None) -> Seat:
    """Sit down in a free seat of a locked table. The last to do so starts it."""
    _sit(live.seats, seat, name, user)
    seat.save()
    live.match.due_at = _expiry()
    _announce(live)
    return seat


def start(*, match: Match, seat: int) -> Json:
    """Start without waiting for more friends: bots take the free seats."""
    if match.tournament_id:
        raise Forbidden(_("The organizer starts a tournament's tables."))
    with locked(match) as live:
        if free := free_seats(live.seats):
            _check_seated(live, seat)
            if not may_start(live.match, seat):
                raise Forbidden(
                    _(
                        "Only whoever set this table up can start it. Once nobody has sat down for "
                        "%(minutes)s minutes, you can too."
                    )
                    % {"minutes": HOST_GRACE // 60}
                )
            for empty, bot in zip(free, cycle(live.match.casual.reserves)):
                _seat_bot(live.seats, empty, bot)
                empty.save()
            _announce(live)
        return seat_state(live, seat)


def may_start(match: Match, seat: int) -> bool:
    # A waiting table expires a fixed time after the last person sat down.
    quiet_for = _expiry() - (match.due_at or _expiry())
    return seat == match.casual.host or quiet_for >= timedelta(seconds=HOST_GRACE)


def leave(*, match: Match, key: str) -> None:
    """Give a seat up before the start. A guest takes over from the host; the last one closes."""
    if match.tournament_id:
        raise Forbidden(_("To leave a tournament, withdraw on your own page."))
    with locked(match) as live:
        own = next((seat for seat in live.seats if seat.key and same_key(key, seat.key)), None)
        if own is None:
            return
        if live.match.state != Match.State.WAITING:
            raise Conflict(_("The match has started. To leave it now, resign."))
        staying = [seat.index for seat in live.seats if seat.key and seat is not own]
        if not staying:
            remove(live.match)
            return
        Casual.objects.filter(match=match, host=own.index).update(host=staying[0])
        _free(live, own)


def remove(match: Match) -> None:
    """Delete a locked table that never started."""
    Chunk.objects.filter(stream=match.stream).delete()
    match.delete()


def replace_key(*, match: Match, seat: int, kind: str) -> Seat:
    """Replace one's own "seat" key, or as the host the "invitation"."""
    if match.tournament_id:
        raise Forbidden(_("In a tournament, ask the organizer for a new link."))
    if kind == "invitation" and seat != match.casual.host:
        raise Forbidden(_("Only whoever set this table up can replace its invitation."))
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
    with locked(match) as live:
        if match.tournament_id or seat != live.match.casual.host:
            raise Forbidden(_("Only whoever set this table up can free a seat."))
        if live.match.state != Match.State.WAITING:
            raise Conflict(_("The match has started, so its seats stay as they are."))
        if index == seat or not 0 <= index < len(live.seats) or live.seats[index].bot:
            raise Refused(_("No guest can sit in that seat."), key="seat")
        taken = live.seats[index]
        if taken.key and name not in ("", taken.name):
            raise Conflict(
                _("%(name)s has left, and %(other)s sits there now.")
                % {"name": name, "other": taken.name}
            )
        if taken.key:
            _free(live, taken)
        return seat_state(live, seat)


def check_invite(match: Match, invite: str) -> None:
    casual = Casual.objects.filter(match=match).first()
    if casual is None or not same_key(invite, casual.invite):
        raise NotFound(_("This invitation is not valid. Ask your friend for the link again."))


def free_seats(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if not seat.key and not seat.bot]


def _expiry() -> datetime:
    return timezone.now() + timedelta(seconds=ABANDONED)


def _check_seated(live: PhoneMatch, seat: int) -> None:
    if not live.seats[seat].key:
        raise Conflict(_("You have left this table."))


def _free(live: PhoneMatch, seat: Seat) -> None:
    seat.name, seat.key, seat.user = _FREE, "", None
    seat.save()
    _announce(live)


def _announce(live: PhoneMatch) -> None:
    live.emit("notice")
    if not free_seats(live.seats):
        start_matches(None, [live.match])
        live.deal()
    save(live)


def _sit(seats: Sequence[Seat], seat: Seat, name: str, user: User | None) -> None:
    seat.name = _apart(seats, tidy(name) or (user.username if user else _("Guest")))
    seat.key, seat.user = new_key(), user


def _seat_bot(seats: Sequence[Seat], seat: Seat, bot: str) -> None:
    name, house_bot = opponents.opponent(bot, [other.name for other in seats])
    seat.name, seat.bot = _apart(seats, name), house_bot


def _apart(seats: Sequence[Seat], name: str) -> str:
    """The name, with a number if somebody at the table has it already."""
    taken = {seat.name.casefold() for seat in seats if seat.key or seat.bot}
    names = (name, *(f"{name} {number}" for number in range(2, len(seats) + 2)))
    return next(free for free in names if free.casefold() not in taken)
