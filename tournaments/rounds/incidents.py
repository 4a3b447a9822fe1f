"""What an organizer does when something goes wrong with an entrant.

Each function gives the sentences that it logged, which say all that followed, in the reader's
language.
"""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from engine import Rules
from tournaments.audit.log import note
from tournaments.bots.declarations import check_plays
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.lookups import find_entrant, latest_round, published_stages
from tournaments.core.membership import release
from tournaments.core.models import Entrant, Round, Stage, Tournament
from tournaments.core.players import forget, link_players
from tournaments.core.sections import Section
from tournaments.core.spec import read_entrant
from tournaments.errors import Conflict, Refused
from tournaments.formats.bracket import Bracket
from tournaments.formats.types import ELIMINATIONS, RANKING
from tournaments.keyring.links import replace_link
from tournaments.language import in_english, retold
from tournaments.matches.lookups import lock_match
from tournaments.matches.models import Match
from tournaments.matches.words import Actor, with_reason
from tournaments.results.history import stage_states
from tournaments.rounds import forfeits
from tournaments.rounds.aftermath import settle
from tournaments.rounds.drafts import reseat_draft
from tournaments.rounds.entrants import is_in_draft
from tournaments.rounds.field import check_name, take_in
from tournaments.rounds.registration import fill_places
from tournaments.rounds.unstarted import seat_latecomers

MOST_POINTS = 1000
Status = Entrant.Status
GONE = (Status.WITHDRAWN, Status.DISQUALIFIED)


@transaction.atomic
def miss_match(*, entrant: Entrant, by: Actor, reason: str = "") -> str:
    """A no-show forfeits the match that they are due at, and is drawn again for the next round."""
    entrant = _lock(entrant)[1]
    seats = forfeits.open_seats(entrant)
    seat = seats.order_by("match__round__stage__number", "match__round__number").last()
    seat = seat or forfeits.walkover_seat(entrant)
    if seat is None:
        raise Conflict(
            _("%(name)s is not due at any table now. To draw without them, withdraw them.")
            % {"name": entrant.name}
        )
    return forfeits.no_show(match=seat.match, seat=seat.index, by=by, reason=reason)


@transaction.atomic
def withdraw(*, entrant: Entrant, by: Actor, reason: str = "") -> str:
    """They forfeit any open match, keep their results and are drawn no more."""
    tournament, entrant = _lock(entrant)
    if entrant.status in GONE:
        return _already_gone(entrant)
    if tournament.state == Tournament.State.FINISHED:
        raise Conflict(_("The tournament is over, so there is nothing to withdraw from."))
    return _leave(tournament, entrant, Status.WITHDRAWN, by, reason)


@transaction.atomic
def disqualify(*, entrant: Entrant, by: Actor, reason: str = "") -> str:
    """As a withdrawal, and they rank last. Their opponents keep their results."""
    tournament, entrant = _lock(entrant)
    if entrant.status == Status.DISQUALIFIED:
        return _already_gone(entrant)
    return _leave(tournament, entrant, Status.DISQUALIFIED, by, reason)


def _already_gone(entrant: Entrant) -> str:
    if entrant.status == Status.WITHDRAWN:
        return _("%(name)s is already withdrawn.") % {"name": entrant.name}
    return _("%(name)s is already disqualified.") % {"name": entrant.name}


def _at_table(message: str, match: Match) -> str:
    return message % {"round_words": match.round and match.round.title, "table": match.table}


