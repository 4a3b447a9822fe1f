"""An author enters a bot of their own in a tournament, or takes it out again."""

from pathlib import PureWindowsPath

from django.db import transaction
from django.db.models import QuerySet

from engine import Rules
from tournaments.access import Need, holds, listed_tournaments
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.bots.declarations import check_plays
from tournaments.bots.lookups import find_bot
from tournaments.bots.names import name_for_file
from tournaments.bots.programs import ENDINGS
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.models import Entrant, Tournament
from tournaments.errors import Forbidden, NotFound, Refused, TooMany
from tournaments.rounds.entrants import cancel_entry
from tournaments.rounds.registration import enter_bot

ENTRIES_PER_AUTHOR = 5


def open_to_bots(user: User | None) -> QuerySet[Tournament]:
    return listed_tournaments(user).filter(takes_bots=True, state=Tournament.State.OPEN)


def own_entries(tournament: Tournament, user: User) -> QuerySet[Entrant]:
    entries = tournament.entrants.filter(version__bot__author=user)
    return entries.select_related("version__bot").defer("version__source")


@transaction.atomic
def enter_own_bot(*, tournament: Tournament, name: str, by: User) -> Entrant:
    """The entry is pinned to the newest version. Before the start, entering again renews that."""
    if name.lower().endswith((*ENDINGS, ".js")) and not by.bots.filter(name__iexact=name).exists():
        # The commands before this one take the file, and so people give it here too.
        stem = name_for_file(PureWindowsPath(name).name)
        name = stem if by.bots.filter(name__iexact=stem).exists() else name
    try:
        bot = find_bot(name, user=by)
    except Refused as error:
        raise Refused(str(error), key="bot") from error
    if bot.version is None or bot.version.bot.author_id != by.id:
        raise Forbidden("You can enter only a bot of your own.", key="bot")
    tournament = lock_tournament(tournament.id)
    others = own_entries(tournament, by).exclude(bot=bot.name)
    if others.count() >= ENTRIES_PER_AUTHOR and not holds(Need.MANAGE, by, tournament):
        raise TooMany(f"An author can enter {ENTRIES_PER_AUTHOR} bots. Take one out.", key="bot")
    entrant = enter_bot(tournament=tournament, bot=bot, by=by)
    if entrant.version_id != bot.version.id and tournament.state == Tournament.State.OPEN:
        check_plays(bot.version, Rules.from_dict(tournament.rules))
        entrant.version = bot.version
        entrant.save(update_fields=["version"])
        note(tournament, by, "register", f"{entrant.name} plays version {bot.version.number}.")
        announce(tournament, {"type": "entrants_changed"})
    return entrant


def take_out(*, tournament: Tournament, number: int, by: User) -> None:
    entrant = own_entries(tournament, by).filter(number=number).first()
    if entrant is None:
        raise NotFound("None of your bots has that entry.")
    cancel_entry(entrant=entrant)
