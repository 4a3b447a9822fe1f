"""Standings over the stages begun so far, as a pure function of their results."""

from tournaments.formats.tiebreaks import TIEBREAKS
from tournaments.standings.overall import standings

__all__ = ["TIEBREAKS", "standings"]
