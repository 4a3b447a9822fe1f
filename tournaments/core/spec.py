"""Declares each input of a tournament once, and checks a description against them.

The file reader, the API's description, the forms and exports all follow from these entries.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine import HOUSE_BOTS, Rules, RulesError
from engine.editions import BUILT_IN
from engine.options import all_options, carried_over
from engine.profiles import PROFILES
from engine.rules import CHOICES, LARGEST
from tournaments.core.inputs import (
    Choice,
    Email,
    Flag,
    Input,
    Moment,
    Number,
    Points,
    Prose,
    Ranking,
    Text,
    Whole,
    Words,
    read_inputs,
    stored,
)
from tournaments.core.models import Stage, Tournament
from tournaments.core.sections import Section
from tournaments.errors import Refused
from tournaments.formats import check_plan
from tournaments.formats.plans import MAX_ROUNDS, MAX_STAGES
from tournaments.formats.rated import MATCHES_PER_PLAYER, MOST_MATCHES
from tournaments.formats.tiebreaks import TIEBREAKS
from tournaments.formats.types import (
    CARDS,
    FORMATS,
    MAX_PLAYERS,
    RANKING,
    PlanError,
    StagePlan,
    format_name,
)

MAX_ENTRANTS = MAX_PLAYERS
_SEATS = max(edition.max_players for edition in BUILT_IN.values())

_GENERAL, _ENTRIES, _RULES, _PHONES, _WATCHING = GROUPS = (
    _("The tournament"), _("Entries"), _("Rules"), _("Tables on phones"), _("Watching"),
)  # fmt: skip


class Named(Choice):
    """A name, or a table that has one: an edition of one's own, or odds fitted to a unit."""

    def shown(self, stored: Any) -> Any:
        return stored["name"] if isinstance(stored, dict) else stored


_PROFILES = {"original": _("Original"), "modern": _("Modern")}
_filled = lazy(lambda message, values: message % values, str)


