"""Holds a submitted bot to the editions and rules that its author has declared."""

from collections.abc import Collection, Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine import Rules, RulesError
from engine.declarations import read_declaration, undeclared
from engine.spelling import listed
from tournaments.bots.models import Bot, BotVersion
from tournaments.core.models import Entrant, Tournament
from tournaments.errors import Conflict, Refused

_GONE = (Entrant.Status.WITHDRAWN, Entrant.Status.DISQUALIFIED)


def read_editions(given: str | Iterable[str] | None) -> list[str]:
    try:
        return list(read_declaration(given))
    except RulesError as error:
        raise Refused(str(error), key="editions") from error


def needed_for(rules: Rules) -> list[str]:
    """The least that a bot must declare to play by these rules."""
    return undeclared(rules, ())


def check_plays(version: BotVersion | None, rules: Rules, *, key: str = "bot") -> None:
    """A house bot has no version, and plays everything."""
    if version and (missing := undeclared(rules, version.editions)):
        lacks = _("%(name)s does not say that it plays %(what)s.")
        advice = _("Its author can submit it again with that among its editions.")
        if version.bot.remote:
            advice = _("Its author can connect it again with that among its editions.")
        facts = {"name": version.bot.full_name, "what": listed(missing)}
        raise Refused(" ".join([lacks % facts, advice]), key=key)


def check_field(tournament: Tournament, rules: Rules) -> None:
    """Before a tournament takes other rules."""
    unable = [
        (entrant.name, missing)
        for entrant in _playing(tournament.entrants.all())
        if entrant.version and (missing := undeclared(rules, entrant.version.editions))
    ]
    if unable:
        (name, missing), more = unable[0], len(unable) - 1
        lacks = _("%(name)s does not say that it plays %(what)s.")
        if more:
            lacks = ngettext(
                "%(name)s does not say that it plays %(what)s, "
                "and %(count)s more cannot play by these rules.",
                "%(name)s does not say that it plays %(what)s, "
                "and %(count)s more cannot play by these rules.",
                more,
            )
        advice = _(
            "Remove or withdraw such bots first, or have their authors enter versions that do."
        )
        facts = {"name": name, "what": listed(missing), "count": more}
        raise Conflict(" ".join([lacks % facts, advice]), key="rules")


def check_entries(bot: Bot, editions: Collection[str]) -> None:
    """One socket plays all entries of a remote bot, so it cannot drop what one of them needs."""
    entries = Entrant.objects.filter(version__bot=bot).select_related("tournament")
    for entrant in _playing(entries.exclude(tournament__state=Tournament.State.FINISHED)):
        if missing := undeclared(Rules.from_dict(entrant.tournament.rules), editions):
            raise Conflict(
                _("It is entered in %(name)s, so its editions must include %(what)s.")
                % {"name": entrant.tournament.name[:30], "what": listed(missing)},
                key="editions",
            )


def _playing(entrants: QuerySet[Entrant]) -> QuerySet[Entrant]:
    submitted = entrants.exclude(version=None).exclude(status__in=_GONE)
    return submitted.select_related("version").defer("version__source")
