"""The ways to reach a bot, and the driver that plays a match with them. No Django, no Celery."""

from tournaments.bots.source import MAX_SOURCE_BYTES, SourceError, decode_source
from tournaments.turns import Answer

from .match import BotMatch
from .sandbox import prepare_sandbox
from .seat import ask
from .trial import check_loads, check_source, loaded_once
from .types import BotSpec, Fault, Limits, PlatformError
from .uploads import stored, uploaded

__all__ = [
    "MAX_SOURCE_BYTES",
    "Answer",
    "BotMatch",
    "BotSpec",
    "Fault",
    "Limits",
    "PlatformError",
    "SourceError",
    "ask",
    "check_loads",
    "check_source",
    "decode_source",
    "loaded_once",
    "prepare_sandbox",
    "stored",
    "uploaded",
]
