"""A tournament as an iCalendar file."""

from datetime import UTC, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.models import Tournament
from tournaments.errors import NotFound

# With no end a calendar would show a moment, and leave the evening free.
_USUAL_LENGTH = timedelta(hours=3)


def calendar_file(tournament: Tournament, url: str) -> bytes:
    """People pass this file on, so `url` must hold no key."""
    # It is large, and few processes ever need it.
    import icalendar

    if tournament.starts_at is None:
        raise NotFound(_("This tournament has no date yet."))
    event = icalendar.Event()
    # With the same uid and a higher sequence, a calendar moves the entry that it already has.
    event.add("uid", f"{tournament.id}@hitfire")
    event.add("sequence", tournament.seq)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", tournament.starts_at.astimezone(UTC))
    event.add("dtend", (tournament.ends_at or tournament.starts_at + _USUAL_LENGTH).astimezone(UTC))
    event.add("summary", tournament.name)
    event.add("url", url)
    event.add("description", f"{tournament.description}\n\n{url}".lstrip())
    if tournament.place:
        event.add("location", tournament.place)
    if tournament.visibility == Tournament.Visibility.PRIVATE:
        event.add("class", "PRIVATE")
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Hitfire//Tournament//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