def _leave(tournament: Tournament, entrant: Entrant, status: str, by: Actor, reason: str) -> str:
    staying = tournament.entrants.filter(status=Status.ACTIVE).exclude(id=entrant.id)
    unplayed = tournament.started_at and latest_round(tournament, drafts=False) is None
    if unplayed and staying.count() < 2:
        raise Conflict(_("A tournament needs at least 2 entrants. Add another first."))
    if status == Status.WITHDRAWN:
        said = [gettext_noop("%(name)s is withdrawn.") % {"name": entrant.name}]
    else:
        said = [gettext_noop("%(name)s is disqualified.") % {"name": entrant.name}]
    matters = is_in_draft(entrant)
    _set_status(tournament, entrant, status)
    seats = forfeits.locked_seats(tournament, entrant)
    # Whoever waited at a table that began has earned the win, and may go home with it.
    last = forfeits.walkover_seat(entrant)
    if last and (status == Status.DISQUALIFIED or not last.match.started_at):
        last.match = lock_match(last.match)
        last.match.tournament = tournament
        seats.append(last)
    for seat in seats:
        match = seat.match
        if match.sort.attended and not match.has_left(seat.index):
            match.sort.forfeit(match, seat.index)
            said.append(
                _at_table(gettext_noop("They forfeit %(round_words)s, table %(table)s."), match)
            )
        elif not match.sort.attended and not match.copy:
            said.append(
                _at_table(
                    gettext_noop("The bots play out %(round_words)s, table %(table)s."), match
                )
            )
    if matters:
        said.append(gettext_noop("They are taken out of the next round's draft."))
    action = "withdraw" if status == Status.WITHDRAWN else "disqualify"
    note(tournament, by, action, with_reason(" ".join(said), reason))
    fill_places(tournament)
    settle(tournament)
    return retold(" ".join(said))


@transaction.atomic
def rejoin(*, entrant: Entrant, by: Actor, reason: str = "") -> str:
    """Take back a withdrawal or a disqualification. The rounds that they missed give nothing."""
    tournament, entrant = _lock(entrant)
    if entrant.status == Status.ACTIVE:
        return _("%(name)s is already in the tournament.") % {"name": entrant.name}
    check_plays(entrant.version, Rules.from_dict(tournament.rules), key="")
    said = [gettext_noop("%(name)s rejoins.") % {"name": entrant.name}]
    playing = tournament.entrants.filter(status=Status.ACTIVE)
    if entrant.fixed_table and playing.filter(fixed_table=entrant.fixed_table).exists():
        said.append(
            gettext_noop("Somebody else is now fixed to their table %(table)s.")
            % {"table": entrant.fixed_table}
        )
        tournament.entrants.filter(id=entrant.id).update(fixed_table=None)
    _set_status(tournament, entrant, Status.ACTIVE)
    for seat in forfeits.locked_seats(tournament, entrant):
        if seat.match.sort.take_back(seat.match, seat.index):
            said.append(
                _at_table(
                    gettext_noop("They are back at %(round_words)s, table %(table)s."), seat.match
                )
            )
    stage = _stage_of(tournament, entrant)
    still_in = stage is None or _is_still_in(tournament, stage, entrant)
    if not still_in:
        said.append(gettext_noop("They are out of the running, and keep their results."))
    note(tournament, by, "rejoin", with_reason(" ".join(said), reason))
    if stage is None:
        # They left before the first published draw, so they come in as any late entrant does.
        take_in(tournament, [entrant])
    else:
        seat_latecomers(tournament)
        settle(tournament)
    return retold(" ".join(said))


@transaction.atomic
def substitute(*, entrant: Entrant, name: str, by: Actor, email: str = "", reason: str = "") -> str:
    """Another person takes over an entry: its results, its open seats and a new private link."""
    tournament, entrant = _lock(entrant)
    if entrant.bot:
        raise Conflict(
            _("%(name)s is a bot, and only a person can be replaced.") % {"name": entrant.name}
        )
    if tournament.state == Tournament.State.FINISHED:
        raise Conflict(_("The tournament is over, so there is nothing left to take over."))
    if entrant.status in GONE:
        raise Conflict(
            _("%(name)s has left. Let them rejoin, then replace them.") % {"name": entrant.name}
        )
    entry = read_entrant(Section({"name": name, "email": email}, ("name", "email")))
    check_name(tournament, entry.name)
    sentence = gettext_noop("%(new)s replaces %(old)s.") % {"new": entry.name, "old": entrant.name}
    old_player = entrant.player_id
    release(entrant)
    entrant.name, entrant.email, entrant.club = entry.name, entry.email, ""
    link_players(tournament, [entrant])
    entrant.save(update_fields=["name", "email", "club", "player", "member"])
    replace_link(tournament, entrant)
    forget([old_player])
    for seat in forfeits.locked_seats(tournament, entrant):
        seat.name, seat.user = entrant.name, None
        seat.save(update_fields=["name", "user"])
        seat.match.sort.seat_changed(seat.match, seat.index)
    reseat_draft(tournament)
    announce(tournament, {"type": "entrants_changed"})
    note(tournament, by, "substitute", with_reason(sentence, reason))
    return retold(sentence)


