import time
from typing import Any

import click

from hitfire.remote.bots import own_bot
from hitfire.remote.server import Server, with_server
from hitfire.terminal import json_option, plain, print_json, printable


@click.command("challenge")
@click.argument("name")
@click.argument("opponent")
@click.option("--matches", type=click.IntRange(min=1), help="By default 10.")
@click.option("--edition", help="By default the first that both play.")
@click.option("--wait/--no-wait", default=True, help="Wait for the result.")
@json_option
@with_server
def command(
    name: str,
    opponent: str,
    matches: int | None,
    edition: str | None,
    wait: bool,
    as_json: bool,
    server: Server,
) -> None:
    """Have your bot NAME play OPPONENT on the server. mybot@3 is version 3 of a bot of yours."""
    (name, _, version), (opponent, _, theirs) = name.partition("@"), opponent.partition("@")
    bot = own_bot(server, name)
    asked = {"opponent": opponent, "edition": edition, "matches": matches}
    asked |= {"version": version, "opponent_version": theirs}
    route = f"bots/{bot['id']}/challenges/"
    made = server.post(route, {key: plain(str(value)) for key, value in asked.items() if value})
    page = f"{server.url}/bots/{bot['name']}/challenges/{made['id']}/"
    click.echo(f"Results and replays: {page}", err=True)
    told = False
    while wait and made["score"]["waiting"]:
        time.sleep(1)
        made = server.get(f"{route}{made['id']}/")
        if not told and made["score"]["waiting"]:
            told = _tell_of_quota(server.get(f"bots/{bot['id']}/"))
    if as_json:
        print_json(made)
    elif wait:
        score = made["score"]
        theirs = f" v{made['opponent_version']}" if made["opponent_version"] else ""
        click.echo(
            f"{made['name']} v{made['version']} won {score['won']} and lost {score['lost']} "
            f"against {made['opponent']}{theirs}. "
            f"Its true share is {score['low'] or 0:.0%} to {score['high'] or 1:.0%}."
        )


def _tell_of_quota(bot: dict[str, Any]) -> bool:
    if bot["held_up"]:
        click.echo(printable(bot["held_up"]), err=True)
    return bool(bot["held_up"])
