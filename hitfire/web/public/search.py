"""Find my table, and the search for entrants: "asa" finds Åsa, who comes before Bo."""

from collections.abc import Iterable, Sequence

from django.db.models import F
from django.http import HttpRequest, HttpResponse

from hitfire.web.guard import guard
from hitfire.web.public.frame import framed, past_for
from hitfire.web.public.links import asked_number
from hitfire.web.shared import shared
from tournaments.access import Need
from tournaments.core.models import Entrant, Tournament
from tournaments.matches.lookups import public_matches
from tournaments.names import plain
from tournaments.results.standings import ranked
from tournaments.status import with_status

MOST_FOUND = 8
MOST_MATCHES = 24


@shared
@guard(Need.READ)
def find(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    typed = request.GET.get("q", "")[:80].strip()
    numbers = _search(tournament, typed, asked_number(request, "entrant"))
    entrants = by_name(tournament.entrants.filter(number__in=numbers[:MOST_FOUND]))
    past = past_for(request, tournament)
    rounds = past.rounds(tournament)
    round = rounds[-1] if rounds else None
    theirs = public_matches(tournament).filter(seats__entrant__in=entrants, copy=0)
    theirs = theirs.annotate(found=F("seats__entrant"), seat=F("seats__index") + 1)
    now = {pair[0].found: pair for pair in with_status(theirs.filter(round=round), past)}  # type: ignore[attr-defined]
    earlier = theirs.filter(round__in=rounds[:-1] if len(entrants) == 1 else []).reverse()
    field = ranked(tournament, past)
    context = {
        "past": past,
        "typed": typed,
        "round": round,
        "found": [
            (entrant, *now.get(entrant.id, (None, None)), field.row_of(entrant.number))
            for entrant in entrants
        ],
        "more": len(numbers[MOST_FOUND:]),
        "earlier": with_status(earlier[:MOST_MATCHES], past),
    }
    return framed(request, tournament, "public/find.html", context)


def _search(tournament: Tournament, typed: str, number: int | None) -> list[int]:
    """The numbers of those whose name has every word typed, an exact name first."""
    words = plain(typed).split()
    if not words:
        return [] if number is None else [number]
    # The two databases differ on letter case beyond ASCII, and neither drops accents.
    names = {n: plain(name) for n, name in tournament.entrants.values_list("number", "name")}
    found = [n for n, name in names.items() if all(word in name for word in words)]
    return sorted(found, key=lambda n: names[n].split() != words)


def by_name(
    entrants: Iterable[Entrant], typed: str = "", within: Sequence[str] = ("name",)
) -> list[Entrant]:
    """Those who have every typed word in the fields `within`."""
    words = plain(typed).split()

    def fits(entrant: Entrant) -> bool:
        text = plain(" ".join(getattr(entrant, field) for field in within))
        return all(word in text for word in words)

    return sorted(filter(fits, entrants) if words else entrants, key=lambda e: plain(e.name))
