"""Accounts, bots, events and matches. Private."""
