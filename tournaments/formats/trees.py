"""Who meets next in a bracket at tables of two."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations, groupby

from tournaments.formats.bracket import Bracket, drop_level
from tournaments.formats.seating.history import History
from tournaments.formats.seating.matching import match
from tournaments.formats.seating.tables import Tables, in_order

# A larger level is matched in parts, as a matching takes cubic time.
_BLOCK = 64
# Each cost outweighs any sum of those below it.
_REMATCH, _LIKELY_REMATCH, _EARLY_LOSER_RESTS = 10**20, 10**16, 10**13
_SAME_WAVE, _CLUB = 10**10, 10**7

# How many join the losers' bracket after so many more rounds, at which level.
_Drops = Counter[tuple[int, int]]


def tree_positions(bracket: Bracket, players: Sequence[int]) -> dict[int, int]:
    """Each player's leaf in the usual tree (1-8, 4-5, 2-7, 3-6), from the top."""
    leaves = [0]
    while len(leaves) < bracket.starters:
        leaves = [line for top in leaves for line in (top, 2 * len(leaves) - 1 - top)]
    leaf = defaultdict(int, {line: index for index, line in enumerate(leaves)})
    return {player: leaf[bracket.runs[player].line] for player in players}


def winners_pairs(bracket: Bracket, players: Sequence[int]) -> Tables:
    """The next pairs of the tree, from top to bottom."""
    position = tree_positions(bracket, players)
    players = sorted(players, key=position.__getitem__)

    def branches(height: int) -> Tables:
        return [list(group) for _, group in groupby(players, lambda p: position[p] >> height)]

    height = bracket.rounds + 1
    while all(len(branch) < 2 for branch in branches(height)):
        height += 1
    if any(len(branch) > 2 for branch in branches(height)):
        # Swaps have bent the tree: pair neighbours, with byes for the best as in a first round.
        byes = (1 << (len(players) - 1).bit_length()) - len(players)
        resting = set(sorted(players, key=lambda player: bracket.runs[player].line)[:byes])
        playing = [player for player in players if player not in resting]
        return in_order(playing, [2] * (len(playing) // 2))
    pairs = {tuple(branch) for branch in branches(height) if len(branch) == 2}
    if bracket.lives == 2:
        # Two players with byes meet at once. That feeds the losers' bracket, and can save a round.
        pairs |= {tuple(branch) for branch in branches(height + 1) if len(branch) == 2}
    return sorted(map(list, pairs), key=lambda pair: position[pair[0]])


def losers_pairs(
    bracket: Bracket,
    winners: Sequence[int],
    losers: Sequence[int],
    history: History,
    clubs: Mapping[int, str],
) -> Tables:
    """Pair each level of the losers' bracket within itself, with the fewest rematches."""
    if len(losers) < 2:
        return []
    runs = bracket.runs
    levels = defaultdict(list)
    for player in sorted(losers, key=lambda player: runs[player].line):
        levels[runs[player].level].append(player)
    present = Counter(runs[player].level for player in losers)
    drops = _drops(bracket, winners)
    # A level that waits for its last players has more ways to avoid a rematch.
    waiting: set[int] = set()
    fewest = _rounds_left(present, drops, waiting)
    for level in range(max(present, default=0), -1, -1):
        complete = level <= min(present) and all(joins > level for _, joins in drops)
        if not complete and _rounds_left(present, drops, waiting | {level}) <= fewest:
            waiting.add(level)
    pairs: Tables = []
    for level, _, moves_up in _turns(present, drops, waiting):
        here, above = levels[level], levels[level + 1]
        paired = [
            pair
            for block in _blocks(here)
            for pair in _match(bracket, block, above if moves_up else (), history, clubs)
        ]
        if moves_up:
            above += set(here).difference(*paired)
        pairs += paired
    return pairs


def _drops(bracket: Bracket, winners: Sequence[int]) -> _Drops:
    """What the rest of the winners' tree sends down."""
    drops: _Drops = Counter()
    position = tree_positions(bracket, winners)
    # By branch: the rounds until it has one player left, and that player's level.
    branches = {position[player]: (0, bracket.runs[player].level) for player in winners}
    while len(branches) > 1:
        forks: dict[int, tuple[int, int]] = {}
        for branch, (rounds, level) in branches.items():
            if other := forks.get(branch // 2):
                rounds, level = max(rounds, other[0]) + 1, max(level, other[1]) + 1
                drops[rounds, drop_level(level - 1)] += 1
            forks[branch // 2] = rounds, level
        branches = forks
    return drops


def _turns(
    present: Counter[int], drops: _Drops, waiting: Set[int]
) -> Iterator[tuple[int, int, bool]]:
    """Each level that plays now, its number of tables, and whether a player moves up with a bye.

    One who is left over waits instead if the level will be even once everybody has reached it.
    """
    coming = Counter[int]()
    for (_, level), count in drops.items():
        coming[level] += count
    moves_up = False
    for level in range(max(present, default=0) + 1):
        here = present[level] + moves_up
        everybody = here + coming[level]
        moves_up = level not in waiting and here % 2 == everybody % 2 == 1
        coming[level + 1] += (everybody + 1) // 2 - moves_up
        if level not in waiting:
            yield level, here // 2, moves_up


def _rounds_left(present: Counter[int], drops: _Drops, waiting: Set[int]) -> int:
    """Until one player is left, if `waiting` sit this round out and nobody waits after it."""
    rounds = 0
    while drops or present.total() > 1:
        rounds += 1
        after = present.copy()
        for level, tables, moves_up in _turns(present, drops, waiting):
            after[level] -= 2 * tables + moves_up
            after[level + 1] += tables + moves_up
        after.update({level: count for (due, level), count in drops.items() if due == rounds})
        drops = Counter({drop: count for drop, count in drops.items() if drop[0] > rounds})
        present, waiting = +after, set()
    return rounds


def _blocks(players: list[int]) -> list[list[int]]:
    """Each block takes the best and the worst of those left. Only the last can be odd."""
    blocks, half = [], _BLOCK // 2
    while len(players) > 2 * _BLOCK:
        blocks.append(players[:half] + players[-half:])
        players = players[half:-half]
    return [*blocks, players]


def _match(
    bracket: Bracket,
    players: Sequence[int],
    above: Sequence[int],
    history: History,
    clubs: Mapping[int, str],
) -> Tables:
    """Avoid rematches. Then the newly beaten meet survivors, and good seeds meet poor ones."""
    count = len(players)
    if not history.met:
        # A forecast knows of no meetings, and a large one would spend seconds on matchings.
        return [[players[count % 2 + at], players[-1 - at]] for at in range(count // 2)]
    runs = [bracket.runs[player] for player in players]
    edges = []
    for a, b in combinations(range(count), 2):
        cost = _REMATCH * history.met[players[a]][players[b]] + a * b
        if runs[a].dropped == runs[b].dropped:
            cost += _SAME_WAVE
        if (club := clubs.get(players[a])) and club == clubs.get(players[b]):
            cost += _CLUB
        edges.append((a, b, cost))
    if count % 2:
        for a, run in enumerate(runs):
            known = sum(history.met[players[a]][other] for other in above)
            cost = _LIKELY_REMATCH * known + _EARLY_LOSER_RESTS * (bracket.rounds - run.dropped)
            edges.append((a, count, cost + a * count))
    return [[players[a], players[b]] for a, b in match(count + 1, edges) if b < count]
