"""Writes news as a message for Discord or Slack, in which nobody's words can ping or format."""

import re
from collections.abc import Callable
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.language import retold
from tournaments.outbox.models import Delivery, Webhook

Json = dict[str, Any]
Escape = Callable[[str], str]
Kind = Delivery.Kind

# Discord takes 2,000 characters, and Slack splits a message at 4,000.
LONGEST = 2000
_BREAK = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#]")
_ADDRESS = re.compile(r"(https?://[\w./?=&%#~:+-]+)", re.ASCII)


def body(webhook: Webhook, kind: str, data: Json) -> Json:
    text = _text(webhook, kind, data)[:LONGEST]
    if webhook.format == Webhook.Format.DISCORD:
        return {"content": text, "allowed_mentions": {"parse": []}}
    return {"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": False}


def pieces(webhook: Webhook, kind: str, data: Json) -> list[Json]:
    """A draw that is too long for one message, as several."""
    if webhook.format == Webhook.Format.JSON or kind != Kind.DRAW:
        return [data]
    found: list[Json] = []
    for part in ("tables", "byes"):
        for item in data[part]:
            if found:
                longer = found[-1] | {part: [*found[-1][part], item]}
                # Discord counts a character beyond the basic plane twice.
                if len(_text(webhook, kind, longer).encode("utf-16-le")) <= 2 * LONGEST:
                    found[-1] = longer
                    continue
            found.append(data | {"tables": [], "byes": []} | {part: [item]})
    return found


def _text(webhook: Webhook, kind: str, data: Json) -> str:
    escape = _for_discord if webhook.format == Webhook.Format.DISCORD else _for_slack
    with translation.override(webhook.language, deactivate=True):
        if kind == Kind.TEST:
            return _("This is a test from Hitfire. Draws and results will appear here.")
        heading, *lines = _lines(kind, data, escape)
    if url := data["tournament"]["url"]:
        # In angle brackets, both chats make a link with no preview under it.
        lines.append(f"<{url}>")
    return "\n".join([f"{escape(data['tournament']['name'])}: {heading}", *lines])


def _lines(kind: str, data: Json, escape: Escape) -> list[str]:
    def names(people: list[Json]) -> str:
        return ", ".join(escape(person["name"]) for person in people)

    where = {"round": escape(retold(data.get("title", ""))), "table": data.get("table")}
    if kind == Kind.DRAW:
        seated = pgettext("in a chat", "Table %(table)s: %(names)s")
        tables = [
            seated % {"table": t["table"], "names": names(t["seats"])} for t in data["tables"]
        ]
        byes = (
            [_("Sitting out: %(names)s") % {"names": names(data["byes"])}] if data["byes"] else []
        )
        return [pgettext("in a chat", "the draw of %(round)s") % where, *tables, *byes]
    if kind == Kind.TAKEN_BACK:
        return [pgettext("in a chat", "the draw of %(round)s is taken back") % where]
    if kind == Kind.RESULT:
        seats = sorted(data["seats"], key=lambda seat: seat["place"])
        lines = [f"{s['place']}: {escape(s['name'])} ({s['total']})" for s in seats]
        return [pgettext("in a chat", "%(round)s, table %(table)s") % where, *lines]
    if kind == Kind.STANDINGS:
        rows = data["standings"][:10]
        return [
            pgettext("in a chat", "final standings"),
            *(f"{row['place']}: {escape(row['name'])}" for row in rows),
        ]
    # An organizer's own links stay links.
    parts = _ADDRESS.split(data["text"])
    return ["".join(part if odd % 2 else escape(part) for odd, part in enumerate(parts))]


def _inert(text: str) -> str:
    """An invisible break after these stops mentions, links and emoji, even through a bridge."""
    return re.sub(r"@|[:.](?=\S)", rf"\g<0>{_BREAK}", text)


def _for_discord(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _inert(text))


def _for_slack(text: str) -> str:
    return _inert(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
