"""A Hitfire bot. Change `score`, then see whether it got better with `hitfire arena`.

`legal` lists the moves that you may make, such as {"do": "play", "card": "red-7"} or {"do": "hit"}.
`view` is all that your seat can see:

    hand       your cards, such as ["red-7", "blue-skip", "wild"]
    top, color the card and the colour to match
    seat       your seat, from 0; direction is 1 or -1
    counts     the number of cards in each seat's hand
    totals     each seat's points so far
    discards   the cards played since the last reshuffle
    presses    presses since the launcher last shot (in Blast, slots: which ones are full)
    rules      the edition and every option

print() goes to your bot's log. Add a third parameter, `events`, to hear what happened since your
last turn.
"""


def choose(view: dict, legal: list[dict]) -> dict:
    """Return one entry of `legal`. Each already calls UNO when it has to."""
    return max(legal, key=lambda move: score(view, move))


def score(view: dict, move: dict) -> int:
    if move["do"] not in ("play", "open"):
        return -1001 if move["do"] == "challenge" else -1000
    card = move.get("card", "wild")
    color = move.get("color") or card.split("-")[0]

    # Stay in the colour that you hold most of.
    points = sum(held.startswith(color) for held in view["hand"])
    # A wild always fits, so keep it for when nothing else does.
    if card.startswith("wild"):
        points -= 100
    # Aim at whoever is closest to going out.
    if "target" in move:
        points -= view["counts"][move["target"]]
    return points
