import time
from pathlib import Path

import click

from hitfire.local.entrants import read_file
from hitfire.remote.bots import find_id
from hitfire.remote.declarations import editions_option
from hitfire.remote.server import Server, with_server
from hitfire.terminal import console, json_option, plain, print_json, printable
from tournaments.bots.programs import read_program
from workers.bots import SourceError


@click.command("submit")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", default="", help="By default the file's. A name you have: a new version.")
@click.option("--wait/--no-wait", default=True, help="Wait for the verdict of its trial.")
@editions_option
@click.option("--competition", help="The id or address of one that you have joined.")
@json_option
@with_server
def command(
    file: Path,
    name: str,
    editions: str,
    competition: str | None,
    wait: bool,
    as_json: bool,
    server: Server,
) -> None:
    """Upload a .py, .zip or .wasm file, or a folder. Exits 1 if its trial rejects it."""
    try:
        content, filename = read_file(file)
        read_program(content, filename)
    except SourceError as error:
        raise click.UsageError(f"{plain(str(file))}: {error}") from error
    fields = {"name": name, "editions": editions}
    if competition:
        fields["competition"] = find_id(server, competition, "competition")
    bot = server.upload("bots/", **fields, filename=filename, content=content)
    title = f"{bot['name']}, version {bot['version']},"
    if bot.get("held_up"):
        click.echo(printable(bot["held_up"]), err=True)
    # A server of release 0.1.0 has neither this field nor competitions.
    if "competition" in bot and not bot["competition"]:
        _remind_of_competitions(server)
    if wait and bot["state"] == "checking":
        click.echo(f"{title} is playing its trial…", err=True)
    while wait and bot["state"] == "checking":
        time.sleep(0.3)
        version = server.get(f"bots/{bot['id']}/versions/{bot['version']}/")
        bot |= {"state": version["state"], "reason": version["reason"]}
        if bot["state"] == "ready":
            bot["playing"] = bot["version"]
    if as_json:
        print_json(bot)
    elif bot["state"] == "rejected":
        console().print(f"{title} is rejected. {printable(bot['reason'])}", soft_wrap=True)
    else:
        page = f"{server.url}/bots/{bot['name']}/"
        console().print(f"{title} is {bot['state']}: {page}", soft_wrap=True)
    if bot["state"] == "rejected":
        raise click.exceptions.Exit(1)


def _remind_of_competitions(server: Server) -> None:
    """An entrant who forgets the option would otherwise learn of it after the deadline."""
    for one in server.get("competitions/")["results"]:
        # Only its organizer gets the code.
        if one["state"] == "open" and not one["code"]:
            words = f"This does not count in {one['name']}. For that, add --competition {one['id']}"
            click.echo(printable(words), err=True)
