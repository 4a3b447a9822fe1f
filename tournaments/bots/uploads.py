"""Stores bots and their versions, within each author's quotas."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine import Rules
from engine.declarations import UNDECLARED
from tournaments import jobs
from tournaments.accounts.models import User
from tournaments.bots.declarations import check_entries, needed_for, read_editions
from tournaments.bots.models import Bot, BotFile, BotVersion
from tournaments.bots.names import clean_filename, clean_name, name_for_file
from tournaments.bots.programs import MAX_UPLOAD_BYTES, Program, read_program
from tournaments.bots.sandbox import require_sandbox
from tournaments.bots.source import SourceError
from tournaments.bots.versions import roll_back
from tournaments.errors import Conflict, Refused, TooMany

MAX_BOTS = 50
UPLOADS_A_DAY = 100
BYTES_A_DAY = 200_000_000

# Nobody can sign up under this name, and as the account is not active its bots are not listed.
_FILES_ACCOUNT = "_run"


def submit_file(
    *, author: User, name: str, file: UploadedFile, editions: Iterable[str] = ""
) -> BotVersion:
    """Submit an upload, under the file's own name if no other is given."""
    require_sandbox()
    filename = file.name or ""
    try:
        program = read_program(file.read(MAX_UPLOAD_BYTES + 1), filename)
    except SourceError as error:
        raise Refused(str(error), key="file") from error
    name = name or name_for_file(filename)
    return submit_bot(author=author, name=name, program=program, editions=editions)


@transaction.atomic
def submit_bot(
    *, author: User, name: str, program: Program, editions: Iterable[str] = ""
) -> BotVersion:
    """Add a version and have it tried. Sending the newest one again adds none."""
    declared = read_editions(editions)
    bot = _own_bot(author, clean_name(name), Bot.Kind.UPLOADED)
    if bot.competition:
        declared = needed_for(Rules.from_dict(bot.competition.admit_change(author).rules))
    newest = _versions_of(bot, program, declared).filter(id=bot.newest_id or 0).first()
    if newest and newest.state != BotVersion.State.REJECTED:
        if newest.state == BotVersion.State.READY and newest.id != bot.playing_id:
            newest.bot = roll_back(bot=bot, number=newest.number)
        return newest
    _check_uploads(author, program.size)
    version = _add_version(bot, program, BotVersion.State.CHECKING, declared)
    jobs.check_bots()
    return version


@transaction.atomic
def register_remote(*, author: User, name: str, editions: str = "") -> Bot:
    """The author's remote bot of this name, which is made if need be.

    It has one version for each list of editions that it has connected with.
    """
    declared = read_editions(editions)
    bot = _own_bot(author, clean_name(name), Bot.Kind.REMOTE)
    if bot.playing is None or bot.playing.editions != declared:
        check_entries(bot, declared)
        known = bot.versions.filter(editions=declared).first()
        bot.playing = known or _add_version(
            bot, Program.python("", ""), BotVersion.State.READY, declared
        )
        bot.newest = bot.playing
        bot.save(update_fields=["playing", "newest"])
    return bot


@transaction.atomic
def store_tried_file(*, program: Program, editions: Sequence[str] = UNDECLARED) -> BotVersion:
    """Keep a file that whoever runs the service has named and tried. It stays off the ladder."""
    account, _unused = User.objects.select_for_update(no_key=True).get_or_create(
        username=_FILES_ACCOUNT, defaults={"is_active": False, "password": make_password(None)}
    )
    bot, _unused = Bot.objects.get_or_create(
        author=account, name=name_for_file(program.filename).lower()
    )
    known = _versions_of(bot, program, editions).first()
    return known or _add_version(bot, program, BotVersion.State.READY, editions)


def set_on_ladder(*, bot: Bot, on_ladder: bool) -> None:
    if bot.competition:
        raise Conflict(_("Every bot of a competition is on its ladder."), key="on_ladder")
    bot.on_ladder = on_ladder
    bot.save(update_fields=["on_ladder"])


def lock_author(author: User) -> None:
    """So that requests that arrive together cannot pass a quota, or share a name or a number."""
    User.objects.select_for_update(no_key=True).get(id=author.id)


def _own_bot(author: User, name: str, kind: str) -> Bot:
    lock_author(author)
    bot = author.bots.filter(name__iexact=name).first()
    if bot and bot.kind != kind:
        taken = (
            _('"%(name)s" is your remote bot. Choose another name.')
            if bot.remote
            else _('"%(name)s" is your uploaded bot. Choose another name.')
        )
        raise Conflict(taken % {"name": bot.name}, key="name")
    if bot:
        return bot
    if author.bots.count() >= MAX_BOTS:
        raise TooMany(
            _("An account can have %(most)s bots. Delete one, or use its name.")
            % {"most": MAX_BOTS},
            key="name",
        )
    # A remote bot's moves may cost its author money, so it plays on the ladder only if asked to.
    return author.bots.create(name=name, kind=kind, on_ladder=kind == Bot.Kind.UPLOADED)


def a_day_ago() -> datetime:
    return timezone.now() - timedelta(days=1)


def _check_uploads(author: User, size: int) -> None:
    today = [
        earlier
        for uploads in (BotVersion.objects.filter(bot__author=author), author.deleted_uploads)
        for earlier in uploads.filter(created_at__gt=a_day_ago()).values_list("size", flat=True)
    ]
    if len(today) >= UPLOADS_A_DAY or sum(today) + size > BYTES_A_DAY:
        raise TooMany(
            _(
                "An account can upload %(files)s files and %(size)s MB in 24 hours. Until "
                "then, hitfire bot check and hitfire arena try a bot on your own machine."
            )
            % {"files": UPLOADS_A_DAY, "size": BYTES_A_DAY // 10**6},
            key="file",
        )


def _versions_of(bot: Bot, program: Program, editions: Sequence[str]) -> QuerySet[BotVersion]:
    return bot.versions.filter(
        source=program.source, digest=program.digest, editions=list(editions)
    )


def _add_version(bot: Bot, program: Program, state: str, editions: Sequence[str]) -> BotVersion:
    bot.newest = bot.versions.create(
        number=bot.versions.aggregate(last=Max("number", default=0))["last"] + 1,
        format=program.format,
        source=program.source,
        digest=program.digest,
        size=program.size,
        filename=clean_filename(program.filename),
        state=state,
        editions=list(editions),
        free_at=timezone.now() if state == BotVersion.State.CHECKING else None,
    )
    if program.data:
        BotFile.objects.create(version=bot.newest, data=program.data)
    bot.save(update_fields=["newest"])
    return bot.newest
