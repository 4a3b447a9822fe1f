"""Reads lists of players."""
