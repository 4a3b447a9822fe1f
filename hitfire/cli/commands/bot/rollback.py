import click

from hitfire.remote.bots import own_bot
from hitfire.remote.server import Server, with_server
from hitfire.terminal import json_option, print_json


@click.command("rollback")
@click.argument("name")
@click.argument("version", type=click.IntRange(min=1))
@json_option
@with_server
def command(name: str, version: int, as_json: bool, server: Server) -> None:
    """Let an earlier VERSION of your bot NAME play again."""
    bot = server.patch(f"bots/{own_bot(server, name)['id']}/", {"playing": version})
    if as_json:
        print_json(bot)
    else:
        click.echo(f"{bot['name']} plays version {bot['playing']}.")
