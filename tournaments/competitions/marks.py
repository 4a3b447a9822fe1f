"""What a marker takes away: a row for each entrant, and their sources."""

import io
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC

from django.db.models import Count, Q

from tournaments.bots.archive import Archive
from tournaments.bots.models import Bot, BotVersion
from tournaments.bots.source import SourceError
from tournaments.competitions.models import Competition, Competitor
from tournaments.files.spreadsheets import Rows
from tournaments.ladder.models import Rating
from tournaments.ladder.standings import standings
from tournaments.matches.models import Match, SeatLog
from tournaments.results.standings import Row, current_standings

CAUSES = ("timeout", "crash", "illegal", "memory")
_RATED = ("rating", "low", "high", "best_place", "worst_place")
_HEADING = (
    *("Place", "Name", "Account", "Bot", "Version", "Submitted (UTC)"),
    *(name.replace("_", " ").capitalize() for name in _RATED),
    *("Matches", "Wins", "Faults", *(f"Faults: {cause}" for cause in CAUSES)),
    *("Ladder rating", "Uploads", "Rejected uploads", "Note"),
)


@dataclass(frozen=True)
class Mark:
    """`row` is from the final's standings, and `faults` from its matches."""

    competitor: Competitor
    bot: Bot | None
    uploads: int
    rejected: int
    rating: Rating | None
    row: Row | None
    faults: Counter[str]

    @property
    def version(self) -> BotVersion | None:
        return self.bot.playing if self.bot else None

    @property
    def fault_count(self) -> int:
        return self.faults.total()


def marks(competition: Competition) -> list[Mark]:
    """In the order of the final, and before it in that of the ladder."""
    rejected = Count("versions", filter=Q(versions__state=BotVersion.State.REJECTED))
    counted = competition.bots.annotate(uploads=Count("versions"), rejected=rejected)
    counts = {row[0]: row[1:] for row in counted.values_list("author", "uploads", "rejected")}
    entered = competition.bots.select_related("author", "playing", "newest")
    bots = {bot.author_id: bot for bot in entered.defer("playing__source", "newest__source")}
    ladder = standings(competition.edition, competition.id)
    ratings = {one.version.bot.author_id: one for one in ladder if one.version and one.matches}
    rows, faults = _final(competition)
    found = [
        Mark(one, bots.get(at), *counts.get(at, (0, 0)), ratings.get(at), rows.get(at), faults[at])
        for one in competition.competitors.select_related("user")
        for at in [one.user_id]
    ]
    return sorted(found, key=_order)


def marks_sheet(competition: Competition) -> Rows:
    found = marks(competition)
    level = {one.row.place + side for one in found if one.row and one.row.by_lot for side in (0, 1)}
    return [list(_HEADING), *([*_cells(one), _note(competition, one, level)] for one in found)]


def sources_zip(competition: Competition) -> Iterator[bytes]:
    """A folder for each entrant: the version that counts, or else the last that they sent."""
    bots = competition.bots.filter(on_ladder=True).order_by("author__username")
    chosen = list(bots.values_list("author__username", "playing", "newest"))
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for author, playing, newest in chosen:
            for version in BotVersion.objects.filter(id=playing or newest):
                folder = f"{author}-v{version.number}" + ("" if playing else f"-{version.state}")
                for name, data in _files(version).items():
                    entry = zipfile.ZipInfo(f"{folder}/{name}", version.created_at.timetuple()[:6])
                    entry.external_attr = 0o644 << 16
                    archive.writestr(entry, data, archive.compression, archive.compresslevel)
            yield pipe.take()
    yield pipe.take()


class _Pipe(io.RawIOBase):
    """Lets a zip be sent while it is written, as a class's uploads may not fit in memory."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


def _files(version: BotVersion) -> dict[str, bytes]:
    if version.format == BotVersion.Format.ZIP:
        try:
            return dict(Archive(version.content()).files())
        except SourceError:
            # Damage beyond bot.py shows only on unpacking, and must not cost the others' sources.
            return {"damaged.zip": version.content()}
    return {"bot.wasm" if version.format == BotVersion.Format.WASM else "bot.py": version.content()}


def _final(competition: Competition) -> tuple[dict[int, Row], dict[int, Counter[str]]]:
    """By author."""
    faults: dict[int, Counter[str]] = defaultdict(Counter)
    if (final := competition.final) is None:
        return {}, faults
    logs = SeatLog.objects.filter(
        seat__match__tournament=final,
        seat__match__state=Match.State.FINISHED,
        faults__0__isnull=False,
    )
    for author, causes in logs.values_list("seat__version__bot__author", "faults"):
        faults[author].update(causes)
    theirs = final.entrants.filter(version__bot__competition=competition)
    authors = dict(theirs.values_list("number", "version__bot__author"))
    rows = {authors[row.entrant]: row for row in current_standings(final) if row.entrant in authors}
    return rows, faults


def _order(mark: Mark) -> tuple[object, ...]:
    final, ladder = mark.row and mark.row.place, mark.rating and mark.rating.place
    removed, name = mark.competitor.removed, mark.competitor.name.casefold()
    return (not final, final or 0, removed, not ladder, ladder or 0, name)


def _cells(mark: Mark) -> list[str | float | None]:
    row, version = mark.row, mark.version
    final = (row.played, row.wins, mark.fault_count) if row else (None, None, None)
    return [
        row.place if row else None,
        *(mark.competitor.name, mark.competitor.user.username),
        mark.bot.full_name if mark.bot else None,
        version.number if version else None,
        f"{version.created_at.astimezone(UTC):%Y-%m-%d %H:%M:%S}" if version else None,
        *(round(row.rated[name]) if row and row.rated else None for name in _RATED),
        *final,
        *(mark.faults[cause] if row else None for cause in CAUSES),
        round(mark.rating.mu) if mark.rating else None,
        *(mark.uploads, mark.rejected),
    ]


def _note(competition: Competition, mark: Mark, level: set[int]) -> str:
    """`level` has the places that only the lot parts from a neighbour."""
    if mark.competitor.removed:
        return "removed"
    if mark.version is None:
        return "no version has passed its trial" if mark.bot else "nothing submitted"
    if mark.row and mark.row.status != "active":
        return mark.row.status
    if competition.state != Competition.State.FINISHED:
        return "provisional: the final is not over"
    if mark.row is None:
        return "played no final"
    return "level with another: placed by lot" if mark.row.place in level else ""
