import shutil
from pathlib import Path

import click

import hitfire


@click.command("examples")
@click.argument("folder", type=click.Path(path_type=Path), default="examples")
def command(folder: Path) -> None:
    """Copy the example tournament and bots into a new FOLDER."""
    package = Path(hitfire.__file__).parent
    # A wheel holds them inside the package, and a clone beside it.
    source = next(p / "examples" for p in (package, package.parent) if (p / "examples").is_dir())
    try:
        shutil.copytree(source, folder, ignore=shutil.ignore_patterns("__pycache__"))
    except OSError as error:
        raise click.UsageError(f"Cannot make {folder} ({error.strerror}): name another.") from error
    for file in sorted(folder.rglob("*.*")):
        click.echo(file)
