"""What earlier rounds mean for the next one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tournaments.formats.types import StageState


class History:
    """Counts, for each player, whom they met, whom they sat beside and which seats they had."""

    def __init__(self, tables: Iterable[Sequence[int]] = ()) -> None:
        self.met: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.beside: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.seats: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for table in tables:
            self.add(table)

    @classmethod
    def of(cls, state: StageState) -> "History":
        return cls(
            [seat.player for seat in table.seats]
            for played in state.rounds
            for table in played.tables
        )

    def add(self, table: Sequence[int]) -> None:
        for player in table:
            met = self.met[player]
            met.update(table)
            del met[player]
        self.count_seats(table, 1)

    def count_seats(self, table: Sequence[int], times: int) -> None:
        for seat, player in enumerate(table):
            self.seats[player][seat] += times
            self.beside[player][table[seat - 1]] += times
            self.beside[table[seat - 1]][player] += times


def next_for_a_bye(state: StageState, players: Sequence[int]) -> list[int]:
    """Those of `players` who have sat out least, in the same order.

    A missed round counts as sitting out, so that staying away never brings a bye closer.
    """
    seated = Counter(
        seat.player for played in state.rounds for table in played.tables for seat in table.seats
    )
    byes = Counter(player for played in state.rounds for player in played.byes)
    most = max((seated[player], byes[player]) for player in players)
    return [player for player in players if (seated[player], byes[player]) == most]
