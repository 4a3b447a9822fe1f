"""The `hitfire` command line."""

import io
import sys
from collections.abc import Sequence

import click

import engine
from hitfire import __version__
from hitfire.cli.group import PackageGroup, module_names

_COMMANDS = "hitfire.cli.commands"
_ENGINE = "compiled engine" if engine.COMPILED else "plain Python engine"


def command_names() -> list[str]:
    return module_names(_COMMANDS)


@click.group(
    cls=PackageGroup, package=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="hitfire", message=f"%(prog)s %(version)s ({_ENGINE})")
def hitfire() -> None:
    """Tournaments for UNO Attack and UNO Blast, played by people and bots."""


def main(args: Sequence[str] | None = None) -> None:
    """Run a command. Bad input, raised as `click.UsageError`, is one sentence and exit code 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console's encoding may lack some letters of a name.
            stream.reconfigure(errors="replace")
    try:
        code = hitfire.main(args, prog_name="hitfire", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        code = error.exit_code
    except click.ClickException as error:
        click.echo(error.format_message(), err=True)
        code = error.exit_code
    except click.Abort:
        code = 130
    sys.exit(code if isinstance(code, int) else 0)
