"""A tournament's keys. Each function takes a locked tournament, except `replace`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from launcher import rows
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.lookups import find_entrant
from tournaments.core.models import Entrant, Player, Role, Tournament
from tournaments.core.players import link_players
from tournaments.errors import Conflict, NotFound, Refused
from tournaments.keyring import labels, reprints
from tournaments.keyring.models import Kind
from tournaments.keys import new_key, new_secret
from tournaments.matches.models import Match, Seat
from tournaments.matches.play import of_sort
from tournaments.venues.access import staffed_by
from tournaments.venues.models import Hosting

# The audit log's action for an entry that the holder of its link put on their account.
CLAIM = "claim"

# Each with what the log says of it.
KINDS = {
    Kind.LINKS: gettext_noop("Replaced the private links."),
    Kind.CODES: gettext_noop("Replaced the table codes."),
    Kind.REGISTRATION: gettext_noop("Replaced the registration link."),
    Kind.COMMENTATOR: gettext_noop("Replaced the commentator's link."),
    Kind.INVITATIONS: gettext_noop("Replaced the invitations."),
    Kind.DOOR: gettext_noop("Replaced the code at the door."),
}
# What each role is shown.
_SEEN: dict[str, set[Kind]] = {
    Role.Kind.ORGANIZER: {*KINDS, Kind.LABELS},
    Role.Kind.SCOREKEEPER: {Kind.CODES},
    Role.Kind.STAFF: {Kind.LABELS},
}


@transaction.atomic
def replace(
    *,
    tournament: Tournament,
    kind: str,
    by: User,
    entrant: int | None = None,
    match: str | None = None,
) -> None:
    """Replace all keys of a kind, or those of one entrant or one table."""
    tournament = lock_tournament(tournament.id)
    _check(tournament, kind, entrant, match)
    action, what = "keys", KINDS[Kind(kind)]
    if match is not None:
        table = _coded_tables(tournament).filter(id=match).first() if match.isalnum() else None
        if table is None:
            raise NotFound(_("There is no such table with real cards."), key="match")
        _replace_codes(tournament, [table])
        what = gettext_noop("Replaced the code of table %(table)s.") % {"table": table.table}
    elif entrant is not None:
        person = find_entrant(tournament, entrant)
        _release_claims(tournament, tournament.entrants.filter(id=person.id))
        replace_link(tournament, person)
        action, what = (
            "new_link",
            gettext_noop("Gave %(name)s a new private link.") % {"name": person.name},
        )
    elif kind == Kind.LINKS:
        _release_claims(tournament, tournament.entrants.all())
        # A private link leads to its player's tables.
        _replace_all(tournament, {Kind.LINKS, Kind.CODES})
    else:
        _replace_all(tournament, {Kind(kind)})
    note(tournament, by, action, what)
    announce(tournament, {"type": "keys_changed"})


def replace_link(tournament: Tournament, entrant: Entrant) -> None:
    """End a private link, and all that it has shown: its seats' keys and its tables' codes."""
    entrant.key = new_key()
    entrant.save(update_fields=["key"])
    if not entrant.bot:
        _rekey(entrant.seats.all())
        _replace_codes(tournament, list(_coded_tables(tournament).filter(seats__entrant=entrant)))
        _ask(tournament, Kind.LINKS, f"entrants/{entrant.number}/", entrant.name)


def shut_out(*, tournament: Tournament, user: User, role: str, by: User) -> None:
    """End what somebody could have kept from a role, but for what their other roles still show."""
    kept = tournament.roles.filter(user=user).values_list("kind", flat=True)
    seen = _SEEN[role].difference(*(_SEEN[other] for other in kept))
    invitations = tournament.invitations.all()
    (invitations if Kind.INVITATIONS in seen else invitations.filter(kind=role)).delete()
    if Kind.LINKS in seen:
        _release_claims(tournament, tournament.entrants.filter(player__user=user))
    _replace_all(tournament, seen)
    announce(tournament, {"type": "keys_changed"})
    lost = Hosting.objects.filter(tournament=tournament).exclude(venue__in=staffed_by(user)).first()
    # An organizer's say over a venue ends with the tournament.
    if Kind.LABELS in seen and lost and tournament.state != Tournament.State.FINISHED:
        labels.shut_out(venue=lost.venue, user=user, by=by)


def replace_all_codes(tournament: Tournament) -> None:
    # A tournament whose players have never scored has no codes.
    with suppress(ObjectDoesNotExist):
        setting = tournament.self_scoring
        setting.secret, setting.replaced = new_secret(), {}
        setting.save(update_fields=["secret", "replaced"])
        if (
            setting.allowed
            and _coded_tables(tournament).exclude(state=Match.State.FINISHED).exists()
        ):
            _ask(tournament, Kind.CODES, "scores/codes/")


def _check(tournament: Tournament, kind: str, entrant: int | None, match: str | None) -> None:
    if kind not in KINDS:
        raise Refused(_("Choose one of %(kinds)s.") % {"kinds": ", ".join(KINDS)}, key="kind")
    if entrant is not None and kind != Kind.LINKS:
        raise Refused(_("Only links belong to an entrant."), key="entrant")
    if match is not None and kind != Kind.CODES:
        raise Refused(_("Only codes belong to a table."), key="match")
    if kind == Kind.REGISTRATION and tournament.visibility != Tournament.Visibility.PRIVATE:
        raise Conflict(
            _(
                "Only a private tournament's registration link has a key. Make the tournament "
                "private, or close its registration."
            )
        )
    if kind == Kind.COMMENTATOR and not tournament.commentator_key:
        raise Conflict(_("There is no commentator's link. Switch it on in the settings."))
    if kind == Kind.DOOR and not tournament.door_key:
        raise Conflict(_("There is no code at the door. Make one at the desk."))


def _replace_all(tournament: Tournament, kinds: set[Kind]) -> None:
    if Kind.LINKS in kinds and _rekey(tournament.entrants.filter(bot="")):
        _ask(tournament, Kind.LINKS, "entrants/links/")
        # A seat's page leads to its player's private link and back, so they only end together.
        _rekey(Seat.objects.filter(match__tournament=tournament, bot=""))
    if Kind.CODES in kinds:
        replace_all_codes(tournament)
    if Kind.REGISTRATION in kinds:
        tournament.join_key = new_key()
        in_use = tournament.registration or tournament.takes_bots
        if in_use and tournament.visibility == Tournament.Visibility.PRIVATE:
            _ask(tournament, Kind.REGISTRATION, "manage/#registration")
    if Kind.COMMENTATOR in kinds and tournament.commentator_key:
        tournament.commentator_key = new_key()
        _ask(tournament, Kind.COMMENTATOR, "screens/")
    if Kind.INVITATIONS in kinds and _rekey(tournament.invitations.all()):
        _ask(tournament, Kind.INVITATIONS, "staff/")
    if Kind.DOOR in kinds and tournament.door_key:
        tournament.door_key = new_key()
        _ask(tournament, Kind.DOOR, "door/")
    tournament.save(update_fields=["join_key", "commentator_key", "door_key"])


def _replace_codes(tournament: Tournament, matches: Sequence[Match]) -> None:
    with suppress(ObjectDoesNotExist):
        setting = tournament.self_scoring
        setting.replaced |= {match.id: new_key() for match in matches}
        setting.save(update_fields=["replaced"])
        for match in matches:
            if setting.allowed and match.state != Match.State.FINISHED:
                _ask(tournament, Kind.CODES, f"scores/codes/?round={match.round_id}", match.table)


def _release_claims(tournament: Tournament, entrants: QuerySet[Entrant]) -> None:
    """Take entries off the accounts that got them by a link. One that registered keeps its own."""
    claimers = tournament.audit.filter(action=CLAIM).values("who")
    claimed = list(entrants.filter(player__user__username__in=claimers))
    theirs = [entrant.player_id for entrant in claimed]
    link_players(tournament, claimed)
    rows.update(claimed, ["player", "member"])
    Seat.objects.filter(entrant__in=claimed).update(user=None)
    # An account's first claim gave its Player the entrant's name.
    Player.objects.filter(id__in=theirs, entries=None).delete()


def _coded_tables(tournament: Tournament) -> QuerySet[Match]:
    return tournament.matches.filter(of_sort(real_cards=True)).exclude(state=Match.State.DRAFT)


def _rekey(holders: QuerySet[Any]) -> int:
    found = list(holders)
    for holder in found:
        holder.key = new_key()
    rows.update(found, ["key"])
    return len(found)


def _ask(tournament: Tournament, kind: Kind, page: str, subject: object = "") -> None:
    reprints.ask(tournament, kind, f"/tournaments/{tournament.id}/{page}", subject)
