"""What a bot author imports. It works on their machine and in the sandbox alike.

A bot is a file with one function, `choose(view, legal)`, and needs no import at all. These names
are for bots that count cards, look ahead or were trained.
"""

from ._imports import our_engine as _our_engine

with _our_engine():
    from engine import HOUSE_BOTS, Game, IllegalMove, MalformedMove, Rules, card_points, deck
    from engine.encoding import Encoding

    from ._playouts import playouts

__all__ = [
    "HOUSE_BOTS",
    "Encoding",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Rules",
    "card_points",
    "deck",
    "playouts",
]
