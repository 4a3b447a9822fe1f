"""Makes a new tournament from an exported event: all of it, or nothing."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine import HOUSE_BOTS
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.audit.models import Entry
from tournaments.bots.lookups import BotEntry, find_bot
from tournaments.core.changes import announce
from tournaments.core.inputs import read_inputs
from tournaments.core.models import Entrant, Role, Round, Stage, Tournament
from tournaments.core.players import link_players
from tournaments.core.spec import (
    AT_CREATION,
    MAX_ENTRANTS,
    check_stages,
    read_entrant,
    read_rules,
    read_stages,
)
from tournaments.errors import Refused
from tournaments.files.archive import FORMAT
from tournaments.files.parts import Part
from tournaments.files.tables import store_tables
from tournaments.formats.plans import MAX_STAGES
from tournaments.matches.models import Match
from tournaments.matches.play import of_sort
from tournaments.matches.start import start_matches
from tournaments.results.standings import work_out_standings
from tournaments.rounds.course import advance, finished_event
from tournaments.rounds.creation import new_entrant, secret_for
from tournaments.rounds.forfeits import locked_seats
from tournaments.rounds.incidents import GONE
from tournaments.sheet.sheet import Sheet


@transaction.atomic
def import_tournament(*, document: Any, by: User) -> Tournament:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refused(
            _('This is not an exported event of a version that is known here ("%(format)s").')
            % {"format": FORMAT},
            key="format",
        )
    top = Part(document)
    tournament = _store_tournament(top)
    Role.objects.create(tournament=tournament, user=by, kind=Role.Kind.ORGANIZER)
    entrants = _store_entrants(tournament, top, by)
    rounds = [
        round
        for stage, part in _store_stages(tournament, top, entrants)
        for round in _store_rounds(stage, part, {n: entrants[n] for n in stage.players})
    ]
    if (tournament.state == Tournament.State.OPEN) == bool(tournament.started_at or rounds):
        raise top.error("state", _("This does not fit the rounds and the time of the start."))
    Entry.objects.bulk_create(_log_entry(tournament, e) for e in top.parts("log", most=10**6))
    note(tournament, by, "import", gettext_noop("Imported the tournament from a file."))
    try:
        work_out_standings(tournament)
        _go_on(tournament, rounds)
    except (LookupError, ValueError, ArithmeticError) as error:
        raise top.error("stages", _("These rounds do not fit their stages' formats.")) from error
    return tournament


def _store_tournament(top: Part) -> Tournament:
    settings = top.part("settings")
    given = read_inputs(settings, AT_CREATION)
    tournament = Tournament.objects.create(
        rules=read_rules(settings, {}).to_dict(),
        secret=secret_for(given.get("seed", "")),
        state=top.choice("state", Tournament.State.values),
        automatic=top.flag("automatic"),
        started_at=top.moment("started_at"),
        finished_at=top.moment("finished_at"),
        **given,
    )
    tournament.created_at = top.moment("created_at") or tournament.created_at
    tournament.save(update_fields=["created_at"])
    return tournament


def _store_entrants(tournament: Tournament, top: Part, by: User) -> dict[int, Entrant]:
    entrants: dict[int, Entrant] = {}
    for part in top.parts("entrants", most=MAX_ENTRANTS):
        number, name = part.count("number", 1, 10**6), part.text("bot", longest=80)
        if number in entrants:
            raise part.error("number", _("Another entrant has it too."))
        spec = read_entrant(Part({**part.data, "bot": None}, part.path))
        entrant = new_entrant(tournament, number, spec, _bot(tournament, part, name, by))
        entrant.status = part.choice("status", Entrant.Status.values)
        entrant.checked_in = part.flag("checked_in", True)
        entrant.fixed_table = part.whole("fixed_table", 1, 100_000)
        entrants[number] = entrant
    link_players(tournament, list(entrants.values()))
    Entrant.objects.bulk_create(entrants.values())
    return entrants


def _bot(tournament: Tournament, part: Part, name: str, by: User) -> BotEntry | None:
    """Sources are private and do not travel, so only a bot that still has to play is looked up."""
    if not name:
        return None
    if name in HOUSE_BOTS or tournament.state == Tournament.State.FINISHED:
        return BotEntry(name)
    try:
        return find_bot(name, user=by)
    except Refused as error:
        message = _("%(name)s still has to play, so its author must submit it here first.") % {
            "name": name
        }
        raise part.error("bot", message) from error


def _store_stages(
    tournament: Tournament, top: Part, entrants: Mapping[int, Entrant]
) -> list[tuple[Stage, Part]]:
    parts = top.parts("stages", most=MAX_STAGES)
    specs = read_stages(Part({"stages": [part.data.get("plan") for part in parts]}))
    check_stages([spec.plan for spec in specs], None, read_rules(top.part("settings"), {}))
    stages = []
    for number, (part, spec) in enumerate(zip(parts, specs, strict=True), 1):
        stage = Stage(tournament=tournament, number=number, **spec.columns)
        stage.players = part.among("players", entrants)
        for change in part.parts("adjustments", most=len(entrants)):
            stage.adjustments[str(change.count("entrant", 1, 10**6))] = [
                {
                    "points": one.number("points", -(10**6), 10**6) or 0,
                    "round": one.whole("round", 1, 10_000),
                }
                for one in change.parts("each", most=10_000) or [change]
            ]
        stage.save()
        stages.append((stage, part))
    return stages


def _store_rounds(stage: Stage, of_stage: Part, field: Mapping[int, Entrant]) -> list[Round]:
    rounds = []
    for number, part in enumerate(of_stage.parts("rounds", most=10_000), 1):
        round = Round.objects.create(
            stage=stage,
            number=number,
            title=part.text("title", longest=80, required=True),
            state=part.choice("state", [s for s in Round.State.values if s != Round.State.DRAFT]),
            byes=part.among("byes", field),
            started_at=part.moment("started_at"),
        )
        matches = store_tables(round, part, field)
        if stage.tournament.state == Tournament.State.FINISHED and not all(
            match.places for match in matches
        ):
            raise part.error("matches", _("A finished tournament has only finished matches."))
        rounds.append(round)
    return rounds


def _log_entry(tournament: Tournament, part: Part) -> Entry:
    return Entry(
        tournament=tournament,
        at=part.moment("at") or tournament.created_at,
        who=part.text("who", longest=80),
        action=part.text("action", longest=30),
        what=part.text("what", longest=100_000),
    )


def _go_on(tournament: Tournament, rounds: list[Round]) -> None:
    """Tables with real cards play on from their scores, and digital ones begin again.

    Whoever has left the tournament gives up their seat in the new deal too.
    """
    announce(tournament, {"type": "imported"})
    unfinished = tournament.matches.exclude(state=Match.State.FINISHED)
    for match in unfinished.filter(of_sort(real_cards=True)).exclude(result={}):
        Sheet(match).save()
    begun = [round for round in rounds if round.state != Round.State.PUBLISHED]
    start_matches(tournament, list(unfinished.filter(round__in=begun)))
    for entrant in tournament.entrants.filter(status__in=GONE):
        for seat in locked_seats(tournament, entrant):
            sort = seat.match.sort
            if sort.attended and not sort.real_cards and not seat.match.sits_out(seat.index):
                sort.forfeit(seat.match, seat.index)
    if tournament.state == Tournament.State.FINISHED:
        announce(tournament, finished_event(tournament))
    advance(tournament)
