"""How an attempt at a delivery can end, other than well. Each says why, for the log."""


class Failed(Exception):
    """It is tried again, and no sooner than in `wait` seconds."""

    def __init__(self, reason: str, *, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


class Deferred(Failed):
    """A rate limit is in the way, so this counts as no attempt. With `lane`, the rest wait too."""

    def __init__(self, reason: str, *, wait: float, lane: bool = False) -> None:
        super().__init__(reason, wait=wait)
        self.lane = lane


class Rejected(Failed):
    """Trying again is of no use until somebody has mended the cause."""


class Skipped(Exception):
    """It is unwanted or out of date."""
