"""Turns what a tournament's feed has gained into deliveries.

A feed holds no draft, and no result before spectators see it, so nothing is posted early.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from tournaments.core.lookups import published_rounds
from tournaments.core.models import Round, Tournament
from tournaments.feeds import store
from tournaments.matches.models import Match
from tournaments.outbox import chat, mail
from tournaments.outbox.models import Bookmark, Delivery, Webhook
from tournaments.outbox.webhooks import is_active, lane_of
from tournaments.results.standings import work_out_standings
from tournaments.snapshot import snapshot

Json = dict[str, Any]
Kind, Topic = Delivery.Kind, Webhook.Topic

_NEWS = {
    "round_published": (Topic.DRAWS, Kind.DRAW),
    "round_taken_back": (Topic.DRAWS, Kind.TAKEN_BACK),
    "match_finished": (Topic.RESULTS, Kind.RESULT),
    "finished": (Topic.STANDINGS, Kind.STANDINGS),
    "announcement": (Topic.ANNOUNCEMENTS, Kind.ANNOUNCEMENT),
}
_ROWS_OF_STANDINGS = 100
_HISTORY_AFTER = timedelta(hours=1)


def unread() -> QuerySet[Tournament]:
    """The tournaments that somebody is to hear of, and whose feeds have moved on."""
    heard = Q(id__in=Webhook.objects.values("tournament"))
    heard |= Q(club__in=Webhook.objects.values("club"))
    if settings.SENDS_EMAIL:
        heard |= Q(email_draws=True, state=Tournament.State.RUNNING)
    return Tournament.objects.filter(
        heard, Q(bookmark=None, seq__gt=0) | Q(seq__gt=F("bookmark__seq"))
    )


def collect(tournament_id: str) -> None:
    """Read a page of the feed with no lock. Only one of two who read the same page saves it."""
    with snapshot():
        if (tournament := unread().filter(id=tournament_id).first()) is None:
            return
        bookmark = Bookmark.objects.filter(tournament=tournament).first()
        after = bookmark.seq if bookmark else 0
        ended = tournament.finished_at
        # An old tournament that is brought into a club is no news.
        is_history = not bookmark and ended and ended < timezone.now() - _HISTORY_AFTER
        events = [] if is_history else store.read(tournament.stream, after).events
        deliveries = list(_deliveries(tournament, events))
    with transaction.atomic():
        Bookmark.objects.get_or_create(tournament=tournament)
        unmoved = Bookmark.objects.filter(tournament=tournament, seq=after)
        if not unmoved.update(seq=events[-1]["seq"] if events else tournament.seq):
            return
        # An erasure since the reading would be undone by the names that were read.
        later = store.read(tournament.stream, tournament.seq).events
        if any(event["type"] == "erased" for event in later):
            transaction.set_rollback(True)
            return
        Delivery.objects.bulk_create(deliveries, batch_size=500)


def _deliveries(tournament: Tournament, events: list[store.Event]) -> Iterator[Delivery]:
    theirs = Q(tournament=tournament)
    if tournament.club_id and tournament.visibility != Tournament.Visibility.PRIVATE:
        theirs |= Q(club=tournament.club_id)
    webhooks = list(filter(is_active, Webhook.objects.filter(theirs)))
    for event in events:
        if event["type"] not in _NEWS:
            continue
        (topic, kind), at = _NEWS[event["type"]], datetime.fromtimestamp(event["at"], UTC)
        if kind == Kind.DRAW and tournament.email_draws and (round := _round(tournament, event)):
            yield from mail.for_draw(tournament, round)
        # An event's time is rounded to the millisecond.
        since = at + timedelta(milliseconds=1)
        hearing = [one for one in webhooks if topic in one.topics and one.created_at <= since]
        if not hearing or (facts := _facts(tournament, kind, event)) is None:
            continue
        data = {"tournament": _about(tournament), "seq": event["seq"], **facts}
        for webhook in hearing:
            where = {"lane": lane_of(webhook), "tournament": tournament, "webhook": webhook}
            for piece in chat.pieces(webhook, kind, data):
                yield Delivery(kind=kind, data=piece, created_at=at, **where)


def _about(tournament: Tournament) -> Json:
    path = reverse("tournament", args=[tournament.id])
    url = settings.PUBLIC_URL + path if settings.PUBLIC_URL else None
    return {"id": tournament.id, "name": tournament.name, "url": url}


def _facts(tournament: Tournament, kind: str, event: store.Event) -> Json | None:
    """None for an event that has been undone since."""
    if kind == Kind.DRAW:
        round = _round(tournament, event)
        return _draw(tournament, round) if round else None
    if kind == Kind.RESULT:
        return _result(event)
    if kind == Kind.STANDINGS and tournament.state == Tournament.State.FINISHED:
        rows = work_out_standings(tournament)[:_ROWS_OF_STANDINGS]
        standings = [{"place": row.place, "name": row.name, "points": row.points} for row in rows]
        return {"winner": event["winner"], "standings": standings}
    if kind == Kind.TAKEN_BACK:
        return {"title": event["title"]}
    return {"text": event["text"]} if event.get("text") else None


def _round(tournament: Tournament, event: store.Event) -> Round | None:
    rounds = published_rounds(tournament.id).select_related("stage")
    round = rounds.filter(stage__number=event["stage"], number=event["round"]).first()
    # One that was drawn later is another draw, with an event of its own.
    return round if round and round.drawn_at.timestamp() <= event["at"] + 0.001 else None


def _where(round: Round) -> Json:
    return {"stage": round.stage.number, "round": round.number, "title": round.title}


def _draw(tournament: Tournament, round: Round) -> Json:
    matches = round.matches.filter(copy=0).order_by("table").only("id", "table", "round")
    tables = [
        {"match": m.id, "table": m.table, "seats": [{"name": s.name} for s in m.seats.all()]}
        for m in matches.prefetch_related("seats")
    ]
    byes = list(tournament.entrants.filter(number__in=round.byes).values("name"))
    return {**_where(round), "tables": tables, "byes": byes}


def _result(event: store.Event) -> Json | None:
    found = Match.objects.filter(id=event["match"]).select_related("round__stage")
    match = found.defer("checkpoint", "script", "round__stage__players").first()
    if match is None or match.round is None:
        return None
    lines = zip(match.seats.all(), event["totals"], event["places"], strict=True)
    seats = [{"name": seat.name, "total": total, "place": place} for seat, total, place in lines]
    return {**_where(match.round), "match": match.id, "table": match.table, "seats": seats}
