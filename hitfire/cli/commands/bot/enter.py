import click

from hitfire.remote.bots import find_id, key_in
from hitfire.remote.server import Server, with_server
from hitfire.terminal import console, json_option, plain, print_json


@click.command("enter")
@click.argument("name")
@click.argument("tournament")
@json_option
@with_server
def command(name: str, tournament: str, as_json: bool, server: Server) -> None:
    """Enter your bot NAME in a TOURNAMENT, given by its id, its address or its code.

    Its organizer can enter any bot, as author/name.
    """
    found = find_id(server, tournament, "tournament")
    entry = server.post(f"tournaments/{found}/bots/?key={key_in(tournament)}", {"bot": plain(name)})
    if as_json:
        print_json(entry)
        return
    title = f"{entry['bot']}, version {entry['version']}," if entry["version"] else entry["bot"]
    where = "on the waiting list" if entry["status"] == "waiting" else "entered"
    console().print(f"{title} is {where}: {server.url}/tournaments/{found}/", soft_wrap=True)
