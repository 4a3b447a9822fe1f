"""Exports and imports: the routes."""
