"""Reads a list of entrants as people really keep one: CSV, TSV, xlsx or pasted text."""

from tournaments.rosters.reader import read_roster
from tournaments.rosters.types import MAX_BYTES, MAX_PLAYERS, Roster, RosterError, RosterPlayer

__all__ = ["MAX_BYTES", "MAX_PLAYERS", "Roster", "RosterError", "RosterPlayer", "read_roster"]
