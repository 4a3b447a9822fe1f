"""Another match for those who sat at a table outside a tournament."""

from django.utils.translation import gettext as _

from tournaments.errors import Conflict, Forbidden
from tournaments.matches.models import Match, Seat
from tournaments.phones import casual
from tournaments.phones.changes import locked
from tournaments.phones.match import PhoneMatch
from tournaments.phones.models import Casual


def rematch(*, match: Match, seat: int, address: str) -> Seat:
    """A seat at the match's one rematch, which the first to ask sets up.

    It has the same rules and bots, and starts when all the people are back.
    """
    if match.tournament_id:
        raise Forbidden(_("In a tournament, the draw decides whom you play next."))
    with locked(match) as old:
        if not old.over and old.is_in(seat):
            raise Conflict(_("This match is not over. Finish it, or resign, before a rematch."))
        before, own = old.match.casual, old.seats[seat]
        before.rematch = before.rematch or _set_up(old, before, seat, address)
        with locked(before.rematch) as new:
            key = before.rematch_keys.get(str(seat))
            if seated := [taken for taken in new.seats if taken.key == key]:
                return seated[0]
            free = casual.free_seats(new.seats)
            if not free:
                raise Conflict(_("The rematch has started without you."))
            place = new.seats[seat] if new.seats[seat] in free else free[0]
            casual.take_seat(new, place, own.name, own.user)
        before.rematch_keys[str(seat)] = place.key
        before.save(update_fields=["rematch", "rematch_keys"])
        return place


def _set_up(old: PhoneMatch, before: Casual, host: int, address: str) -> Match:
    """Each person's seat is free, and bears their name until they come."""
    seconds = casual.MOVE_SECONDS if before.guided else before.move_seconds
    match = casual.new_match(
        old.match.rules, address, move_seconds=seconds, reserves=before.reserves, host=host
    )
    Seat.objects.bulk_create(
        Seat(match=match, index=seat.index, name=seat.name, bot=seat.bot) for seat in old.seats
    )
    return match
