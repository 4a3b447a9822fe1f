"""Each game that was acknowledged counts exactly once, with its points."""

from collections import defaultdict

from tests.simulator.evening import named
from tests.simulator.parts import invariant, require
from tournaments.matches.models import GameScore


class Games(defaultdict):
    """The winner and the hands of each game with real cards, by match."""

    def __init__(self):
        super().__init__(list)

    def enter(self, match, number, winner, hands):
        """Two people may enter the same game, and both be told yes."""
        games = self[match.id]
        if number == len(games) + 1:
            games.append((winner, hands))
        require(
            games[number - 1 : number] == [(winner, hands)],
            f"{hands} was acknowledged as game {number} at {named(match)}, which has {games}.",
        )

    def drop_rounds_after(self, match, matches):
        for other in matches:
            if other.round_id > match.round_id:
                self.pop(other.id, None)


def _totals(match, games):
    totals = [0] * len(match.seated)
    playing = set(range(len(totals)))
    for number, (winner, hands) in enumerate(games, 1):
        if match.rules["scoring"] == "winner":
            totals[winner] += sum(hands)
            continue
        playing -= {seat for seat, played in match.forfeits if played < number}
        totals = [total + hands[seat] * (seat in playing) for seat, total in enumerate(totals)]
        playing = {seat for seat in playing if totals[seat] < match.rules["target"]}
    return totals


@invariant
def each_game_counts_once(evening, dice):
    entered, stored = evening.book(Games), defaultdict(list)
    for game in sorted(evening.rows(GameScore).values(), key=lambda game: game.number):
        stored[game.match_id].append(game)
    tables = {match.id: match for match in evening.tables(real_cards=True)}
    lost = [games for match_id, games in entered.items() if games and match_id not in tables]
    require(not lost, f"A table is gone, and with it the games {lost}.")
    for match in tables.values():
        games = [(game.winner, game.left) for game in stored[match.id]]
        require(
            games == entered[match.id],
            f"At {named(match)}, {entered[match.id]} was acknowledged, but {games} is stored.",
        )
        totals = _totals(match, games)
        shown = match.result.get("totals") or [0] * len(totals)
        require(shown == totals, f"The games at {named(match)} add up to {totals}, not {shown}.")
