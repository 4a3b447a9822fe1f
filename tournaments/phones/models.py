"""What is saved of a match on phones, much of it as JSON, and the times that it keeps to."""

from dataclasses import dataclass, field
from enum import StrEnum

from django.db import models

from tournaments.keys import new_key
from tournaments.matches.models import Match
from tournaments.turns import Json

# Seconds.
HUMAN_PACE = 1.1
LAPSE_GRACE = 2
SUMMARY = 12
# A table outside a tournament waits this long for anybody to come back, or to start it.
ABANDONED = 30 * 60
# Once nobody has sat down for this long, the host may be gone, so a guest can start the table.
HOST_GRACE = 2 * 60


# Turns that a person misses in a row.
MISSES_TO_STAND_IN = 2
MISSES_TO_FORFEIT = 3
STAND_IN_BOT = "offensive"


class Driver(StrEnum):
    """Who makes a seat's moves now. A stand-in is a `BOT`."""

    PERSON = "person"
    BOT = "bot"
    REMOTE = "remote"


class Awaited(StrEnum):
    TURN = "turn"
    # A real unit's count.
    HIT = "hit"
    # The two seconds in which a missed UNO call can be made up for.
    LAPSE = "lapse"
    DEAL = "deal"


@dataclass
class Wait:
    """What a table waits for, and until when."""

    kind: str
    id: int
    seat: int | None = None
    driver: str | None = None
    # A remote bot's turn begins again when any of these moves: see `waits.upsets`.
    upsets: list[float] = field(default_factory=list)
    until: float | None = field(default=None, compare=False)
    # When a remote bot first fetched this turn.
    fetched: float | None = field(default=None, compare=False)


@dataclass
class Chair:
    """What a table remembers of one seat."""

    # A person's.
    seen: bool = False
    missed: int = 0
    away: bool = False
    # The game whose summary they have finished reading.
    ready: int = 0
    # Their last moves, each with its id and the events that it caused, for answering a retry.
    receipts: list[Json] = field(default_factory=list)
    # A bot's.
    faults: int = 0
    starts: int = 0
    spent_ms: float = 0


class SavedMatch(models.Model):
    """A match on phones between two changes. Its times are seconds on the match's own clock."""

    match = models.OneToOneField(
        Match, primary_key=True, on_delete=models.CASCADE, related_name="live"
    )
    # The engine's save, from the first deal on. It holds the seed and every hand.
    play = models.JSONField(null=True)
    # It moves with every change, so that a worker can tell whether a bot's move still applies.
    version = models.PositiveIntegerField(default=0)
    seq = models.PositiveIntegerField(default=0)
    # The last `seq` before the running game's deal.
    game_seq = models.PositiveIntegerField(default=0)
    # A `Chair` for each seat, and the `Wait`.
    chairs = models.JSONField(default=list)
    wait = models.JSONField(null=True)
    # The open lapse's id, and when its two seconds are over.
    lapse = models.PositiveIntegerField(null=True)
    lapse_until = models.FloatField(null=True)


class Casual(models.Model):
    """A match that a visitor set up outside any tournament."""

    match = models.OneToOneField(
        Match, primary_key=True, on_delete=models.CASCADE, related_name="casual"
    )
    # Whoever has it may take a free seat before the start.
    invite = models.CharField(max_length=24, default=new_key)
    move_seconds = models.PositiveIntegerField()
    # The house bots or levels that take the free seats, in turn, if the table starts early.
    reserves = models.JSONField()
    # The seat of whoever set the table up, or of the guest who took over when they left.
    host = models.PositiveIntegerField(default=0)
    # A first game: the page gives tips.
    guided = models.BooleanField(default=False)
    rematch = models.OneToOneField(Match, null=True, on_delete=models.SET_NULL, related_name="+")
    # The key that each seat, by its number, was given at the rematch.
    rematch_keys = models.JSONField(default=dict)
