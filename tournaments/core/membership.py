"""Decides which member of its club each person in a tournament is: by email, or else by name.

Being recognized shows an entrant nothing of the member, so typing another's name gains nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from launcher import rows
from tournaments.core.models import Entrant, Tournament
from tournaments.members.lookups import lock_club
from tournaments.members.models import Alias, Member
from tournaments.rosters.repeats import numbered

Person = tuple[str, str]


class Register:
    """A club's members, under each name and email that they are known by."""

    def __init__(self, club_id: str) -> None:
        people = Member.objects.filter(club=club_id, erased=False).order_by("created_at", "id")
        members = {member.id: member for member in people}
        self._by_name: dict[str, list[Member]] = defaultdict(list)
        self._by_email: dict[str, list[Member]] = defaultdict(list)
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
        for member in members.values():
            self._add(member, member.name, member.email)
        for alias in Alias.objects.filter(member__in=people):
            self._add(members[alias.member_id], alias.name, alias.email)

    def named(self, name: str) -> list[Member]:
        return self._by_name.get(name.casefold(), [])

    def match(self, people: Sequence[Person], taken: Iterable[str | None]) -> list[Member | None]:
        """The member for each name and email. None is given twice, nor one whose id is `taken`."""
        found: list[Member | None] = [None] * len(people)
        used = set(taken)
        # A family may share an email, so those whose name fits too come first.
        for rule in (self._by_both, self._by_email_alone, self._by_name_alone):
            for index, person in enumerate(people):
                free = (member for member in rule(*person) if member.id not in used)
                if found[index] is None and (member := next(free, None)):
                    found[index] = member
                    used.add(member.id)
        return found

    def admit(self, member: Member) -> Member:
        """Note a new member. One with another's name gets a number."""
        name = member.name
        while self.named(member.name):
            member.name = numbered(name, next(self._numbers[name.casefold()]))
        self._add(member, member.name, member.email)
        return member

    def _add(self, member: Member, name: str, email: str) -> None:
        self._by_name[name.casefold()].append(member)
        if email:
            self._by_email[email].append(member)

    def _by_both(self, name: str, email: str) -> list[Member]:
        return [member for member in self.named(name) if member in self._by_email.get(email, ())]

    def _by_email_alone(self, name: str, email: str) -> list[Member]:
        return self._by_email.get(email, [])

    def _by_name_alone(self, name: str, email: str) -> list[Member]:
        """Namesakes with different emails are different people."""
        return [member for member in self.named(name) if not (email and member.email)]


def recognize(
    tournament: Tournament,
    entrants: Sequence[Entrant],
    *,
    vouched: bool = True,
    admit: bool = True,
) -> None:
    """Give people their member. The entrants are not saved.

    With `admit`, strangers become members. A known member gets an entrant's email only if an
    organizer has `vouched` for it, as mail to that address may hold the member's link.
    """
    people = [
        entrant for entrant in entrants if not (entrant.bot or entrant.member_id or entrant.erased)
    ]
    if not tournament.club_id or not people:
        return
    club = lock_club(tournament.club_id)
    register, new, mailed = Register(club.id), [], []
    others = tournament.entrants.exclude(id__in=[entrant.id for entrant in people if entrant.id])
    taken = others.values_list("member", flat=True)
    matched = register.match([(entrant.name, entrant.email) for entrant in people], taken)
    for entrant, member in zip(people, matched, strict=True):
        if member is None and admit:
            member = Member(club=club, name=entrant.name, email=entrant.email, from_entry=True)
            new.append(register.admit(member))
        elif member and vouched and entrant.email and not member.email:
            member.email = entrant.email
            mailed.append(member)
        entrant.member = member
    Member.objects.bulk_create(new)
    rows.update(mailed, ["email"])


def enrol(tournament: Tournament) -> None:
    """Make members of all who take part in a club's locked tournament, and are none yet."""
    if tournament.club_id:
        outside = (Entrant.Status.WAITING, Entrant.Status.ABSENT)
        people = list(tournament.entrants.filter(bot="", member=None).exclude(status__in=outside))
        recognize(tournament, people, vouched=False)
        rows.update(people, ["member"])


def recognize_again(tournament: Tournament, entrant: Entrant) -> None:
    """Follow a correction of a saved entrant's name or email. A newcomer keeps their link."""
    if not tournament.club_id or (entrant.member and entrant.member.erased):
        return
    before, entrant.member = entrant.member, None
    recognize(tournament, [entrant], admit=False)
    is_newcomer = before and before.from_entry and not _has_history(before, but=entrant)
    if before and is_newcomer and entrant.member in (None, before):
        register = Register(tournament.club_id)
        if register.named(entrant.name) in ([], [before]):
            before.name = entrant.name
        before.email = entrant.email
        before.save(update_fields=["name", "email"])
        entrant.member = before
    elif before and entrant.member is None and entrant.name.casefold() == before.name.casefold():
        # Only the email was corrected.
        entrant.member = before
    recognize(tournament, [entrant])
    entrant.save(update_fields=["member"])
    forget_members([before.id if before else None])


def release(entrant: Entrant) -> None:
    """Part an entry that a substitute takes over from its member. It is not saved.

    Their seats and the log keep the entry's name, so the member must be known by it to be erased.
    """
    member, entrant.member = entrant.member, None
    if member and not member.erased:
        register = Register(lock_club(member.club_id).id)
        if not register.named(entrant.name):
            Alias.objects.create(member=member, name=entrant.name)


def forget_members(member_ids: Iterable[str | None]) -> None:
    """Delete those of these members who came with an entry, and have nothing left in the club."""
    unused = Member.objects.filter(from_entry=True, entries=None, results=None, aliases=None)
    unused.filter(id__in=[one for one in member_ids if one]).delete()


def _has_history(member: Member, *, but: Entrant) -> bool:
    friendlies = member.results.filter(tournament=None)
    return member.entries.exclude(id=but.id).exists() or friendlies.exists()
