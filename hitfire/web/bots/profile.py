"""A bot's page, and its source and logs, which only its author or organizer sees."""

from collections import Counter
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from engine.editions import BUILT_IN
from hitfire.web.bots.ladder import FIRST_EDITION, plot
from hitfire.web.bots.lookups import find
from hitfire.web.guard import guard, member, visitor
from tournaments.access import Need
from tournaments.authors.challenges import challenges_of, score_of
from tournaments.authors.quotas import why_held_up
from tournaments.bots.archive import MAIN, Archive
from tournaments.bots.history import faults_of, logs_of, seats_of, with_faults
from tournaments.bots.lookups import may_look_inside, opened, version_of
from tournaments.bots.models import BotVersion
from tournaments.bots.source import SourceError
from tournaments.core.models import Entrant
from tournaments.errors import NotFound
from tournaments.ladder.schedule import FIRST_MATCHES
from tournaments.ladder.standings import check_edition, ratings_of, standings
from tournaments.rounds.bot_entries import open_to_bots

_MATCHES = 15
_VERSIONS = 20
_OPPONENTS = 20
_TOURNAMENTS = 5
_CHALLENGES = 10


@require_safe
@guard(Need.ANYONE)
def bot(request: HttpRequest, author: str, name: str) -> HttpResponse:
    found, user = find(request, author, name), visitor(request)
    editions = [name for name in BUILT_IN if found.playing and name in found.playing.editions]
    edition = check_edition(request.GET.get("edition", next(iter(editions), FIRST_EDITION)))
    mine = user is not None and user.id == found.author_id
    versions = list(found.versions.defer("source").order_by("-number")[:_VERSIONS])
    ratings = {r.version_id: r for r in ratings_of(found).filter(edition=edition)}
    rating = ratings.get(found.playing_id)
    ranked = standings(edition, found.competition_id)
    seats = seats_of(found, user)
    faulty = with_faults(seats)
    page = Paginator(faulty if "faults" in request.GET else seats, _MATCHES).get_page(
        request.GET.get("page")
    )
    checking = any(version.state == BotVersion.State.CHECKING for version in versions)
    closed = found.competition and found.competition.state != found.competition.State.OPEN
    placing = edition in editions and found.on_ladder and not closed
    placing = placing and (not rating or rating.matches < FIRST_MATCHES)
    # A refresh would take away the selection of an author who is copying from the traceback.
    placing = placing and versions[0].state != BotVersion.State.REJECTED
    may_enter = mine and found.playing and not found.competition
    tournaments = list(open_to_bots(user)[:_TOURNAMENTS]) if may_enter else []
    entries = Entrant.objects.filter(tournament__in=tournaments, version__bot=found)
    context = {
        "bot": found,
        "mine": mine,
        "may_change": mine and not closed,
        "inside": may_look_inside(found, user),
        "held_up": mine and why_held_up(found),
        "challenges": mine and [(c, score_of(c)) for c in challenges_of(found)[:_CHALLENGES]],
        "edition": edition,
        "editions": editions,
        "versions": [(version, ratings.get(version.id)) for version in versions],
        "rating": rating,
        "place": next((row.place for row in ranked if row == rating), None),
        "field": len(ranked),
        "plot": rating and plot(rating),
        "meetings": rating.head_to_head[:_OPPONENTS] if rating else [],
        "page": page,
        "seats": [(seat, Counter(faults_of(seat)).most_common()) for seat in page],
        "faulty": faulty.count(),
        "tournaments": tournaments,
        "entered": set(entries.values_list("tournament", flat=True)),
        "changing": checking or (placing and (found.connected or not found.remote)),
    }
    return render(request, "bots/bot.html", context)


@require_safe
@guard(Need.USER)
def source(request: HttpRequest, author: str, name: str, number: int) -> HttpResponse:
    found = opened(find(request, author, name), member(request))
    version = version_of(found, number)
    shown: dict[str, Any] = {"filename": version.filename, "text": version.source}
    if version.format == BotVersion.Format.ZIP:
        shown = _in_zip(Archive(version.content()), request.GET.get("file", MAIN))
    count = shown["text"].rstrip("\n").count("\n") + 1
    shown["lines"] = "\n".join(str(number) for number in range(1, count + 1))
    return render(request, "bots/source.html", {"bot": found, "version": version, **shown})


def _in_zip(archive: Archive, name: str) -> dict[str, Any]:
    sizes = archive.sizes()
    if name not in sizes:
        raise NotFound(_("This version has no such file."))
    files = [(each, size, size and each.endswith(".py")) for each, size in sizes.items()]
    try:
        return {"filename": name, "files": files, "text": archive.source(name)}
    except SourceError as error:
        return {"filename": name, "files": files, "text": "", "unreadable": error}


@require_safe
@guard(Need.USER)
def log(request: HttpRequest, author: str, name: str, played: str) -> HttpResponse:
    found = opened(find(request, author, name), member(request))
    match, logs = logs_of(found, played)
    return render(request, "bots/log.html", {"bot": found, "match": match, "logs": logs})
