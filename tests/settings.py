"""The service's settings, on a data folder that lasts as long as the tests do."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["HITFIRE_DATA"] = tempfile.mkdtemp(prefix="hitfire-tests-")
atexit.register(shutil.rmtree, os.environ["HITFIRE_DATA"], ignore_errors=True)
# The sandbox takes half a minute to build, so all tests and all runs share one build.
os.environ.setdefault("HITFIRE_CACHE", str(Path(__file__).parents[1] / ".cache"))
# Three test processes share the cores, so numpy's threads would only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ["HITFIRE_BROWSER"] = "off"
os.environ.setdefault("HITFIRE_SANDBOX", "on-demand")

from hitfire.settings import *  # noqa: E402, F403
from hitfire.settings import DATA, DATABASE_URL, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test's client would list all static files. The real services in the tests do.
WHITENOISE_AUTOREFRESH = True
if DATABASE_URL:
    # A connection that a feed's thread kept would stop the tests' database from being dropped.
    DATABASES["default"]["CONN_MAX_AGE"] = 0
else:
    # A file, as in real use: SQLite locks a database in memory in another way.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
