"""Writes many rows without the ORM's work per value, which costs more than a bots' match does."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

import orjson
from django.db import connection
from django.db.models import DateTimeField, Field, JSONField, Model


def insert(rows: Sequence[Model]) -> None:
    """Like `bulk_create` in a transaction, but a key that the database makes is not read back."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    target = f"{_name(meta.db_table)} ({', '.join(_name(field.column) for field in fields)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for values in _values(rows, fields):
                    copy.write_row(values)
        else:
            marks = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", _values(rows, fields))
    for row in rows:
        row._state.adding = False


def update(rows: Sequence[Model], names: Sequence[str]) -> None:
    """Like `bulk_update`."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f"{_name(field.column)} = %s" for field in fields)
    statement = f"UPDATE {_name(meta.db_table)} SET {changes} WHERE {_name(meta.pk.column)} = %s"
    with connection.cursor() as cursor:
        cursor.executemany(statement, _values(rows, [*fields, meta.pk]))


def _name(name: str | None) -> str:
    return connection.ops.quote_name(str(name))


def _values(rows: Sequence[Model], fields: Sequence["Field[Any, Any]"]) -> list[tuple[Any, ...]]:
    columns: list[Iterable[Any]] = []
    for field in fields:
        values = map(attrgetter(field.attname), rows)
        adapt = _adapter(field)
        columns.append([None if v is None else adapt(v) for v in values] if adapt else values)
    return list(zip(*columns, strict=True))


def _adapter(field: "Field[Any, Any]") -> Callable[[Any], Any] | None:
    if isinstance(field, JSONField):
        return lambda value: orjson.dumps(value).decode()
    return connection.ops.adapt_datetimefield_value if isinstance(field, DateTimeField) else None
