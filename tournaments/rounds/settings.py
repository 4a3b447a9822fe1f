"""Changes a tournament's settings and stages, also while it runs, and deletes it."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine import Rules
from engine.options import all_options
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.bots.declarations import check_field
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.inputs import Choice, Flag, Input, Prose, read_inputs, stored
from tournaments.core.lookups import latest_round
from tournaments.core.membership import forget_members
from tournaments.core.models import Entrant, Round, Stage, Tournament
from tournaments.core.players import forget
from tournaments.core.sections import Section
from tournaments.core.spec import (
    CHANGEABLE,
    RULES,
    STAGE,
    StageSpec,
    check_people,
    check_stages,
    read_rules,
    read_season,
    read_stages,
)
from tournaments.errors import Conflict
from tournaments.feeds.models import Chunk
from tournaments.formats.types import ELIMINATIONS
from tournaments.keys import new_key
from tournaments.language import in_english
from tournaments.ledger.affiliation import set_season
from tournaments.ledger.books import book
from tournaments.matches.models import Match
from tournaments.rounds.course import advance, discard_draft
from tournaments.rounds.registration import fill_places
from tournaments.rounds.time_limits import check_times, drop_fitted_limits, fit_limits
from tournaments.venues import hosting


@transaction.atomic
def change_settings(*, tournament: Tournament, changes: Any, by: User) -> Tournament:
    """Change the settings that are given. Published rounds keep their rules."""
    tournament = lock_tournament(tournament.id)
    top = Section(changes, (*CHANGEABLE, "rules", "season"))
    if "season" in top.data:
        set_season(tournament, read_season(top), by)
    wanted = read_inputs(top, CHANGEABLE, partial=True)
    if top.has("rules"):
        rules = read_rules(top, tournament.rules)
        check_stages([stage.plan for stage in tournament.stages.all()], None, rules)
        wanted["rules"] = rules.to_dict()
    if "commentator_key" in wanted:
        # Switching it off and on again gives a new link.
        key = tournament.commentator_key or new_key()
        wanted["commentator_key"] = key if wanted["commentator_key"] else ""
    changed = {key: value for key, value in wanted.items() if value != getattr(tournament, key)}
    if not changed:
        return tournament
    if "rules" in changed and tournament.state == Tournament.State.FINISHED:
        raise Conflict(
            _("The tournament is over, so its rules stay as it was played."), key="rules"
        )
    if "rules" in changed:
        check_field(tournament, Rules.from_dict(changed["rules"]))
    with in_english():
        what = ", ".join(_changes(tournament, changed))
    for key, value in changed.items():
        setattr(tournament, key, value)
    tournament.save(update_fields=list(changed))
    if changed.keys() & {"starts_at", "ends_at"}:
        check_times(tournament)
        fit_limits(tournament)
    if "ends_at" in changed and tournament.ends_at is None:
        drop_fitted_limits(tournament)
    if "rules" in changed:
        tournament.matches.filter(state=Match.State.DRAFT).update(rules=tournament.rules)
    note(
        tournament,
        by,
        "settings",
        gettext_noop("Changed the settings: %(parts)s.") % {"parts": what},
    )
    announce(tournament, {"type": "settings_changed"})
    if "cap" in changed:
        fill_places(tournament)
    return tournament


@transaction.atomic
def set_stages(*, tournament: Tournament, data: Any, by: User) -> Tournament:
    """Replace the list of stages. Whatever would change a result so far is refused."""
    tournament = lock_tournament(tournament.id)
    specs = read_stages(Section(data, ("stages",)))
    stages = list(tournament.stages.all())
    if [spec.values for spec in specs] == [stored(stage, STAGE) for stage in stages]:
        return tournament
    _check_history_is_kept(tournament, stages, specs)
    check_stages([s.plan for s in specs], _field(tournament), Rules.from_dict(tournament.rules))
    people = tournament.entrants.filter(bot="", status=Entrant.Status.ACTIVE)
    check_people([spec.plan for spec in specs], people.values_list("name", flat=True))
    same_draw = [stage.plan for stage in stages] == [spec.plan for spec in specs] and all(
        stage.real_cards == spec.values["real_cards"]
        for stage, spec in zip(stages, specs, strict=True)
    )
    if not same_draw:
        discard_draft(tournament)
    tournament.stages.filter(number__gt=len(specs)).delete()
    for number, spec in enumerate(specs, 1):
        tournament.stages.update_or_create(number=number, defaults=spec.columns)
    with in_english():
        first, *later = (stage.summary for stage in tournament.stages.all())
    # Translators: before each later stage, as in "Swiss at tables of 4; then Knockout…".
    then = gettext_noop("then %(stage_words)s")
    plan = "; ".join([first, *(then % {"stage_words": summary} for summary in later)])
    note(
        tournament,
        by,
        "stages",
        gettext_noop("Changed the stages to: %(parts)s.") % {"parts": plan},
    )
    announce(tournament, {"type": "settings_changed"})
    advance(tournament)
    fit_limits(tournament)
    return tournament


def fixed_settings(tournament: Tournament) -> dict[int, frozenset[str]]:
    """By a stage's number, the settings that its results so far depend on."""
    latest = latest_round(tournament, drafts=False)
    if latest is None:
        return {}
    stage = latest.stage
    fixed = dict.fromkeys(range(1, stage.number + 1), frozenset(STAGE))
    if tournament.state == Tournament.State.FINISHED:
        return fixed
    own = {"format", "table", "advance", "points"}
    if stage.format in ELIMINATIONS:
        own |= {"cut", "rounds"}
    # Without a number of rounds a round-robin scores its byes in another way.
    if stage.format == "round-robin" and stage.round_count is None:
        own.add("rounds")
    following = latest_round(tournament)
    if following and following.stage_id != stage.id:
        own.add("tiebreaks")
    return fixed | {stage.number: frozenset(own)}


