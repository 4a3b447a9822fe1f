"""What the engine raises when it refuses something. A refusal never changes a game."""


class RulesError(ValueError):
    """The rule options are not acceptable. `key` is the option at fault."""

    def __init__(self, message: str, key: str = "rules") -> None:
        super().__init__(message)
        self.key = key


class MalformedMove(ValueError):
    """This is not a move in any game."""


class IllegalMove(ValueError):
    """This is a move, but the rules do not allow it now."""


class HandError(ValueError):
    """A hand names something that is not a card, or more cards than the deck holds."""
