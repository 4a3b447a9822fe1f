"""Stores a new tournament."""

from collections.abc import Mapping

from django.db import transaction

from engine import derive
from tournaments.accounts.models import User
from tournaments.bots.entries import BotEntry, find_bot
from tournaments.errors import Refused
from tournaments.events.models import Entrant, Player, Role, Stage, Tournament
from tournaments.events.spec import TournamentSpec
from tournaments.keys import new_secret


@transaction.atomic
def create_tournament(
    *, spec: TournamentSpec, by: User | None, bots: Mapping[str, BotEntry] | None = None
) -> Tournament:
    """Store all of a tournament or nothing. `bots` holds those that the caller already found."""
    found = _find_bots(spec, by, dict(bots or {}))
    tournament = Tournament.objects.create(
        name=spec.name,
        visibility=spec.visibility,
        rules=spec.rules.to_dict(),
        seed=spec.seed,
        secret=derive(spec.seed, "tournament") if spec.seed else new_secret(),
        pace=spec.pace,
        duplicate=spec.duplicate,
    )
    if by:
        Role.objects.create(tournament=tournament, user=by, kind=Role.Kind.ORGANIZER)
    Stage.objects.bulk_create(
        Stage(
            tournament=tournament,
            number=number,
            format=stage.plan.format,
            table=stage.plan.table,
            round_count=stage.plan.rounds,
            advance=stage.plan.advance,
            cut=stage.plan.cut,
            tiebreaks=list(stage.plan.tiebreaks),
            real_cards=stage.real_cards,
            minutes=stage.minutes,
        )
        for number, stage in enumerate(spec.stages, 1)
    )
    entrants = [
        Entrant(
            tournament=tournament,
            number=number,
            name=entry.name,
            club=entry.club,
            seed=entry.seed,
            bot=found[entry.bot].name if entry.bot else "",
            version=found[entry.bot].version if entry.bot else None,
            player=None if entry.bot else Player(name=entry.name, email=entry.email),
        )
        for number, entry in enumerate(spec.entrants, 1)
    ]
    Player.objects.bulk_create(entrant.player for entrant in entrants if entrant.player)
    Entrant.objects.bulk_create(entrants)
    return tournament


def _find_bots(
    spec: TournamentSpec, user: User | None, found: dict[str, BotEntry]
) -> dict[str, BotEntry]:
    for number, entry in enumerate(spec.entrants, 1):
        if entry.bot and entry.bot not in found:
            try:
                found[entry.bot] = find_bot(entry.bot, user=user)
            except Refused as error:
                key = f"entrants[{number}].bot"
                raise Refused(f"{key}: {error}", key=key) from error
    return found
