"""Runs the web server in this process: alone, or with its crew as `serve` and `demo` do."""

import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import click
import segno
import uvicorn
from django.conf import settings
from filelock import FileLock, Timeout
from uvicorn.server import HANDLED_SIGNALS

from hitfire.service.beacon import answering
from hitfire.service.browser import show
from hitfire.service.crew import check_broker, crew
from hitfire.service.open_files import CountedConnections, raise_limit
from hitfire.service.sandbox import sandbox_under_way
from hitfire.service.windows_loop import LOOP
from tournaments import jobs
from tournaments.accounts.signup import welcome_key

_MAX_FRAME = 64 * 1024


def run_web(listener: socket.socket) -> None:
    """Serve until SIGTERM or Ctrl-C, and then return."""
    raise_limit()
    config = uvicorn.Config(
        "hitfire.asgi:application",
        loop=LOOP,
        http=CountedConnections,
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
    for number in HANDLED_SIGNALS:
        signal.signal(number, stop)
    config.load()
    # A collection stops every feed. So the young ones are small, and the full ones are rare and do
    # not walk the modules.
    gc.freeze()
    gc.set_threshold(2000, 10, 100)
    # A write gives the interpreter up at each query, and by default would then wait 5 ms for a
    # reader to give it back.
    sys.setswitchinterval(0.0005)
    with answering(listener):
        server.run([listener])


def run_service(
    listener: socket.socket, begin: Callable[[], str] | None = None, *, browser: bool = False
) -> None:
    """`begin` runs once the workers are starting, and gives the path of the page to show."""
    with _folder_marked(), crew([[jobs.MATCHES], [jobs.WAKEUPS]]), sandbox_under_way():
        page = settings.PUBLIC_URL + (begin() if begin else "/")
        welcome = _greet(page)
        click.echo(f"Its data is in {settings.DATA}. Ctrl-C stops it.", err=True)
        if browser and welcome:
            show(page if begin else welcome)
        run_web(listener)


def run_web_alone(listener: socket.socket) -> None:
    check_broker()
    _greet(f"{settings.PUBLIC_URL}/")
    run_web(listener)


@contextmanager
def _folder_marked() -> Iterator[None]:
    """Two services on one folder do no harm, but whoever starts the second expects a new one."""
    lock, address = FileLock(settings.DATA / "serve.lock"), settings.DATA / "serve.address"
    # A folder that cannot be written is for the health check to report.
    with suppress(OSError):
        try:
            lock.acquire(blocking=False)
            address.write_text(settings.PUBLIC_URL, "utf-8")
        except Timeout:
            other = address.read_text("utf-8")
            click.echo(
                f"Hitfire already runs on this data folder, at {other}. Both will "
                "show the same tournaments. For separate ones, set HITFIRE_DATA to another folder.",
                err=True,
            )
    try:
        yield
    finally:
        lock.release()


def _greet(url: str) -> str | None:
    """Gives the link that creates the first organizer, unless there is one."""
    if sys.stdout.isatty():
        # An old console may lack the block characters; the address still stands below.
        with suppress(UnicodeEncodeError):
            segno.make(url, micro=False).terminal(compact=True, border=2)
    click.echo(f"Hitfire is at {url}")
    if not (key := welcome_key()):
        return None
    link = f"{settings.PUBLIC_URL}/welcome/{key}/"
    click.echo(f"Create the first organizer with this one-time link: {link}")
    return link
