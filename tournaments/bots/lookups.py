"""Looks up bots and their versions, and turns a bot's name into what a seat can hold."""

from dataclasses import dataclass

from django.db.models import QuerySet

from engine import HOUSE_BOTS
from engine.spelling import quoted, unknown
from tournaments.accounts.models import User
from tournaments.bots.models import Bot, BotVersion
from tournaments.bots.names import NAME
from tournaments.bots.programs import ENDINGS
from tournaments.errors import Forbidden, NotFound, Refused


def public_bots() -> QuerySet[Bot]:
    found = Bot.objects.filter(author__is_active=True).select_related("author", "playing", "newest")
    return found.defer("playing__source", "newest__source").order_by("author__username", "name")


def bot_named(author: str, name: str) -> Bot | None:
    if not (NAME.fullmatch(author) and NAME.fullmatch(name)):
        return None
    return public_bots().filter(author__username__iexact=author, name__iexact=name).first()


def bot_by_id(bot_id: str) -> Bot:
    if bot_id.isalnum() and (bot := public_bots().filter(id=bot_id).first()):
        return bot
    raise NotFound("There is no such bot.")


def version_of(bot: Bot, number: int) -> BotVersion:
    if version := bot.versions.filter(number=number).first():
        return version
    raise NotFound(f"{bot.full_name} has no such version.")


def own(bot: Bot, user: User) -> Bot:
    if bot.author_id != user.id:
        raise Forbidden(f"Only the author of {bot.full_name} can do this.")
    return bot


@dataclass(frozen=True)
class BotEntry:
    """A house bot, or one version of a submitted bot."""

    name: str
    version: BotVersion | None = None
    remote: bool = False


def find_bot(name: str, *, user: User | None) -> BotEntry:
    """A house bot, `author/name`, or one of the user's own by its name, at its newest version."""
    if name.lower() in HOUSE_BOTS:
        return BotEntry(name.lower())
    author, slash, short = name.rpartition("/")
    bot = bot_named(author if slash or not user else user.username, short)
    if bot:
        return entry_for(bot)
    if name.lower().startswith("cmd:") or name.lower().endswith(ENDINGS):
        raise Refused(
            f"The server runs no path or command such as {quoted(name)}. "
            "Submit the bot first, and name it as author/name."
        )
    own = [bot.full_name if slash else bot.name for bot in public_bots().filter(author=user)]
    raise Refused(f"{unknown('bot', name, [*HOUSE_BOTS, *own])} Others go by author/name.")


def entry_for(bot: Bot) -> BotEntry:
    if bot.playing:
        return BotEntry(bot.full_name, bot.playing, bot.remote)
    if bot.versions.filter(state=BotVersion.State.CHECKING).exists():
        raise Refused(f"{bot.full_name} is still playing its trial. Try again in a moment.")
    raise Refused(f"{bot.full_name} was rejected. Its author has to submit a version that works.")
