"""Venues and their units: the routes."""
