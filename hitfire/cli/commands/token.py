import click

from hitfire.cli import server
from hitfire.cli.output import json_option, print_json


@click.command("token")
@click.argument("name")
@click.option("--organizer", is_flag=True, help="Let the account create tournaments.")
@json_option
def command(name: str, organizer: bool, as_json: bool) -> None:
    """Print a new API token for the account NAME, which is made if need be."""
    server.setup()
    from tournaments.accounts.tokens import token_for_name
    from tournaments.errors import Refused

    try:
        token = token_for_name(name=name, organizer=organizer)
    except Refused as error:
        raise click.UsageError(str(error)) from error
    if as_json:
        print_json({"name": name, "token": token})
    else:
        click.echo(token)
