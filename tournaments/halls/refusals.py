"""Turns what the launcher app refuses into the refusals that pages and the API show."""

from launcher.errors import LauncherError
from tournaments.errors import Refused


def as_refusal(error: LauncherError) -> Refused:
    refusal = Refused(str(error), code=error.code)
    refusal.status = error.status
    return refusal
