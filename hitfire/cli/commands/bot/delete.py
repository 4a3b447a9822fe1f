import click

from hitfire.remote.bots import own_bot
from hitfire.remote.server import Server, with_server


@click.command("delete")
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@with_server
def command(name: str, yes: bool, server: Server) -> None:
    """Delete your bot NAME, with its sources, logs and ratings. Its results stay."""
    bot = own_bot(server, name)
    if not yes:
        click.confirm(f"Delete {bot['name']} and all its versions?", abort=True)
    server.delete(f"bots/{bot['id']}/")
    click.echo(f"Deleted {bot['name']}.")
