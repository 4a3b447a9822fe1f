"""Changes a result that was entered, wholly or not at all, and shows beforehand what follows."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.chance import derive
from tournaments.access import Need, holds
from tournaments.audit.log import note
from tournaments.core import lookups
from tournaments.core.models import Round, Tournament
from tournaments.errors import Conflict, Forbidden
from tournaments.language import retold
from tournaments.matches.lookups import lock_for_result
from tournaments.matches.models import Match
from tournaments.matches.words import Actor, name_of, note_table
from tournaments.rounds import aftermath
from tournaments.sheet import preview
from tournaments.sheet.changes import Addition, Change, Correction, Return, Undo, end_on_totals
from tournaments.sheet.games import note_doubt
from tournaments.sheet.preview import Picture, Preview, Shift
from tournaments.sheet.rulings import sheet_to_correct
from tournaments.sheet.sheet import Sheet

# How long the players themselves can still mend a match that is over.
GRACE = timedelta(minutes=5)


@dataclass(frozen=True)
class Terms:
    """How a change is to be made.

    `version` is that of the sheet, or of the one game, that it was meant for. With `stand`, a
    match that would reopen ends on its totals. With `redraw`, later rounds are dropped and drawn
    again; without it they stay.
    """

    version: str = ""
    stand: bool = False
    redraw: bool = False


_AS_IT_COMES = Terms()


@transaction.atomic
def preview_change(
    *, match: Match, change: Change, by: Actor, terms: Terms = _AS_IT_COMES
) -> Preview:
    """Make the change and take it back, so that the preview cannot differ from the real thing."""
    seen = _make(match, change, by, terms)
    transaction.set_rollback(True)
    return seen


@transaction.atomic
def make_change(
    *, match: Match, change: Change, by: Actor, terms: Terms = _AS_IT_COMES, confirm: str = ""
) -> Preview:
    """Once a later round is published, this needs the `confirm` of an up-to-date preview."""
    made = _make(match, change, by, terms)
    if confirm and confirm != made.confirm:
        raise Conflict(_("More has happened since the preview. Look at it again."), key="confirm")
    if made.later and not confirm:
        message = _("Later rounds are drawn. Look at the preview, and send its `confirm`.")
        raise Conflict(message, key="confirm")
    return made


def _make(match: Match, change: Change, by: Actor, terms: Terms) -> Preview:
    tournament, match = lock_for_result(match)
    sheet, round = sheet_to_correct(match), match.round
    later = [other.title for other in lookups.rounds_after(round)] if round else []
    _require_right(match, change, by, later=bool(later))
    _require_version(sheet, change, terms.version)
    before = Picture.of(tournament, round) if tournament and round else None
    old_lines, was_over, version = match.lines, match.places is not None, sheet.version

    sentence = change.apply(sheet, name_of(by))
    sheet.require_same_players()
    uncounted: list[str] = []
    if isinstance(change, Correction | Addition):
        uncounted = sheet.about_uncounted(sheet.games[change.number - 1])
    # The engine cannot play on from scores that are not its own.
    stand = terms.stand or not match.sort.real_cards
    if stand and was_over and not sheet.count()[0].over:
        end_on_totals(sheet)
        sentence += " " + gettext_noop("The match ends on its totals.")
    surplus = _surplus(sheet)
    sheet.save()
    note_table(match, by, change.action, " ".join([sentence, *surplus]))
    for number, game in enumerate(sheet.games, 1):
        note_doubt(match, by, number, game)

    table = [
        Shift(new["name"], old["place"], new["place"], old["total"], new["total"])
        for old, new in zip(old_lines, match.lines, strict=True)
    ]
    seen = Preview(sentence, table, was_over and not match.places)
    seen.effects += [*uncounted, *surplus]
    if seen.reopens:
        seen.effects.append(
            gettext_noop("The match reopens, and no new round is drawn until it is over.")
        )
    if tournament and round and before:
        seen.later, seen.played = later, preview.begun_after(tournament, round)
        _follow_through(tournament, match, round, before, seen, by=by, redraw=terms.redraw)
    # Scores that come in elsewhere matter only if this would throw them away.
    at_stake = seen.played if terms.redraw else None
    consequences = (version, seen.change, seen.later, seen.advancing, terms.redraw, at_stake)
    seen.confirm = derive(match.id, repr(consequences))[:16]
    return seen.for_reader()


@transaction.atomic
def retract_entry(*, match: Match, entry: str, by: Actor) -> Match:
    """See that an entry does not count, whether it has arrived or is still on its way."""
    _tournament, match = lock_for_result(match)
    sheet = Sheet(match)
    ids = [game.entry for game in sheet.games]
    if entry in ids[:-1]:
        raise Conflict(
            _(
                "Game %(number)s had already arrived, and another has followed it. It still "
                "counts: undo it in the list of games."
            )
            % {"number": ids.index(entry) + 1}
        )
    if entry in ids:
        make_change(match=match, change=Undo(len(ids)), by=by)
        match.refresh_from_db()
    elif entry not in sheet.entries.taken:
        sheet.entries.taken.append(entry)
        sheet.entries.save()
    return match


def _require_version(sheet: Sheet, change: Change, version: str) -> None:
    if not version or version == sheet.version:
        return
    said = _("This table's scores have changed. Look at them first.")
    if isinstance(change, Undo | Correction) and 1 <= change.number <= len(sheet.games):
        game = sheet.games[change.number - 1]
        if version == game.version:
            return
        # Translators: game_words is a main clause, such as "Ada went out, leaving Bo 20".
        said += " " + _("In game %(number)s, %(game_words)s.") % {
            "number": change.number,
            "game_words": retold(sheet.in_words(game)),
        }
    raise Conflict(said, key="version")


def _surplus(sheet: Sheet) -> list[str]:
    """What was entered after the point at which the match now ends."""
    board, _events = sheet.count()
    games = list(enumerate(sheet.games, 1))[board.games :]
    return [
        gettext_noop("The match now ends before game %(number)s, which is dropped: %(game_words)s.")
        % {"number": number, "game_words": sheet.in_words(game)}
        for number, game in games
    ] + [
        gettext_noop("The match now ends before %(name)s forfeits.") % {"name": sheet.names[seat]}
        for seat, _played in sheet.match.forfeits
        if seat not in board.absent
    ]


def _follow_through(
    tournament: Tournament,
    match: Match,
    round: Round,
    before: Picture,
    seen: Preview,
    *,
    by: Actor,
    redraw: bool,
) -> None:
    corrected = Picture.of(tournament, round)
    moved = bool(preview.shifts(before, corrected)) or before.fates != corrected.fates
    if match.places and (seen.later or before.has_draft) and preview.is_decided(round):
        seen.advancing = preview.advancing(before, corrected)
    redraw = redraw and bool(seen.later)
    if redraw:
        aftermath.drop_rounds_after(tournament, round)
        for title in seen.later:
            note(
                tournament,
                by,
                "redraw",
                gettext_noop("Dropped %(round_words)s, to draw again.") % {"round_words": title},
            )
        for played in seen.played:
            note(
                tournament,
                by,
                "redraw",
                gettext_noop("Dropped %(match_words)s.") % {"match_words": played},
            )
    if seen.reopens:
        aftermath.play_on(tournament, match, round)
    else:
        aftermath.settle(tournament, new_draft=moved)
    after = Picture.of(tournament, round)
    if before.has_draft and (moved or redraw or seen.reopens):
        seen.effects.append(
            gettext_noop("The next round, which is not published yet, is drawn again.")
        )
    seen.effects += preview.ending(before, after)
    seen.standings = preview.shifts(before, after)


def _require_right(match: Match, change: Change, by: Actor, *, later: bool) -> None:
    organizer = not isinstance(by, str) and holds(Need.MANAGE, by, match.tournament)
    if not (organizer or match.sort.real_cards):
        raise Forbidden(
            _("This table played on phones, so only an organizer can change its result.")
        )
    if later and not organizer:
        raise Forbidden(
            _("A later round is published, so only an organizer can change this result.")
        )
    too_late = match.finished_at and timezone.now() - match.finished_at > GRACE
    if isinstance(by, str) and (too_late or isinstance(change, Return)):
        raise Forbidden(_("Only a scorekeeper can change this now. Ask one."))
