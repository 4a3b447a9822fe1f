"""Holds: units that staff reserve for a tournament, or block for all, for a span of time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from launcher import bookings, registry
from launcher import words as unit_words
from launcher.models import Reservation, Unit, Venue
from tournaments.accounts.models import User
from tournaments.console.upkeep import refresh
from tournaments.errors import Refused
from tournaments.language import in_english
from tournaments.names import tidy
from tournaments.venues.hosting import tournaments_at

_MOST_NAMED = 6
# Lines for the log, without a note and with one.
# Translators: hold_words is such as "blocked by Ada until 18:00".
_HELD = (gettext_noop("Held: %(hold_words)s."), gettext_noop("Held: %(hold_words)s (%(note)s)."))
# Translators: A hold was lifted. hold_words is such as "blocked by Ada until 18:00".
_LIFTED = (
    gettext_noop("No longer %(hold_words)s."),
    gettext_noop("No longer %(hold_words)s (%(note)s)."),
)


@dataclass(frozen=True)
class Group:
    """Holds that were made together. `terms` say for whom, by whom and when."""

    holds: list[Reservation]
    terms: str

    @property
    def words(self) -> str:
        note = unit_words.reason(self.holds[0].note)
        return f"{self.terms} ({note})" if note else self.terms

    @property
    def sentence(self) -> str:
        labels = [hold.unit.label for hold in self.holds]
        if len(labels) == 1:
            # Translators: hold is such as "blocked by Ada until 18:00". It may follow a colon.
            return pgettext("hold", "Unit %(unit)s is %(hold)s.") % {
                "unit": labels[0],
                "hold": self.words,
            }
        if len(labels) > _MOST_NAMED:
            named, more = ", ".join(labels[: _MOST_NAMED - 1]), len(labels) - _MOST_NAMED + 1
            # Translators: hold is such as "blocked by Ada until 18:00". It may follow a colon.
            return pgettext("hold", "Units %(units)s and %(more)s more are %(hold)s.") % {
                "units": named,
                "more": more,
                "hold": self.words,
            }
        first = ", ".join(labels[:-1])
        # Translators: hold is such as "blocked by Ada until 18:00". It may follow a colon.
        return pgettext("hold", "Units %(units)s and %(last)s are %(hold)s.") % {
            "units": first,
            "last": labels[-1],
            "hold": self.words,
        }

    @property
    def ids(self) -> str:
        return " ".join(str(hold.pk) for hold in self.holds)


def make(
    *,
    units: Sequence[Unit],
    start: datetime,
    end: datetime,
    by: User,
    holder: str = "",
    note: str = "",
) -> list[Reservation]:
    """Hold all of these units of one venue, or none. A match that is under way plays to its end."""
    venue = units[0].venue
    if max(abs(moment.year - timezone.now().year) for moment in (start, end)) > 1:
        raise Refused(_("Choose times between last year and next year."), key="end")
    with transaction.atomic():
        registry.lock_venue(venue.pk)
        if holder and not tournaments_at(venue).filter(id=holder).exists():
            raise Refused(_("That tournament is over, or is not at this venue."), key="tournament")
        span = {"start": start, "end": end, "holder": holder, "note": tidy(note), "by": by.username}
        made = [bookings.reserve(unit=unit, **span) for unit in units]  # type: ignore[arg-type]
        _log(venue, made, _HELD, by)
    refresh(venue.pk)
    return made


def lift(*, venue: Venue, ids: Iterable[int], by: User) -> None:
    """Lifting a hold that is over changes nothing."""
    with transaction.atomic():
        registry.lock_venue(venue.pk)
        wanted = set(ids)
        found = [hold for hold in ahead(venue) if hold.pk in wanted]
        _log(venue, found, _LIFTED, by)
        for hold in found:
            bookings.lift(hold=hold)
    refresh(venue.pk)


def ahead(venue: Venue) -> list[Reservation]:
    """The holds that have not ended, the earliest first."""
    holds = Reservation.objects.filter(unit__venue=venue, end__gt=timezone.now())
    return list(holds.select_related("unit"))


def grouped(
    venue: Venue, holds: Iterable[Reservation], day: str = "MONTH_DAY_FORMAT"
) -> list[Group]:
    groups = defaultdict(list)
    for hold in holds:
        groups[hold.holder, hold.start, hold.end, hold.by, hold.note].append(hold)
    names = dict(tournaments_at(venue).values_list("id", "name")) if groups else {}
    now = timezone.localtime(timezone=ZoneInfo(venue.time_zone))
    return [Group(alike, _terms(alike[0], names, now, day)) for alike in groups.values()]


def _terms(hold: Reservation, names: dict[str, str], now: datetime, day: str) -> str:
    def time(moment: datetime) -> str:
        local = moment.astimezone(now.tzinfo)
        if local.date() == now.date():
            return f"{local:%H:%M}"
        return _("%(time)s on %(day)s") % {"time": f"{local:%H:%M}", "day": date_format(local, day)}

    # Translators: These describe one unit or several. If a word would have to agree with them,
    # use a noun: "Reservation for ...". A time is "18:00" or "18:00 on January 3".
    texts = {
        ("reserved", True, True): _(
            "reserved for %(tournament)s by %(name)s from %(start_words)s until %(end_words)s"
        ),
        ("reserved", True, False): _("reserved for %(tournament)s by %(name)s until %(end_words)s"),
        ("reserved", False, True): _(
            "reserved for %(tournament)s from %(start_words)s until %(end_words)s"
        ),
        ("reserved", False, False): _("reserved for %(tournament)s until %(end_words)s"),
        ("blocked", True, True): _("blocked by %(name)s from %(start_words)s until %(end_words)s"),
        ("blocked", True, False): _("blocked by %(name)s until %(end_words)s"),
        ("blocked", False, True): _("blocked from %(start_words)s until %(end_words)s"),
        ("blocked", False, False): _("blocked until %(end_words)s"),
    }
    return texts[hold.kind, bool(hold.by), hold.start > now] % {
        "tournament": names.get(hold.holder, _("a tournament that is over")),
        "name": hold.by,
        "start_words": time(hold.start),
        "end_words": time(hold.end),
    }


def _log(venue: Venue, holds: Iterable[Reservation], lines: tuple[str, str], by: User) -> None:
    with in_english():
        # A date in figures reads the same in every language.
        groups = grouped(venue, holds, day="Y-m-d")
    for group in groups:
        for hold in group.holds:
            text = lines[bool(hold.note)] % {"hold_words": group.terms, "note": hold.note}
            registry.log(unit=hold.unit, text=text, by=by.username)
