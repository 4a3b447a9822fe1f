import click

from hitfire.remote.bots import opened_by
from hitfire.remote.server import Server, with_server
from hitfire.terminal import json_option, plain, print_json, printable


@click.command("join")
@click.argument("code")
@click.option("--name", prompt="Your name, for the marks", help="Only the organizer sees it.")
@click.option("--agree", is_flag=True, help="The organizer may read your source and logs.")
@json_option
@with_server
def command(code: str, name: str, agree: bool, as_json: bool, server: Server) -> None:
    """Join a competition by its CODE or its link."""
    found = opened_by(server, code, "competition")
    click.echo(printable(found["notice"]), err=True)
    if not agree:
        click.confirm(f"Join {printable(found['name'])}?", abort=True, err=True)
    sent = {"code": plain(code), "name": plain(name), "agree": True}
    joined = server.post("competitions/join/", sent)
    if as_json:
        print_json(joined)
    else:
        click.echo(f"You are in. Next: hitfire bot submit mybot.py --competition {joined['id']}")
