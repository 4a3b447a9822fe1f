"""Members' ratings, which follow from their results in the order that those were played."""

from collections.abc import Collection
from datetime import datetime
from itertools import groupby

from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce

from launcher import rows
from tournaments.ledger.models import Result
from tournaments.members.models import START, START_SIGMA, Member
from tournaments.standings.skills import after_match

# People change, so each match widens a rating's standard deviation before it narrows it.
_DRIFT = 8.0


def rate_from(club_id: str, start: datetime, *, also: Collection[str] = ()) -> None:
    """Rate a locked club's results from `start` on. `also` are members who have lost some."""
    results = list(Result.objects.filter(club=club_id, at__gte=start))
    concerned = {*also, *(result.member_id for result in results)}
    earlier = Result.objects.filter(member=OuterRef("id"), at__lt=start)
    last = earlier.reverse()[:1]
    counts = earlier.order_by().values("member").annotate(n=Count("id")).values("n")
    before = Member.objects.filter(id__in=concerned).annotate(
        rating_then=Coalesce(Subquery(last.values("rating")), START),
        sigma_then=Coalesce(Subquery(last.values("sigma")), START_SIGMA),
        matches_then=Coalesce(Subquery(counts), 0),
    )
    members = {member.id: member for member in before}
    for member in members.values():
        member.rating, member.sigma = member.rating_then, member.sigma_then
        member.matches = member.matches_then
    changed = []
    for _match, seats in groupby(results, lambda result: result.match):
        table = [(result, members[result.member_id]) for result in seats]
        skills = [(member.rating, member.sigma) for _, member in table]
        after = after_match(skills, [result.place for result, _ in table], drift=_DRIFT)
        for (result, member), skill in zip(table, after, strict=True):
            member.rating, member.sigma = skill
            member.matches += 1
            if (result.rating, result.sigma) != skill:
                result.rating, result.sigma = skill
                changed.append(result)
    rows.update(changed, ["rating", "sigma"])
    rows.update(list(members.values()), ["rating", "sigma", "matches"])
