#!/usr/bin/env python
"""Runs Hitfire's own commands, and Django's under their usual names."""

import os
import sys

from hitfire import cli


def main() -> None:
    if sys.argv[1:2] and sys.argv[1] in cli.command_names():
        cli.main()
    else:
        from django.core.management import execute_from_command_line

        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hitfire.settings")
        execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
