"""Whether shark's chances come true: how often those who were given a chance went on to win.

Sharks play each other in every edition, at tables of two and four and with each kind of scoring.
"""

import itertools
import math
import random
from collections import defaultdict

import click

from engine import Match, Rules, make_record, shark, turns
from engine.editions import BUILT_IN
from engine.win_chances import win_chances

TABLES = list(itertools.product(["winner", "tally", "winner", "elimination"], [2, 4, 2], BUILT_IN))
BANDS = 5
#: The match or game, the chance that was given, and whether it came true.
Forecast = tuple[int, float, bool]


def of_moves(number: int, options: dict[str, object]) -> list[Forecast]:
    """The value of the move that shark makes, at one decision in ten."""
    match, dice, given = _match(number, options, False), random.Random(number), []
    while not match.over:
        if dice.random() < 0.1:
            values = shark.move_values(match.view(match.seat), match.legal_moves())
            given.append((match.seat, max(values)))
        _move(match)
    places = match.scoreboard.places()
    return [(number, chance, places[seat] == 1) for seat, chance in given]


def of_replay(number: int) -> list[Forecast]:
    """The spectators' chances, at two of the positions of a game's chart."""
    match = _match(number, {"max_games": 1}, True)
    while not match.over:
        _move(match)
    record = make_record(match.rules, match.names, match.seed, match.take_events())
    # The chart's last position is always a winning move, so the record is cut at a turn by chance.
    record["events"] = record["events"][: random.Random(number).randrange(4, 60)]
    ended = any(event["type"] == "game_end" for event in record["events"])
    found = [] if ended else win_chances(record, 1, positions=2)
    winner = match.state.winner
    return [(number, each, seat == winner) for _, row in found for seat, each in enumerate(row)]


def _match(number: int, options: dict[str, object], events: bool) -> Match:
    scoring, players, edition = TABLES[number % len(TABLES)]
    rules = Rules({"edition": edition, "scoring": scoring} | options)
    return Match(rules, [""] * players, f"calibration {number}", events=events)


def _move(match: Match) -> None:
    turns.make_move(match.state, shark.choose(match.state, match.scoreboard.totals))
    match.score_if_over()


def reliability(forecasts: list[Forecast]) -> list[str]:
    """For each band: the mean chance, and the share that came true with its 95% interval.

    Forecasts from one match stand or fall together, so the interval goes by matches.
    """
    cells = []
    for band in range(BANDS):
        inside = [each for each in forecasts if min(int(each[1] * BANDS), BANDS - 1) == band]
        if not inside:
            cells.append("none")
            continue
        given = sum(chance for _, chance, _ in inside) / len(inside)
        won = sum(came for _, _, came in inside) / len(inside)
        errors: dict[int, float] = defaultdict(float)
        for number, _, came in inside:
            errors[number] += (came - won) / len(inside)
        cells.append(f"{given:.0%} → {won:.0%} ± {196 * math.hypot(*errors.values()):.0f}")
    return cells


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--matches", default=420)
@click.option("--games", default=2100)
def main(matches: int, games: int) -> None:
    rows = {
        "a move, in a match to 500": (of_moves(n, {}) for n in range(matches)),
        "a move, in a single game": (of_moves(n, {"max_games": 1}) for n in range(games)),
        "a replay's chart": (of_replay(n) for n in range(games)),
    }
    for name, forecasts in rows.items():
        cells = reliability(list(itertools.chain.from_iterable(forecasts)))
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
