"""Submitted bots and the ladder: the pages."""
