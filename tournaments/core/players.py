"""Decides when two entries are the same person.

Nobody proves an email here, so typing one must show and give nothing. An address links entries only
once an organizer stands for it, by entering it or by checking in that one person; only with the
same name; only among tournaments that share an organizer; and never to somebody's account.
"""

from collections.abc import Iterable, Sequence

from tournaments.accounts.models import User
from tournaments.core.membership import recognize
from tournaments.core.models import Entrant, Player, Role, Tournament


def link_players(tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    """Give people whom an organizer stands for their Player and their Member, without saving."""
    people = [entrant for entrant in entrants if not entrant.bot]
    known = _known(tournament) if any(entrant.email for entrant in people) else {}
    new = []
    for entrant in people:
        entrant.player = known.pop((entrant.email, entrant.name.casefold()), None)
        if entrant.player is None:
            entrant.player = Player(name=entrant.name, email=entrant.email)
            new.append(entrant.player)
    Player.objects.bulk_create(new)
    recognize(tournament, people)


def vouch_for(tournament: Tournament, entrant: Entrant) -> None:
    """Link a saved entrant by their name and email as they are now."""
    before = entrant.player
    if before is None or before.user_id:
        return
    if (before.email, before.name.casefold()) != (entrant.email, entrant.name.casefold()):
        link_players(tournament, [entrant])
        entrant.save(update_fields=["player", "member"])
        forget([before.id])


def player_of(user: User, name: str) -> Player:
    return Player.objects.get_or_create(user=user, defaults={"name": name})[0]


def forget(player_ids: Iterable[str | None]) -> None:
    """Delete those of these players who have neither an entry nor an account left."""
    Player.objects.filter(id__in=list(player_ids), entries=None, user=None).delete()


def _known(tournament: Tournament) -> dict[tuple[str, str], Player]:
    organizers = Role.objects.filter(kind=Role.Kind.ORGANIZER)
    theirs = organizers.filter(user__in=organizers.filter(tournament=tournament).values("user"))
    players = (
        Player.objects.filter(user=None, entries__tournament__in=theirs.values("tournament"))
        .exclude(email="")
        .exclude(entries__tournament=tournament)
        .order_by("-entries__id")
    )
    return {(player.email, player.name.casefold()): player for player in players}
