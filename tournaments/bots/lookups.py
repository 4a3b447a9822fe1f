"""Looks up bots and their versions, and turns a bot's name into what a seat can hold."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from engine import HOUSE_BOTS
from engine.spelling import quoted, unknown
from tournaments.accounts.models import User
from tournaments.bots.models import Bot, BotVersion
from tournaments.bots.names import NAME
from tournaments.bots.programs import ENDINGS
from tournaments.errors import Forbidden, NotFound, Refused


def visible_bots(user: User | None) -> QuerySet[Bot]:
    """The public ones, and those of the competitions that somebody runs or is in."""
    found = Bot.objects.filter(_visible_to(user), author__is_active=True)
    found = found.select_related("author", "playing", "newest", "competition")
    return found.defer("playing__source", "newest__source").order_by("author__username", "name")


def hidden_bots(user: User | None) -> QuerySet[Bot]:
    return Bot.objects.exclude(competition=None).exclude(_visible_to(user))


def listed_bots(user: User | None) -> QuerySet[Bot]:
    """A bot that has never worked is listed only for its author."""
    failed = Q(playing=None, newest__state=BotVersion.State.REJECTED)
    return visible_bots(user).exclude(failed & ~Q(author=user) if user else failed)


def _visible_to(user: User | None) -> Q:
    if user is None:
        return Q(competition=None)
    joined = user.competing.filter(removed=False).values("competition")
    inside = Q(competition__in=joined) | Q(competition__in=user.competitions.all())
    return Q(competition=None) | Q(author=user) | inside


def bot_named(author: str, name: str, user: User | None) -> Bot | None:
    if not (NAME.fullmatch(author) and NAME.fullmatch(name)):
        return None
    return visible_bots(user).filter(author__username__iexact=author, name__iexact=name).first()


def bot_by_id(bot_id: str, user: User | None) -> Bot:
    if bot_id.isalnum() and (bot := visible_bots(user).filter(id=bot_id).first()):
        return bot
    raise NotFound(_("There is no such bot."))


def version_of(bot: Bot, number: int) -> BotVersion:
    if version := bot.versions.filter(number=number).first():
        return version
    raise NotFound(_("%(name)s has no such version.") % {"name": bot.full_name})


def own(bot: Bot, user: User) -> Bot:
    if bot.author_id != user.id:
        raise Forbidden(_("Only the author of %(name)s can do this.") % {"name": bot.full_name})
    return bot


def may_look_inside(bot: Bot, user: User | None) -> bool:
    """At its source, its logs and the reasons for its rejections."""
    readers = (bot.author_id, bot.competition.organizer_id) if bot.competition else (bot.author_id,)
    return user is not None and user.pk in readers


def opened(bot: Bot, user: User) -> Bot:
    if not may_look_inside(bot, user):
        raise Forbidden(_("Only the author of %(name)s can read this.") % {"name": bot.full_name})
    return bot


@dataclass(frozen=True)
class BotEntry:
    """A house bot, or one version of a submitted bot."""

    name: str
    version: BotVersion | None = None
    remote: bool = False


def find_bot(name: str, *, user: User | None) -> BotEntry:
    """As `find_any_bot`, for a tournament."""
    found = find_any_bot(name, user=user)
    if found.version and (competition := found.version.bot.competition):
        raise Refused(
            _(
                "%(name)s plays only in %(competition)s. To enter it elsewhere, its author "
                "can submit the file under another name."
            )
            % {"name": found.name, "competition": competition.name}
        )
    return found


def find_any_bot(name: str, *, user: User | None) -> BotEntry:
    """A house bot, `author/name`, or one of the user's own by its name: the version that plays."""
    if name.lower() in HOUSE_BOTS:
        return BotEntry(name.lower())
    author, slash, short = name.rpartition("/")
    bot = bot_named(author if slash or not user else user.username, short, user)
    if bot:
        return entry_for(bot)
    if name.lower().startswith("cmd:") or name.lower().endswith(ENDINGS):
        raise Refused(
            _(
                "The server runs no path or command such as %(name)s. Submit the bot first, "
                "and name it as author/name."
            )
            % {"name": quoted(name)}
        )
    own = [bot.full_name if slash else bot.name for bot in visible_bots(user).filter(author=user)]
    raise Refused(
        " ".join([unknown("bot", name, [*HOUSE_BOTS, *own]), _("Others go by author/name.")])
    )


def entry_for(bot: Bot) -> BotEntry:
    if bot.playing:
        return BotEntry(bot.full_name, bot.playing, bot.remote)
    if bot.versions.filter(state=BotVersion.State.CHECKING).exists():
        raise Refused(
            _("%(name)s is still playing its trial. Try again in a moment.")
            % {"name": bot.full_name}
        )
    raise Refused(
        _("%(name)s was rejected. Its author has to submit a version that works.")
        % {"name": bot.full_name}
    )
