"""Standings, as pure functions."""
