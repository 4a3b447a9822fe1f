"""Plays a tournament file to its end."""

import threading
import time
from pathlib import Path

import click

from hitfire.cli.output import progress_bar
from hitfire.service.crew import crew
from hitfire.service.file_bots import submit_files
from hitfire.service.tournament_file import read_toml
from tournaments import jobs
from tournaments.bots.entries import find_bot
from tournaments.errors import Refused
from tournaments.events.creating import create_tournament
from tournaments.events.models import Tournament
from tournaments.events.rounds import latest_round, start_tournament
from tournaments.events.spec import TournamentSpec, check_stages, read_spec
from tournaments.matches.models import Match

_MOST_ATTEMPTS = 6


def run_file(path: Path, *, workers: int) -> Tournament:
    spec = read_spec(read_toml(path))
    _require_bots(spec)
    tournament = create_tournament(spec=spec, by=None, bots=submit_files(spec, path.parent))
    with crew([[jobs.MATCHES, jobs.WAKEUPS]] * workers) as broken:
        start_tournament(tournament=tournament)
        _wait(tournament, broken)
    return tournament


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
