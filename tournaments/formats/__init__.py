"""Draws, as pure functions."""