@transaction.atomic
def penalize(*, entrant: Entrant, points: float, by: Actor, reason: str = "") -> str:
    """Take match points in the entrant's latest stage. 0 is a warning, and less gives some back."""
    if not -MOST_POINTS <= points <= MOST_POINTS:
        raise Refused(
            _("A penalty is from -%(most)s to %(most)s points.") % {"most": MOST_POINTS},
            key="points",
        )
    tournament, entrant = _lock(entrant)
    points = round(points, 2)
    if not points:
        warning = gettext_noop("%(name)s is warned.") % {"name": entrant.name}
        note(tournament, by, "penalty", with_reason(warning, reason))
        return retold(warning)
    stage = _stage_of(tournament, entrant) or tournament.stages.get(number=1)
    if stage.format in ELIMINATIONS:
        raise Conflict(
            _("A bracket has no match points. Give a warning, forfeit the match or disqualify."),
            key="points",
        )
    if stage.format == RANKING:
        raise Conflict(
            _("A ranking has no match points. Give a warning or disqualify."), key="points"
        )
    latest = stage.rounds.exclude(state=Round.State.DRAFT).count()
    change = {"points": -points, "round": latest or None}
    stage.adjustments.setdefault(str(entrant.number), []).append(change)
    stage.save(update_fields=["adjustments"])
    sentence = _penalty_in_words(entrant.name, points)
    announce(tournament, {"type": "entrants_changed"})
    note(tournament, by, "penalty", with_reason(sentence, reason))
    settle(tournament)
    return retold(sentence)


def _penalty_in_words(name: str, points: float) -> str:
    count = 1 if abs(points) == 1 else 2
    with in_english():
        loses = ngettext(
            "%(name)s loses %(count)s match point.", "%(name)s loses %(count)s match points.", count
        )
        gets = ngettext(
            "%(name)s gets %(count)s match point.", "%(name)s gets %(count)s match points.", count
        )
    return (loses if points > 0 else gets) % {"name": name, "count": f"{abs(points):g}"}


def _lock(entrant: Entrant) -> tuple[Tournament, Entrant]:
    tournament = lock_tournament(entrant.tournament_id)
    entrant = find_entrant(tournament, entrant.number)
    if entrant.status not in (Status.ACTIVE, *GONE):
        raise Conflict(
            _("%(name)s has no place yet. Check them in, or remove the entry.")
            % {"name": entrant.name}
        )
    return tournament, entrant


def _set_status(tournament: Tournament, entrant: Entrant, status: str) -> None:
    entrant.status = status
    entrant.save(update_fields=["status"])
    announce(tournament, {"type": "entrants_changed"})


def _stage_of(tournament: Tournament, entrant: Entrant) -> Stage | None:
    """The last stage with a published round that an entrant belongs to."""
    stages = reversed(published_stages(tournament))
    return next((stage for stage in stages if entrant.number in stage.players), None)


def _is_current(tournament: Tournament, stage: Stage) -> bool:
    last = latest_round(tournament, drafts=False)
    return last is not None and last.stage_id == stage.id


def _is_still_in(tournament: Tournament, stage: Stage, entrant: Entrant) -> bool:
    if not _is_current(tournament, stage):
        return False
    if stage.format not in ELIMINATIONS:
        return True
    return Bracket(stage_states(tournament, [stage])[0]).is_in(entrant.number)


_PLAIN = {
    "no-show": miss_match,
    "withdraw": withdraw,
    "rejoin": rejoin,
    "disqualify": disqualify,
}
INCIDENTS = (*_PLAIN, "substitute", "penalty")


def handle_incident(*, entrant: Entrant, do: str, by: Actor, reason: str = "", **more: Any) -> str:
    if do == "substitute":
        name, email = more.get("name", ""), more.get("email", "")
        return substitute(entrant=entrant, name=name, email=email, by=by, reason=reason)
    if do == "penalty":
        if more.get("points") is None:
            raise Refused(_("Say how many match points are taken. 0 is a warning."), key="points")
        return penalize(entrant=entrant, points=more["points"], by=by, reason=reason)
    return _PLAIN[do](entrant=entrant, by=by, reason=reason)
