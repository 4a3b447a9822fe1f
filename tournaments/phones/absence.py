"""What becomes of a person who does not move."""

from engine import HOUSE_BOTS
from engine.catalog import describe_edition
from tournaments.matches.clock import Hold
from tournaments.phones.match import PhoneMatch
from tournaments.phones.models import MISSES_TO_FORFEIT, MISSES_TO_STAND_IN, STAND_IN_BOT
from tournaments.turns import Json


def miss_turn(table: PhoneMatch, seat: int) -> None:
    """A person's clock has run out."""
    play, chair = table.play, table.chairs[seat]
    chair.seen = True
    chair.missed += 1
    play.fault(seat, "timeout")
    if table.away_forfeits and chair.missed >= MISSES_TO_FORFEIT:
        forfeit(table, seat)
        return
    table.apply(_modest_move(table, seat))
    # Drawing a card and deciding about it are one turn, with one clock to run out.
    if play.seat == seat and play.legal_moves()[-1]["do"] == "pass":
        table.apply(_modest_move(table, seat))
    if not table.away_forfeits and chair.missed >= MISSES_TO_STAND_IN and not play.over:
        chair.away = True
        table.emit("stand_in", seat=seat)
        _hold_if_empty(table)


def _modest_move(table: PhoneMatch, seat: int) -> Json:
    """What the person would least regret: it spends no wild, and risks no challenge, if it can."""
    cards = describe_edition(table.play.state.rules)["cards"]

    def boldness(move: Json) -> int:
        if move["do"] != "play":
            return 5 if move["do"] == "challenge" else 2
        card = cards[move["card"]]
        if card["swaps"] or "color" in card["asks"]:
            return 3 if card["effect"] == "none" else 4
        return 0 if card["effect"] == "none" else 1

    view, legal = table.play.view(seat), table.play.legal_moves()
    # Any card that ends the game is better than none.
    if len(view["hand"]) == 1 and legal[0]["do"] == "play":
        return legal[0]
    least = min(map(boldness, legal))
    modest = [move for move in legal if boldness(move) == least]
    move: Json = HOUSE_BOTS[STAND_IN_BOT](view, modest, 0)
    return move


def come_back(table: PhoneMatch, seat: int) -> None:
    chair = table.chairs[seat]
    chair.seen, chair.missed = True, 0
    if chair.away:
        chair.away = False
        table.emit("return", seat=seat)
        table.emit(table.clock.release(Hold.EMPTY))


def forfeit(table: PhoneMatch, seat: int) -> None:
    table.deal()
    table.emit(table.clock.release(Hold.PLAYER))
    table.act(lambda play: play.forfeit(seat))
    _hold_if_empty(table)


def abandon(table: PhoneMatch) -> None:
    """Nobody came back. The bots, if there are any, finish among themselves."""
    table.deal()
    table.emit(table.clock.release(Hold.PLAYER))
    for seat in list(table.people()):
        if not table.play.over:
            table.play.forfeit(seat)
    table.emit(table.clock.release(Hold.EMPTY))


def _hold_if_empty(table: PhoneMatch) -> None:
    """With no round waiting for it, a table need not be played to its end by stand-ins."""
    if table.match.tournament_id or table.over:
        return
    if table.has_people and not table.present():
        table.emit(table.clock.hold(Hold.EMPTY))
    else:
        table.emit(table.clock.release(Hold.EMPTY))
