"""Numbered streams of events, kept in the database."""
