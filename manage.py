#!/usr/bin/env python
"""Runs Hitfire's own commands, and Django's under their usual names (`help` lists those)."""

import os
import sys

from hitfire import cli


def main() -> None:
    word = sys.argv[1] if sys.argv[1:] else "--help"
    if word in cli.command_names() or word.startswith("-"):
        cli.main()
    elif word == "runserver":
        print("runserver has no workers and no feeds: use serve.", file=sys.stderr)
        sys.exit(2)
    else:
        from django.core.management import execute_from_command_line

        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hitfire.settings")
        execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
