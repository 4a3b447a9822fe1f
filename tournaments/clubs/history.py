"""What a club and each of its members have played, as one visitor may see it."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from tournaments.accounts.models import User
from tournaments.core.models import Tournament
from tournaments.ledger.models import Placing, Result
from tournaments.ledger.tables import points_for
from tournaments.members.lookups import holder_of, is_staff
from tournaments.members.models import Club, Member, Season
from tournaments.names import plain


@dataclass(frozen=True)
class Viewer:
    """One of a club's staff, a member who shows their link's key, or a stranger."""

    club: Club
    is_staff: bool
    member: Member | None

    @classmethod
    def of(cls, club: Club, user: User | None, key: str) -> "Viewer":
        member = holder_of(key)
        return cls(
            club, is_staff(user, club.id), member if member and member.club == club else None
        )

    @property
    def is_insider(self) -> bool:
        return self.is_staff or self.member is not None

    def tournaments(self) -> QuerySet[Tournament]:
        """Latest first. A member sees the unlisted ones, and private ones that they entered."""
        found = self.club.tournaments.annotate(at=Coalesce("started_at", "starts_at", "created_at"))
        if self.member and not self.is_staff:
            theirs = Q(id__in=self.member.entries.values("tournament"))
            found = found.filter(theirs | ~Q(visibility=Tournament.Visibility.PRIVATE))
        elif not self.is_staff:
            found = found.filter(visibility=Tournament.Visibility.PUBLIC)
        return found.order_by("-at", "id")

    def seasons(self) -> QuerySet[Season]:
        """Latest first. A stranger sees none that has a private tournament."""
        seasons = self.club.seasons.all()
        private = Tournament.Visibility.PRIVATE
        return seasons if self.is_insider else seasons.exclude(tournaments__visibility=private)


@dataclass(frozen=True)
class Evening:
    """`points` are those that it is worth in its season, if it counts for one."""

    tournament: Tournament
    place: int
    field: int
    points: int | None


@dataclass(frozen=True)
class Rivalry:
    """How often a member came ahead of, level with and behind another at one table."""

    opponent: Member
    ahead: int
    level: int
    behind: int


def evenings(member: Member, viewer: Viewer) -> list[Evening]:
    """Their finished tournaments, latest first."""
    placings = Placing.objects.filter(
        entrant__member=member, entrant__tournament__in=viewer.tournaments().values("id")
    ).select_related("entrant__tournament__season", "entrant__tournament__final_of")
    found = []
    for placing in placings.order_by("-entrant__tournament__started_at"):
        cup, standing = placing.entrant.tournament, (placing.place, placing.field)
        season = None if hasattr(cup, "final_of") else cup.season
        found.append(
            Evening(cup, *standing, points_for(*standing, season.bonus) if season else None)
        )
    return found


def rivalries(member: Member) -> list[Rivalry]:
    """Those whom they have met most often first."""
    own = dict(member.results.values_list("match", "place"))
    others = Result.objects.filter(match__in=member.results.values("match")).exclude(member=member)
    tallies: dict[str, Counter[int]] = defaultdict(Counter)
    for match, opponent, place in others.values_list("match", "member", "place"):
        tallies[opponent][(place > own[match]) - (place < own[match])] += 1
    found = [
        Rivalry(opponent, *(tallies[opponent.id][side] for side in (1, 0, -1)))
        for opponent in Member.objects.filter(id__in=tallies)
    ]
    return sorted(found, key=lambda r: (-r.ahead - r.level - r.behind, plain(r.opponent.name)))
