"""Sets up a competition with entrants in the test database."""

from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.support.bots import FIRST, ready_bot
from tests.support.tournaments import make_user
from tournaments.authors.challenges import challenge
from tournaments.botplay import trials
from tournaments.competitions.competitors import join, submit_entry
from tournaments.competitions.setup import create_competition
from tournaments.matches.models import Match


def in_a_day():
    return (timezone.now() + timedelta(days=1)).isoformat()


def make_competition(by, **changes):
    data = {"name": "Games 101", "deadline": in_a_day(), "rules": {"max_games": 1}, "matches": 2}
    return create_competition(data=data | changes, by=by)


def entrant(competition, name, source=FIRST):
    """An account that has joined, with a working bot unless `source` is None."""
    user = make_user(name)
    join(code=competition.code, user=user, name=f"{name.title()} Student", agreed=True)
    if source:
        hand_in(competition, user, source)
    return user


def hand_in(competition, user, source=FIRST, *, tried=True, reason=None):
    file = SimpleUploadedFile("bot.py", source.encode())
    version = submit_entry(competition=competition, author=user, file=file)
    if tried:
        trials.store_verdict(version=version, reason=reason)
        version.refresh_from_db()
    return version


class CompetitionWorld:
    """For `World`: a competition that the owner runs and is in, and a bot that nothing holds."""

    def __init__(self, owner):
        self.competition = make_competition(owner)
        self.unjoined = make_competition(owner, name="Other")
        join(code=self.competition.code, user=owner, name="Olga", agreed=True)
        hand_in(self.competition, owner)
        ready_bot(owner, "spare")
        self.spare = ready_bot(owner, "spare", FIRST + "# later\n").bot
        self.spare.refresh_from_db()
        self.challenge = challenge(bot=self.spare, opponent="random", matches=1)
        # No worker of a test is to take it.
        Match.objects.filter(challenged__challenge=self.challenge).update(free_at=None)

    def ids(self):
        return {"competition_id": [self.competition.id], "challenge_id": [self.challenge.id]}

    def bodies(self):
        given = {"name": "Class", "deadline": in_a_day(), "table": 2, "house_code": False}
        return {
            "POST competitions/": given | {"rules": {"edition": "blast"}},
            "PATCH competitions/{competition_id}/": given,
            "POST competitions/join/": {"code": self.unjoined.code, "name": "O", "agree": True},
            "POST {bot_id}/challenges/": {"opponent": "random", "matches": 2, "version": 1},
            "PATCH bots/{bot_id}/": {"name": "renamed", "playing": 1, "on_ladder": False},
        }

    def pages(self):
        join_page = f"/competitions/join/?key={self.unjoined.code}"
        return [join_page, "/bots/olga/spare/", "/bots/olga/spare/rename/"]

    def typed(self, path):
        if path.endswith(f"/competitions/{self.competition.id}/delete/"):
            return {"confirm": self.competition.name}
        if path.endswith("/competitions/new/"):
            return {"deadline": in_a_day()[:16]}
        return {}
