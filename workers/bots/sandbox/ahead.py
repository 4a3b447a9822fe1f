"""Builds the sandbox beside a service that has just started, so that no upload waits for it."""

import contextlib
import logging
import os
import threading
from collections.abc import Iterator

from ..child import Child
from ..types import Fault, PlatformError
from . import build

logger = logging.getLogger(__name__)


@contextlib.contextmanager
def building_ahead() -> Iterator[None]:
    """The build ends with the block. If it fails, the first upload tries again and says why."""
    builder = None
    with contextlib.suppress(PlatformError, Fault, OSError):
        if not build.is_built():
            builder = Child(build.command("ahead"), logger.warning)
            threading.Thread(target=builder.wait, daemon=True).start()
    try:
        yield
    finally:
        if builder:
            builder.close()


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        build.component()
    except PlatformError as error:
        raise SystemExit(str(error)) from None
