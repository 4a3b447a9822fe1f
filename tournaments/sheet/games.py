"""What a scorekeeper enters at a table with real cards."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine import RulesError
from engine.editions import edition_named
from tournaments.core.changes import announce
from tournaments.core.models import Round
from tournaments.errors import Conflict, Refused
from tournaments.feeds import store
from tournaments.language import retold
from tournaments.matches.lookups import lock_for_result
from tournaments.matches.models import Match
from tournaments.matches.records import change_of_box
from tournaments.matches.words import Actor, name_of, note_table
from tournaments.rounds import clocks
from tournaments.rounds.clocks import lock_running
from tournaments.rounds.course import advance
from tournaments.sheet.boxes import rules_by_box
from tournaments.sheet.changes import end_on_totals
from tournaments.sheet.hands import Given
from tournaments.sheet.sheet import Game, Sheet
from tournaments.venues import hosting

MAX_GAMES = 300
# Two people who score one game finish within this many seconds of each other.
_SAME_GAME_SECONDS = 120


@transaction.atomic
def record_game(
    *,
    match: Match,
    number: int,
    hands: Sequence[Given],
    by: Actor,
    winner: int | None = None,
    insist: bool = False,
    entry: str = "",
    age: float = 0,
    in_time: bool = False,
    device: str = "",
    another: bool = False,
) -> Match:
    """Score one game of a table that plays with real cards. Repeating an entry changes nothing.

    `hands` has, per seat, the cards, the text that was typed, or a total. `entry` is an id that the
    sender chose, and `age` the seconds for which the entry has waited for a network. `in_time` says
    that the game ended before the limit, as when a paper sheet is copied afterwards.

    An entry that names its `device` is refused if it looks like the game that somebody else has
    just entered, unless the sender says that it is `another`. So is one with a hand that cannot
    count, which any other entry only loses.
    """
    tournament, match = lock_for_result(match)
    sheet = Sheet(match)
    if entry and entry in sheet.entries.taken:
        return match
    repeat = 1 <= number <= len(sheet.games)
    if not repeat:
        _require_next(sheet, number)
    game = sheet.read_game(
        number, hands, winner, by=name_of(by), insist=insist or repeat, ask=bool(device)
    )
    if entry:
        sheet.entries.taken.append(entry)
    if repeat:
        _require_same(sheet, number, game)
        sheet.entries.save()
        return match
    game.entry, game.device, game.at = entry, device, timezone.now().timestamp() - age
    if device and not another and sheet.games:
        _require_new(sheet, game)
    clock = match.clock
    late = clock.time_left is not None and clock.time_left + max(0, age - clock.stopped_for) <= 0
    game.after_time = late and not in_time
    stayed = sheet.put(number, game)
    # Translators: game_words is a main clause, such as "Ada went out, leaving Bo 20".
    said = [
        gettext_noop("in game %(number)s %(game_words)s.")
        % {"number": number, "game_words": sheet.in_words(game)},
        *stayed,
    ]
    if late and in_time:
        said.append(gettext_noop("It was entered after the limit, as played in time."))
    note_table(match, by, "game", " ".join(said))
    note_doubt(match, by, number, game)
    sheet.save()
    advance(tournament)
    return match


def note_doubt(match: Match, by: Actor, number: int, game: Game) -> None:
    if game.doubt:
        said = gettext_noop("game %(number)s was entered in spite of this.") % {"number": number}
        note_table(match, by, "insisted", f"{said} {game.doubt}")


def _require_next(sheet: Sheet, number: int) -> None:
    match, following = sheet.match, len(sheet.games) + 1
    if match.state == Match.State.FINISHED and sheet.ended_by_forfeit:
        leaver = sheet.names[match.forfeits[-1][0]]
        raise Conflict(
            _("This match is over, as %(name)s has forfeited it.") % {"name": leaver},
            code="forfeited",
        )
    if match.state == Match.State.FINISHED:
        raise Conflict(_("This match is over. To play on, undo the game that ended it."))
    if match.state != Match.State.RUNNING:
        if match.round and match.round.state == Round.State.RUNNING:
            raise Conflict(
                _("This table has not started: it waits for a unit. Ask the venue staff.")
            )
        raise Conflict(_("This round has not started. The organizer starts it from the desk."))
    if number != following:
        raise Conflict(
            _("The next game at this table is %(following)s, not %(number)s.")
            % {"following": following, "number": number},
            key="number",
        )
    if number > MAX_GAMES:
        raise Conflict(
            _("A match can have %(most)s games. Ask the organizer to end this one.")
            % {"most": MAX_GAMES}
        )


def _require_new(sheet: Sheet, game: Game) -> None:
    last = sheet.games[-1]
    alike = last.left == game.left or abs(game.at - last.at) < _SAME_GAME_SECONDS
    if alike and last.winner == game.winner and last.device != game.device:
        raise Conflict(
            _("%(name)s has entered game %(number)s: %(game_words)s. Is yours another game?")
            % {
                "name": last.author or _("Somebody"),
                "number": len(sheet.games),
                "game_words": retold(sheet.in_words(last)),
            },
            code="alike",
        )


def _require_same(sheet: Sheet, number: int, game: Game) -> None:
    first = sheet.games[number - 1]
    if (first.winner, first.left) != (game.winner, game.left):
        raise Conflict(
            _(
                "%(name)s has already entered game %(number)s: %(game_words)s. If that is wrong, "
                "correct it."
            )
            % {
                "name": first.author or _("Somebody"),
                "number": number,
                "game_words": retold(sheet.in_words(first)),
            },
            key="number",
        )


@transaction.atomic
def set_up_table(
    *, match: Match, by: Actor, first_dealer: int | None = None, edition: str | None = None
) -> Match:
    """Say who dealt the first game, or which box the table plays with."""
    tournament, match = lock_for_result(match)
    sheet = Sheet(match)
    names = sheet.names
    before = (match.first_dealer, match.rules)
    if first_dealer is not None:
        if not 0 <= first_dealer < len(names):
            message = _("The dealer must be a seat from 0 to %(last)s.") % {"last": len(names) - 1}
            raise Refused(message, key="first_dealer")
        match.first_dealer = first_dealer
    if edition is not None:
        _change_edition(sheet, edition, by)
    if (match.first_dealer, match.rules) != before:
        match.save(update_fields=["first_dealer", "rules"])
        if tournament:
            announce(tournament, {"type": "table_changed", "match": match.id})
            if match.rules != before[1]:
                hosting.box_changed(tournament, match)
    return match


def _change_edition(sheet: Sheet, edition: str, by: Actor) -> None:
    match, now, boxes = sheet.match, sheet.rules, rules_by_box(sheet.match)
    try:
        rules = boxes.get(edition) or boxes[edition_named(edition).name]
        rules.check_players(len(sheet.names))
    except RulesError as error:
        raise Refused(str(error), key="edition") from error
    if rules.edition == now.edition:
        return
    if match.state == Match.State.FINISHED:
        raise Conflict(_("This match is over, so its box stays as it was."), key="edition")
    match.rules = rules.to_dict()
    store.append(match.stream, change_of_box(store.everything(match.stream), now.box, rules.box))
    note_table(
        match,
        by,
        "box",
        gettext_noop("plays with the %(edition)s box.") % {"edition": rules.edition},
    )


@transaction.atomic
def close_table(*, match: Match, by: Actor, version: str = "") -> None:
    """End a match with real cards on its totals so far, with no further game."""
    tournament, match = lock_running(match)
    sheet = Sheet(match)
    if version and version != sheet.version:
        raise Conflict(_("This table's totals have changed. Look at them first."), key="version")
    end_on_totals(sheet)
    note_table(
        match,
        by,
        "clock",
        gettext_noop("ends on its totals after game %(number)s.") % {"number": len(sheet.games)},
    )
    sheet.save()
    advance(tournament)


CLOCK_CHANGES = ("extend", "call-time", "close")


def change_clock(*, match: Match, do: str, by: Actor, minutes: int = 5, version: str = "") -> None:
    if do == "extend":
        clocks.extend_table(match=match, minutes=minutes, by=by)
    elif do == "call-time":
        clocks.call_time(match=match, by=by)
    else:
        close_table(match=match, by=by, version=version)
