"""Finds a competition by its id, and a competition or a tournament by a code that was typed."""

import re

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.accounts.models import User
from tournaments.competitions.models import Competition
from tournaments.core.models import Tournament
from tournaments.errors import Forbidden, NotFound


def competitions_of(user: User) -> QuerySet[Competition]:
    """Those that somebody runs or is in. No other is known to them."""
    joined = user.competing.filter(removed=False).values("competition")
    theirs = Competition.objects.filter(Q(organizer=user) | Q(id__in=joined))
    return theirs.select_related("organizer", "final").order_by("-deadline", "id")


def find_competition(competition_id: str, user: User) -> Competition:
    if competition_id.isalnum():
        if found := competitions_of(user).filter(id=competition_id).first():
            return found
        if user.competing.filter(competition=competition_id).exists():
            raise Forbidden(_("The organizer has removed you from this competition."))
    raise NotFound(_("There is no such competition. To join one, ask for its code."))


def organized(competition_id: str, user: User) -> Competition:
    found = find_competition(competition_id, user)
    if found.organizer_id != user.id:
        raise Forbidden(_("Only the competition’s organizer can do this."))
    return found


def spaced(code: str) -> str:
    """As it is shown, to be copied from a wall."""
    return "-".join(re.findall(".{1,4}", code))


def opened_by(typed: str) -> Competition | Tournament:
    """Takes a code in any case and spacing, or the whole link that holds it."""
    code = re.sub(r"[^a-z0-9]", "", typed[:500].lower().rpartition("key=")[2].partition("&")[0])
    found = Competition.objects.filter(code=code).first()
    unfinished = Tournament.objects.exclude(state=Tournament.State.FINISHED)
    if opened := found or unfinished.filter(join_key=code, takes_bots=True).first():
        return opened
    raise NotFound(
        _("This code opens nothing. Check it, or ask whether it was replaced."), key="key"
    )


def competition_for(code: str) -> Competition:
    if isinstance(found := opened_by(code), Competition):
        return found
    raise NotFound(_("This is the code of a tournament, not of a competition."), key="key")
