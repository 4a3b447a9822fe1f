"""Finds the matches that count, moves ratings by them, and forgets the ladder's old ones."""

from itertools import permutations

from django.db import transaction
from django.db.models import F

from engine import HOUSE_BOTS
from engine.editions import BUILT_IN
from tournaments.core.models import Tournament
from tournaments.feeds.models import Chunk
from tournaments.ladder.models import (
    Meeting,
    Point,
    RatedMatch,
    SeenTournament,
    lock_ladder,
)
from tournaments.ladder.standings import entered_bots, ladder_rules, seat_ratings
from tournaments.matches.models import Match
from tournaments.matches.play import of_sort
from tournaments.standings.skills import Skill, after_match

# Of those arranged for one bot in one edition.
KEPT_MATCHES = 50
# The sweeper does this, and must soon be back at its alarms.
_BATCH = 12
_POINT_EVERY = 5


def take_in_tournament() -> bool:
    """Look through one tournament, and say whether there was any.

    Whoever chose a seed knows the deals, and nobody can check what they cannot see, so only
    public tournaments with no seed count. They count at their end, when corrections are in.
    """
    tournament = Tournament.objects.filter(
        state=Tournament.State.FINISHED,
        visibility=Tournament.Visibility.PUBLIC,
        seed="",
        seen_by_ladder=None,
    ).first()
    if tournament is None:
        return False
    entered = set(entered_bots().values_list("id", flat=True))
    theirs = Match.objects.filter(tournament=tournament, seats__version__bot__in=entered_bots())
    matches = Match.objects.filter(of_sort(real_cards=False), id__in=theirs).order_by("finished_at")
    rated = [
        RatedMatch(match=match, edition=match.edition)
        for match in matches.prefetch_related("seats__version")
        if _counts(match, entered)
    ]
    with transaction.atomic():
        SeenTournament.objects.get_or_create(tournament=tournament)
        RatedMatch.objects.bulk_create(rated, ignore_conflicts=True)
    return True


def _counts(match: Match, entered: set[str]) -> bool:
    seats = match.seats.all()
    return (
        match.state == Match.State.FINISHED
        and match.edition in BUILT_IN
        and match.rules == ladder_rules(match.edition)
        # An organizer can hand out a forfeit.
        and not match.result.get("forfeited")
        and all(seat.version or seat.bot in HOUSE_BOTS for seat in seats)
        and len({seat.bot for seat in seats}) == len(seats)
        and all(seat.version.bot_id in entered for seat in seats if seat.version)
    )


def count_matches() -> int:
    """Rate some of the finished matches that have not been, and say how many."""
    finished = RatedMatch.objects.filter(counted=False, match__state=Match.State.FINISHED)
    if not finished.exists():
        return 0
    with transaction.atomic():
        lock_ladder()
        batch = list(finished.order_by("id").prefetch_related("match__seats")[:_BATCH])
        for rated in batch:
            _count(rated.match, rated.edition)
        RatedMatch.objects.filter(id__in=[rated.id for rated in batch]).update(counted=True)
        for subject, edition in {(r.subject, r.edition) for r in batch if r.subject}:
            _forget_old(subject, edition)
    return len(batch)


def _count(match: Match, edition: str) -> None:
    places: list[int] = match.result["places"]
    ratings = seat_ratings(match, edition)
    skills = after_match([Skill(rating.mu, rating.sigma) for rating in ratings], places)
    for rating, skill, place in zip(ratings, skills, places, strict=True):
        rating.mu, rating.sigma = skill
        rating.matches += 1
        rating.wins += place == 1
        rating.save(update_fields=["mu", "sigma", "matches", "wins"])
        if rating.matches < _POINT_EVERY or rating.matches % _POINT_EVERY == 0:
            Point.objects.create(rating=rating, matches=rating.matches, **skill._asdict())
    for (rating, mine), (other, theirs) in permutations(zip(ratings, places, strict=True), 2):
        how = "level" if mine == theirs else "ahead" if mine < theirs else "behind"
        if not Meeting.objects.filter(rating=rating, other=other).update(**{how: F(how) + 1}):
            Meeting.objects.create(rating=rating, other=other, **{how: 1})


def _forget_old(subject: str, edition: str) -> None:
    counted = RatedMatch.objects.filter(subject=subject, edition=edition, counted=True)
    if old := [rated.match for rated in counted.order_by("-id")[KEPT_MATCHES:]]:
        Chunk.objects.filter(stream__in=[match.stream for match in old]).delete()
        Match.objects.filter(id__in=[match.id for match in old]).delete()
