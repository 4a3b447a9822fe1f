"""Accounts join a competition by its code and submit a bot. The organizer can remove them."""

from itertools import count

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.accounts.models import User
from tournaments.bots.models import BotVersion
from tournaments.bots.names import NAME, name_for_file
from tournaments.bots.uploads import lock_author, submit_file
from tournaments.competitions.lookups import competition_for
from tournaments.competitions.models import Competition, Competitor
from tournaments.competitions.spec import COMPETITOR
from tournaments.core.inputs import read_inputs
from tournaments.core.sections import Section
from tournaments.errors import Conflict, Forbidden, NotFound, Refused
from tournaments.formats.rated import MOST_PLAYERS

NOTICE = gettext_lazy(
    "The organizer can read and download the source of every version that you submit to this "
    "competition, and its logs. Your other bots stay closed to them. The other entrants see your "
    "account’s name and your bot’s results. The public sees nothing, unless the organizer "
    "publishes the final."
)


@transaction.atomic
def join(*, code: str, user: User, name: str, agreed: bool) -> Competition:
    """Joining again changes only the name."""
    competition = competition_for(code).locked()
    if not agreed:
        raise Refused(_("To join, agree to this: %(notice)s") % {"notice": NOTICE}, key="agree")
    details = read_inputs(Section({"name": name}, COMPETITOR), COMPETITOR)
    known = competition.competitors.filter(user=user).first()
    if known and known.removed:
        raise Forbidden(_("The organizer has removed you from this competition."))
    if known is None:
        competition.check_open()
        _check_room(competition)
    competition.competitors.update_or_create(user=user, defaults=details)
    return competition


@transaction.atomic
def submit_entry(*, competition: Competition, author: User, file: UploadedFile) -> BotVersion:
    """An entrant has one bot in a competition, and each upload is a version of it."""
    lock_author(author)
    competition = competition.admit_change(author)
    bot = competition.bots.filter(author=author).first() or competition.bots.create(
        author=author, name=_free_name(competition, author), on_ladder=True
    )
    return submit_file(author=author, name=bot.name, file=file)


@transaction.atomic
def set_removed(*, competition: Competition, username: str, removed: bool) -> Competitor:
    """Their bot is kept, so that the organizer can still read it, and can bring them back."""
    competition = competition.locked()
    named = competition.competitors.filter(user__username__iexact=username)
    competitor = named.first() if NAME.fullmatch(username) else None
    if competitor is None:
        raise NotFound(_("This competition has no such entrant."))
    if competitor.removed and not removed:
        _check_room(competition)
    competitor.removed = removed
    competitor.save(update_fields=["removed"])
    competition.bots.filter(author=competitor.user).update(on_ladder=not removed)
    return competitor


def _check_room(competition: Competition) -> None:
    if competition.competitors.filter(removed=False).count() >= MOST_PLAYERS:
        raise Conflict(_("A competition takes %(most)s entrants.") % {"most": MOST_PLAYERS})


def _free_name(competition: Competition, author: User) -> str:
    stem = name_for_file(slugify(competition.name)[:24])
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not author.bots.filter(name__iexact=name).exists())
