"""Runs a tournament again: a new one with its settings, its staff and its venue."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.bots.lookups import find_bot
from tournaments.clubs.spec import RERUN
from tournaments.core.changes import lock_tournament
from tournaments.core.inputs import read_inputs, stored
from tournaments.core.models import Entrant, Role, Tournament
from tournaments.core.players import link_players
from tournaments.core.sections import Section
from tournaments.core.spec import AT_CREATION, STAGE, read_season, read_spec
from tournaments.errors import Forbidden, Refused
from tournaments.keys import new_key
from tournaments.members.lookups import is_staff
from tournaments.members.models import Club
from tournaments.rounds.creation import create_tournament
from tournaments.rounds.field import take_in
from tournaments.sheet.codes import allow_self_scoring, is_allowed
from tournaments.venues import hosting
from tournaments.venues.access import kept_by_organizers
from tournaments.venues.models import Hosting

_WEEK = timedelta(weeks=1)
_LONGEST_NAME = 120


def last_evening(club: Club) -> Tournament | None:
    """What a club runs again: its latest tournament that has started, other than a final."""
    return (
        club.tournaments.filter(final_of=None)
        .exclude(started_at=None)
        .order_by("started_at")
        .last()
    )


def why_no_rerun(tournament: Tournament, user: User) -> str:
    if tournament.club_id:
        ours = is_staff(user, tournament.club_id)
        return "" if ours else _("Only the club's staff can run its tournaments again.")
    return "" if user.is_organizer else _("Only an organizer's account can create a tournament.")


@transaction.atomic
def run_again(*, tournament: Tournament, data: Any, by: User) -> Tournament:
    """`data` has the keys of RERUN, and may name another `season` than the tournament's."""
    section = Section(data, (*RERUN, "season"))
    given = read_inputs(section, RERUN)
    source = lock_tournament(tournament.id)
    keys = {"name": given.get("name") or next_name(source.name)}
    if "season" in section.data:
        keys["season"] = read_season(section)
    copy = create_like(source, keys, by)
    if given["entrants"]:
        playing = (Entrant.Status.ACTIVE, Entrant.Status.WITHDRAWN)
        entrants = source.entrants.filter(status__in=playing).select_related("member")
        same_club = copy.club_id == source.club_id
        again = [entry_like(entrant, by, as_member=same_club) for entrant in entrants]
        enter_all(copy, [one for one in again if one], checked_in=given["checked_in"])
    return copy


def create_like(source: Tournament, keys: dict[str, Any], by: User) -> Tournament:
    """A tournament with no entrants, and the source's settings but for `keys`.

    The seed stays behind, as the same one would give the same deals.
    """
    if reason := why_no_rerun(source, by):
        raise Forbidden(reason)
    settings = stored(source, AT_CREATION) | {"seed": "", "starts_at": None, "ends_at": None}
    stages = [stored(stage, STAGE) for stage in source.stages.all()]
    keys = {"rules": source.rules, "stages": stages, "season": source.season_id, **keys}
    copy = create_tournament(spec=read_spec(settings | keys), by=by, club=source.club)
    for role in source.roles.all():
        Role.objects.get_or_create(tournament=copy, user_id=role.user_id, kind=role.kind)
    held = Hosting.objects.filter(tournament=source).select_related("venue").first()
    if held and kept_by_organizers(held.venue, copy):
        hosting.host(tournament=copy, venue=held.venue, real_hits=held.real_hits, by=by)
    elif held:
        note(
            copy,
            by,
            "venue",
            gettext_noop("Left out %(name)s, as no organizer is on its staff.")
            % {"name": held.venue.name},
        )
    if is_allowed(source):
        allow_self_scoring(tournament=copy, allowed=True, by=by)
    copy = lock_tournament(copy.id)
    copy.starts_at, copy.ends_at = _next_times(source, held.venue.time_zone if held else "UTC")
    copy.commentator_key = source.commentator_key and new_key()
    copy.door_key = source.door_key and new_key()
    copy.save(update_fields=["starts_at", "ends_at", "commentator_key", "door_key"])
    return copy


def next_name(name: str) -> str:
    """Club night 7 is followed by Club night 8, and Club night by Club night 2."""
    numbered = re.fullmatch(r"(.*[ #])([0-9]{1,6})", name)
    stem, number = (numbered[1], str(int(numbered[2]) + 1)) if numbered else (name, " 2")
    return stem[: _LONGEST_NAME - len(number)] + number


def entry_like(entrant: Entrant, by: User, *, as_member: bool = True) -> Entrant | None:
    """An unsaved entry of the same person, or of the same bot at its newest version."""
    member = entrant.member
    if entrant.erased or (member and member.erased):
        return None
    details = ("name", "email", "club", "seed", "fixed_table")
    again = Entrant(**{key: getattr(entrant, key) for key in details})
    again.member = member if as_member else None
    if entrant.bot:
        try:
            bot = find_bot(entrant.bot, user=by)
        except Refused as error:
            raise Refused(
                "entrants: "
                + _("%(name)s cannot come. %(reason)s") % {"name": entrant.name, "reason": error},
                key="entrants",
            ) from error
        again.bot, again.version = bot.name, bot.version
    return again


def enter_all(tournament: Tournament, entrants: Sequence[Entrant], *, checked_in: bool) -> None:
    """Store the first entrants of a locked tournament."""
    tables = set()
    for number, entrant in enumerate(entrants, 1):
        entrant.tournament, entrant.number = tournament, number
        entrant.checked_in = checked_in or bool(entrant.bot)
        # Somebody who withdrew may have left their fixed table to another.
        entrant.fixed_table = None if entrant.fixed_table in tables else entrant.fixed_table
        tables.add(entrant.fixed_table)
    link_players(tournament, entrants)
    Entrant.objects.bulk_create(entrants)
    take_in(tournament, entrants)


def _next_times(source: Tournament, zone: str) -> tuple[datetime | None, datetime | None]:
    """The same hours on the same weekday, on the clock of the venue, in the next week to come."""
    last = source.ends_at or source.starts_at
    if last is None:
        return None, None
    # An evening with no end is not over the moment that it is due to start.
    over = source.ends_at or last + timedelta(hours=12)
    later = _WEEK * max(1, (timezone.now() - over) // _WEEK + 1)
    start, end = (
        moment and (moment.astimezone(ZoneInfo(zone)) + later).astimezone(UTC)
        for moment in (source.starts_at, source.ends_at)
    )
    return start, end
