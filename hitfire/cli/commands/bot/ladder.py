from urllib.parse import quote

import click
from rich.table import Column, Table

from hitfire.remote.bots import find_id
from hitfire.remote.server import Server, with_server
from hitfire.terminal import console, json_option, plain, print_json


@click.command("ladder")
@click.option("--edition", default="attack", show_default=True)
@click.option("--competition", help="Its id or address, to see its own ladder.")
@json_option
@with_server
def command(edition: str, competition: str | None, as_json: bool, server: Server) -> None:
    """Show a server's ladder."""
    route = f"ladder/{quote(plain(edition), safe='')}/"
    if competition:
        route = f"competitions/{find_id(server, competition, 'competition')}/ladder/"
    rows, page = [], 1
    while page:
        found = server.get(f"{route}?page_size=1000&page={page}")
        rows += found["results"]
        page = page + 1 if found["next"] else 0
    if as_json:
        print_json(rows)
        return
    if not rows:
        click.echo("The ladder begins with the first bot: hitfire bot submit mybot.py")
        return
    numbers = (Column(name, justify="right") for name in ("Rating (95%)", "Matches", "Won"))
    table = Table(Column("Place", justify="right"), "Bot", *numbers, box=None)
    for row in rows:
        table.add_row(
            str(row["place"]),
            f"{row['name']} v{row['version']}" if row["version"] else row["name"],
            f"{row['rating']:.0f} ± {row['margin']:.0f}",
            str(row["matches"]),
            f"{row['wins'] / row['matches']:.0%}" if row["matches"] else "",
        )
    console().print(table)
