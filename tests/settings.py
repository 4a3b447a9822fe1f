"""The service's settings, on a data folder that lasts as long as the tests do."""

import atexit
import os
import shutil
import tempfile

os.environ["HITFIRE_DATA"] = tempfile.mkdtemp(prefix="hitfire-tests-")
atexit.register(shutil.rmtree, os.environ["HITFIRE_DATA"], ignore_errors=True)

from hitfire.settings import *  # noqa: E402, F403
from hitfire.settings import DATA, DATABASE_URL, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not DATABASE_URL:
    # A file, as in real use: SQLite locks a database in memory in another way.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
