"""Adds a roster to a tournament, after a preview that stores nothing."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import compress, count

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.language import numeral
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import lock_tournament
from tournaments.core.membership import Register
from tournaments.core.models import Entrant, Tournament
from tournaments.core.players import link_players
from tournaments.core.spec import EntrantSpec
from tournaments.errors import Conflict
from tournaments.rosters import Roster, RosterPlayer
from tournaments.rosters.repeats import numbered
from tournaments.rounds.creation import new_entrant
from tournaments.rounds.field import next_number, take_in, why_closed
from tournaments.rounds.incidents import rejoin


@dataclass(frozen=True)
class Preview:
    """`players` are those who would be added, under the names that they would get.

    `withdrawn` are those of `already_entered` who can be brought back.
    """

    roster: Roster
    players: list[RosterPlayer] = field(default_factory=list)
    already_entered: list[RosterPlayer] = field(default_factory=list)
    withdrawn: list[RosterPlayer] = field(default_factory=list)
    # Those of them who were asked for, by their numbers as entrants.
    rejoining: dict[int, RosterPlayer] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # Those of `players` whom the tournament's club knows.
    members: list[RosterPlayer] = field(default_factory=list)

    @property
    def brought_back(self) -> list[RosterPlayer]:
        return list(self.rejoining.values())

    @property
    def warnings(self) -> list[str]:
        back = set(self.rejoining.values())
        offers = (
            _('Row %(row)s: "%(name)s" has withdrawn, and can be brought back.')
            % {"row": player.row, "name": player.name}
            for player in self.withdrawn
            if player not in back
        )
        return [*self.roster.warnings, *offers, *self.notes]


def preview(tournament: Tournament, roster: Roster, *, bring_back: Collection[int] = ()) -> Preview:
    """Importing twice adds nobody twice. `bring_back` holds rows of withdrawn players."""
    if reason := why_closed(tournament):
        raise Conflict(reason)
    entrants = tournament.entrants.only("number", "name", "email", "status", "tournament")
    by_name = {entrant.name.casefold(): entrant for entrant in entrants}
    by_email = {(_plain(name), entrant.email): entrant for name, entrant in by_name.items()}
    by_email |= {(name, entrant.email): entrant for name, entrant in by_name.items()}
    taken = {player.name.casefold() for player in roster.players} | by_name.keys()
    # Where each name's numbering got to, so that many namesakes take no more than linear time.
    numbers = {name: count(2) for name in taken}
    found, used, wanted = Preview(roster), set(by_name), set(bring_back)
    for player in roster.players:
        name = player.name.casefold()
        entrant = by_email.get((name, player.email)) if player.email else None
        namesake = by_name.get(name)
        if namesake and not (player.email and namesake.email):
            entrant = entrant or namesake
        if entrant:
            _note_entered(found, player, entrant, is_wanted=player.row in wanted)
            continue
        own = player.name
        while own.casefold() in (used if own == player.name else taken):
            own = numbered(player.name, next(numbers[name]))
        used.add(own.casefold())
        taken.add(own.casefold())
        found.players.append(replace(player, name=own))
    next_number(tournament, adding=len(found.players))
    if tournament.club_id:
        people = [(player.name, player.email or "") for player in found.players]
        known = Register(tournament.club_id).match(
            people, entrants.values_list("member", flat=True)
        )
        found.members.extend(compress(found.players, known))
    coming = len(found.players) + len(found.rejoining)
    total = tournament.entrants.filter(status=Entrant.Status.ACTIVE).count() + coming
    if tournament.cap and coming and total > tournament.cap:
        found.notes.append(
            _("This makes %(total)s entrants, past the cap of %(cap)s.")
            % {"total": numeral(total), "cap": numeral(tournament.cap)}
        )
    return found


def _note_entered(found: Preview, player: RosterPlayer, entrant: Entrant, is_wanted: bool) -> None:
    found.already_entered.append(player)
    if entrant.status == Entrant.Status.WITHDRAWN:
        found.withdrawn.append(player)
        if is_wanted:
            found.rejoining[entrant.number] = player
    elif entrant.status == Entrant.Status.DISQUALIFIED:
        found.notes.append(
            _('Row %(row)s: "%(name)s" is disqualified, and stays out.')
            % {"row": player.row, "name": entrant.name}
        )


@transaction.atomic
def import_roster(
    *,
    tournament: Tournament,
    roster: Roster,
    checked_in: bool,
    by: User,
    bring_back: Collection[int] = (),
) -> Preview:
    tournament = lock_tournament(tournament.id)
    found = preview(tournament, roster, bring_back=bring_back)
    entrants = [
        new_entrant(
            tournament, number, EntrantSpec(p.name, "", p.email or "", p.club or "", p.seed)
        )
        for number, p in enumerate(found.players, next_number(tournament, adding=0))
    ]
    if entrants:
        for entrant in entrants:
            entrant.checked_in = checked_in or tournament.state != Tournament.State.OPEN
        link_players(tournament, entrants)
        Entrant.objects.bulk_create(entrants)
        take_in(tournament, entrants)
        note(
            tournament,
            by,
            "roster",
            gettext_noop("Added %(number)s from a roster.")
            % {"number": format(len(entrants), ",")},
        )
    returning = tournament.entrants.filter(number__in=found.rejoining)
    if checked_in:
        returning.update(checked_in=True)
    for entrant in returning:
        rejoin(entrant=entrant, by=by)
    return found


def _plain(name: str) -> str:
    """A name without the number that tells it from a namesake."""
    rest, _bracket, last = name.rpartition(" (")
    return rest if last.removesuffix(")").isdigit() else name