@transaction.atomic
def delete_tournament(*, tournament: Tournament) -> None:
    """Delete a tournament with its matches, feeds and log, and the players known only from it."""
    tournament = lock_tournament(tournament.id)
    matches = list(tournament.matches.select_for_update().defer("checkpoint", "script"))
    hosting.free_units(tournament.matches.all())
    streams = [tournament.stream, *(match.stream for match in matches)]
    for start in range(0, len(streams), 500):
        Chunk.objects.filter(stream__in=streams[start : start + 500]).delete()
    players = list(tournament.entrants.values_list("player_id", flat=True))
    members = list(tournament.entrants.values_list("member", flat=True))
    book(tournament, counts=False)
    tournament.delete()
    forget(players)
    forget_members(members)


def _check_history_is_kept(
    tournament: Tournament, stages: Sequence[Stage], specs: Sequence[StageSpec]
) -> None:
    if tournament.state == Tournament.State.FINISHED:
        raise Conflict(_("The tournament is over, so its stages stay as they were played."))
    for number, fixed in fixed_settings(tournament).items():
        if number > len(specs):
            raise _fixed(
                "stages", _("Stage %(number)s has begun, and must stay.") % {"number": number}
            )
        stage, wanted = stages[number - 1], specs[number - 1].values
        for name, value in stored(stage, STAGE).items():
            if name in fixed and value != wanted[name]:
                key = f"stages[{number}].{name}"
                raise _fixed(key, _("Results depend on this, so it cannot change now."))
        published = stage.rounds.exclude(state=Round.State.DRAFT).count()
        if (rounds := wanted["rounds"]) != stage.round_count and (rounds or 0) < published:
            key = f"stages[{number}].rounds"
            raise _fixed(
                key, _("Give at least the %(number)s that are published.") % {"number": published}
            )


def _fixed(key: str, message: str) -> Conflict:
    return Conflict(f"{key}: {message}", key=key)


def _field(tournament: Tournament) -> int | None:
    if tournament.state == Tournament.State.OPEN:
        return None
    active = tournament.entrants.filter(status=Entrant.Status.ACTIVE).count()
    return max(active, len(tournament.stages.get(number=1).players))


def _changes(tournament: Tournament, changed: dict[str, Any]) -> Iterator[str]:
    """Each under its label on the settings page."""
    settings = {input.column or key: input for key, input in CHANGEABLE.items()}
    for column, value in changed.items():
        if column != "rules":
            yield _change(settings[column], value)
            continue
        now, before = all_options(Rules(value)), all_options(Rules(tournament.rules))
        said = now | {"edition": Rules(value).edition}
        yield from (_change(RULES[key], said[key]) for key in now if now[key] != before[key])


def _change(input: Input, value: Any) -> str:
    if isinstance(input, Flag):
        # Translators: these follow "Changed the settings:" in the log.
        message = (
            gettext_noop("“%(label_words)s” on") if value else gettext_noop("“%(label_words)s” off")
        )
    elif value in (None, ""):
        message = gettext_noop("“%(label_words)s” cleared")
    elif isinstance(input, Prose):
        message = gettext_noop("“%(label_words)s” rewritten")
    elif isinstance(input, Choice) and (value := input.shown(value)) in input.choices:
        message, value = (
            gettext_noop("“%(label_words)s” to “%(value_words)s”"),
            input.choices[value],
        )
    else:
        message = gettext_noop("“%(label_words)s” to %(value)s")
    return message % {"label_words": input.label, "value_words": value, "value": value}
