"""Refuses an oversized request as it arrives: Django would first store all of it."""

from collections.abc import Awaitable, Callable
from typing import Any

import orjson
from django.conf import settings

Application = Callable[[Any, Any, Any], Awaitable[None]]


def limit_bodies(application: Application) -> Application:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        declared = dict(scope["headers"]).get(b"content-length", b"0")
        if declared.isdigit() and int(declared) > limit:
            await _refuse(send, limit)
            return
        size = 0

        async def counted() -> Any:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size <= limit:
                return message
            await _refuse(send, limit)
            return {"type": "http.disconnect"}

        await application(scope, counted, send)

    return limited


async def _refuse(send: Any, limit: int) -> None:
    headers = [(b"content-type", b"application/json")]
    body = orjson.dumps({"detail": f"A request can have at most {limit // 2**20} MB."})
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
