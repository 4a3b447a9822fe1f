"""Decides who gets which email, and lets an address stop them."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import rates
from tournaments.accounts.models import User
from tournaments.audit.log import note
from tournaments.core.changes import lock_tournament
from tournaments.core.lookups import find_entrant
from tournaments.core.models import Entrant, Round, Tournament
from tournaments.errors import Conflict, NotFound
from tournaments.keys import digest
from tournaments.members.lookups import find_member, lock_club, members_of
from tournaments.members.models import Club, Member
from tournaments.outbox.models import Delivery, Mailbox

Kind, State = Delivery.Kind, Delivery.State

# Anybody can type any address, so this bounds what strangers can have sent to one in an hour.
UNASKED_PER_HOUR = 4


def require_mail() -> None:
    if not settings.SENDS_EMAIL:
        raise Conflict(_("This service sends no email. Whoever hosts it can set that up."))


def is_flooded(email: str, kind: str) -> bool:
    hour_ago = timezone.now() - timedelta(hours=1)
    lately = Delivery.objects.filter(email=email, kind=kind, created_at__gt=hour_ago)
    return lately.count() >= UNASKED_PER_HOUR


def address_of(holder: Entrant | Member) -> str:
    """A regular who was ticked off a list has their address only as a member."""
    member = holder.member if isinstance(holder, Entrant) and not holder.erased else None
    return holder.email or (member.email if member else "")


def language_of(delivery: Delivery) -> str:
    """The one in which its reader last gave this address, or else the organizer's."""
    if entrant := delivery.entrant:
        theirs = Q(player=entrant.player_id, player__isnull=False)
        theirs |= Q(member=entrant.member_id, member__isnull=False)
        own, usual = entrant.language, entrant.tournament.language
    elif member := delivery.member:
        theirs, own, usual = Q(member=member), "", member.club.language
    else:
        return delivery.language or settings.LANGUAGE_CODE
    entries = Entrant.objects.filter(theirs, email=delivery.email).exclude(language="")
    return own or entries.order_by("-id").values_list("language", flat=True).first() or usual


def welcome(entrant: Entrant) -> None:
    """Send somebody who has registered their private link, if that can be done."""
    if settings.SENDS_EMAIL and entrant.email and not is_flooded(entrant.email, Kind.LINK):
        _to_entrant(entrant, Kind.LINK).save()


@transaction.atomic
def send_links(*, tournament: Tournament, by: User, entrant: int | None = None) -> int:
    """Email one entrant their link, or all who have not had theirs. Gives how many that are."""
    require_mail()
    tournament = lock_tournament(tournament.id)
    people = tournament.entrants.filter(bot="").select_related("member")
    if entrant is not None:
        people = people.filter(id=find_entrant(tournament, entrant).id)
    made = [_to_entrant(one, Kind.LINK) for one in _due_a_link(people, again=entrant is not None)]
    if count := _queue(made, by):
        note(
            tournament,
            by,
            "email",
            gettext_noop("Emailed private links: %(number)s.") % {"number": count},
        )
    return count


@transaction.atomic
def send_member_links(*, club: Club, by: User, member: str | None = None) -> int:
    """As `send_links`, for a club's members."""
    require_mail()
    people = members_of(lock_club(club.id))
    if member is not None:
        people = people.filter(id=find_member(club, member, key="member").id)
    made = [
        Delivery(kind=Kind.LINK, lane=f"c:{club.id}", member=one, email=one.email, data=_mark(one))
        for one in _due_a_link(people, again=member is not None)
    ]
    return _queue(made, by)


def for_draw(tournament: Tournament, round: Round) -> Iterator[Delivery]:
    if settings.SENDS_EMAIL and round.state != Round.State.FINISHED:
        drawn = Q(id__in=round.matches.values("seats__entrant")) | Q(number__in=round.byes)
        people = tournament.entrants.filter(drawn, bot="").select_related("member")
        for entrant in filter(address_of, people):
            delivery = _to_entrant(entrant, Kind.TABLE)
            delivery.data = {"round": round.id}
            yield delivery


def mailbox_of(email: str) -> Mailbox:
    return Mailbox.objects.get_or_create(digest=digest(email.lower()))[0]


def find_mailbox(key: str) -> Mailbox:
    if key.isalnum() and (found := Mailbox.objects.filter(key=key).first()):
        return found
    raise NotFound(_("This link opens nothing. Copy the whole of it from the email."))


def set_stopped(*, key: str, stopped: bool) -> Mailbox:
    mailbox = find_mailbox(key)
    mailbox.stopped = stopped
    mailbox.save(update_fields=["stopped"])
    return mailbox


def _due_a_link(people: QuerySet, *, again: bool) -> list:
    """Those with an address to which their present link has not gone, and is not on its way."""
    if again and not all(map(address_of, people)):
        raise Conflict(_("They have no email address. Add one first."))
    states = [State.WAITING] if again else [State.WAITING, State.SENT]
    had = people.filter(deliveries__kind=Kind.LINK, deliveries__state__in=states)
    sent = set(had.values_list("deliveries__email", "deliveries__data__link"))
    reachable = filter(address_of, people)
    return [one for one in reachable if (address_of(one), _mark(one)["link"]) not in sent]


def _mark(holder: Entrant | Member) -> dict[str, str]:
    return {"link": f"sha256:{digest(holder.key)[:16]}"}


def _to_entrant(entrant: Entrant, kind: str) -> Delivery:
    return Delivery(
        kind=kind,
        lane=f"t:{entrant.tournament_id}",
        tournament_id=entrant.tournament_id,
        entrant=entrant,
        email=address_of(entrant),
        data=_mark(entrant),
    )


def _queue(deliveries: Sequence[Delivery], by: User) -> int:
    if deliveries:
        rates.limit("mailings", by.id, most=120, per="hour")
    return len(Delivery.objects.bulk_create(deliveries, batch_size=500))
