"""The sample competition of `hitfire demo`, which a visitor can join with a bot of their own."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from hitfire.service.demo_venue import STAFF
from tournaments.accounts.models import User
from tournaments.competitions.setup import create_competition


def begin_demo_competition() -> str:
    """Open one unless one is open, and say how to join it."""
    staff, now = User.objects.get(username=STAFF), timezone.now()
    keys = {
        "name": "Sample Class",
        "deadline": (now + timedelta(weeks=1)).isoformat(),
        "rules": {"edition": "mega-hit"},
    }
    found = staff.competitions.filter(deadline__gt=now).first()
    code = (found or create_competition(data=keys, by=staff)).code
    return f"To join the bots' competition, open {reverse('competition-join', query={'key': code})}"
