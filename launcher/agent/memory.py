"""What a unit keeps through a power cut: its token, its unsent reports and what it has done."""

import json
import sqlite3
import threading
from pathlib import Path
from typing import Any

_SCHEMA = """
CREATE TABLE IF NOT EXISTS settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, unit TEXT, report TEXT);
CREATE TABLE IF NOT EXISTS done (id INTEGER PRIMARY KEY, unit TEXT, deed TEXT, UNIQUE (unit, deed));
"""
_UNIT = "COALESCE((SELECT value FROM settings WHERE key = 'unit'), '')"
_DEEDS_KEPT = 1000


class Memory:
    """A SQLite file, or memory alone with no path. Any thread may use it.

    Reports belong to the unit that was enrolled when they were made, so that a board which moves
    to another unit does not bring the old one's presses along.
    """

    def __init__(self, path: Path | None = None) -> None:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            path.touch(mode=0o600)
        self._lock = threading.RLock()
        self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        self._db.executescript(_SCHEMA)

    def get(self, key: str) -> str:
        rows = self._run("SELECT value FROM settings WHERE key = ?", key)
        return str(rows[0][0]) if rows else ""

    def set(self, **values: str) -> None:
        with self._lock, self._db:
            self._db.executemany("REPLACE INTO settings VALUES (?, ?)", values.items())

    def queue(self, report: dict[str, Any]) -> None:
        self._run(f"INSERT INTO outbox (unit, report) VALUES ({_UNIT}, ?)", json.dumps(report))

    def oldest(self, count: int) -> list[tuple[int, dict[str, Any]]]:
        query = f"SELECT id, report FROM outbox WHERE unit = {_UNIT} ORDER BY id LIMIT ?"
        return [(row, json.loads(text)) for row, text in self._run(query, count)]

    def drop_through(self, row: int) -> None:
        self._run(f"DELETE FROM outbox WHERE unit = {_UNIT} AND id <= ?", row)

    def has_done(self, deed: str) -> bool:
        return bool(self._run(f"SELECT 1 FROM done WHERE unit = {_UNIT} AND deed = ?", deed))

    def first_time(self, deed: str) -> bool:
        """Note a deed, and say whether it is new."""
        with self._lock:
            if self.has_done(deed):
                return False
            self._run(f"INSERT INTO done (unit, deed) VALUES ({_UNIT}, ?)", deed)
            self._run("DELETE FROM done WHERE id <= last_insert_rowid() - ?", _DEEDS_KEPT)
            return True

    def close(self) -> None:
        self._db.close()

    def _run(self, query: str, *values: object) -> list[Any]:
        with self._lock, self._db:
            return self._db.execute(query, values).fetchall()
