"""A club's members and a season's table, as rows for a spreadsheet."""

from tournaments.clubs.history import Viewer
from tournaments.clubs.members import by_rating
from tournaments.ledger.tables import placings_in, points_for, table_of
from tournaments.members.models import Club, Season

Rows = list[list[str | float | None]]


def member_rows(club: Club) -> Rows:
    """It has no links, as a file travels further than they should. It can be read as a roster."""
    rows: Rows = [["Name", "Email", "Rating", "Low (95%)", "High (95%)", "Rated matches"]]
    for member in by_rating(club):
        figures = (member.rating, member.low, member.high)
        rated = (round(figure) if member.matches else None for figure in figures)
        rows.append([member.name, member.email, *rated, member.matches])
    return rows


def season_rows(season: Season, viewer: Viewer) -> Rows:
    """The table, and then a column of points for each tournament that the viewer may see."""
    columns = ("entrant__tournament", "entrant__member", "entrant__name", "place", "field")
    points = {
        (tournament, member or name.casefold()): points_for(place, field, season.bonus)
        for tournament, member, name, place, field in placings_in(season).values_list(*columns)
    }
    played = {tournament for tournament, _ in points}
    evenings = [one for one in viewer.tournaments().reverse() if one.id in played]
    heading = ["Place", "Name", "Points", "Played", "Counted", "Won"]
    rows: Rows = [[*heading, *(one.name for one in evenings)]]
    for row in table_of(season):
        each = (points.get((one.id, row.member_id or row.name.casefold())) for one in evenings)
        rows.append([row.place, row.name, row.points, row.played, row.counted, row.wins, *each])
    return rows
