"""The lines of a bot's log, each of which starts with its game and move. It needs no Django."""

import re
from collections import defaultdict

_STAMP = re.compile(r"\[game (\d{1,9}), move (\d{1,9})\] ?")


def stamp(game: int, move: int) -> str:
    return f"[game {game}, move {move}] "


def stamped(text: str, game: int, move: int) -> str:
    """All that a bot logged at one move, as whole lines."""
    lines = text.removesuffix("\n").split("\n") if text else []
    return "".join(f"{stamp(game, move)}{line}\n" for line in lines)


def by_move(text: str) -> dict[tuple[int, int], str]:
    """The text at each game and move. A line with no stamp, as in an old log, has no place."""
    found = defaultdict(list)
    for line in text.split("\n"):
        if start := _STAMP.match(line):
            found[int(start[1]), int(start[2])].append(line[start.end() :])
    return {where: "\n".join(lines) for where, lines in found.items()}
