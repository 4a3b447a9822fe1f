"""Accounts and roles: the routes."""
