"""Counts the taps that it takes to enter a game, from the hands that house bots leave.

python benchmarks/taps.py
"""

import statistics

from engine import Match, Rules, card_points, play_house

MATCHES = 200


def endings(edition: str, players: int) -> list[list[list[str]]]:
    """The hands that still hold cards, for each game."""
    rules = Rules.from_dict({"edition": edition})
    games = []
    for number in range(MATCHES):
        match = Match(rules, ["offensive"] * players, f"taps {number}")
        play_house(match, ["offensive"] * players)
        events = match.take_events()
        games += [event["hands"] for event in events if event["type"] == "game_end"]
    return [[hand for hand in hands if hand] for hands in games]


def spread(taps: list[int]) -> str:
    return f"{statistics.median(taps):.0f} / {statistics.quantiles(taps, n=10)[-1]:.0f}"


def main() -> None:
    print("| box | players | cards: median / 90% | totals: median / 90% |\n|---|---|---|---|")
    for edition, players in [("attack", 2), ("attack", 4), ("attack", 6), ("blast", 4)]:
        games = endings(edition, players)
        # One tap names the winner, and one follows each hand: the last of those saves.
        cards = [1 + sum(len(hand) + 1 for hand in hands) for hands in games]
        digits = [[len(str(sum(map(card_points, hand)))) for hand in hands] for hands in games]
        totals = [1 + sum(lengths) + len(lengths) for lengths in digits]
        print(f"| `{edition}` | {players} | {spread(cards)} | {spread(totals)} |")


if __name__ == "__main__":
    main()
