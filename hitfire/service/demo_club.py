"""The sample club of `hitfire demo`: a season under way, and tonight's regulars to tick off."""

import random
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from hitfire.service.demo_venue import STAFF
from tournaments.accounts.models import User
from tournaments.clubs.regulars import tick_off
from tournaments.clubs.reruns import run_again
from tournaments.clubs.seasons import create_season
from tournaments.clubs.settings import create_club
from tournaments.core.lookups import latest_round
from tournaments.core.models import Tournament
from tournaments.core.spec import read_spec
from tournaments.keyring.clubs import set_door
from tournaments.members.lookups import own_clubs
from tournaments.members.models import Club, Member
from tournaments.rounds.course import start_round, start_tournament
from tournaments.rounds.creation import create_tournament
from tournaments.sheet.games import record_game

_BIRDS = (
    "Avocet Bittern Crane Dunlin Egret Finch Godwit Heron Ibis Jay Kestrel Linnet Merlin Nightjar "
    "Osprey Plover"
)
_CLUB = {"name": "Sample Club", "about": "A made-up club that meets once a week, with real cards."}
_EVENING = {
    "name": "Club night 1",
    "registration": True,
    "rules": {"edition": "classic", "stacking": True, "max_games": 1},
    "stages": [{"format": "swiss", "table": 4, "rounds": 2, "real_cards": True}],
}
_PLAYED, _FIELD = 4, 12


def begin_demo_club() -> str:
    """Set the club up if need be, and say how to see it as a member."""
    staff, _ = User.objects.get_or_create(username=STAFF)
    club = own_clubs(staff).first() or _set_up(staff)
    member = club.members.filter(erased=False).order_by("name").first()
    theirs = f", and one member's private link is {member.path}" if member else ""
    return f"The sample club is at {reverse('club', args=[club.id])}{theirs}"


@transaction.atomic
def _set_up(staff: User) -> Club:
    club, luck = create_club(data=_CLUB, by=staff), random.Random(1)
    season = create_season(club=club, data={"name": "Season 1", "best": 3, "bonus": [3, 1]})
    set_door(club=club, is_open=True)
    members = [Member.objects.create(club=club, name=name).id for name in _BIRDS.split()]
    evening = create_tournament(spec=read_spec(_EVENING | {"season": season.id}), by=staff)
    for weeks_ago in range(_PLAYED, 0, -1):
        tick_off(tournament=evening, member_ids=luck.sample(members, _FIELD), by=staff)
        start_tournament(tournament=evening)
        then, row = (
            timezone.now() - timedelta(weeks=weeks_ago),
            Tournament.objects.filter(id=evening.id),
        )
        row.update(created_at=then, started_at=then)
        _play(evening, luck, staff)
        row.update(finished_at=then + timedelta(hours=2))
        evening = run_again(tournament=evening, data={}, by=staff)
    return club


def _play(evening: Tournament, luck: random.Random, staff: User) -> None:
    while (round := latest_round(evening)) and round.state != round.State.FINISHED:
        for match in start_round(round=round).matches.order_by("table"):
            hands = [0, *(luck.randrange(10, 70) for _ in range(3))]
            luck.shuffle(hands)
            record_game(match=match, number=1, hands=hands, by=staff)
