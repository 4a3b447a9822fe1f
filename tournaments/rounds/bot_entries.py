"""An author enters a bot of their own in a tournament or takes it out. An organizer enters any."""

from pathlib import PureWindowsPath

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine import Rules
from tournaments.access import Need, holds, listed_tournaments
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.bots.declarations import check_plays
from tournaments.bots.lookups import BotEntry, find_bot
from tournaments.bots.names import name_for_file
from tournaments.bots.programs import ENDINGS
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.models import Entrant, Tournament
from tournaments.core.spec import EntrantSpec
from tournaments.errors import Forbidden, NotFound, Refused, TooMany
from tournaments.rounds.entrants import cancel_entry
from tournaments.rounds.field import add_entrant
from tournaments.rounds.registration import enter_bot

ENTRIES_PER_AUTHOR = 5


def open_to_bots(user: User | None) -> QuerySet[Tournament]:
    return listed_tournaments(user).filter(takes_bots=True, state=Tournament.State.OPEN)


def entry_path(tournament: Tournament) -> str:
    """The link for authors. That of a private tournament has the key of its registration link."""
    private = tournament.visibility == Tournament.Visibility.PRIVATE
    return f"/tournaments/{tournament.id}/enter-bot/" + f"?key={tournament.join_key}" * private


def own_entries(tournament: Tournament, user: User) -> QuerySet[Entrant]:
    entries = tournament.entrants.filter(version__bot__author=user)
    return entries.select_related("version__bot").defer("version__source")


@transaction.atomic
def enter_own_bot(*, tournament: Tournament, name: str, by: User) -> Entrant:
    """The entry is pinned to the version that plays. Before the start, entering again renews it."""
    if name.lower().endswith((*ENDINGS, ".js")) and not by.bots.filter(name__iexact=name).exists():
        # The commands before this one take the file, and so people give it here too.
        stem = name_for_file(PureWindowsPath(name).name)
        name = stem if by.bots.filter(name__iexact=stem).exists() else name
    try:
        bot = find_bot(name, user=by)
    except Refused as error:
        raise Refused(str(error), key="bot") from error
    tournament = lock_tournament(tournament.id)
    entrant = _enter(tournament, bot, by)
    is_open = tournament.state == Tournament.State.OPEN
    if bot.version and entrant.version_id != bot.version.id and is_open:
        check_plays(bot.version, Rules.from_dict(tournament.rules))
        entrant.version = bot.version
        entrant.save(update_fields=["version"])
        note(
            tournament,
            by,
            "register",
            gettext_noop("%(name)s plays version %(number)s.")
            % {"name": entrant.name, "number": bot.version.number},
        )
        announce(tournament, {"type": "entrants_changed"})
    return entrant


def take_out(*, tournament: Tournament, number: int, by: User) -> None:
    entrant = own_entries(tournament, by).filter(number=number).first()
    if entrant is None:
        raise NotFound(_("None of your bots has that entry."))
    cancel_entry(entrant=entrant)


def _enter(tournament: Tournament, bot: BotEntry, by: User) -> Entrant:
    if holds(Need.MANAGE, by, tournament):
        entry = EntrantSpec(bot.name[:80], bot=bot.name)
        entered = tournament.entrants.filter(bot=bot.name).first()
        return entered or add_entrant(tournament=tournament, entry=entry, by=by)
    if bot.version is None or bot.version.bot.author_id != by.id:
        raise Forbidden(_("You can enter only a bot of your own."), key="bot")
    if own_entries(tournament, by).exclude(bot=bot.name).count() >= ENTRIES_PER_AUTHOR:
        raise TooMany(
            _("An author can enter %(most)s bots. Take one out.") % {"most": ENTRIES_PER_AUTHOR},
            key="bot",
        )
    return enter_bot(tournament=tournament, bot=bot, by=by)
