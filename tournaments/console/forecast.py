"""Says when a tournament will end, from how it is set up, how it stands and what its venue has."""

import random
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from launcher import bookings
from launcher.eligibility import Need, Offer, holds_against, may_have, serves
from launcher.models import Venue
from launcher.state import models_for
from tournaments.console.rehearsal import Course, Rehearsal
from tournaments.console.remainder import Part, Remainder
from tournaments.core.models import Tournament
from tournaments.errors import Conflict, Refused
from tournaments.venues import lengths
from tournaments.venues.hosting import tournaments_at

# A tournament of many tables evens itself out, so that fewer trials of it give as steady a range.
_TABLES_IN_ALL = 4000
_MOST_NEIGHBOURS = 10


@dataclass(frozen=True)
class Forecast:
    """Eight trials in ten ended from `earliest` to `latest`. All three are None with no unit.

    `units` is None if no table waits for one. It includes the spares, as the other counts do, and
    those that are `held` against the tournament for some of its time.
    `fits` and `units_needed` are about the tournament's own end time, if it has one.
    """

    starts: datetime
    ends: datetime | None
    earliest: datetime | None
    latest: datetime | None
    parts: list[Part]
    pace: lengths.Pace
    units: int | None
    held: int
    spares: int
    fits: bool | None
    units_needed: int | None
    units_without_queue: int
    neighbours: int


def forecast(
    tournament: Tournament,
    *,
    players: int | None = None,
    units: int | None = None,
    seconds_per_turn: float | None = None,
) -> Forecast:
    """The other arguments ask "what if". The same state always gives the same answer."""
    if tournament.state == Tournament.State.FINISHED:
        raise Conflict(_("The tournament is over."))
    if tournament.automatic:
        raise Conflict(_("Bots play this tournament by themselves, as fast as the workers allow."))
    if players and tournament.state != Tournament.State.OPEN:
        raise Conflict(_("The tournament has started, so its players are known."), key="players")
    rest = Remainder(tournament, players, seconds_per_turn)
    course, venue = rest.course, rest.hosting.venue if rest.hosting else Venue(spares=0)
    if units and not rest.hosting and not rest.rules.has_pile:
        course = replace(course, rounds=[replace(heat, needs_units=True) for heat in course.rounds])
    courses = [course, *_neighbours(rest)]
    owned = _working_units(rest, venue) if rest.hosting else []
    pooled = any(heat.needs_units for heat in course.queued + course.rounds)
    units = (units or len(owned)) if pooled else None
    trials = min(max(_TABLES_IN_ALL // (sum(one.size for one in courses) or 1), 3), 100)

    def ends_with(count: int) -> list[datetime]:
        playing, luck = _playing(owned, count, venue.spares), random.Random(0)
        ends = sorted(
            Rehearsal(playing, venue.turnaround_seconds, luck).end_of_first(
                courses if pooled else [course]
            )
            for _trial in range(trials)
        )
        return [rest.now + timedelta(seconds=ends[int(trials * at)]) for at in (0.5, 0.1, 0.9)]

    def fits(count: int) -> bool:
        return tournament.ends_at is not None and ends_with(count)[0] <= tournament.ends_at

    enough = sum(map(_most_tables, courses)) + venue.spares if pooled else _most_tables(course)
    # Units that are held may be of no use, so that many more may be needed.
    most = enough + sum(bool(offer.spans) for offer in owned)
    needed = 1 + bisect_left(range(1, most), True, key=fits) if pooled and fits(most) else None
    ends, earliest, latest = [None] * 3 if units == 0 else ends_with(units or 0)
    whole = Need(0, (), "", ((latest or rest.starts) - rest.starts).total_seconds(), tournament.id)
    held = sum(bool(holds_against(whole, offer, course.begins)) for offer in owned[: units or 0])
    real_cards = not rest.parts or rest.parts[0].stage.real_cards
    return Forecast(
        starts=tournament.started_at or rest.starts,
        ends=ends,
        earliest=earliest,
        latest=latest,
        parts=rest.parts,
        pace=rest.pace(real_cards),
        units=units,
        held=held,
        spares=min(venue.spares, max((units or 0) - 1, 0)),
        fits=bool(ends and ends <= tournament.ends_at) if tournament.ends_at else None,
        units_needed=needed,
        units_without_queue=enough + held,
        neighbours=len(courses) - 1 if pooled else 0,
    )


def expected_end(tournament: Tournament) -> datetime | None:
    try:
        return forecast(tournament).latest
    except Refused:
        return None


def _most_tables(course: Course) -> int:
    now = len(course.underway) + len(course.queued)
    return max([now, *(len(heat.tables) for heat in course.rounds)])


def _neighbours(rest: Remainder) -> list[Course]:
    """The other tournaments that want the same units: those under way, or due within the day."""
    if not rest.hosting:
        return []
    others = (
        tournaments_at(rest.hosting.venue).exclude(id=rest.tournament.id).filter(automatic=False)
    )
    day = (max(rest.now, rest.starts - timedelta(hours=12)), rest.starts + timedelta(hours=12))
    running = others.filter(state=Tournament.State.RUNNING)
    due = others.filter(state=Tournament.State.OPEN, starts_at__range=day)
    found = []
    for other in (running | due if day[0] == rest.now else due)[:_MOST_NEIGHBOURS]:
        if set(models_for(other.rules["edition"])) == set(models_for(rest.rules.box)):
            # One whose format does not fit its field cannot start.
            with suppress(Refused):
                found.append(Remainder(other).course)
    return found


def _working_units(rest: Remainder, venue: Venue) -> list[Offer]:
    """Those that suit the tournament. First come those that it may have at once, in use or not."""
    offers = list(bookings.offers(venue, rest.now).values())
    if rest.starts > rest.now:
        # A unit that is switched off or jammed today says nothing of the day.
        offers = [replace(offer, faults=()) for offer in offers]
    need = Need(0, models_for(rest.rules.box), "", rest.course.begins + 1, rest.tournament.id)
    working = [offer for offer in offers if serves(need, offer)]
    return sorted(working, key=lambda o: (not may_have(need, o), o.busy_for is None, not o.spans))


def _playing(owned: list[Offer], count: int, spares: int) -> list[Offer]:
    """`count` units less the spares, which are never the last one, nor units that are held."""
    units = [*owned, *(Offer(-n, "") for n in range(1, count - len(owned) + 1))][:count]
    plain = [offer for offer in units if not offer.spans]
    spare = {offer.unit for offer in plain[::-1][: min(spares, max(len(units) - 1, 0))]}
    if len(spare) == len(plain) and plain:
        spare.discard(plain[0].unit)
    return [offer for offer in units if offer.unit not in spare]
