import click

from hitfire.cli import server


@click.command("upgrade")
def command() -> None:
    """Bring the database up to date and stop. The other commands do so as they start."""
    server.setup()
    click.echo("The database is up to date.")
