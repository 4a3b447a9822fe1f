"""Watching: the pages for spectators and for the hall's screens."""
