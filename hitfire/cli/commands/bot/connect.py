import signal
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlencode

import click

from hitfire.local.entrants import platform_errors, read_bots
from hitfire.remote.declarations import editions_option
from hitfire.remote.relay import relay
from hitfire.remote.server import Server, with_server
from hitfire.terminal import plain
from tournaments.bots.names import name_for_file
from workers.bots import BotSpec, Limits


@click.command("connect")
@click.argument("bot")
@click.option("--name", help="Its name on the server. By default, that of its file.")
@click.option(
    "--ladder/--no-ladder", default=None, help="Play ladder matches whenever it is connected."
)
@editions_option
@with_server
def command(bot: str, name: str | None, ladder: bool | None, editions: str, server: Server) -> None:
    """Let BOT play on a server from this machine: a Python file, or cmd: and a command."""
    with platform_errors():
        (spec,) = read_bots([bot], Limits())
    route = f"bots/{quote(plain(name or _default_name(spec)).replace('/', '?'))}/"
    query = {"editions": editions} | ({} if ladder is None else {"ladder": f"{ladder:d}"})
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        relay(spec, server, f"{route}?{urlencode(query)}")


def _default_name(spec: BotSpec) -> str:
    paths = [Path(word) for word in spec.argv or [spec.name]]
    return name_for_file(next((p for p in paths[1:] if p.suffix), paths[0]).name)
