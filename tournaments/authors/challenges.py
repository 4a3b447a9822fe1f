"""An author asks for matches against a bot that they can see."""

from collections import Counter
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Prefetch, QuerySet, Sum
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine import Rules, RulesError
from engine.editions import BUILT_IN
from tournaments.accounts.models import User
from tournaments.authors.models import Challenge, ChallengeMatch
from tournaments.authors.quotas import why_over_share
from tournaments.botplay import leases
from tournaments.bots.declarations import check_plays
from tournaments.bots.lookups import entry_for, find_any_bot, version_of
from tournaments.bots.models import Bot, BotVersion
from tournaments.bots.uploads import a_day_ago, lock_author
from tournaments.errors import Conflict, Forbidden, NotFound, Refused, TooMany
from tournaments.ladder import scale
from tournaments.matches.lookups import delete_matches
from tournaments.matches.models import Match, Seat
from tournaments.matches.start import start_matches

USUAL_MATCHES = 10
MOST_MATCHES = 50
# A remote bot plays them all at once, on the workers that people's tables wait for.
MOST_REMOTE_MATCHES = 2
MATCHES_A_DAY = 300
AT_ONCE = 3
# Of an author's, besides those of the last day.
KEPT = 20


@dataclass(frozen=True)
class Score:
    won: int
    lost: int
    level: int
    waiting: int

    @property
    def share(self) -> scale.Share | None:
        played = self.won + self.lost + self.level
        return scale.share(self.won + self.level / 2, played) if played else None


@transaction.atomic
def challenge(
    *,
    bot: Bot,
    opponent: str,
    version: int | None = None,
    opponent_version: int | None = None,
    edition: str = "",
    matches: int | None = None,
) -> Challenge:
    """The caller checks that the bot's author asks. The two bots take turns in the first seat."""
    author = bot.author
    lock_author(author)
    mine = _ready(bot, version, "version")
    name, theirs = _opponent(author, opponent, opponent_version)
    versions = [mine, theirs] if theirs else [mine]
    rules = _rules(versions, edition)
    remote = [one.bot for one in versions if one.bot.remote]
    count = _count(matches, remote)
    _check_remote(author, remote, versions)
    _check_quotas(author, count)
    made = author.challenges.create(
        bot=bot,
        name=bot.full_name,
        version=mine.number,
        opponent=name,
        opponent_version=theirs.number if theirs else None,
        edition=rules.edition,
        asked=count,
    )
    runner = Match.Runner.LIVE if remote else Match.Runner.SANDBOX
    _start(made, [(bot.full_name, mine), (name, theirs)], rules, runner)
    old = author.challenges.filter(
        id__in=list(author.challenges.values_list("id", flat=True)[KEPT:])
    )
    old = old.filter(created_at__lte=a_day_ago())
    delete_matches(Match.objects.filter(challenged__challenge__in=old))
    old.delete()
    return made


def challenges_of(bot: Bot) -> QuerySet[Challenge]:
    played = ChallengeMatch.objects.select_related("match").defer("match__checkpoint")
    return bot.challenges.prefetch_related(Prefetch("matches", played))


def find_challenge(bot: Bot, challenge_id: str) -> Challenge:
    if challenge_id.isalnum() and (found := challenges_of(bot).filter(id=challenge_id).first()):
        return found
    raise NotFound(_("There is no such challenge. Only recent ones are kept."))


def score_of(asked: Challenge) -> Score:
    results = Counter(one.result for one in asked.matches.all())
    return Score(results["won"], results["lost"], results["level"], results[None])


def payer_of(match: Match) -> int | None:
    """A challenger pays for both bots, so that nobody can use up another author's share."""
    if match.tournament_id:
        return None
    return Challenge.objects.filter(matches__match=match).values_list("author", flat=True).first()


def _ready(bot: Bot, number: int | None, key: str) -> BotVersion:
    try:
        version = entry_for(bot).version if number is None else version_of(bot, number)
    except Refused as error:
        raise Refused(str(error), key=key) from error
    if version is None or version.state != BotVersion.State.READY:
        reason = _("Version %(number)s has not passed its trial.") % {"number": number}
        raise Refused(reason, key=key)
    return version


