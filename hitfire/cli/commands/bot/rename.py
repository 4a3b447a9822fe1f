import click

from hitfire.remote.bots import own_bot
from hitfire.remote.server import Server, with_server
from hitfire.terminal import json_option, plain, print_json


@click.command("rename")
@click.argument("name")
@click.argument("new_name")
@json_option
@with_server
def command(name: str, new_name: str, as_json: bool, server: Server) -> None:
    """Rename your bot NAME. Its ratings and entries follow it."""
    bot = server.patch(f"bots/{own_bot(server, name)['id']}/", {"name": plain(new_name)})
    if as_json:
        print_json(bot)
    else:
        click.echo(f"It is now {bot['name']}.")
