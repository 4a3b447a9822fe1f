"""Tournaments, their entrants, stages and rounds."""
