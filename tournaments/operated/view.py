"""A followed table as its operator sees it, the bot's hand included."""

from django.utils import timezone

from engine import deck
from tournaments.operated.bot import may_ask_again
from tournaments.operated.entries import is_miscounted, waiting_presses
from tournaments.operated.match import Json, OperatedMatch
from tournaments.sheet.hands import worth
from tournaments.status import status_of
from tournaments.venues import presses

_OWN_FIELDS = ("out", "gone", "in_time")


def show_table(table: OperatedMatch) -> Json:
    match, follower, need = table.match, table.follower, table.need
    left = match.clock.time_left if table.running else None
    return {
        "match": match.id,
        "version": table.row.version,
        "rules": match.rules,
        "dispenser": follower.rules.dispenser,
        "deck": deck(match.rules["edition"]),
        "seats": match.lines,
        "bot": follower.seat,
        "game": table.board.games if table.board.over else table.number,
        "dealer": table.sheet.dealer(table.number) if table.running else None,
        "out": table.out,
        "status": status_of(match).as_json(),
        "last_game": table.board.stopped
        or (left is not None and left <= 0 and not table.ended_in_time),
        "need": need,
        "view": follower.view() if table.steps else None,
        "playable": follower.playable() if need["need"] in ("deal", "move") else [],
        "unseen": follower.unseen(),
        "exposed": follower.exposed(),
        "answer": table.answer and {**table.answer, "may_ask_again": may_ask_again(table)},
        "result": _result(table) if need["need"] == "score" else None,
        "has_unit": presses.are_reported(match),
        "press": _press(table) if need["need"] in ("move", "count") else None,
        "miscounted": is_miscounted(table),
        "steps": [
            {field: value for field, value in table.steps[at].items() if field not in _OWN_FIELDS}
            for at in table.own_steps
        ],
        "may_undo_score": table.may_undo_score,
        "interrupted": table.interrupted,
    }


def _result(table: OperatedMatch) -> Json | None:
    if table.follower.winner is None:
        return None
    hands = table.hands_left
    left = [worth(hand, table.sheet.rules.box) for hand in hands]
    return {"winner": table.follower.winner, "hands": hands, "left": left}


def _press(table: OperatedMatch) -> Json | None:
    press = waiting_presses(table).first()
    if press is None or press.cards is None:
        return None
    seconds = int((timezone.now() - press.at).total_seconds())
    return {"id": press.pk, "cards": press.cards, "seconds": seconds}
