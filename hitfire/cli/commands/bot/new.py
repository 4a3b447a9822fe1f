import os
import shlex
from importlib import resources
from pathlib import Path

import click

from hitfire.local import starters
from hitfire.local.compilers import LANGUAGES
from hitfire.terminal import console, json_option, plain, print_json

_SUFFIXES = {name: language.endings for name, language in LANGUAGES.items()}


@click.command("new")
@click.argument("file", default="mybot")
@click.option(
    "--language",
    type=click.Choice(list(_SUFFIXES), case_sensitive=False),
    help="By default, what the file's ending says, or Python.",
)
@json_option
def command(file: str, language: str | None, as_json: bool) -> None:
    """Write a starter bot, such as mybot.py, mybot.js, mybot.c, mybot.rs or mybot.go."""
    path = Path(os.path.expanduser(file))
    if not path.name or path.name == "..":
        raise click.UsageError(f'"{file}" is not a name for a file: try mybot.py.')
    if not path.suffix:
        path = path.with_suffix(_SUFFIXES[language or "python"][0])
    allowed = [language] if language else list(_SUFFIXES)
    language = next((name for name in allowed if path.suffix.lower() in _SUFFIXES[name]), None)
    if language is None:
        endings = " or ".join(_SUFFIXES[name][0] for name in allowed)
        raise click.UsageError(f"The name of a starter ends in {endings}, not {path.suffix}.")
    if os.path.lexists(path):
        raise click.UsageError(f"{path} already exists: choose another name.")
    starter = resources.files(starters).joinpath(f"bot{_SUFFIXES[language][0]}").read_bytes()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as written:
            written.write(starter)
    except OSError as error:
        raise click.UsageError(f"{path} cannot be written: {error.strerror}.") from error

    name, built = plain(str(path)), plain(str(path.with_suffix(".wasm")))
    bot = {"python": name, "javascript": f"cmd:node {shlex.quote(name)}"}.get(language, built)
    build = None if language == "python" else f"hitfire bot build {_typed(name)}"
    if as_json:
        print_json({"file": name, "language": language, "bot": bot, "build": build})
        return
    steps = [
        (f"hitfire play {_typed(bot)} random", "watch it play"),
        (f"hitfire arena {_typed(bot)} offensive", "measure it"),
    ]
    if build:
        steps.insert(0 if bot == built else 2, (build, f"make {built}, which can be uploaded"))
    width = max(len(step) for step, _ in steps)
    lines = [f"Wrote {name}. Next:\n", *(f"  {step:{width}}  # {why}" for step, why in steps)]
    console().print("\n".join(lines), soft_wrap=True)


def _typed(text: str) -> str:
    return f'"{text}"' if " " in text else text
