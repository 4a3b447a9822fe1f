"""Renames and deletes bots. Matches that have been played keep the name that they had."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.models import User
from tournaments.bots.models import Bot, DeletedUpload
from tournaments.bots.names import clean_name
from tournaments.bots.uploads import a_day_ago, lock_author
from tournaments.bots.versions import lock_bot
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.models import Entrant, Tournament
from tournaments.errors import Conflict
from tournaments.ladder.models import RatedMatch, Rating, lock_ladder
from tournaments.matches.lookups import delete_matches
from tournaments.matches.models import Match, Seat, SeatLog
from tournaments.rounds.entrants import may_cancel, remove_entrant
from tournaments.rounds.incidents import GONE, withdraw

# It plays out the matches of a bot whose author has gone.
_STAND_IN = "random"


@transaction.atomic
def rename_bot(*, bot: Bot, name: str) -> Bot:
    """Its ratings and its entries follow it."""
    name = clean_name(name)
    lock_author(bot.author)
    bot = lock_bot(bot)
    if bot.author.bots.filter(name__iexact=name).exclude(id=bot.id).exists():
        raise Conflict(_("You have another bot called “%(name)s”.") % {"name": name}, key="name")
    old, bot.name = bot.full_name, name
    bot.save(update_fields=["name"])
    lock_ladder()
    Rating.objects.filter(version__bot=bot).update(name=bot.full_name)
    RatedMatch.objects.filter(subject=old).update(subject=bot.full_name)
    for entrant in _unfinished_entries(bot):
        tournament = lock_tournament(entrant.tournament_id)
        entry = tournament.entrants.filter(id=entrant.id)
        taken = tournament.entrants.filter(name__iexact=bot.full_name).exists()
        if tournament.state == Tournament.State.OPEN and not taken:
            entry.filter(name=old).update(name=bot.full_name)
        entry.update(bot=bot.full_name)
        announce(tournament, {"type": "entrants_changed"})
    return bot


@transaction.atomic
def delete_bot(*, bot: Bot) -> None:
    """At its author's wish. It leaves the tournaments that have yet to start."""
    lock_author(bot.author)
    bot = lock_bot(bot)
    for entrant in _unfinished_entries(bot):
        if not may_cancel(lock_tournament(entrant.tournament_id), entrant):
            words = _("It plays in %(tournament)s. You can delete it when that is over.")
            raise Conflict(words % {"tournament": entrant.tournament.name})
    erase_bot(bot)


@transaction.atomic
def delete_bots_of(author: User) -> None:
    """For an account that is being deleted, which no tournament or competition can hold up."""
    for bot in author.bots.all():
        erase_bot(bot)


def erase_bot(bot: Bot) -> None:
    """Delete its sources, logs and ratings, and the matches that it has yet to play."""
    for entrant in _unfinished_entries(bot):
        _take_out(entrant, bot.author)
    lock_ladder()
    seats = Seat.objects.filter(version__bot=bot)
    loose = Match.objects.filter(tournament=None, id__in=seats.values("match"))
    delete_matches(loose.exclude(state=Match.State.FINISHED))
    if bot.competition:
        # A match is private only while a competition's bot sits in it.
        rivals = Seat.objects.filter(version__bot__competition__isnull=False)
        delete_matches(loose.exclude(id__in=rivals.exclude(version__bot=bot).values("match")))
    RatedMatch.objects.filter(counted=False, match__in=seats.values("match")).delete()
    SeatLog.objects.filter(seat__in=seats).delete()
    seats.exclude(match__state=Match.State.FINISHED).update(bot=_STAND_IN)
    seats.update(version=None)
    Entrant.objects.filter(version__bot=bot).update(version=None)
    bot.author.deleted_uploads.filter(created_at__lte=a_day_ago()).delete()
    today = bot.versions.filter(created_at__gt=a_day_ago()).values("created_at", "size")
    DeletedUpload.objects.bulk_create(DeletedUpload(author=bot.author, **one) for one in today)
    # Django reads what it deletes, and a bot's sources may not fit in memory together.
    bot.versions.only("id", "bot").delete()
    bot.delete()


def _take_out(entrant: Entrant, author: User) -> None:
    tournament = lock_tournament(entrant.tournament_id)
    if may_cancel(tournament, entrant):
        remove_entrant(entrant=entrant, by=author)
        return
    if entrant.status not in GONE:
        # One of the last two cannot withdraw before the first draw.
        with suppress(Conflict):
            withdraw(entrant=entrant, by=author, reason=gettext_noop("The bot was deleted."))
    tournament.entrants.filter(id=entrant.id).update(bot=_STAND_IN)


def _unfinished_entries(bot: Bot) -> QuerySet[Entrant]:
    entries = Entrant.objects.filter(version__bot=bot).order_by("tournament", "number")
    return entries.exclude(tournament__state=Tournament.State.FINISHED)
