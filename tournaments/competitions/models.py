from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from engine import Rules
from tournaments.accounts.models import User
from tournaments.core.models import Tournament
from tournaments.errors import Conflict, Forbidden, NotFound
from tournaments.keys import new_id, new_key
from tournaments.language import current_language

# A service that is up notices a deadline within seconds.
_NOTICED_WITHIN = timedelta(minutes=2)


class Competition(models.Model):
    class State(models.TextChoices):
        OPEN = "open", pgettext_lazy("a competition", "Open")
        CLOSED = "closed", pgettext_lazy("a competition", "Closed")
        FINAL = "final", gettext_lazy("Final under way")
        FINISHED = "finished", pgettext_lazy("a competition", "Finished")

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    name = models.CharField(max_length=120)
    organizer = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="competitions"
    )
    rules = models.JSONField()
    deadline = models.DateTimeField()
    # The final's seats at a table, and the most matches that it may play.
    table = models.PositiveIntegerField(default=2)
    matches = models.PositiveIntegerField(null=True)
    # Its bots may call the house bots' code.
    house_code = models.BooleanField(default=True)
    code = models.CharField(max_length=24, default=new_key, unique=True)
    # That of whoever made it, for its final, which a worker makes.
    language = models.CharField(max_length=20, default=current_language)
    # When the service found that the deadline had passed, and when the last trial had ended too.
    noticed_at = models.DateTimeField(null=True)
    frozen_at = models.DateTimeField(null=True)
    # It has none if fewer than two bots worked.
    final = models.OneToOneField(
        Tournament, null=True, on_delete=models.SET_NULL, related_name="competition"
    )
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def state(self) -> str:
        if self.frozen_at is None:
            return self.State.OPEN if timezone.now() < self.deadline else self.State.CLOSED
        playing = self.final is not None and self.final.state != Tournament.State.FINISHED
        return self.State.FINAL if playing else self.State.FINISHED

    @property
    def state_label(self) -> str:
        return str(self.State(self.state).label)

    @property
    def edition(self) -> str:
        """The built-in one that its rules start from, under which its ratings are kept."""
        return Rules.from_dict(self.rules).box.base

    @property
    def tables(self) -> list[tuple[Rules, int]]:
        """The rules and the number of players on its ladder, and in its final if they differ."""
        return [(Rules.from_dict(self.rules), seats) for seats in sorted({2, self.table})]

    @property
    def deadline_was_missed(self) -> bool:
        """Whether the service was down then, so that entrants may have been unable to submit."""
        return self.noticed_at is not None and self.noticed_at - self.deadline > _NOTICED_WITHIN

    def locked(self) -> "Competition":
        """Lock it until the transaction ends, and read it afresh."""
        if found := Competition.objects.select_for_update(no_key=True).filter(id=self.id).first():
            return found
        raise NotFound(_("There is no such competition."))

    def check_open(self) -> None:
        if self.state != self.State.OPEN:
            raise Conflict(_("The deadline has passed. Only the organizer can move it."))

    def admit_change(self, author: User) -> "Competition":
        """Before an author changes their bot. The lock keeps the change from passing the freeze."""
        competition = self.locked()
        if not competition.competitors.filter(user=author, removed=False).exists():
            raise Forbidden(_("You are not an entrant of %(name)s.") % {"name": self.name})
        competition.check_open()
        return competition


class Competitor(models.Model):
    """An account that has joined, and so agreed that the organizer reads its source and logs."""

    competition = models.ForeignKey(
        Competition, on_delete=models.CASCADE, related_name="competitors"
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="competing"
    )
    # For the marks. Only the organizer sees it.
    name = models.CharField(max_length=80)
    # The row stays, so that the code does not let them in again.
    removed = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["competition", "user"], name="joined_once")]
