"""What a person at a table may know now."""

from django.utils.translation import gettext as _

from tournaments.access import seat_among
from tournaments.errors import NotFound
from tournaments.matches.lookups import seats_of
from tournaments.matches.models import Match, Seat
from tournaments.phones.match import PhoneMatch
from tournaments.phones.models import Casual, Driver
from tournaments.turns import Json
from tournaments.venues import calls


def own_seat(match: Match, key: str) -> Seat:
    """The seat that a key opens at a table on phones."""
    return _opened(match, seats_of(match), key)


def look(match: Match, key: str) -> Json:
    """The state of the seat that a key opens, for a caller who read the match in this snapshot."""
    seats = seats_of(match)
    seat = _opened(match, seats, key)
    return seat_state(PhoneMatch(match, seats), seat.index)


def _opened(match: Match, seats: list[Seat], key: str) -> Seat:
    seat = seat_among(seats, key)
    if seat and match.state != Match.State.DRAFT and match.sort.hand_path(seat):
        return seat
    raise NotFound(_("This link opens no seat. Ask whoever sent it for a new one."))


def seat_state(table: PhoneMatch, seat: int) -> Json:
    """Enough to move from, with no need for the feed. It lists what may be seen."""
    clock, wait, turn = table.clock, table.wait, table.turn_of(seat)
    lapsed = table.play.lapsed if table.dealt and not table.over else None
    return {
        "state": Match.State.FINISHED if table.over else table.match.state,
        "seq": table.row.seq,
        "seat": seat,
        "names": [other.name for other in table.seats],
        "view": table.play.view(seat) if table.dealt else None,
        "turn": turn and {"id": turn.id, "legal": table.play.legal_moves()},
        "lapse": None if lapsed is None else {"id": table.play.lapse_id, "seat": lapsed},
        "waiting": wait
        and {
            "kind": wait.kind,
            "seat": wait.seat,
            "ms": clock.ms_until(wait.until) if wait.until and wait.driver != Driver.BOT else None,
        },
        "paused": [] if table.over else table.match.holds,
        "may_pause": table.may_pause(seat),
        "rematch": _waiting_for_rematch(table, seat),
        "away": table.chairs[seat].away,
        "ready": table.dealt and table.chairs[seat].ready == table.play.game_number,
        "staff_called": calls.is_calling(table.match) if table.match.tournament_id else False,
        "time_left_ms": None if clock.time_left is None else max(0, round(clock.time_left * 1000)),
    }


def _waiting_for_rematch(table: PhoneMatch, seat: int) -> list[str]:
    if table.match.tournament_id or (not table.over and table.is_in(seat)):
        return []
    rematch = Casual.objects.filter(match=table.match, rematch__state=Match.State.WAITING)
    seated = Seat.objects.filter(match__in=rematch.values("rematch")).exclude(key="")
    return list(seated.order_by("index").values_list("name", flat=True))
