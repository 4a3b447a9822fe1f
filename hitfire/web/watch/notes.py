"""What bots logged in a match, placed at the moves of its replay."""

from typing import Any

from django.urls import reverse

from tournaments.accounts.models import User
from tournaments.bots.history import readable_logs
from tournaments.bots.log_lines import by_move
from tournaments.errors import Refused
from tournaments.matches.models import Match
from tournaments.review import check_record, decisions


def log_notes(match: Match, record: dict[str, Any], user: User | None) -> dict[str, Any]:
    """For review.js. Somebody who may read none of the logs gets two empty lists."""
    logs = readable_logs(match, user)
    links = [
        {
            "seat": log.seat,
            "url": reverse("bot-log", args=[bot.author.username, bot.name, match.id]),
        }
        for bot, log in logs
    ]
    texts = {log.seat: by_move(log.text) for _, log in logs}
    return {"logs": links, "lines": _placed(record, texts) if any(texts.values()) else []}


def _placed(
    record: dict[str, Any], texts: dict[int, dict[tuple[int, int], str]]
) -> list[dict[str, Any]]:
    try:
        check_record(record)
    except Refused:
        return []
    return [
        {"game": turn.game, "move": turn.move, "event": turn.event, "seat": turn.seat, "text": text}
        for turn in decisions(record)
        if (text := texts.get(turn.seat, {}).get((turn.game, turn.move)))
    ]
