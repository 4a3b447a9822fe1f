"""Every card has a drawing."""

from importlib.resources import files

import pytest

from engine import Rules
from engine.cards import EFFECTS
from engine.catalog import describe_edition
from engine.editions import BUILT_IN
from hitfire.web.cards import card

STYLES = (files("hitfire.web") / "static/hitfire/cards.css").read_text(encoding="utf-8")


def themed(base, effect, title="Dragon"):
    symbol = "wild-dragon" if effect == "draw4" else "dragon"
    cards = {symbol: {"title": title, "copies": 4, "effect": effect}}
    return describe_edition(Rules({"edition": {"base": base, "cards": cards}}))


def test_each_built_in_card_and_each_effect_has_a_drawing():
    boxes = [describe_edition(Rules({"edition": name})) for name in BUILT_IN]
    boxes += [themed(base, effect) for base in ("attack", "classic") for effect in EFFECTS]
    faces = {known["face"] for box in boxes for known in box["cards"].values()}
    assert [face for face in faces - {"discard-all"} if f'"{face}"]' not in STYLES] == []


@pytest.mark.parametrize(
    ("base", "effect", "face"),
    [("attack", "hit2", "hit2"), ("classic", "hit2", "draw2"), ("classic", "none", "own")],
)
def test_a_themed_card_shows_its_effect_and_its_title(base, effect, face):
    drawn = card("red-dragon", themed(base, effect, title="Dragon's Net"))
    assert f'data-face="{face}"' in drawn
    assert 'data-title="Dragon&#x27;s Net"' in drawn
