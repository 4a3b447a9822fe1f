"""Arranges the ladder's own matches, a few at a time, until every version has had its due."""

import random
from collections import Counter
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from tournaments.botplay import leases
from tournaments.botplay.leases import over_share
from tournaments.ladder.models import RatedMatch, Rating, lock_ladder
from tournaments.ladder.standings import (
    current_ratings,
    ladder_rules,
    rated_bots,
    take_in_newcomers,
)
from tournaments.matches.models import Match, Seat
from tournaments.matches.start import start_matches

# Per version and edition.
FIRST_MATCHES = 200
MATCHES_A_DAY = 20
MOST_MATCHES = 1000

_AT_ONCE = 12
# Few enough that a slow bot is over its author's share before it has filled the queue.
_AT_ONCE_PER_BOT = 6
# A remote bot's matches are saved move by move, by the workers that people's tables wait for.
_REMOTE_AT_ONCE = 2
# An opponent this many points away is drawn half as often as an equal one.
_REACH = 200


def allowance(rating: Rating) -> int:
    days = (timezone.now() - rating.created_at).days
    return min(FIRST_MATCHES + MATCHES_A_DAY * days, MOST_MATCHES)


def arrange_matches() -> int:
    """Top up the ladder's matches unless others are waiting, and say how many were added."""
    if not settings.LADDER or not rated_bots().exists():
        return 0
    take_in_newcomers()
    if leases.waiting().filter(priority__lt=leases.LADDER).exists() or not _pairs():
        return 0
    with transaction.atomic():
        lock_ladder()
        pairs = _pairs()
        start_matches(None, [_store(*pair) for pair in pairs])
    return len(pairs)


def _available() -> QuerySet[Rating]:
    ratings = current_ratings().exclude(version__bot__author__in=over_share().values("author"))
    ratings = ratings.exclude(competition__deadline__lte=timezone.now())
    return ratings.select_related("version__bot").defer("version__source", "version__reason")


def _pairs() -> list[tuple[Rating, Rating, int]]:
    """Each time the version with the fewest matches, an opponent for it, and its rank."""
    under_way = RatedMatch.objects.filter(counted=False).exclude(subject="")
    running = list(under_way.values_list("subject", "match__runner"))
    busy = Counter(subject for subject, _ in running)
    remote = sum(runner == Match.Runner.LIVE for _, runner in running)
    room = {False: _AT_ONCE - (len(running) - remote), True: _REMOTE_AT_ONCE - remote}
    field = [rating for rating in _available() if not _away(rating)]
    # A competition's house bots are only opponents.
    due = [rating for rating in field if rating.version or not rating.competition_id]
    pairs = []
    while due := [
        rating
        for rating in due
        if rating.arranged < allowance(rating)
        and room[_remote(rating)] > 0
        and busy[rating.name] < (1 if _remote(rating) else _AT_ONCE_PER_BOT)
    ]:
        subject = min(due, key=_rank)
        opponent = _opponent(subject, field)
        pairs.append((subject, opponent, _rank(subject)))
        subject.arranged += 1
        opponent.arranged += 1
        busy[subject.name] += 1
        room[_remote(subject)] -= 1
    return pairs


def _rank(rating: Rating) -> int:
    """Lower goes first: fewer matches, and then a submitted bot before a house bot."""
    return 2 * rating.arranged + (rating.version is None)


def _remote(rating: Rating) -> bool:
    return rating.version is not None and rating.version.bot.remote


def _away(rating: Rating) -> bool:
    return rating.version is not None and _remote(rating) and not rating.version.bot.connected


def _opponent(subject: Rating, field: Sequence[Rating]) -> Rating:
    others = [
        other
        for other in field
        if (other.edition, other.competition_id) == (subject.edition, subject.competition_id)
        and other != subject
        and not _remote(other)
    ]
    if _remote(subject) or subject.version is None:
        others = [other for other in others if other.version is None]
    weights = [1 / (1 + ((other.mu - subject.mu) / _REACH) ** 2) for other in others]
    return random.choices(others, weights)[0]


def _store(subject: Rating, opponent: Rating, rank: int) -> Match:
    runner = Match.Runner.SANDBOX if subject.version else Match.Runner.HOUSE
    match = Match.objects.create(
        label=gettext_noop("Ladder"),
        rules=subject.competition.rules if subject.competition else ladder_rules(subject.edition),
        runner=Match.Runner.LIVE if _remote(subject) else runner,
        priority=leases.LADDER + rank,
    )
    Seat.objects.bulk_create(
        Seat(match=match, index=index, name=one.name, bot=one.name, version_id=one.version_id)
        for index, one in enumerate(random.sample([subject, opponent], 2))
    )
    RatedMatch.objects.create(match=match, edition=subject.edition, subject=subject.name)
    Rating.objects.filter(id__in=[subject.id, opponent.id]).update(arranged=F("arranged") + 1)
    return match
