"""Runs the web server in this process."""

import signal
import socket

import uvicorn

MAX_FRAME = 64 * 1024


def run_web(listener: socket.socket) -> None:
    """Serve until SIGTERM or Ctrl-C, and then return."""
    # Uvicorn raises the signal again once it has drained, which must not cut our own stop short.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: None)
    config = uvicorn.Config(
        "hitfire.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=5,
        ws="websockets-sansio",
        ws_max_size=MAX_FRAME,
        # A frame is encoded once for a crowd, but would be compressed once for each socket.
        ws_per_message_deflate=False,
    )
    uvicorn.Server(config).run([listener])
