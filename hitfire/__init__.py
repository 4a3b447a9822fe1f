"""Hitfire's settings, command line and pages. Only `hitfire.sdk` is public."""

__version__ = "0.1.0"
