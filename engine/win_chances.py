"""Each seat's chance of winning a recorded game, move by move, as `shark` judges it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Final

from . import chance, shark, snapshots, turns
from .cards import REVERSE
from .dispensers import draw_live_slot
from .game import sample_state
from .rules import Rules, known_options
from .state import NONE, State

_MORE_MOVES: Final = 3
# Together the seats know more than any one of them, so their pooled estimate may be bolder.
_BOLDNESS: Final = 1.2


def win_chances(
    record: Mapping[str, Any], game: int, *, positions: int = 24, rollouts: int = 6
) -> list[tuple[int, list[float]]]:
    """Pairs of an event's index and each seat's chance after it, for one game of an open record.

    At most `positions` evenly spread turns are each played on `rollouts` times by `shark`, with
    the real hands, and the pile and the dispenser drawn anew. The last pair is the result.
    """
    events = record["events"]
    deals = [at for at, event in enumerate(events) if event["type"] == "deal"] + [len(events)]
    if not 1 <= game < len(deals):
        raise ValueError(f"The record has {len(deals) - 1} dealt games, and no game {game}.")
    span = range(deals[game - 1], deals[game])
    views = list(_turns(Rules(known_options(record["rules"])), events, span))
    if len(views) > positions:
        views = [views[(len(views) - 1) * n // max(1, positions - 1)] for n in range(positions)]
    found = [(at - 1, _play_out(view, rollouts)) for at, view in views]
    for at in span:
        if events[at]["type"] == "game_end":
            seats = range(len(record["seats"]))
            found.append((at, [float(seat == events[at]["winner"]) for seat in seats]))
    return found


def _turns(rules: Rules, events: list[Any], span: range) -> Iterator[tuple[int, dict[str, Any]]]:
    """The index of each turn's event, and the mover's view before it with `hands` added.

    Answers, and plays of a card that was just drawn, are left out.
    """
    deal = events[span[0]]
    hands = [list(hand) for hand in deal["hands"]]
    discards = [deal["top"]]
    color = deal["top"].split("-")[0]
    effects = {name: rules.effects[card] for name, card in rules.box.ids.items()}
    direction = -1 if effects[deal["top"]] == REVERSE else 1
    asked = False
    presses, slots = 0, [False] * 4
    for at in span:
        event = events[at]
        kind, seat = event["type"], event.get("seat")
        hit_on_turn = kind == "hit" and event["why"] == "turn"
        if hit_on_turn or (kind == "play" and not asked):
            yield (
                at,
                {
                    "rules": rules.to_dict(),
                    "seat": seat,
                    "hand": hands[seat].copy(),
                    "hands": [hand.copy() for hand in hands],
                    "counts": [len(hand) for hand in hands],
                    "discards": discards.copy(),
                    "color": color,
                    "direction": direction,
                    "presses": presses,
                    "slots": slots.copy(),
                },
            )
        if kind == "play":
            asked = rules.answered >> effects[event["card"]] & 1 == 1
        elif hit_on_turn:
            asked = rules.has_pile and len(event["cards"]) > 0
        elif kind in ("pass", "accept", "challenge"):
            asked = False
        if kind == "open":
            color = event["color"]
        elif kind == "play":
            shed = [event["card"], *event.get("with", ())]
            for card in shed:
                hands[seat].remove(card)
            top = event.get("top", event["card"])
            discards += sorted(shed, key=top.__eq__)
            hands = [list(hand) for hand in event.get("hands", hands)]
            color = event.get("color") or top.split("-")[0]
            direction *= -1 if effects[event["card"]] == REVERSE else 1
        elif kind == "hit":
            hands[seat] += event["cards"]
            presses = 0 if event["cards"] else presses + 1
            if event["cards"] or event.get("slot") is None:
                slots = [False] * 4
            else:
                slots[event["slot"]] = True
        elif kind == "reshuffle":
            discards = discards[-1:]
        elif kind == "forfeit":
            hands[seat] = []


def _play_out(view: Mapping[str, Any], rollouts: int) -> list[float]:
    start = _position(view)
    wins = [0.0] * start.players
    for rollout in range(rollouts):
        state = snapshots.copy_state(start)
        # Every position meets the same run of luck, so that the curve shows moves and not noise.
        state.deck_chance = chance.Stream("rollout", "deck", rollout)
        state.dispenser_chance = chance.Stream("rollout", "dispenser", rollout)
        state.deck_chance.shuffle(state.pile)
        if state.rules.has_blaster:
            draw_live_slot(state)
        for seat, share in enumerate(_judge(state)):
            wins[seat] += share
    return [round(won / rollouts, 3) for won in wins]


def _judge(state: State) -> list[float]:
    """Play on a little, and pool the seats' own latest estimates, each made from one hand."""
    estimates = [1 / state.still_in if count else 0.0 for count in state.counts()]
    for _ in range(state.still_in + _MORE_MOVES):
        seat = state.turn
        move, estimates[seat] = shark.play_for_game(state)
        turns.make_move(state, move)
        if state.over:
            return [float(each == int(state.winner)) for each in range(state.players)]
    weights: list[float] = [estimate**_BOLDNESS for estimate in estimates]
    return [weight / sum(weights) for weight in weights]


def _position(view: Mapping[str, Any]) -> State:
    """The game behind a view, with the real hands and whatever is left as the pile."""
    state = sample_state(view, "rollout")
    hands = [state.rules.box.ids_of(hand) for hand in view["hands"]]
    state.set_hands(hands)
    seen = Counter(card for cards in (*hands, state.discards) for card in cards)
    state.pile = list((Counter(state.rules.box.cards) - seen).elements())
    state.deck_chance.shuffle(state.pile)
    state.slots = [NONE if card == NONE else state.pile.pop() for card in state.slots]
    return state
