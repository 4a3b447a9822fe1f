"""Runs the web server in this process."""

import gc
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
        # Longer than clients and proxies keep one, so that none is closed as they send.
        timeout_keep_alive=75,
        ws="websockets-sansio",
        ws_max_size=MAX_FRAME,
        # A frame is encoded once for a crowd, but would be compressed once for each socket.
        ws_per_message_deflate=False,
    )
    config.load()
    # A full collection stops every feed. It need not walk the modules, nor come so often.
    gc.freeze()
    gc.set_threshold(50_000)
    uvicorn.Server(config).run([listener])
