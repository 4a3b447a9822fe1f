"""All that is kept about one person, as a document. It holds no key and no card."""

import base64
from typing import Any

from django.db.models import F, Manager, QuerySet

from tournaments.accounts.models import User
from tournaments.audit.models import Entry
from tournaments.bots.models import Bot, BotVersion
from tournaments.core.models import Entrant
from tournaments.matches.models import Match, Seat
from tournaments.members.models import Member
from tournaments.outbox.models import Delivery
from tournaments.results.standings import ranked
from tournaments.venues.models import Keeper

Json = dict[str, Any]

FORMAT = "hitfire-person/1"
_ENTRANT = ("name", "email", "language", "club", "seed", "status", "checked_in", "fixed_table")


def of_entrant(entrant: Entrant) -> Json:
    """Nothing of the member whom they were recognized as: anybody can enter under any name."""
    return {"format": FORMAT, "entries": [_entry(entrant)]}


def of_member(member: Member) -> Json:
    facts = _fields(member, "name", "email", "rating", "matches", "created_at")
    return {
        "format": FORMAT,
        "member": {
            "club": member.club.name,
            **facts,
            "also_known_as": _rows(member.aliases, "name", "email"),
            "seasons": _rows(member.season_rows, "place", "points", name=F("season__name")),
            "ratings": list(
                member.results.order_by("at", "pk").values("at", "match", "place", "rating")
            ),
            "emails": _emails(member.deliveries.all()),
        },
        "entries": [_entry(entrant) for entrant in member.entries.order_by("id")],
    }


def of_account(user: User) -> Json:
    done = Entry.objects.filter(who=user.username, tournament__roles__user=user).distinct()
    return {
        "format": FORMAT,
        "account": {
            **_fields(user, "username", "email", "is_organizer", "is_host"),
            **_fields(user, "created_at", "last_login"),
            "tokens": _rows(user.tokens, "label", "created_at"),
            "roles": _rows(user.roles, "tournament", "kind", name=F("tournament__name")),
            "clubs": _rows(user.club_roles, "club", name=F("club__name")),
            "venues": _rows(Keeper.objects.filter(user=user), "venue", name=F("venue__name")),
            "competitions": _rows(user.competitions, "id", "name"),
            "log": _rows(done, "tournament", "at", "action", "what"),
            "emails": _emails(user.deliveries.all()),
        },
        "entries": [
            _entry(one) for one in Entrant.objects.filter(player__user=user).order_by("id")
        ],
        "friendly_matches": _matches(user.seats.filter(match__tournament=None)),
        "bots": [_bot(bot) for bot in user.bots.order_by("name")],
    }


def _entry(entrant: Entrant) -> Json:
    row = ranked(entrant.tournament).row_of(entrant.number)
    return {
        "tournament": _fields(entrant.tournament, "id", "name", "state", "started_at"),
        **_fields(entrant, *_ENTRANT),
        "standing": row and _fields(row, "place", "points", "adjustment", "played", "wins"),
        "matches": _matches(entrant.seats.filter(name=entrant.name)),
        "emails": _emails(entrant.deliveries.all()),
    }


def _matches(seats: QuerySet[Seat]) -> list[Json]:
    shown = seats.exclude(match__state=Match.State.DRAFT).select_related("match").order_by("id")
    return [
        {
            "match": seat.match_id,
            **_fields(seat.match, "table", "started_at"),
            **seat.match.lines[seat.index],
            "games": [game.points[seat.index] for game in seat.match.games.all()],
        }
        for seat in shown.prefetch_related("match__seats", "match__games")
    ]


def _emails(deliveries: QuerySet[Delivery]) -> list[Json]:
    return _rows(deliveries, "kind", "state", "created_at", "sent_at")


def _bot(bot: Bot) -> Json:
    versions = [
        _fields(version, "number", "state", "filename", "created_at") | _file(version)
        for version in bot.versions.order_by("number")
    ]
    return {**_fields(bot, "name", "kind", "on_ladder"), "versions": versions}


def _file(version: BotVersion) -> Json:
    if version.format == BotVersion.Format.PYTHON:
        return {"source": version.source}
    # Zips and modules can be large, so the others are downloaded from the bot's page.
    is_newest = version.id == version.bot.newest_id
    return {"base64": base64.b64encode(version.content()).decode()} if is_newest else {}


def _fields(row: object, *names: str) -> Json:
    return {name: getattr(row, name) for name in names}


def _rows(found: Manager[Any] | QuerySet[Any], *names: str, **more: F) -> list[Json]:
    return list(found.order_by("pk").values(*names, **more))