def _title(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").capitalize()


def _ruling(key: str, label: Words, words: Mapping[str, Words], **more: Any) -> Choice:
    return Choice(label, choices=words or {c: _title(c) for c in CHOICES[key]}, **more)


def _unworded_rule(key: str, usual: Any) -> Input:
    if key in CHOICES:
        return _ruling(key, _title(key), {}, blank=True)
    if isinstance(usual, bool):
        return Flag(_title(key))
    return Whole(_title(key), low=1, high=LARGEST, blank=True)


# fmt: off
# What may change at any time.
SETTINGS: dict[str, Input] = {
    "name": Text(_("Name"), longest=120, required=True, group=_GENERAL),
    "description": Prose(_("Description"), _("Shown on its page, and when its link is shared."),
        longest=4000, blank=True, group=_GENERAL),
    "place": Text(_("Location"), _("An address, or where to find the room."), longest=200,
        blank=True, group=_GENERAL),
    "visibility": Choice(_("Visibility"), group=_GENERAL, choices={
        "public": _("Public: listed for everybody"),
        "unlisted": _("Unlisted: for whoever has the link"),
        "private": _("Private: for its players and staff"),
    }),
    "starts_at": Moment(_("Starts"), _("Shown to those who register. You start it yourself."),
        blank=True, group=_GENERAL),
    "ends_at": Moment(_("Must end by"), _("Optional. Each round then gets a time limit that fits."),
        blank=True, group=_GENERAL),
    "registration": Flag(_("People can register by the link"), group=_ENTRIES),
    "takes_bots": Flag(_("Authors can enter their bots"), group=_ENTRIES),
    "email_draws": Flag(_("Email each player their table"),
        _("At every draw, if this service sends email."), group=_ENTRIES),
    # Translators: the most entrants that a tournament takes.
    "cap": Whole(_("Cap"),
        _("The most entrants. Later ones go on a waiting list. Empty means no cap."),
        low=2, high=MAX_ENTRANTS, blank=True, group=_ENTRIES),
    "move_seconds": Whole(_("Seconds for a move"), low=5, high=600, group=_PHONES),
    "away": Choice(_("When a player stays away"), choices=dict(Tournament.Away.choices),
        group=_PHONES),
    "pace": Number(_("Seconds a turn when bots are shown"),
        _("With 0, the results of bots' matches show at once."), low=0, high=60, group=_WATCHING),
    "commentator_delay": Whole(_("The commentator's delay in seconds"), low=0, high=3600,
        group=_WATCHING),
}
# The settings of a new tournament, and of one that exists.
AT_CREATION = SETTINGS | {
    "seed": Text(_("Random seed"), _("Fixes every draw and deal."), longest=200, blank=True),
    "duplicate": Flag(_("Bots play each deal once from each seat"), default=False),
}
CHANGEABLE = SETTINGS | {
    "commentator": Flag(_("A commentator's link shows every hand"),
        _("Switching it off ends the link for good."), column="commentator_key", group=_WATCHING),
}

# The engine declares the rules and reads them. These are their words, which a new one may lack.
RULES = {key: _unworded_rule(key, usual) for key, usual in all_options(Rules()).items()} | {
    "edition": Named(_("Box"),
        choices={name: lazy(getattr, str)(box, "title") for name, box in BUILT_IN.items()}),
    "scoring": _ruling("scoring", _("Scoring"), {
        "winner": _("The winner scores the others' cards"),
        "tally": _("Each counts their own; the lowest wins"),
        "elimination": _("Each counts their own; the last one in wins"),
    }),
    "target": Whole(_("Points that end a match"), low=1, high=LARGEST),
    "max_games": Whole(_("Most games in a match"), _("Empty means no limit."),
        low=1, high=LARGEST, blank=True),
    "profile": Named(_("Odds of a simulated launcher"),
        choices={name: _PROFILES.get(name, _title(name)) for name in PROFILES}, blank=True),
    "must_play": Flag(_("Whoever has a card that fits must play"),
        _("Otherwise a player may take cards by choice, and games run longer.")),
    "stacking": Flag(_("Stacking"),
        _("Answer a Hit or Draw card with one of your own, and pass the sum on.")),
    "seven_zero": Flag(_("Seven-zero"), _("A 7 swaps two hands, and a 0 passes every hand on.")),
    "bluffing": Flag(_("Bluffs and challenges"),
        _("Otherwise nobody may play a Wild Draw 4 while they hold the current colour.")),
    "after_attack": _ruling("after_attack", _("Next after a Wild Attack"), {
        "attacker": _("The player after the attacker"),
        "target": _("The player after the target"),
    }),
    "opening_reverse": _ruling("opening_reverse", _("Who starts on an opening Reverse"), {
        "before-dealer": _("The player before the dealer"),
        "dealer": _("The dealer"),
    }),
    "opening_hit_fire": _ruling("opening_hit_fire", _("Who hits on an opening Hit-Fire"), {
        "first": _("The first player"),
        "second": _("The second player"),
    }),
}

STAGE: dict[str, Input] = {
    "format": Choice(_("Format"), choices={name: lazy(format_name, str)(name) for name in FORMATS},
        required=True),
    "table": Whole(_("Seats at a table"), low=2, high=_SEATS, default=4),
    "rounds": Whole(_("Rounds"), _("Empty: as many as the entrants need."),
        low=1, high=max(MAX_ROUNDS.values()), blank=True, column="round_count"),
    "matches": Whole(_("Most matches"),
        _filled(_("It stops sooner if the order is clear. Empty: %(number)s for each bot."),
            {"number": MATCHES_PER_PLAYER}),
        low=2, high=MOST_MATCHES, blank=True, column="match_count"),
    # Translators: a field's label: how many players go on from each table.
    "advance": Whole(_("Advance"), _("How many go on from each table. Empty: half."),
        low=1, high=_SEATS - 1, blank=True),
    # Translators: a field's label: how many players reach the next stage.
    "cut": Whole(_("Cut"), _("How many reach the next stage. Empty: all."),
        low=2, high=MAX_ENTRANTS, blank=True),
    "minutes": Whole(_("Minutes a round"), _("Empty: no clock."), low=1, high=24 * 60, blank=True),
    "points": Points(_("Match points"),
        _("By place, such as 5-3-2-1, or 1 if the winner takes all. “cards” adds up card points. "
          "“shares” gives the share of opponents beaten."), blank=True),
    "real_cards": Flag(_("Real cards, rather than phones"), default=False),
    "tiebreaks": Ranking(_("Tiebreaks, in order"),
        choices={name: _(tiebreak.title) for name, tiebreak in TIEBREAKS.items()}),
}

# What people say of themselves, what an organizer enters, and what an organizer may correct.
PERSON: dict[str, Input] = {
    "name": Text(_("Name"), longest=80, required=True),
    "email": Email(_("Email"), _("Never public. It links a player's results."), blank=True),
    "club": Text(_("Club"), _("Clubmates are kept apart."), longest=80, blank=True),
}
_SEEDED = PERSON | {
    # Translators: a player's rank before the tournament, as in tennis.
    "seed": Whole(_("Seed"), _("1 is the strongest. The rest are drawn by lot."),
        low=1, high=1_000_000, blank=True),
}
ENTRANT = _SEEDED | {
    "bot": Text(_("Bot"),
        _filled(_("Leave it empty for a person. For a bot, type author/name or one of %(bots)s."),
            {"bots": ", ".join(HOUSE_BOTS)}),
        longest=1000),
}
CORRECTABLE = _SEEDED | {
    "fixed_table": Whole(_("Always at table"), _("For a player who needs an accessible table."),
        low=1, high=MAX_ENTRANTS // 2, blank=True),
}
# fmt: on


@dataclass(frozen=True)
class EntrantSpec:
    name: str
    bot: str = ""
    email: str = ""
    club: str = ""
    seed: int | None = None


@dataclass(frozen=True)
class StageSpec:
    # Every key of STAGE.
    values: dict[str, Any]

    @property
    def columns(self) -> dict[str, Any]:
        return {STAGE[key].column or key: value for key, value in self.values.items()}

    @property
    def plan(self) -> StagePlan:
        return Stage(**self.columns).plan


@dataclass(frozen=True)
class TournamentSpec:
    # Those that were given, by their columns.
    settings: dict[str, Any]
    rules: Rules
    entrants: list[EntrantSpec]
    stages: list[StageSpec]
    # The id of a club's season, if it is to be in one.
    season: str = ""

    @property
    def name(self) -> str:
        return str(self.settings["name"])


def read_spec(data: Any) -> TournamentSpec:
    """With no entrants the tournament is one that people and bots enter later."""
    top = Section(data, (*AT_CREATION, "rules", "entrants", "stages", "season"))
    settings = read_inputs(top, AT_CREATION)
    parts = (read_rules(top, {}), _entrants(top), read_stages(top), read_season(top))
    spec = TournamentSpec(settings, *parts)
    check_stages([stage.plan for stage in spec.stages], len(spec.entrants) or None, spec.rules)
    check_people(
        [stage.plan for stage in spec.stages], (e.name for e in spec.entrants if not e.bot)
    )
    return spec


def check_people(plans: Iterable[StagePlan], names: Iterable[str]) -> None:
    """A ranking stage plays hundreds of matches for each entrant, and the same deal many times."""
    if any(plan.format == RANKING for plan in plans) and (person := next(iter(names), None)):
        raise Refused(
            gettext('A ranking stage is for bots only, and "%(person)s" is a person.')
            % {"person": person}
        )


def check_stages(plans: Sequence[StagePlan], entrants: int | None, rules: Rules) -> None:
    try:
        check_plan(plans, entrants, rules.max_players)
        for index, plan in enumerate(plans):
            if plan.points == CARDS and rules.scoring != "winner":
                raise PlanError(
                    index,
                    "points",
                    gettext(
                        "Where the lowest total wins, card points would reward staying away. "
                        "Give points by place."
                    ),
                )
    except PlanError as error:
        of_all = error.key in ("entrants", "stages")
        key = error.key if of_all else f"stages[{error.stage + 1}].{error.key}"
        raise Refused(f"{key}: {error}", key=key) from error


def read_stages(top: Section) -> list[StageSpec]:
    sections = top.sections("stages", STAGE, most=MAX_STAGES)
    stages = [StageSpec(stored(Stage(**read_inputs(each, STAGE)), STAGE)) for each in sections]
    if not stages:
        raise top.error(
            "stages",
            gettext("Add a stage, with a format out of %(formats)s.")
            % {"formats": ", ".join(FORMATS)},
        )
    return stages


def read_rules(top: Section, current: Mapping[str, Any]) -> Rules:
    """Options that are not given stay as in `current`, but for those that come with its edition."""
    given = top.data["rules"] if top.has("rules") else {}
    if not isinstance(given, dict):
        raise top.error("rules", gettext('This must be a table, such as {edition = "attack"}.'))
    try:
        kept = dict(current)
        if "edition" in given and current:
            wanted = Rules({"edition": given["edition"]})
            if wanted.to_dict()["edition"] != current["edition"]:
                kept = carried_over(Rules(current), wanted.box)
        return Rules(kept | given)
    except RulesError as error:
        raise top.error(f"rules.{error.key}", str(error)) from error


def read_season(top: Section) -> str:
    return top.text("season", longest=80)


def read_entrant(entry: Section) -> EntrantSpec:
    return EntrantSpec(**read_inputs(entry, ENTRANT))


def _entrants(top: Section) -> list[EntrantSpec]:
    entrants = []
    seen: dict[str, str] = {}
    for entry in top.sections("entrants", ENTRANT, most=MAX_ENTRANTS):
        entrants.append(read_entrant(entry))
        name = entrants[-1].name
        if (first := seen.setdefault(name.casefold(), entry.path)) != entry.path:
            raise entry.error(
                "name",
                gettext('"%(name)s" is also %(first)s. Give each entrant its own name.')
                % {"name": name, "first": first},
            )
    return entrants
