"""The manual's links lead somewhere, and its commands run.

The bot guide, the device protocol and the Python examples are followed by tests of their own.
"""

import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from engine import Rules
from hitfire.cli import hitfire
from hitfire.toml_file import parse_toml
from tests.support.service import ROOT, Install
from tournaments.core.spec import read_spec

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
# Those whose commands need no running service. The others' are parsed.
RUN = [
    "README.md",
    *(f"docs/{n}.md" for n in ("arena", "bot-protocol", "hosting", "records", "sandbox")),
]


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(), re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
        pictures = re.findall(r'<img src="([^"]*)"', prose)
        broken += [(page.name, path) for path in pictures if not (page.parent / path).exists()]
    assert broken == []


def test_every_command_and_option_that_is_named_exists():
    wrong = []
    for page in PAGES:
        for line in re.findall(r"(?:^|[`/(])hitfire ([a-z][^`\n)#]*)", page.read_text(), re.M):
            command, words = hitfire, line.split()
            while isinstance(command, click.Group) and words and words[0].isalpha():
                command = command.get_command(click.Context(command), words.pop(0))
            known = (
                {o for p in command.params for o in p.opts + p.secondary_opts} if command else ()
            )
            if not command or {w for w in words if w.startswith("--")} - {*known, "--help"}:
                wrong.append((page.name, line))
    assert wrong == []


@pytest.mark.parametrize("page", RUN)
def test_the_commands_run(page, tmp_path):
    env = Install(tmp_path / "data", embedded=True).env
    env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
    for name, move in {"mybot.py": "legal[0]", "new.py": "legal[0]", "old.py": "legal[-1]"}.items():
        (tmp_path / name).write_text(f"def choose(view, legal):\n    return {move}\n")
    script = "".join(blocks(ROOT / page, "sh"))
    assert "hitfire" in script
    # The long runs are cut short, and a person at the terminal always takes the first move.
    script = re.sub(r"--(games|matches) \d+", r"--\1 4", script)
    script = script.replace("--sequential", "--sequential --games 40")
    script = script.replace("hitfire play me", "yes 1 | hitfire play --max-games 1 me")
    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_the_tournament_and_edition_files_are_accepted():
    files = [block for page in PAGES for block in blocks(page, "toml") if "name =" in block]
    read = [parse_toml(file.encode(), "") for file in files]
    assert [read_spec(file).name for file in read if "base" not in file]
    assert [Rules({"edition": file}).edition for file in read if "base" in file]
