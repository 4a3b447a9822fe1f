"""What an organizer does to somebody who has entered."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.audit.models import Removal
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.inputs import read_inputs, stored
from tournaments.core.lookups import find_entrant, published_rounds
from tournaments.core.membership import forget_members, recognize, recognize_again
from tournaments.core.models import Entrant, Player, Round, Tournament
from tournaments.core.players import forget, vouch_for
from tournaments.core.sections import Section
from tournaments.core.spec import CORRECTABLE
from tournaments.errors import Conflict, Refused
from tournaments.ledger.books import book
from tournaments.rounds.course import advance, mend_draft
from tournaments.rounds.drafts import reseat_draft
from tournaments.rounds.field import REMOVAL, check_name, take_in
from tournaments.rounds.registration import fill_places
from tournaments.rounds.time_limits import fit_limits

_OUTSIDE = (Entrant.Status.WAITING, Entrant.Status.ABSENT)
# For a new value and for none. The log is read by more people than the emails are.
_CHANGES = {
    # Translators: these follow "Changed Ada:" in the log.
    "name": (gettext_noop("name %(value)s"), ""),
    "email": (gettext_noop("another email"), gettext_noop("no email")),
    "club": (gettext_noop("club %(value)s"), gettext_noop("no club")),
    "seed": (gettext_noop("seed %(value)s"), gettext_noop("no seed")),
    "fixed_table": (gettext_noop("fixed table %(value)s"), gettext_noop("no fixed table")),
}


@transaction.atomic
def edit_entrant(*, entrant: Entrant, changes: Mapping[str, Any], by: User) -> Entrant:
    """Change some of what is CORRECTABLE. A draft keeps its opponents."""
    tournament, entrant = _lock(entrant)
    current = stored(entrant, CORRECTABLE)
    wanted = read_inputs(Section({**current, **changes}, current), CORRECTABLE)
    changed = {key: value for key, value in wanted.items() if value != current[key]}
    if not changed:
        return entrant
    if "name" in changed:
        check_name(tournament, changed["name"], own=entrant.number)
        # A substitute's seats keep the name of whoever sat in them.
        entrant.seats.filter(name=entrant.name).update(name=changed["name"])
    if changed.get("fixed_table"):
        _check_table_is_free(tournament, changed["fixed_table"])
    tournament.entrants.filter(id=entrant.id).update(**changed)
    entrant.refresh_from_db()
    if changed.keys() & {"name", "email"}:
        recognize_again(tournament, entrant)
        if tournament.state == Tournament.State.FINISHED:
            book(tournament)
    if "email" in changed or (entrant.player and entrant.player.email == entrant.email):
        vouch_for(tournament, entrant)
    elif "name" in changed:
        Player.objects.filter(id=entrant.player_id or "", user=None).update(name=entrant.name)
    if "fixed_table" in changed:
        reseat_draft(tournament)
    what = ", ".join(_change(key, value) for key, value in changed.items())
    note(
        tournament,
        by,
        "edit_entrant",
        gettext_noop("Changed %(name)s: %(parts)s.") % {"name": current["name"], "parts": what},
    )
    announce(tournament, {"type": "entrants_changed"})
    return entrant


@transaction.atomic
def check_in(*, entrant: Entrant, by: User, present: bool = True) -> Entrant:
    """Checking in somebody who waits, or who missed the start, gives them a place."""
    tournament, entrant = _lock(entrant)
    outside = present and entrant.status in _OUTSIDE
    if entrant.checked_in == present and not outside:
        return entrant
    if not present and tournament.state != Tournament.State.OPEN:
        raise Conflict(_("The tournament has started. Withdraw the player instead."))
    entrant.checked_in = present
    entrant.status = Entrant.Status.ACTIVE if outside else entrant.status
    if present:
        recognize(tournament, [entrant], vouched=not outside)
    entrant.save(update_fields=["checked_in", "status", "member"])
    if present and not outside:
        vouch_for(tournament, entrant)
    if outside:
        take_in(tournament, [entrant])
    else:
        announce(tournament, {"type": "entrants_changed", "entrant": entrant.number})
    if outside and tournament.state != Tournament.State.OPEN:
        note(
            tournament,
            by,
            "late_entry",
            gettext_noop("Admitted %(name)s, as a late entry.") % {"name": entrant.name},
        )
    elif present:
        note(
            tournament,
            by,
            "check_in",
            gettext_noop("Checked in %(name)s.") % {"name": entrant.name},
        )
    else:
        note(
            tournament,
            by,
            "check_in",
            gettext_noop("Took back the check-in of %(name)s.") % {"name": entrant.name},
        )
    return entrant


@transaction.atomic
def check_in_everybody(*, tournament: Tournament, by: User) -> int:
    """Check in all who have a place, and give how many that were."""
    tournament = lock_tournament(tournament.id)
    expected = tournament.entrants.filter(status=Entrant.Status.ACTIVE, checked_in=False)
    if count := expected.update(checked_in=True):
        note(
            tournament,
            by,
            "check_in",
            gettext_noop("Checked in everybody else: %(number)s.") % {"number": count},
        )
        announce(tournament, {"type": "entrants_changed"})
    return count


@transaction.atomic
def remove_entrant(*, entrant: Entrant, by: User | str) -> None:
    """Delete an entry that no published round names."""
    tournament, entrant = _lock(entrant)
    if was_drawn(entrant):
        raise Conflict(
            _("%(name)s is in a published round, and can only be withdrawn.")
            % {"name": entrant.name}
        )
    playing = entrant.status == Entrant.Status.ACTIVE
    others = tournament.entrants.filter(status=Entrant.Status.ACTIVE).exclude(id=entrant.id)
    if playing and tournament.state == Tournament.State.RUNNING and others.count() < 2:
        raise Conflict(_("A tournament needs at least 2 entrants. Add another first."))
    # The draft lets go of them while their seats still say where they were.
    tournament.entrants.filter(id=entrant.id).update(status=Entrant.Status.ABSENT)
    mend_draft(tournament)
    for stage in tournament.stages.all():
        stage.players = [number for number in stage.players if number != entrant.number]
        stage.adjustments.pop(str(entrant.number), None)
        stage.save(update_fields=["players", "adjustments"])
    reason = Removal.Reason.CANCELLED if isinstance(by, str) else Removal.Reason.REMOVED
    Removal.objects.create(name=entrant.key, tournament=tournament, reason=reason)
    entrant.delete()
    forget([entrant.player_id])
    forget_members([entrant.member_id])
    note(tournament, by, REMOVAL, gettext_noop("Removed %(name)s.") % {"name": entrant.name})
    announce(tournament, {"type": "entrants_changed"})
    advance(tournament)
    if playing:
        fit_limits(tournament)
        fill_places(tournament)


@transaction.atomic
def cancel_entry(*, entrant: Entrant) -> None:
    """A player takes back their own entry, while that changes no draw."""
    tournament, entrant = _lock(entrant)
    if not may_cancel(tournament, entrant):
        raise Conflict(_("The tournament has started. Ask the organizer to withdraw you."))
    remove_entrant(entrant=entrant, by=gettext_noop("Private link"))


def may_cancel(tournament: Tournament, entrant: Entrant) -> bool:
    before_the_start = tournament.state == Tournament.State.OPEN
    return entrant.status in _OUTSIDE or (
        before_the_start and entrant.status == Entrant.Status.ACTIVE
    )


def was_drawn(entrant: Entrant) -> bool:
    return _is_named(entrant, published_rounds(entrant.tournament_id))


def is_in_draft(entrant: Entrant) -> bool:
    rounds = Round.objects.filter(stage__tournament=entrant.tournament_id)
    return _is_named(entrant, rounds.filter(state=Round.State.DRAFT))


def _is_named(entrant: Entrant, rounds: QuerySet[Round]) -> bool:
    return entrant.seats.filter(match__round__in=rounds).exists() or any(
        entrant.number in byes for byes in rounds.values_list("byes", flat=True)
    )


def _lock(entrant: Entrant) -> tuple[Tournament, Entrant]:
    tournament = lock_tournament(entrant.tournament_id)
    return tournament, find_entrant(tournament, entrant.number)


def _check_table_is_free(tournament: Tournament, table: int) -> None:
    if holder := tournament.entrants.filter(
        fixed_table=table, status=Entrant.Status.ACTIVE
    ).first():
        raise Refused(
            _(
                "%(name)s is fixed to table %(table)s, and the two would meet in every round. "
                "Choose another table."
            )
            % {"name": holder.name, "table": table},
            key="fixed_table",
        )


def _change(key: str, value: object) -> str:
    changed, cleared = _CHANGES[key]
    return changed % {"value": value} if value else cleared
