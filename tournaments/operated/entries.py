"""What an operator enters."""

from datetime import timedelta

import orjson
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from engine.chance import derive
from engine.scoresheet import MAX_STEPS as MAX_REWRITES
from launcher.models import Report
from tournaments.bots.history import add_to_logs
from tournaments.core.lookups import rounds_after
from tournaments.errors import Conflict, Refused
from tournaments.feeds import store
from tournaments.matches.lookups import lock_for_result, lock_match
from tournaments.matches.models import Match
from tournaments.matches.words import Actor, note_table
from tournaments.operated.bot import may_ask_again
from tournaments.operated.changes import lock_table, save
from tournaments.operated.match import Json, OperatedMatch
from tournaments.operated.models import FollowedGame
from tournaments.rounds.forfeits import no_show
from tournaments.sheet.changes import Undo
from tournaments.sheet.corrections import make_change
from tournaments.sheet.games import record_game, set_up_table
from tournaments.venues import presses

MAX_STEPS = 3000
# A record with too many undos does not verify, and the scorekeeper may need some.
MAX_UNDOS = MAX_REWRITES // 2
_RECEIPTS = 20
# A press that is heard of this soon after a count by hand is the one that was counted.
_PRESS_LAG = timedelta(seconds=1)
# These may change the result, so they lock the tournament too.
_FOR_THE_SHEET = ("deal", "score", "undo", "forfeit")
_MOVES = ("open", "play", "hit", "pass", "accept", "challenge")
_NOT_NOW = {
    "start": gettext_noop("This table has not started. Its score sheet says what it waits for."),
    "over": gettext_noop("This match is over. To play on, undo its last score."),
    "score": gettext_noop("This game is over. Score it, or undo the last step."),
}
_NO_MOVE = {
    "bot": gettext_noop(
        'It is the bot\'s turn. Wait for its move, carry that out, and enter "bot".'
    ),
    "call": gettext_noop("Enter the UNO call or the catch first."),
}


class Stale(Conflict):
    """The entry was made for the table as it was before."""


@transaction.atomic
def enter(*, match: Match, version: int, entry: Json, by: Actor) -> OperatedMatch:
    """Take one entry for the table at `version`. The same again changes nothing."""
    if entry["do"] in _FOR_THE_SHEET:
        lock_for_result(match)
    table = lock_table(match)
    row = table.row
    receipt = derive(str(version), orjson.dumps(entry, option=orjson.OPT_SORT_KEYS).decode())[:16]
    if receipt in row.receipts:
        return table
    if version != row.version:
        message = _("The table has changed since you last saw it, so this was not entered.")
        raise Stale(message, key="version")
    row.version += 1
    row.receipts = [*row.receipts, receipt][-_RECEIPTS:]
    if _apply(table, entry, by):
        row.save()
        table = OperatedMatch(lock_match(match))
    save(table)
    return table


def waiting_presses(table: OperatedMatch) -> QuerySet[Report]:
    waiting, since = presses.untaken(table.match), table.row.presses_from
    return waiting.filter(at__gt=since) if since else waiting


def is_miscounted(table: OperatedMatch) -> bool:
    """Whether the hit that waits for its count shot more cards than its unit can count."""
    press = waiting_presses(table).first() if table.need["need"] == "count" else None
    return press is not None and press.cards is None


def _apply(table: OperatedMatch, entry: Json, by: Actor) -> bool:
    """Say whether it changed the score sheet."""
    action, need = entry["do"], table.need["need"]
    if action == "undo":
        return _undo(table, entry.get("steps", 1), by)
    if action == "resume":
        _resume(table)
    elif need in _NOT_NOW and need != action:
        raise Conflict(_(_NOT_NOW[need]))
    elif action == "score":
        _score(table, by)
        return True
    elif action == "forfeit":
        _forfeit_bot(table, by)
        return True
    elif action == "ask":
        if not may_ask_again(table):
            raise Conflict(_("Only a remote bot whose answer never came can be asked again."))
        del table.row.answers[table.position]
    else:
        _add(table, entry, by)
    table.row.following = table.number
    return False


