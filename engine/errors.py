"""What the engine raises when it refuses something. A refusal never changes a game."""


class RulesError(ValueError):
    """The rule options are not acceptable. `key` is the option at fault.

    `cause` is the part of the message that a form shows beside that option.
    """

    def __init__(self, message: str, key: str = "rules", cause: str = "") -> None:
        super().__init__(message)
        self.key = key
        self.cause = cause or message


class MalformedMove(ValueError):
    """This is not a move in any game."""


class IllegalMove(ValueError):
    """This is a move, but the rules do not allow it now."""


class HandError(ValueError):
    """A hand names something that is not a card, or more cards than the deck holds."""
