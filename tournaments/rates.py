"""Rate limits. Each web process counts for itself, so that counting needs no database."""

import hashlib
import math
import time

from django.core.cache import caches
from django.http import HttpRequest

from tournaments.errors import TooMany

_PERIODS = {"minute": 60, "hour": 3600, "day": 86_400}


def limit(what: str, who: object, *, most: int, per: str) -> None:
    """Count one of `what` (a plural, such as "sign-ups"), and refuse those past `most`."""
    counters, now = caches["rates"], time.time()
    key = hashlib.sha256(f"{what}:{who}".encode(errors="replace")).hexdigest()
    ends, count = counters.get(key) or (now + _PERIODS[per], 0)
    if count >= most:
        wait = math.ceil(ends - now)
        when = f"{wait} seconds" if wait < 120 else f"{math.ceil(wait / 60)} minutes"
        raise TooMany(
            f"Too many {what}: the limit is {most:,} per {per}. Try again in {when}.",
            retry_after=wait,
        )
    counters.set(key, (ends, count + 1), ends - now)


def address(request: HttpRequest) -> str:
    """Who is calling, as far as the network tells. A whole hall may share one address."""
    return str(request.META.get("REMOTE_ADDR", ""))
