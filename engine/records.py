"""The match record."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from .rules import Rules

FORMAT: Final = "hitfire-record/1"


def make_record(
    rules: Rules,
    names: Sequence[str],
    seed: str | None,
    events: Iterable[dict[str, Any]],
    *,
    real_cards: bool = False,
) -> dict[str, Any]:
    record: dict[str, Any] = {
        "format": FORMAT,
        "rules": rules.to_dict(),
        "seats": [{"name": name} for name in names],
    }
    if seed is not None:
        record["seed"] = seed
    if real_cards:
        record["real_cards"] = True
    record["events"] = list(events)
    return record
