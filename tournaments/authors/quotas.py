"""Tells an author when one of their quotas holds a bot up."""

from math import ceil

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.botplay import leases, trials
from tournaments.bots.models import Bot, BotVersion


def why_held_up(bot: Bot) -> str:
    """Or "" if nothing does."""
    checking = BotVersion.objects.filter(state=BotVersion.State.CHECKING)
    on_trial = checking.filter(bot__author=bot.author_id).exclude(lease="")
    if checking.filter(bot=bot, lease="").exists() and on_trial.count() >= trials.TRIALS_PER_AUTHOR:
        words = _("Its trial waits for your other uploads: an author has %(most)s trials at once.")
        return words % {"most": trials.TRIALS_PER_AUTHOR}
    return why_over_share(bot.author_id)


def why_over_share(author_id: int) -> str:
    if (wait := leases.over_share_for(author_id)) is None:
        return ""
    minutes = max(1, ceil(wait.total_seconds() / 60))
    return " ".join(
        [
            _("Your bots have used your share of the workers’ time."),
            ngettext(
                "Ladder matches and challenges go on in about a minute.",
                "Ladder matches and challenges go on in about %(count)s minutes.",
                minutes,
            )
            % {"count": minutes},
            _("Until then, their matches in tournaments wait behind everybody else’s."),
        ]
    )
