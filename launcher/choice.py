"""Decides who gets which unit, and when the others can expect one. Times are seconds from now."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from launcher.state import LOW_BATTERY

# An assumption: a full set of cells lasts some seven hours of play.
_PERCENT_PER_HOUR = 15


@dataclass(frozen=True)
class Span:
    """A reservation for `holder`, or a block if that is empty."""

    start: float
    end: float
    holder: str = ""


@dataclass(frozen=True)
class Offer:
    """A working unit. `busy_for` is None while it is free, else how long it may stay booked."""

    unit: int
    model: str
    place: str = ""
    presses: int = 0
    battery: int | None = None
    busy_for: float | None = None
    ready_in: float = 0
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Need:
    """A wish for a unit of one of `models`, best first, at `place` and for `seconds`."""

    key: int
    models: tuple[str, ...]
    place: str
    seconds: float
    holder: str = ""


def free_from(offer: Offer, need: Need, start: float) -> float:
    """The first moment from `start` at which the need runs into nobody else's reservation."""
    for span in sorted(offer.spans, key=lambda span: span.start):
        foreign = not span.holder or span.holder != need.holder
        if foreign and span.start < start + need.seconds and start < span.end:
            start = span.end
    return start


def rank(need: Need, offers: Iterable[Offer], later: Sequence[Need] = ()) -> list[Offer]:
    """The free units that can serve a need, best first. `later` is the rest of the queue."""
    wanted = {other.place: len(later) - index for index, other in enumerate(later)}
    drain = need.seconds / 3600 * _PERCENT_PER_HOUR

    def cost(offer: Offer) -> tuple[float, ...]:
        stays = offer.place == need.place
        return (
            not _reserved_for(offer, need),
            offer.battery is not None and offer.battery - drain < LOW_BATTERY,
            not stays,
            wanted.get(offer.place, 0),
            offer.ready_in,
            need.models.index(offer.model),
            offer.presses,
            offer.unit,
        )

    fitting = (
        offer
        for offer in offers
        if offer.busy_for is None and offer.model in need.models and free_from(offer, need, 0) == 0
    )
    return sorted(fitting, key=cost)


def assign(needs: Sequence[Need], offers: Sequence[Offer], *, spares: int) -> dict[int, int]:
    """The unit for each need that can start now. Needs are served in their order.

    A need whose best unit is still in turnaround waits for it, and nobody behind it may take that
    unit. A unit that stays where it is needs no turnaround.
    """
    free = {offer.unit: offer for offer in offers if offer.busy_for is None}
    chosen = {}
    for index, need in enumerate(needs):
        open_now = rank(need, free.values())
        room = len(open_now) - _kept_back(need, offers, spares)
        if not open_now or (room <= 0 and not _reserved_for(open_now[0], need)):
            continue
        rivals = [other for other in needs[index + 1 :] if set(other.models) & set(need.models)]
        best = rank(need, open_now, rivals[: max(room - 1, 0)])[0]
        del free[best.unit]
        if best.ready_in <= 0 or best.place == need.place:
            chosen[need.key] = best.unit
    return chosen


def estimate(
    needs: Sequence[Need], offers: Sequence[Offer], *, spares: int, turnaround: float
) -> dict[int, float | None]:
    """How long each need in the queue can expect to wait. None if no working unit suits it."""
    free_at = {
        offer.unit: offer.ready_in if offer.busy_for is None else offer.busy_for + turnaround
        for offer in offers
    }
    waits: dict[int, float | None] = {}
    for need in needs:
        starts = sorted(
            (free_from(offer, need, free_at[offer.unit]), offer.unit)
            for offer in offers
            if offer.model in need.models
        )
        if not starts:
            waits[need.key] = None
            continue
        # The first units to come free are the spares.
        start, unit = starts[_kept_back(need, offers, spares)]
        waits[need.key] = start
        free_at[unit] = start + need.seconds + turnaround
    return waits


def _reserved_for(offer: Offer, need: Need) -> bool:
    return bool(need.holder) and any(
        span.holder == need.holder and span.start <= 0 < span.end for span in offer.spans
    )


def _kept_back(need: Need, offers: Sequence[Offer], spares: int) -> int:
    """Spares never take the last unit that could serve the need, or nobody would play."""
    usable = sum(offer.model in need.models and free_from(offer, need, 0) == 0 for offer in offers)
    return max(0, min(spares, usable - 1))
