"""`hitfire run`: plays a tournament file to its end, and gives the outcome."""

import threading
import time
from pathlib import Path
from typing import Any

import click
from rich.table import Table

from hitfire.edition_file import name_or_definition
from hitfire.service.crew import crew
from hitfire.service.file_bots import submit_files
from hitfire.terminal import console, progress_bar
from hitfire.toml_file import read_toml
from tournaments import jobs
from tournaments.bots.lookups import find_bot
from tournaments.core.lookups import latest_round
from tournaments.core.models import Round, Tournament
from tournaments.core.spec import TournamentSpec, check_stages, read_spec
from tournaments.errors import Refused
from tournaments.formats.types import Estimate
from tournaments.matches.lookups import public_matches
from tournaments.matches.models import Match
from tournaments.results.standings import current_standings
from tournaments.rounds.course import start_tournament
from tournaments.rounds.creation import create_tournament

_MOST_ATTEMPTS = 6


def run_file(path: Path, *, workers: int) -> Tournament:
    spec = read_spec(_with_edition_file(read_toml(path), path.parent))
    _require_bots(spec)
    tournament = create_tournament(spec=spec, by=None, bots=submit_files(spec, path.parent))
    with crew([[jobs.MATCHES, jobs.WAKEUPS]] * workers) as broken:
        start_tournament(tournament=tournament)
        _wait(tournament, broken)
    return tournament


def _with_edition_file(data: dict[str, Any], folder: Path) -> dict[str, Any]:
    rules = data.get("rules")
    if isinstance(rules, dict) and isinstance(rules.get("edition"), str):
        try:
            rules["edition"] = name_or_definition(rules["edition"], folder)
        except Refused as error:
            raise Refused(f"rules.edition: {error}") from error
    return data


def _require_bots(spec: TournamentSpec) -> None:
    check_stages([stage.plan for stage in spec.stages], len(spec.entrants), spec.rules)
    for number, entrant in enumerate(spec.entrants, 1):
        where = f"entrants[{number}].bot"
        if not entrant.bot:
            raise Refused(f'{where}: "{entrant.name}" needs one, as only bots play in a run.')
        if entrant.bot.lower().startswith("cmd:"):
            raise Refused(f"{where}: The server runs no cmd: bot; name a house bot or a .py file.")
        # Files are stored once they have passed their trials, so a wrong name must not wait.
        if not entrant.bot.lower().endswith(".py"):
            try:
                find_bot(entrant.bot, user=None)
            except Refused as error:
                raise Refused(f"{where}: {error}") from error


def _wait(tournament: Tournament, broken: threading.Event) -> None:
    with progress_bar() as progress:
        bar = progress.add_task(tournament.name, total=None)
        while tournament.state != Tournament.State.FINISHED:
            time.sleep(0.1)
            tournament.refresh_from_db(fields=["state", "seq"])
            if round := latest_round(tournament):
                matches = list(round.matches.values_list("state", "attempts"))
                done = sum(state == Match.State.FINISHED for state, _ in matches)
                title = f"Stage {round.stage.number}: {round.title}"
                progress.update(bar, description=title, total=len(matches), completed=done)
                failing = any(s != Match.State.FINISHED and n > _MOST_ATTEMPTS for s, n in matches)
                if failing or broken.is_set():
                    raise click.ClickException(
                        "The workers keep failing, for the reason above. The tournament is "
                        "stored, and `hitfire serve` goes on with it."
                    )
    tournament.refresh_from_db()


def as_json(tournament: Tournament) -> dict[str, Any]:
    names = dict(tournament.entrants.values_list("number", "name"))
    rounds = Round.objects.filter(stage__tournament=tournament).select_related("stage")
    where = {round.id: {"stage": round.stage.number, "round": round.number} for round in rounds}
    return {
        "id": tournament.id,
        "standings": [
            {"place": row.place, "name": row.name, "bot": row.bot, "points": row.points} | row.rated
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


def _rating(estimate: Estimate | None) -> tuple[str, str]:
    if estimate is None:
        return "", ""
    places = dict.fromkeys(map(str, (estimate.best_place, estimate.worst_place)))
    return f"{estimate.rating:.0f} ± {estimate.high - estimate.rating:.0f}", " to ".join(places)


def print_standings(tournament: Tournament) -> None:
    rows = current_standings(tournament)
    rated = any(row.estimate for row in rows)
    formats = {stage.number: stage.format for stage in tournament.stages.all()}
    table = Table(title=tournament.name, box=None, title_justify="left", title_style="bold")
    last = ("Rating", "Places open") if rated else ("Draws", "Points")
    for heading in ("Place", "Name", "Bot", "Last stage", "Matches", "Wins", *last):
        words = heading in ("Name", "Bot", "Last stage")
        table.add_column(heading, justify="left" if words else "right", overflow="fold")
    for row in rows:
        points = "" if row.reached else f"{round(row.points, 2):g}"
        figures = (row.played, row.wins, *(_rating(row.estimate) if rated else (row.draws, points)))
        table.add_row(str(row.place), row.name, row.bot, formats[row.stage], *map(str, figures))
    console().print(table)
    if by_lot := [str(row.place) for row in rows if row.by_lot]:
        console().print(f"Ahead of the next only by lot: place {', '.join(by_lot)}.")