def _add(table: OperatedMatch, entry: Json, by: Actor) -> None:
    action, need = entry["do"], table.need
    if len(table.steps) >= MAX_STEPS:
        raise Conflict(
            _("A game can have %(most)s steps. Enter this one on the score sheet.")
            % {"most": number_format(MAX_STEPS, force_grouping=True)}
        )
    if action in _MOVES and need["need"] in _NO_MOVE:
        raise Conflict(_(_NO_MOVE[need["need"]]))
    step = _step(table, entry)
    try:
        table.add(step)
    except ValueError as error:
        raise Refused(str(error)) from error
    if action == "deal" and table.number == 1:
        dealt = set_up_table(match=table.match, by=by, first_dealer=step["dealer"])
        table.match.first_dealer = dealt.first_dealer
    elif action == "correct":
        note_table(
            table.match,
            by,
            "correction",
            gettext_noop("game %(number)s was corrected in play.") % {"number": table.number},
        )
    elif "fault" in step:
        add_to_logs(table.match, {}, [e for e in table.events if e["type"] == "fault"][-1:])


def _step(table: OperatedMatch, entry: Json) -> Json:
    action, whose = entry["do"], {"seat": table.need.get("seat")}
    if action == "deal":
        return {"dealer": table.sheet.dealer(table.number), **entry, "out": table.out}
    if action == "bot":
        if not (answer := table.answer) or answer["forfeits"]:
            raise Conflict(_("The bot has no move to carry out now."))
        return {
            **whose,
            **answer["move"],
            **({"fault": answer["fault"]} if answer["fault"] else {}),
        }
    if action == "count" and "press" in entry:
        count = presses.take(match=table.match, press_id=entry["press"])
        return {"do": "count", **whose, "count": count, "source": "unit"}
    if action == "count":
        table.row.presses_from = timezone.now() + _PRESS_LAG
    if action in ("count", "cards"):
        return {**entry, **whose}
    # In a correction, `seat` sets the turn.
    return entry if action in ("correct", "catch") else {**whose, **entry}


def _score(table: OperatedMatch, by: Actor) -> None:
    if table.need["need"] != "score" or table.follower.winner is None:
        raise Conflict(_("This game cannot be scored yet. Enter what is left in the hands first."))
    hands, winner = table.hands_left, table.follower.winner
    # The operator has seen the hands. A doubt, as after a blocked game, goes to the audit log.
    record_game(
        match=table.match,
        number=table.number,
        hands=hands,
        winner=winner,
        by=by,
        insist=True,
        in_time=table.ended_in_time,
    )
    table.row.following, table.row.presses_from = None, timezone.now()


def _forfeit_bot(table: OperatedMatch, by: Actor) -> None:
    if not (table.bot and table.answer and table.answer["forfeits"]):
        raise Conflict(
            _("Only a bot's third fault forfeits here. Use the score sheet for a no-show.")
        )
    fault = {"type": "fault", "seat": table.bot.index, "cause": table.answer["fault"]}
    add_to_logs(table.match, {}, [fault])
    del table.row.answers[table.position]
    no_show(
        match=table.match,
        seat=table.bot.index,
        by=by,
        reason=gettext_noop("The bot's third fault."),
    )


def _undo(table: OperatedMatch, count: int, by: Actor) -> bool:
    match, own = table.match, table.own_steps
    if sum(event["type"] == "undo" for event in store.everything(match.stream)) >= MAX_UNDOS:
        raise Conflict(
            _("A match can have %(most)s undos. Correct the table instead.") % {"most": MAX_UNDOS}
        )
    if count <= len(own):
        table.replay(table.steps[: own[-count]])
        table.row.following = table.number
        return False
    if count > 1 or not table.may_undo_score:
        raise Refused(
            ngettext(
                "This game has %(count)s step to undo, not %(asked)s.",
                "This game has %(count)s steps to undo, not %(asked)s.",
                len(own),
            )
            % {"count": len(own), "asked": count},
            key="steps",
        )
    if match.round and rounds_after(match.round).exists():
        raise Conflict(
            _("A later round is published. An organizer can undo this on the score sheet.")
        )
    make_change(match=match, change=Undo(table.board.games), by=by)
    if not table.sheet.games[-1].after_time:
        _mark_in_time(table, table.board.games)
    table.row.following = table.board.games
    return True


def _mark_in_time(table: OperatedMatch, number: int) -> None:
    """The mark is on the step that ended the game, so it goes if play goes on."""
    steps = table.steps_of(number)
    if played := [step for step in steps if step["do"] != "left"]:
        played[-1]["in_time"] = True
        FollowedGame.objects.filter(match=table.match, number=number).update(steps=steps)


def _resume(table: OperatedMatch) -> None:
    if (number := table.interrupted) is None:
        raise Conflict(_("No game was interrupted at this table."))
    table.replay(table.steps_of(number))
    # Games have moved on the sheet, so the others' steps no longer belong to their numbers.
    FollowedGame.objects.filter(match=table.match).delete()
