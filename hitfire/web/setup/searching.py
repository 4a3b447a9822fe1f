"""Finds and sorts entrants as a person would: "asa" finds Åsa, who comes before Bo."""

from collections.abc import Iterable, Sequence

from hitfire.web.public.finding import plain
from tournaments.events.models import Entrant


def by_name(
    entrants: Iterable[Entrant], typed: str = "", within: Sequence[str] = ("name",)
) -> list[Entrant]:
    """Those who have every typed word in the fields `within`."""
    words = plain(typed).split()

    def fits(entrant: Entrant) -> bool:
        text = plain(" ".join(getattr(entrant, field) for field in within))
        return all(word in text for word in words)

    return sorted(filter(fits, entrants) if words else entrants, key=lambda e: plain(e.name))
