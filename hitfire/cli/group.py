"""A group of commands, one for each module of a package."""

import importlib
import pkgutil
from typing import Any

import click

from engine.spelling import unknown


def module_names(package: str) -> list[str]:
    modules = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return sorted(module.name for module in modules)


class PackageGroup(click.Group):
    """Imports a command only when it is asked for, so that local ones never load Django."""

    def __init__(self, name: str, *, package: str, **options: Any) -> None:
        super().__init__(name, **options)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        return module_names(self._package)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{self._package}.{cmd_name}").command
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        names = self.list_commands(ctx)
        if not args[0].startswith("-") and args[0] not in names:
            raise click.UsageError(unknown("command", args[0], names))
        return super().resolve_command(ctx, args)
