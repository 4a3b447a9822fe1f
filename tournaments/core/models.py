from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from engine.language import numeral
from tournaments.formats.types import CARDS, RANKING, SHARES, StagePlan, format_name
from tournaments.keys import new_id, new_key, new_secret
from tournaments.language import current_language
from tournaments.members.models import Club, Member, Season


class TableKind(models.TextChoices):
    DIGITAL = "digital", _("The engine holds the cards")
    PHYSICAL = "physical", _("People hold real cards")
    OPERATED = "operated", _("Real cards, with an operator for a bot")


class Player(models.Model):
    """A person, across tournaments. A walk-in has no account."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    name = models.CharField(max_length=80)
    # Only an address that an organizer stands for: see players.py.
    email = models.EmailField(blank=True, db_index=True)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="player"
    )


class Tournament(models.Model):
    class State(models.TextChoices):
        OPEN = "open", _("Not started")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", pgettext_lazy("a tournament", "Finished")

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public")
        UNLISTED = "unlisted", _("Unlisted")
        PRIVATE = "private", _("Private")

    class Away(models.TextChoices):
        STAND_IN = "stand-in", _("A bot plays until they return")
        FORFEIT = "forfeit", _("They forfeit the match")

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    name = models.CharField(max_length=120)
    description = models.TextField(blank=True)
    place = models.CharField(max_length=200, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PUBLIC)
    rules = models.JSONField()
    # What the organizer chose, if anything. It is shown once the tournament is over.
    seed = models.CharField(max_length=200, blank=True)
    secret = models.CharField(max_length=64, default=new_secret)
    pace = models.FloatField(default=0)
    duplicate = models.BooleanField(default=False)
    # Rounds are drafted, published and started with nobody's help.
    automatic = models.BooleanField(default=False)
    move_seconds = models.PositiveIntegerField(default=30)
    away = models.CharField(max_length=10, choices=Away, default=Away.STAND_IN)
    commentator_key = models.CharField(max_length=24, blank=True)
    commentator_delay = models.PositiveIntegerField(default=120)
    # People may enter by its link. That of a private tournament needs the key.
    registration = models.BooleanField(default=False)
    join_key = models.CharField(max_length=24, default=new_key)
    # Authors may enter their own bots.
    takes_bots = models.BooleanField(default=False)
    # Whoever enters by themselves beyond this many goes on the waiting list.
    cap = models.PositiveIntegerField(null=True)
    # As planned. With an end, the rounds' time limits are fitted to it.
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    club = models.ForeignKey(Club, null=True, on_delete=models.SET_NULL, related_name="tournaments")
    season = models.ForeignKey(
        Season, null=True, on_delete=models.SET_NULL, related_name="tournaments"
    )
    # In the code with which its entrants check themselves in. Blank while there is none.
    door_key = models.CharField(max_length=24, blank=True)
    # What every player's page and the projector show, until it is replaced or taken down.
    announcement = models.CharField(max_length=280, blank=True)
    email_draws = models.BooleanField(default=False)
    # That of whoever made it, for emails to entrants whose own is not known.
    language = models.CharField(max_length=20, default=current_language)
    # The last event of its feed. Every change that anybody can see moves it.
    seq = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    @property
    def stream(self) -> str:
        return f"t:{self.id}"

    @property
    def door_path(self) -> str:
        return self.door_key and reverse("door", args=[self.door_key])


class Role(models.Model):
    class Kind(models.TextChoices):
        ORGANIZER = "organizer", _("Organizer")
        SCOREKEEPER = "scorekeeper", _("Scorekeeper")
        STAFF = "staff", _("Venue staff")

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="roles")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="roles"
    )
    kind = models.CharField(max_length=12, choices=Kind)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user", "kind"], name="role_once")
        ]


class Entrant(models.Model):
    """A person or a bot in one tournament."""

    class Status(models.TextChoices):
        ACTIVE = "active", _("Active")
        WAITING = "waiting", _("On the waiting list")
        ABSENT = "absent", _("Did not check in")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="entrants")
    # Draws know an entrant by this, so that they come out the same in any database.
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=80)
    player = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="entries")
    # In a club's tournament: see membership.py.
    member = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="entries")
    # A house bot's name, or author/name with a version. Blank for a person.
    bot = models.CharField(max_length=80, blank=True)
    version = models.ForeignKey(
        "bots.BotVersion", null=True, on_delete=models.PROTECT, related_name="entries"
    )
    seed = models.PositiveIntegerField(null=True)
    club = models.CharField(max_length=80, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    key = models.CharField(max_length=24, default=new_key, unique=True)
    # As it was typed for this tournament. Only its organizers see it.
    email = models.EmailField(blank=True)
    # For their emails. It is known only if they registered themselves.
    language = models.CharField(max_length=20, blank=True)
    checked_in = models.BooleanField(default=True)
    # The number of the table that they always sit at, such as an accessible one.
    fixed_table = models.PositiveIntegerField(null=True)
    # The name is a placeholder, which stands for nobody outside this tournament.
    erased = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="entrant_number_once")
        ]


def _shares() -> str:
    return SHARES


class Stage(models.Model):
    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="stages")
    number = models.PositiveIntegerField()
    format = models.CharField(max_length=20)
    table = models.PositiveIntegerField()
    round_count = models.PositiveIntegerField(null=True)
    # The most that a ranking stage may play.
    match_count = models.PositiveIntegerField(null=True)
    advance = models.PositiveIntegerField(null=True)
    cut = models.PositiveIntegerField(null=True)
    tiebreaks = models.JSONField(default=list)
    # How a table's result becomes match points: a name, or a list of points by place.
    points = models.JSONField(default=_shares)
    # People at this stage's tables hold real cards, rather than phones.
    real_cards = models.BooleanField(default=False)
    # The time limit of each of its matches.
    minutes = models.PositiveIntegerField(null=True)
    # Entrants' numbers, best seed first. Empty until the stage's first round is drawn.
    players = models.JSONField(default=list)
    # By entrant's number, each time that the organizer gave or took match points: its `points`,
    # and the latest `round` at the time, if known.
    adjustments = models.JSONField(default=dict)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="stage_number_once")
        ]

    @property
    def plan(self) -> StagePlan:
        size = (self.table, self.round_count, self.advance, self.cut)
        points = self.points if isinstance(self.points, str) else tuple(self.points)
        return StagePlan(self.format, *size, tuple(self.tiebreaks), points, self.match_count)

    @property
    def duplicate(self) -> bool:
        """Whether its bots play each deal once from each seat."""
        return self.format == RANKING or self.tournament.duplicate

    @property
    def adjusted(self) -> dict[int, float]:
        """All that the organizer gave or took, by entrant's number."""
        return {
            int(number): round(sum(change["points"] for change in changes), 2)
            for number, changes in self.adjustments.items()
        }

    @property
    def summary(self) -> str:
        name = format_name(self.format)
        parts = [
            gettext("%(format_words)s at tables of %(number)s")
            % {"format_words": name, "number": self.table}
        ]
        if rounds := self.round_count:
            parts.append(
                ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds}
            )
        if self.match_count:
            parts.append(
                gettext("up to %(number)s matches") % {"number": numeral(self.match_count)}
            )
        if self.points == CARDS:
            parts.append(gettext("card points"))
        elif self.points != SHARES:
            by_place = "-".join(map(str, self.points))
            # Translators: the match points for each place, as in "points 5-3-2-1".
            parts.append(gettext("points %(number)s") % {"number": by_place})
        if self.advance:
            parts.append(gettext("%(number)s from each table") % {"number": self.advance})
        if self.cut:
            parts.append(gettext("the best %(number)s go on") % {"number": self.cut})
        return ", ".join(parts)


class Round(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RUNNING = "running", _("Running")
        FINISHED = "finished", pgettext_lazy("a round", "Finished")

    stage = models.ForeignKey(Stage, on_delete=models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=80)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    # Entrants' numbers.
    byes = models.JSONField(default=list)
    drawn_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["stage__number", "number"]
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="round_once")]
