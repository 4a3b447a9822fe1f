"""Accounts and roles: the pages."""
