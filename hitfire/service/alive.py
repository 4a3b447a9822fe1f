"""Lets a container's health check see that a process with no port reaches the database."""

import logging
import threading
import time
from pathlib import Path

from django.db import Error as DatabaseError
from django.db import connection

logger = logging.getLogger(__name__)

_SECONDS = 5


def keep_touching(file: Path | None) -> None:
    if file:
        threading.Thread(target=_touch, args=(file,), daemon=True).start()


def _touch(file: Path) -> None:
    while True:
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")
            file.touch()
        except (DatabaseError, OSError) as error:
            logger.warning("This process is not healthy: %s", error)
        finally:
            connection.close()
        time.sleep(_SECONDS)
