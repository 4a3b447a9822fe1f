"""Submits the Python files that a tournament file names."""

from pathlib import Path

from tournaments.bots.entries import BotEntry
from tournaments.events.spec import TournamentSpec


def submit_files(spec: TournamentSpec, folder: Path) -> dict[str, BotEntry]:
    return {}
