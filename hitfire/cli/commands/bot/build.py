from pathlib import Path

import click

from hitfire.local.compilers import LANGUAGES, BuildFailed, language_of
from hitfire.terminal import console, json_option, plain, print_json


@click.command("build")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Build a bot in C, Rust, Go or JavaScript as a .wasm file. Exits 1 if it does not compile."""
    build = LANGUAGES[language_of(file) or "python"].build
    if build is None:
        raise click.UsageError(
            f"{plain(str(file))} is not a .c, .rs, .go or .js file. Python needs no build."
        )
    output = file.with_suffix(".wasm")
    try:
        build(file.absolute(), output.absolute())
    except BuildFailed:
        raise click.ClickException(f"{plain(str(file))} could not be built.") from None
    except OSError as error:
        raise click.UsageError(f"{plain(str(file))} could not be built: {error}.") from error
    name = plain(str(output))
    if as_json:
        print_json({"file": name, "bot": name})
    else:
        console().print(f"Wrote {name}, which can be played and submitted.", soft_wrap=True)
