"""The sort of match that is played on phones."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from tournaments import jobs
from tournaments.core.models import Entrant, Stage, TableKind
from tournaments.matches.bot_turns import OpenTurn, Question
from tournaments.matches.clock import Clock
from tournaments.matches.downtime import last_up
from tournaments.matches.models import Match, Seat
from tournaments.matches.play import Play, register
from tournaments.phones import absence, due
from tournaments.phones.changes import save
from tournaments.phones.match import PhoneMatch
from tournaments.results import script
from tournaments.results.scores import add_up, save_results
from tournaments.turns import Json


class PhonePlay(Play):
    kind, runner = TableKind.DIGITAL, Match.Runner.LIVE
    rank, title = 3, gettext_lazy("On phones")

    def takes(self, stage: Stage, seated: Sequence[Entrant]) -> bool:
        return any(not one.bot or (one.version and one.version.bot.remote) for one in seated)

    def needs_unit(self, match: Match, *, real_hits: bool) -> bool:
        return real_hits and any(not seat.bot for seat in match.seats.all())

    def start(self, match_ids: list[str], now: datetime) -> dict[str, Any]:
        jobs.wake(match_ids)
        return {"shown_from": now, "due_at": now}

    def now(self) -> datetime:
        return last_up()

    def change_clock(self, match: Match, change: Callable[[Clock], str]) -> bool:
        live = PhoneMatch(match)
        if event := not live.over and change(live.clock):
            live.emit(event)
            save(live)
        return bool(event)

    def after_downtime(self, running: QuerySet[Match], gap: timedelta) -> None:
        running.update(due_at=F("due_at") + gap, downtime=F("downtime") + gap.total_seconds())

    def forfeit(self, match: Match, seat: int) -> None:
        live = PhoneMatch(match)
        if not live.over and live.is_in(seat):
            # A table that has not started shows its scores from now, or they would wait for that.
            match.shown_from = match.shown_from or timezone.now()
            absence.forfeit(live, seat)
            save(live)
            script.reveal(match.tournament, [match])
        elif match.state == Match.State.FINISHED and not match.result["games"]:
            # Play ends where one seat is left, so that seat's forfeit follows it as a ruling.
            match.forfeits.append([seat, 0])
            board = add_up(match, [], len(live.seats))
            result = {
                "totals": board.totals,
                "places": board.places(),
                "forfeited": board.forfeited,
            }
            live.emit("ruling", games=[], **result)
            save(live)
            save_results(match.tournament, [match], {match.id: board})

    def seat_changed(self, match: Match, seat: int) -> None:
        if not (live := PhoneMatch(match)).over:
            absence.come_back(live, seat)
            live.chairs[seat].seen = False
            live.emit("notice")
            save(live)

    def hand_path(self, seat: Seat) -> str:
        return f"/matches/{seat.match_id}/seat/?key={seat.key}"

    def wake(self, match: Match) -> Question | None:
        return due.step(match=match)

    def bot_turn(self, match: Match) -> OpenTurn | None:
        return due.open_turn(PhoneMatch(match))

    def bot_events(self, match: Match, seat: int, after: int | None) -> tuple[list[Json], int]:
        live = PhoneMatch.read(match)
        return due.events_for(live, seat, after), live.row.seq


register(PhonePlay())
