"""Venues and their units: the pages."""
