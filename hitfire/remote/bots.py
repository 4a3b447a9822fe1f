"""Finds on a server what somebody names on the command line."""

import re
from typing import Any
from urllib.parse import quote

import click

from engine.spelling import unknown
from hitfire.remote.server import Server
from hitfire.terminal import plain

# A code is twice as long.
_ID = r"[a-z0-9]{1,12}"


def own_bot(server: Server, name: str) -> dict[str, Any]:
    account = server.get("account/")["username"]
    listed = server.get(f"bots/?author={quote(account)}&page_size=1000")["results"]
    bots = {bot["name"].partition("/")[2].lower(): bot for bot in listed}
    if bot := bots.get(name.lower().removeprefix(f"{account.lower()}/")):
        return dict(bot)
    raise click.UsageError(unknown("bot", name, bots) if bots else "You have submitted no bot.")


def opened_by(server: Server, code: str, kind: str) -> dict[str, Any]:
    """What a code or its link opens, which must be a `competition` or a `tournament`."""
    found = server.get(f"codes/?key={quote(plain(code), safe='')}")
    if not found[kind]:
        raise click.UsageError(f"That code does not belong to a {kind}.")
    return dict(found)


def find_id(server: Server, given: str, kind: str) -> str:
    """From its id, the address of its page, or its code."""
    given = given.strip()
    found = re.fullmatch(rf"(?:.*/{kind}s/)?(?!join\b)({_ID})(?:[/?].*)?", given)
    if found:
        return found[1]
    if "key=" not in given and not re.fullmatch(r"[A-Za-z0-9 -]{24,}", given):
        raise click.UsageError(f"Give the {kind}'s id, its code, or the address of its page.")
    return str(opened_by(server, given, kind)[kind])


def key_in(given: str) -> str:
    """The key of a link or a code, or "" if it is neither."""
    tail = given.lower().rpartition("key=")[2].partition("&")[0]
    key = re.sub(r"[\s-]", "", tail)
    return key if re.fullmatch("[a-z0-9]{24}", key) else ""
