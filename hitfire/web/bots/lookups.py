"""The bot that a page's address names."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from hitfire.web.guard import member, visitor
from tournaments.bots.lookups import bot_named, own
from tournaments.bots.models import Bot
from tournaments.errors import NotFound


def find(request: HttpRequest, author: str, name: str) -> Bot:
    if found := bot_named(author, name, visitor(request)):
        return found
    raise NotFound(_("There is no such bot."))


def find_own(request: HttpRequest, author: str, name: str) -> Bot:
    return own(find(request, author, name), member(request))
