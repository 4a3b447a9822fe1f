"""Takes a seat out of a match, at any kind of table."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.lookups import latest_round
from tournaments.core.models import Entrant, Tournament
from tournaments.errors import Conflict, Refused
from tournaments.language import retold
from tournaments.matches.lookups import lock_for_result, lock_match
from tournaments.matches.models import Match, Seat
from tournaments.matches.words import Actor, note_table, with_reason
from tournaments.rounds.aftermath import settle
from tournaments.rounds.course import advance

_TO_PLAY = (Match.State.WAITING, Match.State.RUNNING)


def open_seats(entrant: Entrant) -> QuerySet[Seat]:
    """Their seats at published tables that are not over. A reopened table can make that two."""
    seats = entrant.seats.filter(match__state__in=_TO_PLAY)
    return seats.select_related("match__round").order_by("match_id")


def walkover_seat(entrant: Entrant) -> Seat | None:
    """Their seat in the latest round, if it has won only because nobody else came."""
    round = latest_round(entrant.tournament, drafts=False)
    seats = entrant.seats.filter(match__round=round).select_related("match__round") if round else ()
    return next((seat for seat in seats if is_walkover(seat.match, seat.index)), None)


def is_walkover(match: Match, seat: int) -> bool:
    result = match.result
    if not match.sort.attended or not result or result["games"]:
        return False
    return set(range(len(result["places"]))) - set(result["forfeited"]) == {seat}


@transaction.atomic
def no_show(*, match: Match, seat: int, by: Actor, reason: str = "") -> str:
    """Somebody forfeits one match, and stays in the tournament."""
    tournament, match = lock_for_result(match)
    names = [taken.name for taken in match.seats.all()]
    if not 0 <= seat < len(names):
        raise Refused(
            _("The seat must be from 0 to %(most)s.") % {"most": len(names) - 1}, key="seat"
        )
    sentence = gettext_noop("%(name)s forfeits the match.") % {"name": names[seat]}
    if seat in match.result.get("forfeited", ()):
        return retold(sentence)
    if match.sits_out(seat):
        raise Conflict(
            _("%(name)s has reached the target, and has no game left to forfeit.")
            % {"name": names[seat]}
        )
    if match.state == Match.State.DRAFT:
        raise Conflict(
            _("This draw is not published yet. Withdraw the player to draw without them.")
        )
    is_last = match.state == Match.State.FINISHED
    if is_last:
        if not tournament or not is_walkover(match, seat):
            raise Conflict(_("This match is over, so nobody can forfeit it."))
        if match.round != latest_round(tournament, drafts=False):
            raise Conflict(_("A later round is published, so this result stands."))
        sentence += " " + gettext_noop("Nobody came to this table, so nobody wins it.")
    note_table(match, by, "no_show", with_reason(sentence, reason))
    match.sort.forfeit(match, seat)
    if tournament and is_last:
        settle(tournament, new_draft=True)
    else:
        advance(tournament)
    return retold(sentence)


def locked_seats(tournament: Tournament, entrant: Entrant) -> list[Seat]:
    """As `open_seats` in a locked tournament, with each seat's match locked too."""
    seats = list(open_seats(entrant))
    for seat in seats:
        seat.match = lock_match(seat.match)
        seat.match.tournament = tournament
    return seats
