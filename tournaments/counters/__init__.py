"""Counts that all processes share, for the metrics."""
