"""Rate limits. Each web process counts for itself, so that counting needs no database."""

import hashlib
import math
import time

from django.core.cache import caches
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from engine.language import numeral
from tournaments.errors import TooMany

_PERIODS = {"minute": 60, "hour": 3600, "day": 86_400}
_LIMITS = {
    "minute": _("The limit is %(most)s per minute."),
    "hour": _("The limit is %(most)s per hour."),
    "day": _("The limit is %(most)s per day."),
}
_TOO_MANY = {
    "announcements": _("Too many announcements."),
    "check-ins": _("Too many check-ins."),
    "downloads of your data": _("Too many downloads of your data."),
    "entries from one table": _("Too many entries from one table."),
    "friendly matches": _("Too many friendly matches."),
    "log-ins": _("Too many log-ins."),
    "mailings": _("Too many mailings."),
    "new addresses": _("Too many new addresses."),
    "new matches": _("Too many new matches."),
    "plans": _("Too many plans."),
    "registrations": _("Too many registrations."),
    "registrations from here": _("Too many registrations from here."),
    "requests": _("Too many requests."),
    "sign-ups and resets": _("Too many sign-ups and resets."),
    "tests": _("Too many tests."),
    "tries": _("Too many tries."),
}


def limit(what: str, who: object, *, most: int, per: str) -> None:
    """Count one of `what` (a key of `_TOO_MANY`), and refuse those past `most`."""
    counters, now = caches["rates"], time.time()
    key = hashlib.sha256(f"{what}:{who}".encode(errors="replace")).hexdigest()
    ends, count = counters.get(key) or (now + _PERIODS[per], 0)
    if count >= most:
        wait = math.ceil(ends - now)
        too_many = _TOO_MANY.get(what, _TOO_MANY["requests"])
        the_limit = _LIMITS[per] % {"most": numeral(most)}
        raise TooMany(f"{too_many} {the_limit} {_try_again(wait)}", retry_after=wait)
    counters.set(key, (ends, count + 1), ends - now)


def _try_again(seconds: int) -> str:
    if seconds < 120:
        return ngettext(
            "Try again in %(count)s second.", "Try again in %(count)s seconds.", seconds
        ) % {"count": seconds}
    minutes = math.ceil(seconds / 60)
    return ngettext(
        "Try again in %(count)s minute.", "Try again in %(count)s minutes.", minutes
    ) % {"count": minutes}


def address(request: HttpRequest) -> str:
    """Who is calling, as far as the network tells. A whole hall may share one address."""
    return str(request.META.get("REMOTE_ADDR", ""))