def _opponent(author: User, name: str, number: int | None) -> tuple[str, BotVersion | None]:
    try:
        found = find_any_bot(name.strip(), user=author)
    except Refused as error:
        raise Refused(str(error), key="opponent") from error
    if number is None or (found.version and found.version.number == number):
        return found.name, found.version
    if found.version is None or found.version.bot.author_id != author.id:
        raise Forbidden(
            _("You can choose among versions only of your own."), key="opponent_version"
        )
    return found.name, _ready(found.version.bot, number, "opponent_version")


def _rules(versions: list[BotVersion], edition: str) -> Rules:
    """A competition's own, or else an edition as it comes."""
    competition = next(filter(None, (version.bot.competition for version in versions)), None)
    shared = (name for name in BUILT_IN if all(name in one.editions for one in versions))
    usual = next(shared, versions[0].editions[0])
    try:
        rules = Rules(competition.rules if competition else {"edition": edition or usual})
    except RulesError as error:
        raise Refused(str(error), key="edition") from error
    if competition and edition not in ("", rules.edition, rules.box.base):
        reason = _("A competition’s bots play by its rules. Leave the edition out.")
        raise Refused(reason, key="edition")
    for version in versions:
        check_plays(version, rules, key="opponent")
    return rules


def _count(asked: int | None, remote: list[Bot]) -> int:
    most = MOST_REMOTE_MATCHES if remote else MOST_MATCHES
    if asked is not None and not 1 <= asked <= most:
        words = _("A challenge between these bots has 1 to %(most)s matches.")
        raise Refused(words % {"most": most}, key="matches")
    return asked or min(USUAL_MATCHES, most)


def _check_remote(author: User, remote: list[Bot], versions: list[BotVersion]) -> None:
    for bot in remote:
        if any(version.bot.competition for version in versions):
            words = _("%(bot)s is a remote bot, and cannot play a competition’s bot.")
        elif not bot.connected:
            words = _("%(bot)s is not connected.")
        # Its moves may cost its author money.
        elif bot.author_id != author.id and not bot.on_ladder:
            words = _("%(bot)s is a remote bot, and takes challenges only while on the ladder.")
        elif _unfinished().filter(matches__match__seats__version__bot=bot).exists():
            words = _("%(bot)s is playing another challenge. Try again when that is over.")
        else:
            continue
        raise Conflict(words % {"bot": bot.full_name}, key="opponent")


def _check_quotas(author: User, count: int) -> None:
    if reason := why_over_share(author.id):
        raise TooMany(reason)
    if _unfinished().filter(author=author).count() >= AT_ONCE:
        words = _("You have %(most)s challenges under way. Wait for one of them to end.")
        raise TooMany(words % {"most": AT_ONCE})
    today = author.challenges.filter(created_at__gt=a_day_ago())
    left = MATCHES_A_DAY - today.aggregate(asked=Sum("asked", default=0))["asked"]
    if count > left:
        words = _("An author can ask for %(most)s matches in 24 hours, and you have %(left)s left.")
        raise TooMany(words % {"most": MATCHES_A_DAY, "left": left}, key="matches")


def _unfinished() -> QuerySet[Challenge]:
    playing = ChallengeMatch.objects.exclude(match__state=Match.State.FINISHED)
    return Challenge.objects.filter(id__in=playing.values("challenge"))


def _start(
    made: Challenge, sides: list[tuple[str, BotVersion | None]], rules: Rules, runner: str
) -> None:
    matches = Match.objects.bulk_create(
        Match(
            label=gettext_noop("Challenge"),
            rules=rules.to_dict(),
            runner=runner,
            priority=leases.CHALLENGE,
        )
        for _number in range(made.asked)
    )
    twins = sides[0][0] == sides[1][0]
    Seat.objects.bulk_create(
        Seat(
            match=match,
            index=(number + side) % 2,
            name=f"{name} v{version.number}" if twins and version else name,
            bot=name,
            version=version,
        )
        for number, match in enumerate(matches)
        for side, (name, version) in enumerate(sides)
    )
    ChallengeMatch.objects.bulk_create(
        ChallengeMatch(challenge=made, match=match, seat=number % 2)
        for number, match in enumerate(matches)
    )
    start_matches(None, matches)
