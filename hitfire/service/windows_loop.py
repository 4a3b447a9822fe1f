"""An event loop for Windows that outlives a phone which hangs up while it connects.

Python's own closes the listener for good when one `accept` fails (python/cpython#93821). Its other
loop on Windows holds at most 512 sockets, which a hall's phones and screens would fill.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

logger = logging.getLogger(__name__)

LOOP = f"{__name__}:Loop" if sys.platform == "win32" else "auto"

_SECONDS_AFTER_A_FAILURE = 0.01


async def next_connection(
    accept: Callable[[socket.socket], Awaitable[Any]], listener: socket.socket
) -> Any:
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            logger.info("A connection was lost as it was accepted: %s", error)
            await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> Any:
            return asyncio.ensure_future(next_connection(super().accept, listener))

    class Loop(asyncio.ProactorEventLoop):
        def __init__(self) -> None:
            super().__init__(_Proactor())

        def default_exception_handler(self, context: dict[str, Any]) -> None:
            """Python reports each lost connection a second time, with a traceback."""
            error, source = context.get("exception"), context.get("future") or context.get("handle")
            lost = any(name in repr(source) for name in ("accept_coro", "_call_connection_lost"))
            if not (lost and isinstance(error, OSError)):
                super().default_exception_handler(context)
