"""`make translations`: brings each catalog up to date with the source, and compiles it."""

import click

from hitfire.locale.catalogs import CATALOGS, refresh


@click.command()
@click.option("--locale", "new", multiple=True, help="Start a language, such as it or pt_BR.")
def main(new: tuple[str, ...]) -> None:
    known = {folder.parent.name for folder in CATALOGS.glob("*/LC_MESSAGES")}
    for locale, missing in refresh(sorted({*known, *new})).items():
        click.echo(f"{locale}: {missing} messages are not translated.")


main()
