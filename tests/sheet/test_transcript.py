from random import Random

from engine import Rules, Scoreboard, make_record, verify
from tournaments.results.scores import count_steps
from tournaments.sheet.sheet import Game
from tournaments.sheet.transcript import catch_up

RULES = Rules.from_dict({"target": 1000})


def scored(winner, left):
    return Game(winner, left, left)


def edited_stream(rng):
    """The stream of a sheet that is added to, corrected and undone at random, and then won."""
    stream, games, forfeits = [], [], []

    def tell():
        board = Scoreboard(RULES, 4)
        stream.extend(catch_up(stream, count_steps(board, forfeits, games)))
        return board

    for _ in range(25):
        game, place = (
            scored(rng.randrange(3), rng.sample(range(1, 9), 4)),
            rng.randint(0, len(games)),
        )
        edit = rng.choice(["add", "add", "add", "correct", "correct", "undo", "forfeit"])
        if edit == "forfeit":
            forfeits = [] if forfeits else [[3, len(games)]]
        elif edit == "add":
            games.append(game)
        else:
            games[place : place + 1] = [game] if edit == "correct" else []
        tell()
    games.append(scored(0, [0, 1000, 1, 1]))
    board = tell()
    return [*stream, {"type": "match_end", "totals": board.totals, "places": board.places()}]


def test_a_stream_verifies_after_any_run_of_corrections_and_undos():
    for seed in range(200):
        record = make_record(
            RULES, list("abcd"), None, edited_stream(Random(seed)), real_cards=True
        )
        assert (verdict := verify(record)).ok, (seed, verdict)
