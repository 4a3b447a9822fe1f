"""Runs the web server in this process."""

import gc
import signal
import socket

import uvicorn

_MAX_FRAME = 64 * 1024


def run_web(listener: socket.socket) -> None:
    """Serve until SIGTERM or Ctrl-C, and then return."""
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
        ws_max_size=_MAX_FRAME,
        # A frame is encoded once for a crowd, but would be compressed once for each socket.
        ws_per_message_deflate=False,
    )
    server = uvicorn.Server(config)

    def stop(*_: object) -> None:
        server.should_exit = True

    # Uvicorn takes these only while it runs, and raises them again once it has drained.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    config.load()
    # A collection stops every feed. So the young ones are small, and the full ones are rare and do
    # not walk the modules.
    gc.freeze()
    gc.set_threshold(2000, 10, 100)
    server.run([listener])
