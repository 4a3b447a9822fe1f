"""What a fault costs a bot, wherever it runs."""

from tournaments.live import absence
from tournaments.live.table import Live
from tournaments.live.types import FAULTS_TO_FORFEIT


def fault(live: Live, seat: int, cause: str, reason: str = "") -> None:
    """Note a fault of the bot on turn, and play the fallback move or forfeit."""
    play, chair = live.play, live.chairs[seat]
    play.fault(seat, cause)
    if reason:
        live.logs[seat] = f"[game {play.game_number}: {cause}] {reason}\n"
    chair.faults += 1
    if chair.faults >= FAULTS_TO_FORFEIT:
        absence.forfeit(live, seat)
    else:
        live.apply(play.legal_moves()[-1])
