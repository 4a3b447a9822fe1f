"""Which of a bot's versions plays."""

from django.db import transaction
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.bots.lookups import version_of
from tournaments.bots.models import Bot, BotVersion
from tournaments.errors import Conflict, NotFound


def lock_bot(bot: Bot) -> Bot:
    """For a change by its author, which a competition allows only until its deadline."""
    if bot.competition:
        bot.competition.admit_change(bot.author)
    if locked := Bot.objects.select_for_update(no_key=True).filter(id=bot.id).first():
        return locked
    raise NotFound(_("There is no such bot."))


def choose_playing(bot: Bot) -> None:
    """The author's last word counts, in whatever order the trials of a locked bot end."""
    ready = bot.versions.filter(state=BotVersion.State.READY).only("id", "bot", "number")
    bot.playing = ready.order_by(Coalesce("restored_at", "created_at"), "number").last()
    bot.save(update_fields=["playing"])


@transaction.atomic
def roll_back(*, bot: Bot, number: int) -> Bot:
    """Let a version that passed its trial play again, with the ratings that it had."""
    bot = lock_bot(bot)
    version = version_of(bot, number)
    if bot.remote:
        raise Conflict(_("A remote bot is whatever you connect."), key="playing")
    if version.state != BotVersion.State.READY:
        reason = _("Version %(number)s has not passed its trial.") % {"number": number}
        raise Conflict(reason, key="playing")
    version.restored_at = timezone.now()
    version.save(update_fields=["restored_at"])
    choose_playing(bot)
    return bot
