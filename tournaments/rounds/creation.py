"""Stores a new tournament."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext_noop

from engine import Rules
from engine.chance import derive
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.bots.declarations import check_plays
from tournaments.bots.lookups import BotEntry, find_bot
from tournaments.core.models import Entrant, Role, Stage, Tournament
from tournaments.core.players import link_players
from tournaments.core.spec import EntrantSpec, TournamentSpec
from tournaments.errors import Refused
from tournaments.keys import new_secret
from tournaments.ledger.affiliation import affiliate, own_season
from tournaments.members.models import Club
from tournaments.rounds.time_limits import check_times, fit_limits
from tournaments.venues import hosting
from tournaments.venues.access import kept_by_organizers


@transaction.atomic
def create_tournament(
    *,
    spec: TournamentSpec,
    by: User | None,
    bots: Mapping[str, BotEntry] | None = None,
    club: Club | None = None,
) -> Tournament:
    """Store all of a tournament or nothing. `bots` holds those that the caller already found.

    `club` is for a club's tournament that is in no season.
    """
    season = own_season(spec.season, by) if spec.season else None
    club = season.club if season else club
    found = _find_bots(spec, by, dict(bots or {}))
    tournament = Tournament.objects.create(
        rules=spec.rules.to_dict(),
        secret=secret_for(spec.settings.get("seed", "")),
        **spec.settings,
    )
    if by:
        Role.objects.create(tournament=tournament, user=by, kind=Role.Kind.ORGANIZER)
        note(tournament, by, "create", gettext_noop("Created the tournament."))
    Stage.objects.bulk_create(
        Stage(tournament=tournament, number=number, **stage.columns)
        for number, stage in enumerate(spec.stages, 1)
    )
    if club:
        affiliate(tournament, club, season, by)
        if by and club.venue and kept_by_organizers(club.venue, tournament):
            hosting.host(tournament=tournament, venue=club.venue, by=by)
        tournament.refresh_from_db()
    entrants = [
        new_entrant(tournament, number, entry, found.get(entry.bot))
        for number, entry in enumerate(spec.entrants, 1)
    ]
    link_players(tournament, entrants)
    Entrant.objects.bulk_create(entrants)
    check_times(tournament)
    fit_limits(tournament)
    return tournament


def secret_for(seed: str) -> str:
    """What a tournament's draws and deals come from. With no seed, nobody can know it."""
    return derive(seed, "tournament") if seed else new_secret()


def new_entrant(
    tournament: Tournament, number: int, entry: EntrantSpec, bot: BotEntry | None = None
) -> Entrant:
    """An entrant who is not saved yet, and has no Player."""
    if bot and bot.version:
        check_plays(bot.version, Rules.from_dict(tournament.rules))
    details = vars(entry) | {"bot": bot.name if bot else "", "version": bot and bot.version}
    return Entrant(tournament=tournament, number=number, **details)


def _find_bots(
    spec: TournamentSpec, user: User | None, found: dict[str, BotEntry]
) -> dict[str, BotEntry]:
    for number, entry in enumerate(spec.entrants, 1):
        if entry.bot and entry.bot not in found:
            try:
                found[entry.bot] = find_bot(entry.bot, user=user)
                check_plays(found[entry.bot].version, spec.rules)
            except Refused as error:
                key = f"entrants[{number}].bot"
                raise Refused(f"{key}: {error}", key=key) from error
    return found
