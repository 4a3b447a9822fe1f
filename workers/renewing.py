"""Keeps a lease for as long as this process lives and works on it."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import DatabaseError, connection

logger = logging.getLogger(__name__)


@contextmanager
def renewing(renew: Callable[[], None]) -> Iterator[None]:
    done = threading.Event()

    def keep() -> None:
        while not done.wait(settings.LEASE_SECONDS / 3):
            try:
                renew()
            except DatabaseError as error:
                logger.warning("A lease was not renewed: %s", error)
            finally:
                connection.close()

    thread = threading.Thread(target=keep, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
