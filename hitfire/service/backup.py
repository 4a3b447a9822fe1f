"""Copies the database to a file and back, in a form that does not depend on the kind of database.

The file is gzipped JSON Lines: a header, then for each table an object that names its columns and
an array per row, and last an object that marks the end. The header names the migrations that were
applied, so a later version restores the tables as they were and then migrates them.
"""

import base64
import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import orjson
from django.apps.registry import Apps
from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from hitfire import environment
from hitfire.service.database import bring_up_to_date, unhurried
from launcher.models import Unit
from tournaments.errors import Conflict, Refused
from tournaments.snapshot import snapshot

_FORMAT = "hitfire-backup/1"
_START = b'{"format":"hitfire-backup/'
# Sessions, receipts and failed log-ins are not worth keeping, and the rest Django makes by itself.
_LEFT_OUT = {"auth", "axes", "contenttypes", "receipts", "sessions"}
# A database in which these are empty has never been used.
_SIGNS_OF_USE = ("accounts.user", "events.tournament", "matches.match")
_BATCH = 500
# A row of these can have 20 MB.
_ONE_BY_ONE = {"bots.botfile"}

Tick = Callable[[int], None]
Migrations = list[tuple[str, str]]


def back_up(path: Path, tick: Tick) -> int:
    """Write one moment of a running service, and give the number of rows."""
    if path.exists() and not _may_replace(path):
        raise Refused(f"{path} is no backup, and would be overwritten. Choose another name.")
    graph = MigrationExecutor(connection).loader.graph
    migrations = [node for node in graph.leaf_nodes() if node[0] not in _LEFT_OUT]
    rows = 0
    # An earlier backup of the same name survives until the new one is whole.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / "backup"
        draft.touch(mode=0o600)
        with gzip.open(draft, "wb", compresslevel=3) as file:
            file.write(_line({"format": _FORMAT, "migrations": migrations}))
            for line in _tables(_models(_apps_at(migrations))):
                file.write(_line(line))
                rows += not isinstance(line, dict)
                tick(1)
            file.write(_line({"end": rows}))
        os.replace(draft, path)
    return rows


def secret_key_note() -> str | None:
    """What a host must know of the one thing that a backup lacks, if anything depends on it."""
    if not Unit.objects.exists():
        return None
    where = "SECRET_KEY" if environment.text("SECRET_KEY") else settings.DATA / "secret-key"
    return (
        "A backup lacks the secret key, and launchers' QR labels work only with the key that they "
        f"were printed with. Here it is in {where}."
    )


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with gzip.open(path) as file:
            start = file.read(len(_START))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False
    return start in (b"", _START)


def _tables(models: list[type[Model]]) -> Iterator[Any]:
    with unhurried(), snapshot():
        for model in models:
            columns = [field.attname for field in model._meta.concrete_fields]
            yield {"table": model._meta.label_lower, "columns": columns}
            rows = model._base_manager.order_by("pk").values_list(*columns)
            yield from rows.iterator(_batch(model))


def _batch(model: type[Model]) -> int:
    return 1 if model._meta.label_lower in _ONE_BY_ONE else _BATCH


def _line(value: Any) -> bytes:
    def as_text(other: Any) -> str:
        binary = isinstance(other, bytes | memoryview)
        return base64.b64encode(other).decode() if binary else str(other)

    return orjson.dumps(value, default=as_text, option=orjson.OPT_APPEND_NEWLINE)


def restore(path: Path, tick: Tick) -> int:
    """Fill an unused database with all of a backup or with none of it."""
    try:
        with unhurried(), gzip.open(path, "rb") as file:
            header = orjson.loads(file.readline(100_000))
            if header["format"] != _FORMAT:
                raise Refused(f"{path} is no {_FORMAT} file. Was it made by a newer Hitfire?")
            apps = _go_back_to([(app, name) for app, name in header["migrations"]])
            with transaction.atomic():
                rows = _load(apps, map(orjson.loads, file), tick)
    except (
        *(gzip.BadGzipFile, EOFError, zlib.error, StopIteration, ValueError, LookupError),
        *(TypeError, FieldDoesNotExist, ValidationError, IntegrityError, DataError),
    ) as error:
        raise Refused(f"{path} is damaged or is no backup. Nothing was restored.") from error
    bring_up_to_date()
    return rows


def _go_back_to(migrations: Migrations) -> Apps:
    executor = MigrationExecutor(connection)
    if not all(node in executor.loader.graph for node in migrations):
        raise Refused("This backup was made by a newer Hitfire. Upgrade first.")
    now = executor.loader.project_state().apps
    if any(now.get_model(label)._base_manager.exists() for label in _SIGNS_OF_USE):
        raise Conflict(
            "This database is in use, and a restore would overwrite it. "
            "Name an empty one in HITFIRE_DATA or DATABASE_URL."
        )
    younger = executor.loader.migrated_apps - _LEFT_OUT - {app for app, _ in migrations}
    executor.migrate([*migrations, *((app, None) for app in sorted(younger))])
    return _apps_at(migrations)


def _load(apps: Apps, lines: Iterator[Any], tick: Tick) -> int:
    models = _models(apps)
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    heading, rows = next(lines), 0

    def until_next_heading() -> Iterator[list[Any]]:
        nonlocal heading
        for heading in lines:
            if isinstance(heading, dict):
                return
            yield heading
        raise EOFError

    while "end" not in heading:
        model = apps.get_model(heading["table"])
        fields = [model._meta.get_field(column) for column in heading["columns"]]
        for field in fields:
            # These models are our own copies, and a restored row keeps its times.
            field.auto_now = field.auto_now_add = False
        table = until_next_heading()
        while batch := list(islice(table, _batch(model))):
            model._base_manager.bulk_create(
                model(**{f.attname: f.to_python(v) for f, v in zip(fields, row, strict=True)})
                for row in batch
            )
            rows += len(batch)
            tick(len(batch))
    # Reading on to the end makes gzip check its sum.
    if heading["end"] != rows or list(lines):
        raise EOFError
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return rows


def _apps_at(migrations: Migrations) -> Apps:
    return MigrationExecutor(connection).loader.project_state(migrations).apps


def _models(apps: Apps) -> list[type[Model]]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.app_label not in _LEFT_OUT]
