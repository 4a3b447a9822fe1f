"""Erases an entrant or a club's member. Their results stay, under a placeholder."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import lock_tournament, lock_with_tournaments
from tournaments.core.lookups import find_entrant
from tournaments.core.models import Entrant, Player, Tournament
from tournaments.errors import Conflict, Forbidden, NotFound
from tournaments.keys import new_key
from tournaments.matches.models import Seat
from tournaments.members.lookups import find_member, is_staff
from tournaments.members.models import Club, Member
from tournaments.names import tidy
from tournaments.privacy import leftovers, traces
from tournaments.privacy.eraser import Eraser
from tournaments.receipts.store import forget_answers
from tournaments.rounds.entrants import remove_entrant, was_drawn
from tournaments.rounds.incidents import withdraw
from tournaments.rounds.versions import require_person

PLACEHOLDER = "Erased player"
_NO_EMAIL = "[email]"


@transaction.atomic
def erase_entrant(*, entrant: Entrant, by: User, person: str = "") -> None:
    """A member is erased from the whole club. `person` is the mark of whom the sender saw."""
    if (club := entrant.tournament.club) and entrant.member_id:
        lock_with_tournaments(club)
    tournament = lock_tournament(entrant.tournament_id)
    entrant = find_entrant(tournament, entrant.number)
    require_person(entrant, person)
    if entrant.bot:
        raise Conflict(_("Only a person can be erased, and this is a bot."))
    if (member := entrant.member) and not member.erased:
        if not is_staff(by, member.club_id):
            raise Forbidden(_("This is a member of the club, whom only its staff can erase."))
        erase_member(member=member, by=by)
    elif not entrant.erased:
        erase_in(tournament, [entrant], by)
        leftovers.note_erasure()


@transaction.atomic
def erase_departed(*, tournament: Tournament, name: str, by: User) -> None:
    """Erase somebody who was removed or replaced, and so has no entry."""
    tournament, name = lock_tournament(tournament.id), tidy(name)
    if tournament.entrants.filter(name__iexact=name).exists():
        raise Conflict(_("They are on the list. Erase them on their own page."), key="name")
    known = {one for one in traces.departed(tournament) if one.casefold() == name.casefold()}
    if tournament.audit.filter(action="substitute", what__contains=f" replaces {name}.").exists():
        known.add(name)
    if not known:
        raise NotFound(_("Nobody of this name was removed or replaced here."), key="name")
    erase_in(tournament, [], by, names=known)
    leftovers.note_erasure()


@transaction.atomic
def erase_member(*, member: Member, by: User | str) -> None:
    """From the club and all its tournaments, under every name and address that they had."""
    club, tournaments = lock_with_tournaments(member.club)
    member = find_member(club, member.id)
    known = [(member.name, member.email), *member.aliases.values_list("name", "email")]
    known += member.entries.values_list("name", "email")
    names, emails = {name for name, _email in known}, {email for _name, email in known}
    placeholder = f"Erased member {club.members.filter(erased=True).count() + 1}"
    folded = {name.casefold() for name in names}
    for tournament in tournaments:
        # Somebody who has registered is not always recognized before they are checked in.
        unknown = Q(member=None, bot="", email__in=["", *emails])
        found = tournament.entrants.filter(Q(member=member) | unknown)
        own = [one for one in found if one.member_id or one.name.casefold() in folded]
        erase_in(tournament, own, by, names=names, emails=emails, placeholder=placeholder)
    others = club.members.exclude(id=member.id).values_list("name", flat=True)
    eraser = Eraser(dict.fromkeys(emails, _NO_EMAIL) | dict.fromkeys(names, placeholder), others)
    for column in ("about", "notice"):
        traces.rewrite(Club.objects.filter(id=club.id), column, eraser.text)
    blank = {"name": placeholder, "email": "", "key": new_key(), "erased": True}
    club.members.filter(id=member.id).update(**blank)
    member.aliases.all().delete()
    member.deliveries.all().delete()
    forget_answers([club.id, *club.seasons.values_list("id", flat=True)])
    leftovers.note_erasure()


def erase_in(
    tournament: Tournament,
    entrants: Sequence[Entrant],
    by: User | str,
    *,
    names: Collection[str] = (),
    emails: Collection[str] = (),
    placeholder: str = "",
) -> None:
    """Erase one person from a locked tournament: their entries, and other mentions of `names`."""
    ids, players = [one.id for one in entrants], [one.player_id or "" for one in entrants]
    placeholder = placeholder or (f"{PLACEHOLDER} {entrants[0].number}" if ids else PLACEHOLDER)
    own = traces.with_former(tournament, [*names, *(one.name for one in entrants)])
    folded = {name.casefold() for name in own}
    # A namesake who is on the list keeps the name. One who has left cannot be told apart.
    departed = traces.departed(tournament)
    own |= {name for name in departed if name.casefold() in folded}
    spared = {name for name in {*departed, tournament.name} if name.casefold() not in folded}
    spared |= set(tournament.entrants.exclude(id__in=ids).values_list("name", flat=True))
    addresses = dict.fromkeys([*emails, *(one.email for one in entrants)], _NO_EMAIL)
    eraser = Eraser(addresses | dict.fromkeys(own, placeholder), spared)
    left = traces.left_seats(tournament).values_list("id", "name")
    seat_ids = [seat for seat, name in left if name.casefold() in eraser.names]
    if not (ids or seat_ids or _mentions(tournament, eraser)):
        return
    accounts = list(User.objects.filter(player__in=players).exclude(roles__tournament=tournament))
    for entrant in entrants:
        _take_out(entrant, by)
        seat_ids += entrant.seats.filter(name=entrant.name).values_list("id", flat=True)
    # Taking them out has moved the feed on.
    tournament = lock_tournament(tournament.id)
    seats = Seat.objects.filter(id__in=seat_ids)
    traces.wipe_matches(seats, eraser)
    for seat in list(seats):
        seats.filter(id=seat.id).update(name=placeholder, user=None, key=seat.key and new_key())
    for entrant in tournament.entrants.filter(id__in=ids):
        entrant.name, entrant.email, entrant.club, entrant.key = placeholder, "", "", new_key()
        entrant.player, entrant.fixed_table, entrant.erased = None, None, True
        entrant.language = ""
        entrant.save()
        entrant.deliveries.all().delete()
    Player.objects.filter(id__in=players, entries=None).delete()
    tournament.audit.filter(who__in=[user.username for user in accounts]).update(who=placeholder)
    traces.wipe_tournament(tournament, eraser)
    note(
        tournament,
        by,
        "erase",
        gettext_noop("Erased somebody, who now shows as %(name)s.") % {"name": placeholder},
    )


def _take_out(entrant: Entrant, by: User | str) -> None:
    """Nobody will come for this entry. The last two stay, as a tournament needs them."""
    if entrant.tournament.state != Tournament.State.FINISHED:
        with suppress(Conflict):
            if was_drawn(entrant):
                withdraw(entrant=entrant, by=by)
            else:
                remove_entrant(entrant=entrant, by=by)


def _mentions(tournament: Tournament, eraser: Eraser) -> bool:
    logged = tournament.audit.values_list("what", flat=True)
    return any(eraser.text(text) != text for text in (tournament.description, *logged))
