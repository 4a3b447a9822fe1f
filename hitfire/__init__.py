"""Hitfire's settings, command line and pages. Only `sdk` and `rl` are public."""

__version__ = "0.2.0"
