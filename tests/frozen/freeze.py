"""`python -m tests.frozen.freeze` keeps what this version offers and stores, when it is released.

| file | what it holds |
|---|---|
| `openapi.json`, `commands.json`, `names.json` | the routes, the commands and the exported names |
| `seeded-*.json` | a match of each edition among the simple house bots |
| `hitfire.sqlite3.gz`, `secret-key`, `database.backup` | one of everything, stored |
| `answers.json.gz` | the time, a token, and what each route and page then answered |
| `event.json` | an export |
"""

import gzip
import json
import os
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib import import_module
from pathlib import Path

from engine import Match, Rules, make_record, play_house
from engine.editions import BUILT_IN
from hitfire import __version__
from tests.frozen import surface
from tests.support.service import ROOT, Install

_MODULES = ("engine", "hitfire.rl", "hitfire.sdk", "hitfire.testing")
_PAGES = ("bot-protocol", "debugging", "engine", "research")
_BOTS = ["offensive", "defensive", "random"]


def freeze(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        install = Install(Path(data), embedded=True, SECRET_KEY="")
        made = json.loads(install.python("from tests.frozen.stored import furnish; furnish()"))
        install.run("backup", folder / "database.backup").check_returncode()
        os.chmod(folder / "database.backup", 0o644)
        shutil.copyfile(f"{data}/secret-key", folder / "secret-key")
        with closing(sqlite3.connect(f"{data}/hitfire.sqlite3")) as database:
            database.execute("VACUUM")
            (folder / "hitfire.sqlite3.gz").write_bytes(gzip.compress(database.serialize()))
    files = {"openapi": made.pop("openapi"), "event": made.pop("event")}
    files |= {"commands": surface.commands(), "names": _names()}
    files |= {f"seeded-{edition}": _record(edition) for edition in BUILT_IN}
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content, separators=(",", ":")) + "\n")
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(made).encode()))


def _names():
    """What the modules export, and those members of it that the manual names."""
    manual = "".join((ROOT / "docs" / f"{page}.md").read_text() for page in _PAGES)
    named = set(re.findall(r"[`.]([a-z]\w*)", manual))
    names = []
    for module in _MODULES:
        for exported in import_module(module).__all__:
            names.append(name := f"{module}:{exported}")
            found = surface.look_up(name)
            if isinstance(found, type) and found in surface.instances():
                members = sorted(named & set(dir(surface.instances()[found])) - set(dir(tuple)))
                names += [f"{name}.{member}" for member in members]
    return {name: surface.calls_of(surface.look_up(name)) for name in names}


def _record(edition):
    rules = Rules.from_dict({"edition": edition, "max_games": 3})
    match = Match(rules, _BOTS, "frozen")
    play_house(match, _BOTS)
    return make_record(rules, _BOTS, match.seed, match.take_events())


if __name__ == "__main__":
    freeze(Path(__file__).parent / __version__)
