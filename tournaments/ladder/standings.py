"""Who is on the ladder, under which rules, and in what order."""

from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from engine import HOUSE_BOTS, Rules
from engine.editions import BUILT_IN
from engine.spelling import unknown
from tournaments.bots.models import Bot
from tournaments.errors import NotFound
from tournaments.ladder.models import Rating
from tournaments.ladder.scale import Z
from tournaments.matches.models import Match


def ladder_rules(edition: str) -> dict[str, Any]:
    return Rules.from_dict({"edition": edition}).to_dict()


def check_edition(edition: str) -> str:
    if edition not in BUILT_IN:
        raise NotFound(unknown("edition", edition, BUILT_IN))
    return edition


def rated_bots() -> QuerySet[Bot]:
    """Those on any ladder, be it a competition's."""
    return Bot.objects.filter(on_ladder=True, playing__isnull=False, author__is_active=True)


def entered_bots() -> QuerySet[Bot]:
    """Those on the public ladder."""
    return rated_bots().filter(competition=None)


def current_ratings() -> QuerySet[Rating]:
    """Those of the house bots, and of the version that plays for each bot on a ladder."""
    playing = Q(version__bot__in=rated_bots(), version__bot__playing=F("version"))
    return Rating.objects.filter(playing | Q(version=None, name__in=HOUSE_BOTS))


def take_in_newcomers() -> None:
    """Give each version that has come into play a rating in each edition that it declares.

    The house bots join a ladder with its first submitted bot.
    """
    columns = ("competition", "playing__editions", "playing", "author__username", "name")
    wanted = {
        (competition, edition, version, f"{author}/{name}")
        for competition, declared, version, author, name in rated_bots().values_list(*columns)
        for edition in declared
        if edition in BUILT_IN
    }
    wanted |= {(*row[:2], None, name) for row in wanted for name in HOUSE_BOTS}
    fields = ("competition_id", "edition", "version_id", "name")
    new = wanted - set(current_ratings().values_list(*fields))
    Rating.objects.bulk_create(
        (Rating(**dict(zip(fields, row, strict=True))) for row in new), ignore_conflicts=True
    )


def standings(edition: str, competition_id: str | None = None) -> list[Rating]:
    """By the low end of each interval, so that a lucky start leads nothing. Each has `place`.

    Those who have yet to play come last.
    """
    rated = _with_versions(current_ratings().filter(edition=edition, competition=competition_id))
    by_low_end = rated.order_by(F("sigma") * Z - F("mu"), "name")
    ranked = sorted(by_low_end, key=lambda rating: rating.matches == 0)
    for place, rating in enumerate(ranked, 1):
        rating.place = place
    return ranked


def seat_ratings(match: Match, edition: str) -> list[Rating]:
    """On the ladder that the match belongs to. A bot may have had another name when it sat down."""
    seats = match.seats.select_related("version__bot__author").defer("version__source")
    competition = next((s.version.bot.competition_id for s in seats if s.version), None)
    return [
        Rating.objects.get_or_create(
            edition=edition,
            competition_id=competition,
            version=seat.version,
            name=seat.version.bot.full_name if seat.version else seat.bot,
        )[0]
        for seat in seats
    ]


def ratings_of(bot: Bot) -> QuerySet[Rating]:
    """Of all its versions, the newest first."""
    rated = _with_versions(Rating.objects.filter(version__bot=bot))
    return rated.order_by("-version__number", "edition")


def rating_of(bot: Bot, number: int, edition: str) -> Rating:
    found = ratings_of(bot).filter(version__number=number, edition=check_edition(edition))
    if rating := found.first():
        return rating
    raise NotFound(_("That version has not been on the ladder."))


def _with_versions(ratings: QuerySet[Rating]) -> QuerySet[Rating]:
    return ratings.select_related("version__bot__author").defer(
        "version__source", "version__reason"
    )
