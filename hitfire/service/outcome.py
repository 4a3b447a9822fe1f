"""What `hitfire run` prints."""

from typing import Any

from rich.table import Table

from hitfire.cli.output import console
from tournaments.events.models import Round, Tournament
from tournaments.events.ranking import current_standings
from tournaments.matches.listing import public_matches


def as_json(tournament: Tournament) -> dict[str, Any]:
    names = dict(tournament.entrants.values_list("number", "name"))
    rounds = Round.objects.filter(stage__tournament=tournament).select_related("stage")
    where = {round.id: {"stage": round.stage.number, "round": round.number} for round in rounds}
    return {
        "id": tournament.id,
        "standings": [
            {"place": row.place, "name": row.name, "bot": row.bot, "points": row.points}
            for row in current_standings(tournament)
        ],
        "matches": [
            {
                **where[match.round_id or 0],
                "seats": [seat.name for seat in match.seats.all()],
                "places": match.places,
                "totals": match.result["totals"],
            }
            for match in public_matches(tournament).iterator(chunk_size=500)
        ],
        "byes": [{**where[round.id], "name": names[n]} for round in rounds for n in round.byes],
    }


def print_standings(tournament: Tournament) -> None:
    formats = {stage.number: stage.format for stage in tournament.stages.all()}
    table = Table(title=tournament.name, box=None, title_justify="left", title_style="bold")
    for heading in ("Place", "Name", "Bot", "Last stage", "Matches", "Wins", "Points"):
        words = heading in ("Name", "Bot", "Last stage")
        table.add_column(heading, justify="left" if words else "right", overflow="fold")
    for row in current_standings(tournament):
        figures = (str(row.played), str(row.wins), f"{round(row.points, 2):g}")
        table.add_row(str(row.place), row.name, row.bot, formats[row.stage], *figures)
    console().print(table)
