"""Exports and imports: the pages."""
