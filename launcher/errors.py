"""What the launcher app refuses."""


class LauncherError(ValueError):
    """A refusal. The message is for a person, `code` for firmware, `status` for HTTP."""

    def __init__(self, message: str, *, code: str = "invalid", status: int = 400) -> None:
        super().__init__(message)
        self.code = code
        self.status = status


class Taken(LauncherError):
    """The unit is booked, reserved or otherwise not to be had."""

    def __init__(self, message: str) -> None:
        super().__init__(message, code="taken", status=409)
