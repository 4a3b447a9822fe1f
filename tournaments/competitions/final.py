"""Freezes a competition's versions after its deadline, and starts its final.

From the deadline on no author can change their bot, so it does not matter how late this runs.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.bots.lookups import entry_for
from tournaments.bots.models import BotVersion
from tournaments.competitions.models import Competition
from tournaments.competitions.spec import final_plan
from tournaments.core.models import Tournament
from tournaments.core.spec import read_spec
from tournaments.formats.rated import fewest_matches
from tournaments.formats.types import RANKING
from tournaments.rounds.course import start_tournament
from tournaments.rounds.creation import create_tournament


def on_trial() -> QuerySet[BotVersion]:
    """Those of a competition arrived in time, so its final waits for their verdicts."""
    return BotVersion.objects.filter(bot__on_ladder=True, state=BotVersion.State.CHECKING)


def due() -> QuerySet[Competition]:
    closed = Competition.objects.filter(frozen_at=None, deadline__lte=timezone.now())
    waits = Exists(on_trial().filter(bot__competition=OuterRef("pk")))
    return closed.filter(Q(noticed_at=None) | ~waits)


def close_due() -> None:
    """Doing so twice changes nothing."""
    for competition in due():
        with transaction.atomic():
            _close(competition.locked())


def _close(competition: Competition) -> None:
    if competition.state != Competition.State.CLOSED:
        return
    competition.noticed_at = competition.noticed_at or timezone.now()
    if not on_trial().filter(bot__competition=competition).exists():
        competition.frozen_at = timezone.now()
        with translation.override(competition.language):
            competition.final = _start_final(competition)
    competition.save(update_fields=["noticed_at", "frozen_at", "final"])


def _start_final(competition: Competition) -> Tournament | None:
    working = competition.bots.filter(on_ladder=True).exclude(playing=None)
    field = working.select_related("author", "playing").defer("playing__source")
    bots = {bot.full_name: entry_for(bot) for bot in field.order_by("author__username")}
    if len(bots) < 2:
        return None
    # Nobody knew the size of the field when these were set.
    table = min(competition.table, len(bots))
    fewest = fewest_matches(final_plan(table, None), len(bots))
    matches = competition.matches and max(competition.matches, fewest)
    spec = read_spec(
        {
            "name": _("%(name)s: final") % {"name": competition.name},
            "visibility": Tournament.Visibility.PRIVATE.value,
            "rules": competition.rules,
            "entrants": [{"name": name, "bot": name} for name in bots],
            "stages": [{"format": RANKING, "table": table, "matches": matches}],
        }
    )
    final = create_tournament(spec=spec, by=competition.organizer, bots=bots)
    return start_tournament(tournament=final)
