"""The one interface behind which every kind of bot sits."""

from abc import ABC, abstractmethod

from engine import HOUSE_BOTS

from .log import Log
from .types import Json, Limits, Turn


class Player(ABC):
    """A bot in a seat. It starts when it is first asked, and again whenever it has stopped."""

    #: Whether `tell` is of any use to it. Hiding cards costs time that other bots need not pay.
    listens = False

    def __init__(self, limits: Limits, log: Log) -> None:
        self.limits = limits
        self.log = log
        #: Milliseconds used so far on moves, and on starting up.
        self.thinking_ms = 0.0
        self.starting_ms = 0.0

    @abstractmethod
    def choose(self, turn: Turn) -> object:
        """What the bot answers, not yet checked. Raises Fault or PlatformError."""

    def tell(self, events: list[Json]) -> None:  # noqa: B027
        """Pass on events from which everything that the seat may not see has been taken."""

    def stop(self) -> None:  # noqa: B027
        """End the running instance, with all that it remembers."""


class HousePlayer(Player):
    def __init__(self, name: str, limits: Limits, log: Log) -> None:
        super().__init__(limits, log)
        self._bot = HOUSE_BOTS[name]

    def choose(self, turn: Turn) -> object:
        return self._bot(turn.view, turn.legal, turn.seed)
