"""Looks up bots and their versions."""

from django.db.models import QuerySet

from tournaments.accounts.models import User
from tournaments.bots.models import Bot, BotVersion
from tournaments.bots.names import NAME
from tournaments.errors import Forbidden, NotFound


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
