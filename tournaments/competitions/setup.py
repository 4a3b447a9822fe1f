"""An organizer makes, changes and deletes a competition."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import jobs
from tournaments.accounts.models import User
from tournaments.authors.upkeep import delete_bots_of, erase_bot
from tournaments.botplay import trials
from tournaments.bots.models import BotVersion
from tournaments.competitions.models import Competition
from tournaments.competitions.spec import COMPETITION, check_final
from tournaments.core.inputs import read_inputs
from tournaments.core.sections import Section
from tournaments.core.spec import read_rules
from tournaments.errors import Conflict, Refused
from tournaments.keys import new_key
from tournaments.ladder.models import lock_ladder
from tournaments.matches.lookups import delete_matches
from tournaments.matches.models import Match, Seat
from tournaments.rounds.settings import delete_tournament


def create_competition(*, data: Any, by: User) -> Competition:
    top = Section(data, (*COMPETITION, "rules"))
    rules = read_rules(top, {}).to_dict()
    competition = Competition(organizer=by, rules=rules, **read_inputs(top, COMPETITION))
    _check_deadline(competition)
    check_final(competition)
    competition.save()
    return competition


@transaction.atomic
def change_competition(*, competition: Competition, changes: Any) -> Competition:
    """Once the final has begun, a change that bears on it needs `discard_final`."""
    competition = competition.locked()
    top = Section(changes, (*COMPETITION, "rules", "discard_final"))
    wanted = read_inputs(top, COMPETITION, partial=True)
    wanted["rules"] = read_rules(top, competition.rules).to_dict()
    changed = {key for key, value in wanted.items() if value != getattr(competition, key)}
    if "rules" in changed and competition.bots.exists():
        raise Conflict(_("Bots have been submitted for these rules, so they stay."), key="rules")
    for key in changed:
        setattr(competition, key, wanted[key])
    check_final(competition)
    if "deadline" in changed:
        _check_deadline(competition)
        competition.noticed_at = None
    if competition.frozen_at and (top.flag("discard_final") or changed - {"name"}):
        _discard_final(competition, agreed=top.flag("discard_final"))
    competition.save()
    if "house_code" in changed:
        _try_again(competition)
    return competition


@transaction.atomic
def close_now(*, competition: Competition) -> Competition:
    """Move the deadline to this moment, unless it has passed."""
    competition = competition.locked()
    if competition.state == Competition.State.OPEN:
        competition.deadline = timezone.now()
        competition.save(update_fields=["deadline"])
        jobs.close_competitions()
    return competition


def replace_code(*, competition: Competition) -> Competition:
    """Those who have joined stay."""
    competition.code = new_key()
    competition.save(update_fields=["code"])
    return competition


@transaction.atomic
def delete_competition(*, competition: Competition) -> None:
    """With its final, its ladder and its bots."""
    competition = competition.locked()
    _discard_final(competition, agreed=True)
    for bot in competition.bots.all():
        erase_bot(bot)
    competition.delete()


@transaction.atomic
def forget_account(user: User) -> None:
    """Delete the competitions that an account runs, its places in others, and all its bots."""
    for competition in user.competitions.all():
        delete_competition(competition=competition)
    user.competing.all().delete()
    delete_bots_of(user)
    user.challenges.all().delete()


def _check_deadline(competition: Competition) -> None:
    if competition.deadline <= timezone.now():
        raise Refused(_("This time has passed. Choose one that is still to come."), key="deadline")


def _discard_final(competition: Competition, *, agreed: bool) -> None:
    if competition.final and not agreed:
        raise Conflict(
            _("The final has begun. To change this, agree to discard it: it is then played anew."),
            key="discard_final",
        )
    if competition.final:
        delete_tournament(tournament=competition.final)
    competition.final = competition.frozen_at = None


def _try_again(competition: Competition) -> None:
    """Verdicts and ratings that were reached with the other setting of `house_code` are void."""
    void = BotVersion.State.REJECTED if competition.house_code else BotVersion.State.READY
    trials.repeat(competition.bots.all(), void)
    if not competition.house_code:
        lock_ladder()
        seats = Seat.objects.filter(version__bot__competition=competition)
        delete_matches(Match.objects.filter(rated__isnull=False, id__in=seats.values("match")))
        competition.ratings.all().delete()
