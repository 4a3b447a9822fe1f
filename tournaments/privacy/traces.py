"""Every place in which a tournament or a match keeps a name as text.

A new one must be added here: the tests of erasure search every column of every table.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import F, QuerySet

from tournaments.core.changes import announce
from tournaments.core.models import Tournament
from tournaments.feeds import store
from tournaments.feeds.models import Chunk
from tournaments.keyring.models import Kind, Reprint
from tournaments.matches.models import Match, Seat
from tournaments.outbox.mail import address_of
from tournaments.phones.models import SavedMatch
from tournaments.privacy.eraser import Eraser
from tournaments.receipts.store import forget_answers
from tournaments.rounds.field import REMOVAL

# As rounds/entrants.py writes them in the log.
_RENAMED = re.compile(
    r"Changed (.+?): name (.+?)(?:, (?:another |no )?(?:email|club|seed|fixed table)\b.*)?\."
)
_REMOVED = re.compile(r"Removed (.+)\.")


def with_former(tournament: Tournament, names: Iterable[str]) -> set[str]:
    """These names, and those that an organizer corrected into them."""
    found = set(names)
    for what in tournament.audit.filter(action="edit_entrant").values_list("what", flat=True):
        if (renamed := _RENAMED.fullmatch(what)) and renamed[2] in found:
            found.add(renamed[1])
    return found


def departed(tournament: Tournament) -> set[str]:
    """The names of those who were removed, or who played before a substitute took over."""
    removals = tournament.audit.filter(action=REMOVAL).values_list("what", flat=True)
    removed = {found[1] for what in removals if (found := _REMOVED.fullmatch(what))}
    return removed | set(left_seats(tournament).values_list("name", flat=True))


def left_seats(tournament: Tournament) -> QuerySet[Seat]:
    seats = Seat.objects.filter(match__tournament=tournament, bot="")
    return seats.exclude(name=F("entrant__name"))


def wipe_tournament(tournament: Tournament, eraser: Eraser) -> None:
    """The tournament is locked. Its event retires every kept page, standing and spreadsheet."""
    rewrite(tournament.audit.all(), "what", eraser.text)
    rewrite(Reprint.objects.filter(tournament=tournament, kind=Kind.LINKS), "subject", eraser.text)
    for column in ("description", "announcement"):
        rewrite(Tournament.objects.filter(id=tournament.id), column, eraser.text)
    rewrite(tournament.deliveries.exclude(webhook=None), "data", eraser.json)
    # A substitute's entry still has the emails that went to whoever came before.
    emails = tournament.deliveries.exclude(entrant=None).select_related("entrant__member")
    for delivery in list(emails):
        if delivery.entrant and delivery.email != address_of(delivery.entrant):
            delivery.delete()
    _wipe_stream(tournament.stream, eraser)
    owners = filter(None, (tournament.id, tournament.club_id, tournament.season_id))
    forget_answers([*owners, *tournament.matches.values_list("id", flat=True)])
    announce(tournament, {"type": "erased"})


def wipe_matches(seats: QuerySet[Seat], eraser: Eraser) -> None:
    """The engine's saves and the records of the matches with these seats. It locks them."""
    matches = Match.objects.filter(id__in=seats.values("match")).order_by("id")
    locked = list(matches.select_for_update(no_key=True).only("id"))
    rewrite(matches.exclude(checkpoint=None), "checkpoint", eraser.json)
    rewrite(SavedMatch.objects.filter(match__in=matches), "play", eraser.json)
    for match in locked:
        _wipe_stream(match.stream, eraser)
    forget_answers([match.id for match in locked])


def rewrite(rows: QuerySet[Any], column: str, change: Callable[[Any], Any]) -> None:
    longest = getattr(rows.model._meta.get_field(column), "max_length", None)
    for key, value in list(rows.values_list("pk", column)):
        if (new := change(value)) != value:
            rows.model.objects.filter(pk=key).update(**{column: new[:longest] if longest else new})


def _wipe_stream(stream: str, eraser: Eraser) -> None:
    for chunk in list(Chunk.objects.filter(stream=stream)):
        events = store.unpack(chunk)
        if (wiped := eraser.json(events)) != events:
            chunk.data = store.pack(stream, wiped, after=0, opens_at=None).data
            chunk.save(update_fields=["data"])
