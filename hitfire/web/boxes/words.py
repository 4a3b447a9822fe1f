"""One table's rules in plain sentences, with nothing that does not apply to it."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine import Rules
from engine.cards import COLORS, EFFECTS, HAND_SIZE, Kind, is_wild, symbol_of
from engine.options import departures, fits
from engine.titles import kind_title


@dataclass(frozen=True)
class Line:
    text: str
    # It differs from the leaflet.
    departs: bool = False


def sections(rules: Rules) -> dict[str, list[Line]]:
    """The sentences under each heading."""
    departing = departures(rules)
    found = {
        _("A game"): _game(rules),
        _("Calling UNO"): _uno(rules),
        _("Answering a card"): _answers(rules),
        _("The match"): _match(rules),
    }
    return {
        heading: [Line(text, option in departing) for option, text in said]
        for heading, said in found.items()
        if said
    }


# A sentence, after the option that it states or "".
_Said = list[tuple[str, str]]


def _game(rules: Rules) -> _Said:
    take = {
        "launcher": _(
            "Otherwise hit: press the launcher once, and keep what comes out. "
            "Your turn is then over."
        ),
        "blaster": _(
            "Otherwise hit: put the pile's top card into an empty slot. If the blaster fires, "
            "take all that it holds. Your turn is then over."
        ),
        "pile": _("Otherwise draw one card. You may play it at once if it fits, or pass."),
    }
    said = [
        (
            "",
            _("Everybody gets %(cards)s cards. Be the first to get rid of yours.")
            % {"cards": HAND_SIZE},
        ),
        ("", _("Play a card with the colour, number or symbol of the top card, or any wild.")),
        ("", take[rules.dispenser]),
    ]
    if rules.must_play:
        said.append(("must_play", _("If you have a card that fits, you must play.")))
    elif rules.has_pile:
        said.append(("must_play", _("You may draw even if you have a card that fits.")))
    else:
        said.append(("must_play", _("You may hit even if you have a card that fits.")))
    if rules.box.mega:
        said.append(("", _("The hits that a card forces stop as soon as cards come out.")))
    if fits("opening_reverse", rules.box):
        starts = {
            "dealer": _("If a Reverse is turned up, the dealer starts."),
            "before-dealer": _("If a Reverse is turned up, the player before the dealer starts."),
        }
        said.append(("opening_reverse", starts[rules.opening_reverse]))
    if fits("opening_hit_fire", rules.box):
        hits = {
            "first": _("If a Hit-Fire is turned up, the first player hits."),
            "second": _("If a Hit-Fire is turned up, the second player hits."),
        }
        said.append(("", hits[rules.opening_hit_fire]))
    return said


def _uno(rules: Rules) -> _Said:
    if rules.has_pile:
        cost = _("If somebody catches you before the next turn is taken, you draw two cards.")
    else:
        cost = _("If somebody catches you before the next turn is taken, you hit twice.")
    return [("", _("Call UNO as you play the card that leaves you only one.")), ("", cost)]


def _answers(rules: Rules) -> _Said:
    said, box = [], rules.box
    if fits("bluffing", box) and rules.bluffing:
        said.append(("", _(
            "A Wild Draw 4 is a bluff if its player holds the current colour. The next player may "
            "challenge it, and then sees that hand. If it was a bluff, the bluffer takes the four "
            "and the challenger plays on. If not, the challenger takes six and loses the turn."
        )))  # fmt: skip
    elif fits("bluffing", box):
        text = _("No Wild Draw 4 while you hold the current colour. Nobody challenges.")
        said.append(("bluffing", text))
    if not fits("stacking", box):
        return said
    if not rules.stacking:
        return [*said, ("stacking", _("There is no stacking: nobody can pass a penalty on."))]
    effects = ("hit1", "hit2", "attack", "draw4") if box.mega else ("hit2", "draw4")
    cards = ", ".join(
        kind_title(s, kind) for s, kind in box.kinds.items() if kind.effect in effects
    )
    if box.mega:
        text = _(
            "Stacking (%(cards)s): you may answer any of these with any of them, in any colour. "
            "The hits add up and pass on. Whoever accepts makes them. If two or more cards were "
            "stacked, play goes on after the player of the first."
        )
    else:
        text = _(
            "Stacking (%(cards)s): you may answer with a card of the same effect, in any colour. "
            "The penalty adds up and passes on. Whoever accepts takes it all and loses the turn."
        )
    return [
        *said,
        ("stacking", text % {"cards": cards}),
        ("", _("Nobody can answer a player's last card.")),
    ]


def _match(rules: Rules) -> _Said:
    scoring = {
        "winner": _(
            "Whoever goes out scores the cards in all other hands. The first to %(target)s wins."
        ),
        "tally": _(
            "Everybody adds the cards in their own hand. "
            "When a total reaches %(target)s, the lowest wins."
        ),
        "elimination": _(
            "Everybody adds the cards in their own hand, and whoever reaches %(target)s sits out. "
            "The last one in wins, and the others are placed by how long they lasted."
        ),
    }
    said = [("", scoring[rules.scoring] % {"target": rules.target})]
    if most := rules.max_games:
        text = ngettext(
            "It ends after %(count)s game.", "It ends after %(count)s games at most.", most
        )
        said.append(("", text % {"count": most}))
    return [
        *said,
        ("", _("When time is up, finish the game. If the lead is shared, play another.")),
        ("", _("The deal passes clockwise.")),
    ]


def card_lines(rules: Rules) -> list[dict[str, Any]]:
    """A line for the plain numbers, and one for each other kind of card."""
    kinds, lines = rules.box.kinds, []
    acting = ("0", "7") if rules.seven_zero else ()
    plain = [
        symbol
        for symbol, kind in kinds.items()
        if symbol.isdecimal() and (kind.title, str(kind.points)) == (symbol, symbol)
        if symbol not in acting
    ]
    if plain:
        copies = sum(kinds[symbol].copies for symbol in plain)
        kind = Kind(_("Numbers"), "none", 0, copies)
        lines.append({"card": f"red-{plain[-1]}", "kind": kind, "face_value": True})
    for index, (symbol, kind) in enumerate(kinds.items()):
        if symbol not in plain:
            name = symbol if is_wild(symbol) else f"{COLORS[index % len(COLORS)]}-{symbol}"
            does = _does(symbol, kind, rules)
            departs = symbol in acting or (
                kind.effect == "attack" and "after_attack" in departures(rules)
            )
            lines.append(
                {
                    "card": name,
                    "kind": kind._replace(title=kind_title(symbol, kind)),
                    "does": does,
                    "departs": departs,
                }
            )
    return lines


def meanings(rules: Rules) -> dict[str, dict[str, str]]:
    """For each card: what it `does`, and the `answers` that its victim has."""
    said, found = _answers(rules), {}
    stacking = [text for option, text in said if option == "stacking" and rules.stacking]
    for name in rules.box.counts:
        kind = rules.box.kinds[symbol_of(name)]
        answers = stacking if rules.answered >> EFFECTS[kind.effect] & 1 else []
        if kind.effect == "draw4":
            answers = [said[0][1], *answers]
        found[name] = {"does": _does(symbol_of(name), kind, rules), "answers": " ".join(answers)}
    return found


def _does(symbol: str, kind: Kind, rules: Rules) -> str:
    if rules.seven_zero and symbol == "7":
        return _("Swap hands with a player of your choice.")
    if rules.seven_zero and symbol == "0":
        return _("Everybody passes their hand on, in the direction of play.")
    hits = _draws() if rules.has_pile else _hits(rules.dispenser)
    after = {
        "attacker": _("The player after you is next."),
        "target": _("The player after them is next."),
    }
    does = {
        "none": "",
        "skip": _("The next player loses the turn."),
        "reverse": _("Play changes direction. With two players it is a Skip."),
        **hits,
        "draw4": hits["hit4"],
        "attack": f"{hits['attack']} {after[rules.after_attack]}",
        "trade": _("Swap hands with a player of your choice. It cannot be your last card."),
        "shuffle": _("Shuffle all hands together, and deal them out from the next player on."),
        "discard-all": _("Put all your other cards of its colour under it."),
        "discard-color": _("Put down all your cards of its colour, and pick which lies on top."),
    }[kind.effect]
    return " ".join([_("Name the colour."), does]).strip() if is_wild(symbol) else does


def _draws() -> dict[str, str]:
    """By effect, at a pile."""
    one = _("The next player draws a card and loses the turn.")
    return {
        "hit1": one,
        "hit2": _("The next player draws two cards and loses the turn."),
        "hit4": _("The next player draws four cards and loses the turn."),
        "hit-fire": one,
        "all-hit": _("Everybody else draws a card."),
        "attack": _("A player of your choice draws two cards."),
    }


def _hits(dispenser: str) -> dict[str, str]:
    """By effect, at a machine."""
    until = {
        "launcher": _("The next player hits until cards come out and loses the turn."),
        "blaster": _("The next player hits until it fires and loses the turn."),
    }
    return {
        "hit1": _("The next player hits once and loses the turn."),
        "hit2": _("The next player hits twice and loses the turn."),
        "hit4": _("The next player hits four times and loses the turn."),
        "hit-fire": until[dispenser],
        "all-hit": _("Everybody else hits once."),
        "attack": _("A player of your choice hits twice."),
    }
