"""People and bots' authors enter by themselves, up to the cap and then on the waiting list."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import rates
from tournaments.accounts.models import User
from tournaments.audit.log import not_found, note
from tournaments.bots.lookups import BotEntry
from tournaments.core.changes import announce, lock_tournament
from tournaments.core.membership import recognize
from tournaments.core.models import Entrant, Player, Tournament
from tournaments.core.players import forget, player_of
from tournaments.core.spec import EntrantSpec
from tournaments.errors import Conflict, NotFound
from tournaments.keyring.links import CLAIM
from tournaments.keys import same_key
from tournaments.language import current_language
from tournaments.outbox.mail import welcome
from tournaments.rounds.creation import new_entrant
from tournaments.rounds.field import check_name, next_number, take_in, why_closed


def join_path(tournament: Tournament) -> str:
    private = tournament.visibility == Tournament.Visibility.PRIVATE
    return f"/tournaments/{tournament.id}/join/" + f"?key={tournament.join_key}" * private


def check_join_key(tournament: Tournament, key: str) -> None:
    private = tournament.visibility == Tournament.Visibility.PRIVATE
    if private and not same_key(key, tournament.join_key):
        raise NotFound(_("There is no such tournament."))


def why_no_registration(tournament: Tournament) -> str:
    closed = "" if tournament.registration else _("Registration is closed. Ask the organizer.")
    return why_closed(tournament) or closed


def places_left(tournament: Tournament) -> int | None:
    """None with no cap."""
    if tournament.cap is None:
        return None
    return max(0, tournament.cap - tournament.entrants.filter(status=Entrant.Status.ACTIVE).count())


def count_attempt(address: str) -> None:
    """A whole hall may register from one address just before the start."""
    rates.limit("registrations", address, most=60, per="minute")
    rates.limit("registrations from here", address, most=500, per="hour")


@transaction.atomic
def register(*, tournament: Tournament, entry: EntrantSpec, user: User | None) -> Entrant:
    """A person enters by the link. The answer never depends on the email that they type."""
    tournament = lock_tournament(tournament.id)
    if reason := why_no_registration(tournament):
        raise Conflict(reason)
    if user and (entered := tournament.entrants.filter(player__user=user).first()):
        return entered
    entrant = new_entrant(tournament, next_number(tournament), entry)
    entrant.player = player_of(user, entry.name) if user else Player.objects.create(name=entry.name)
    entrant.checked_in, entrant.language = False, current_language()
    recognize(tournament, [entrant], vouched=False, admit=False)
    welcome(queue_entrant(tournament, entrant, user or gettext_noop("Registration link")))
    return entrant


@transaction.atomic
def enter_bot(*, tournament: Tournament, bot: BotEntry, by: User) -> Entrant:
    """An author enters a bot under its own name. Entering it again changes nothing."""
    tournament = lock_tournament(tournament.id)
    if not tournament.takes_bots:
        raise Conflict(
            _("This tournament does not take bots from their authors. Ask the organizer.")
        )
    if reason := why_closed(tournament):
        raise Conflict(reason)
    if entered := tournament.entrants.filter(bot=bot.name).first():
        return entered
    entry = EntrantSpec(bot.name[:80])
    return queue_entrant(
        tournament, new_entrant(tournament, next_number(tournament), entry, bot), by
    )


def fill_places(tournament: Tournament) -> None:
    """Before the start, give a locked tournament's free places to those who waited longest."""
    if tournament.state != Tournament.State.OPEN:
        return
    waiting = tournament.entrants.filter(status=Entrant.Status.WAITING)
    if moved := list(waiting[: places_left(tournament)]):
        waiting.filter(number__lte=moved[-1].number).update(status=Entrant.Status.ACTIVE)
        names = ", ".join(entrant.name for entrant in moved)
        note(
            tournament,
            gettext_noop("Waiting list"),
            "admit",
            gettext_noop("Gave a place to %(names)s.") % {"names": names},
        )
        take_in(tournament, moved)


@transaction.atomic
def claim_entry(*, entrant: Entrant, user: User) -> None:
    """The holder of a private link puts that one entry on their account."""
    tournament = lock_tournament(entrant.tournament_id)
    entrant = entrant_for(entrant.key)
    if entrant.player and entrant.player.user_id == user.id:
        return
    if entrant.player is None or entrant.player.user_id:
        raise Conflict(_("This entry belongs to another account."))
    if tournament.entrants.filter(player__user=user).exists():
        raise Conflict(_("Your account already has an entry in this tournament."))
    before, entrant.player = entrant.player_id, player_of(user, entrant.name)
    entrant.save(update_fields=["player"])
    entrant.seats.update(user=user)
    forget([before])
    note(
        tournament,
        user,
        CLAIM,
        gettext_noop("Put the entry of %(name)s on their account.") % {"name": entrant.name},
    )
    announce(tournament, {"type": "entrants_changed"})


def entrant_for(key: str) -> Entrant:
    people = Entrant.objects.filter(bot="").select_related("tournament", "player")
    if key.isalnum() and (found := people.filter(key=key).first()):
        return found
    raise not_found(key, _("This link opens no entry. Ask the organizer for yours."))


def queue_entrant(tournament: Tournament, entrant: Entrant, by: User | str) -> Entrant:
    """After the start everybody waits for the organizer, as an entry would change the draw."""
    check_name(tournament, entrant.name)
    waits = tournament.state != Tournament.State.OPEN or places_left(tournament) == 0
    entrant.status = Entrant.Status.WAITING if waits else Entrant.Status.ACTIVE
    entrant.save()
    if waits:
        note(
            tournament,
            by,
            "register",
            gettext_noop("%(name)s joined the waiting list.") % {"name": entrant.name},
        )
    else:
        note(
            tournament,
            by,
            "register",
            gettext_noop("%(name)s registered.") % {"name": entrant.name},
        )
    announce(tournament, {"type": "entrants_changed", "entrant": entrant.number})
    return entrant
