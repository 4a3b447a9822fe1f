"""A season's table: points by place and field size, of which the best results count."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from tournaments.core.models import Entrant
from tournaments.ledger.models import Placing, SeasonRow
from tournaments.members.models import Season


def points_for(place: int, field: int, bonus: Sequence[int]) -> int:
    """One for playing, one for each player further down, and the season's bonus for the place."""
    return field - place + 1 + (bonus[place - 1] if place <= len(bonus) else 0)


def table_of(season: Season) -> QuerySet[SeasonRow]:
    return season.rows.select_related("member", "bot")


def placings_in(season: Season) -> QuerySet[Placing]:
    """Those that earn points."""
    return Placing.objects.filter(
        entrant__tournament__season=season, entrant__tournament__final_of=None
    )


def draw_up(season_id: str | None) -> None:
    """Work out the table of a locked club's season afresh."""
    season = Season.objects.filter(id=season_id or "").first()
    if season is None:
        return
    columns = ("entrant", "entrant__member", "entrant__name", "place", "field")
    of_people = Entrant.objects.filter(tournament__season=season, bot="").values("tournament")
    # A bot that fills a seat among people earns nothing.
    placings = placings_in(season).exclude(entrant__member=None, entrant__tournament__in=of_people)
    rows: dict[object, SeasonRow] = {}
    scores = defaultdict(list)
    for entrant, member, name, place, field in placings.order_by("entrant").values_list(*columns):
        who = member or ("bot", name.casefold())
        if who not in rows:
            bot = None if member else entrant
            rows[who] = SeasonRow(season=season, member_id=member, bot_id=bot, wins=0)
        rows[who].wins += place == 1
        scores[who].append(points_for(place, field, season.bonus))
    merits = {}
    for who, row in rows.items():
        best = sorted(scores[who], reverse=True)
        counted = best[: season.best]
        row.points, row.played, row.counted = sum(counted), len(best), len(counted)
        merits[who] = (row.points, row.wins, best)
    place, above = 0, None
    for position, who in enumerate(sorted(rows, key=merits.__getitem__, reverse=True), 1):
        place = place if merits[who] == above else position
        rows[who].position, rows[who].place, above = position, place, merits[who]
    season.rows.all().delete()
    SeasonRow.objects.bulk_create(rows.values())
