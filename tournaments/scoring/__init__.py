"""Scores that people enter, and everything that changes a result afterwards."""
