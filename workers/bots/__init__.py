"""The ways to reach a bot, and the driver that plays a match with them. No Django, no Celery."""

from tournaments.bots.source import MAX_SOURCE_BYTES, SourceError, decode_source

from .sandbox import prepare_sandbox
from .seat import ask
from .table import Table
from .trial import check_loads, check_source
from .types import Answer, BotSpec, Limits, PlatformError

__all__ = [
    "MAX_SOURCE_BYTES",
    "Answer",
    "BotSpec",
    "Limits",
    "PlatformError",
    "SourceError",
    "Table",
    "ask",
    "check_loads",
    "check_source",
    "decode_source",
    "prepare_sandbox",
]
