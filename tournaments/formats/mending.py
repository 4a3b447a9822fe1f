"""Fits a draw that nobody has played yet to a changed field, moving as few players as it can."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from tournaments.formats.scores import scores
from tournaments.formats.seating.history import History, bye_queues
from tournaments.formats.seating.order import seat_order
from tournaments.formats.seating.pairs import pair_up
from tournaments.formats.seating.tables import Tables, Wishes, table_sizes
from tournaments.formats.stages import draw_round
from tournaments.formats.types import ELIMINATIONS, RANKING, Draw, StageState


def mend_draw(state: StageState, draw: Draw, seed: str) -> Draw | None:
    """The draw for those who are now present, or None if the stage has no round left to play.

    `state` is the stage without this round. Tables keep their order and new ones come last. A draw
    whose field has not changed comes back as it is.
    """
    if state.plan.format in ELIMINATIONS:
        return _mend_bracket(state, draw, seed)
    present = set(state.present)
    if draw.players == present:
        return draw
    if state.plan.format == RANKING:
        return draw_round(state, seed)
    full_round_robin = state.plan.format == "round-robin" and state.plan.rounds is None
    if len(present) < 2 or (full_round_robin and draw_round(state, seed) is None):
        return None
    mender = _Mender(state, Random(seed))
    tables = [[player for player in table if player in present] for table in draw.tables]
    if state.plan.table == 2:
        tables = mender.pairs(tables, fresh_only=full_round_robin)
    else:
        tables = mender.groups(tables)
    if not tables:
        return draw_round(state, seed)
    seated = {player for table in tables for player in table}
    byes = tuple(player for player in state.present if player not in seated)
    return Draw(draw.title, tuple(map(tuple, tables)), ("",) * len(tables), byes)


def extend_draw(state: StageState, draw: Draw, closed: Container[int] = ()) -> Draw:
    """Seat as many as possible of those whom a published draw lacks. Nobody else moves.

    `state` is the stage without this round, and `closed` are the indexes of tables that take
    nobody. New tables come last. Nobody is given a bye, which would be points for coming late.
    """
    is_bracket, size = state.plan.format in ELIMINATIONS, state.plan.table
    if (is_bracket and state.rounds) or state.plan.format == RANKING:
        return draw
    drawn, mender = draw.players, _Mender(state, Random(0))
    late = [player for player in state.present if player not in drawn]
    tables = [list(table) for table in draw.tables]
    # In a tree, the last seed meets the worst of those who have a bye.
    resting = [player for player in reversed(state.present) if player in draw.byes]
    waiting = []
    for player in late:
        free = [t for index, t in enumerate(tables) if len(t) < size and index not in closed]
        strangers = [other for other in resting if not mender.history.met[player][other]]
        if free:
            min(free, key=lambda table: (len(table), mender.misfit(player, table))).append(player)
        elif strangers:
            resting.remove(strangers[0])
            tables.append([strangers[0], player])
        elif not is_bracket:
            waiting.append(player)
            if len(waiting) >= max(2, size - 1):
                tables.append(waiting)
                waiting = []
    seated = {player for table in tables for player in table}
    labels = draw.labels + draw.labels[:1] * (len(tables) - len(draw.tables))
    byes = tuple(player for player in draw.byes if player not in seated)
    return Draw(draw.title, tuple(map(tuple, tables)), labels, byes)


def _mend_bracket(state: StageState, draw: Draw, seed: str) -> Draw | None:
    """Whoever leaves frees their seat, and whoever comes takes a free one if there is any.

    A bracket's shape follows from its field, so the field may need a new draw. Tables that the new
    draw has too keep their seats.
    """
    fresh = draw_round(state, seed)
    if fresh is None:
        return None
    if fresh.players == draw.players:
        return draw
    coming = [player for player in state.present if player in fresh.players - draw.players]
    tables = [[player for player in table if player in fresh.players] for table in draw.tables]
    byes = [player for player in draw.byes if player in fresh.players]
    if len(set(draw.labels)) == 1 and state.plan.table > 2:
        tables = _Mender(state, Random(seed)).groups(tables, coming + byes)
        if sorted(map(len, tables)) == sorted(map(len, fresh.tables)):
            return replace(fresh, tables=tuple(map(tuple, tables)))
    elif state.rounds and not coming:
        # Later in a bracket everybody has earned their place, so a lone opponent just goes on.
        labelled = zip(tables, draw.labels, strict=True)
        if kept := [(tuple(table), label) for table, label in labelled if len(table) > 1]:
            byes += [table[0] for table in tables if len(table) == 1]
            seats, labels = zip(*kept, strict=True)
            return Draw(fresh.title, seats, labels, tuple(byes))
    elif len(fresh.players) == len(draw.players) and len(set(draw.labels)) == 1:
        heirs = dict(zip(sorted(draw.players - fresh.players), coming, strict=True))
        return replace(
            draw,
            tables=tuple(tuple(heirs.get(p, p) for p in table) for table in draw.tables),
            byes=tuple(heirs.get(player, player) for player in draw.byes),
        )
    elif not state.rounds and (first := _mend_first_pairs(state, tables, fresh)):
        return first
    before = {frozenset(table): table for table in draw.tables}
    return replace(fresh, tables=tuple(before.get(frozenset(t), t) for t in fresh.tables))


def _mend_first_pairs(state: StageState, tables: Tables, fresh: Draw) -> Draw | None:
    """Keep the whole pairs, and give the byes that a tree needs to the best of the others."""
    count = len(fresh.tables)
    if len(set(fresh.labels)) > 1:
        return None
    seed = {player: index for index, player in enumerate(state.present)}
    whole = [table for table in tables if len(table) == 2]
    best_first = sorted(whole, key=lambda table: min(seed[player] for player in table))
    dropped = best_first[: max(0, len(whole) - count)]
    whole = [table for table in whole if table not in dropped]
    free = sorted(fresh.players.difference(*whole), key=seed.__getitem__)
    byes, playing = free[: len(fresh.byes)], free[len(fresh.byes) :]
    whole += [[playing[index], playing[-1 - index]] for index in range(len(playing) // 2)]
    return replace(fresh, tables=tuple(map(tuple, whole)), byes=tuple(byes))


class _Mender:
    def __init__(self, state: StageState, rng: Random) -> None:
        self.state, self.rng = state, rng
        self.history = History.of(state)
        points = {player: score.points for player, score in scores(state).items()}
        self.wishes = Wishes.of(state, points)

    def pairs(self, tables: Tables, *, fresh_only: bool) -> Tables:
        """Pair those who have no opponent with each other.

        If that makes a rematch or an unfair bye, one whole table is opened to them, if any helps.
        """
        whole = [table for table in tables if len(table) == 2]
        playing = {player for table in whole for player in table}
        loose = [player for player in self.state.present if player not in playing]
        best = self._pair(loose)
        opened: list[int] = []
        for table in reversed(whole):
            if not any(self._harm(best, loose + opened)):
                break
            other = self._pair(loose + table)
            if self._harm(other, loose + table) < self._harm(best, loose + opened):
                best, opened = other, table
        if fresh_only:
            best = [pair for pair in best if not self.history.met[pair[0]][pair[1]]]
        new = [list(seat_order(pair, self.history, self.rng)) for pair in best]
        result = []
        for table in tables:
            if len(table) == 2 and table != opened:
                result.append(table)
            elif heir := next((pair for pair in new if {*pair} & {*table}), None):
                new.remove(heir)
                result.append(heir)
        return result + new

    def _pair(self, players: list[int]) -> Tables:
        if len(players) < 2:
            return []
        ranked = sorted(players, key=lambda player: -self.wishes.points.get(player, 0))
        return pair_up(ranked, bye_queues(self.state, ranked), self.history, self.wishes, self.rng)

    def _harm(self, pairs: Tables, players: Sequence[int]) -> tuple[int, int]:
        """The rematches, and whether the bye goes to somebody who has had more than another."""
        byes = self.byes
        resting = set(players).difference(*pairs)
        again = any(byes[player] > self.fewest_byes for player in resting)
        return sum(bool(self.history.met[a][b]) for a, b in pairs), again

    @cached_property
    def byes(self) -> Counter[int]:
        return Counter(player for played in self.state.rounds for player in played.byes)

    @cached_property
    def fewest_byes(self) -> int:
        return min(self.byes[player] for player in self.state.present)

    def groups(self, tables: Tables, coming: Sequence[int] | None = None) -> Tables:
        """Fill the free seats. Players move only as far as the tables must be evened out."""
        seated = {player for table in tables for player in table}
        if coming is None:
            coming = [player for player in self.state.present if player not in seated]
        loose = list(coming)
        sizes = table_sizes(len(seated) + len(loose), self.state.plan.table)
        tables = [list(table) for table in tables]
        while len(tables) > len(sizes):
            smallest = min(reversed(tables), key=len)
            loose += smallest
            tables.remove(smallest)
        tables += [[] for _ in range(len(sizes) - len(tables))]
        least, most = min(sizes), max(sizes)
        # A table that is too large gives up the player who fits best at one that is too small.
        while loose or any(not least <= len(table) <= most for table in tables):
            takers = [table for table in tables if len(table) < least]
            takers = takers or [table for table in tables if len(table) < most]
            givers = [table for table in tables if len(table) > most]
            if not givers:
                givers = [loose] if loose else [table for table in tables if len(table) > least]
            moves = [
                (giver, player, taker)
                for giver in reversed(givers)
                for player in (giver[:1] if giver is loose else giver)
                for taker in takers
            ]
            giver, player, taker = min(moves, key=lambda move: self.misfit(*move[1:]))
            giver.remove(player)
            taker.append(player)
        return tables

    def misfit(self, player: int, table: Sequence[int]) -> tuple[float, ...]:
        points, clubs, apart = self.wishes.points, self.wishes.clubs, self.wishes.apart
        gaps = [abs(points.get(player, 0) - points.get(other, 0)) for other in table]
        return (
            sum(self.history.met[player][other] for other in table),
            sum(player in apart and other in apart for other in table),
            sum(gaps) / len(gaps) if gaps else points.get(player, 0),
            sum(player in clubs and clubs[player] == clubs.get(other) for other in table),
        )
