"""Submitted bots and the ladder: the routes."""
