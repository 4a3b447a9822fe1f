"""Makes and changes a club's seasons, and seeds a final from a season's table."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.accounts.models import User
from tournaments.clubs.reruns import create_like, enter_all, entry_like
from tournaments.clubs.spec import FINAL, SEASON
from tournaments.core.changes import announce, lock_with_tournaments
from tournaments.core.inputs import read_inputs
from tournaments.core.models import Entrant, Tournament
from tournaments.core.sections import Section
from tournaments.errors import Conflict, Refused
from tournaments.ledger.models import Final, SeasonRow
from tournaments.ledger.tables import draw_up, table_of
from tournaments.members.lookups import find_season, lock_club
from tournaments.members.models import Club, Season


@transaction.atomic
def create_season(*, club: Club, data: Any) -> Season:
    values = read_inputs(Section(data, SEASON), SEASON)
    return Season.objects.create(club=lock_club(club.id), **values)


@transaction.atomic
def change_season(*, season: Season, changes: Any) -> Season:
    lock_club(season.club_id)
    season = find_season(season.id)
    for column, value in read_inputs(Section(changes, SEASON), SEASON, partial=True).items():
        setattr(season, column, value)
    season.save()
    draw_up(season.id)
    return season


@transaction.atomic
def delete_season(*, season: Season) -> None:
    """Its tournaments stay in the club, and in its ratings."""
    _unused, tournaments = lock_with_tournaments(season.club)
    for tournament in tournaments:
        if tournament.season_id == season.id:
            announce(tournament, {"type": "settings_changed"})
    Season.objects.filter(id=season.id).delete()


@transaction.atomic
def seed_final(*, season: Season, data: Any, by: User) -> Tournament:
    """A knockout of the table's best, seeded by it, with the last evening's rules and staff."""
    size = read_inputs(Section(data, FINAL), FINAL)["players"]
    lock_with_tournaments(season.club)
    season = find_season(season.id)
    if hasattr(season, "final"):
        raise Conflict(_("This season has its final. Delete that tournament to seed another."))
    entries = (_entry(row, by) for row in table_of(season))
    finalists = [entry for entry in entries if entry][:size]
    if len(finalists) < 2:
        raise Conflict(_("A final needs 2 players in the table. Finish a tournament first."))
    last = season.tournaments.filter(state=Tournament.State.FINISHED).latest("started_at")
    stage = last.stages.latest("number")
    knockout = {"format": "knockout", "table": stage.table, "real_cards": stage.real_cards}
    keys = {
        "name": (_("%(name)s: final") % {"name": season.name[:100]})[:120],
        "stages": [knockout],
        "cap": None,
    }
    final = create_like(last, keys | {"registration": False, "takes_bots": False}, by)
    for seed, entrant in enumerate(finalists, 1):
        entrant.seed = seed
    enter_all(final, finalists, checked_in=True)
    Final.objects.create(season=season, tournament=final)
    return final


def _entry(row: SeasonRow, by: User) -> Entrant | None:
    if row.bot:
        try:
            return entry_like(row.bot, by)
        except Refused:
            # It has been deleted since, so the next in the table moves up.
            return None
    member = row.member
    assert member
    return None if member.erased else Entrant(name=member.name, email=member.email, member=member)
