"""The part of a form that chooses a box, and the options that fit it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from engine import Rules
from engine.cards import COLORS, is_wild
from engine.catalog import describe_edition
from engine.edition import Edition
from engine.editions import BUILT_IN
from engine.options import all_options, carried_over, fits, leaflet
from engine.profiles import PROFILES
from hitfire.web.forms import InputForm
from tournaments.core.spec import RULES

_SHOWN = 3


def telling_cards(box: Edition) -> list[str]:
    """Its cards that the fewest other boxes have, which are what a person looks for."""

    def rarity(symbol: str) -> tuple[int, bool, int]:
        boxes = sum(symbol in other.kinds for other in BUILT_IN.values())
        return boxes, not is_wild(symbol), box.kinds[symbol].copies

    rarest = sorted(box.kinds, key=rarity)[:_SHOWN]
    return [s if is_wild(s) else f"{COLORS[-n]}-{s}" for n, s in enumerate(rarest)]


def tile(box: Edition) -> dict[str, Any]:
    edition = describe_edition(Rules({"edition": box}))
    return {"box": box, "edition": edition, "cards": telling_cards(box)}


class RulesForm(InputForm):
    """Its `inputs` have `edition` and any other rules, which start as in `rules`.

    As a box is picked, choice.js sets the options to those that it would bring, and says so in
    `options_for`. Without that script, only the options that somebody changed count.
    """

    options_for = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        data: Any,
        stored: Mapping[str, Any] | None = None,
        rules: Rules | None = None,
        **more: Any,
    ) -> None:
        self.rules = rules = rules or Rules()
        self.boxes = BUILT_IN | {rules.edition: rules.box}
        super().__init__(data, all_options(rules) | dict(stored or {}), **more)
        self.initial["options_for"] = rules.edition
        self.fields["edition"] = forms.ChoiceField(
            label=_("Box"),
            choices=[(name, box.title) for name, box in self.boxes.items()],
        )

    @property
    def box(self) -> Edition:
        return self.boxes.get(self["edition"].value(), self.rules.box)

    @property
    def option_keys(self) -> list[str]:
        return [key for key in RULES if key in self.inputs and key != "edition"]

    def options(self) -> list[dict[str, Any]]:
        """Each option's field, and how it stands with the box that is picked."""
        printed = leaflet(self.box)
        return [
            {
                "field": self[key],
                "fits": fits(key, self.box) or bool(self[key].errors),
                "departs": key in printed and self[key].value() != printed[key],
            }
            for key in self.option_keys
        ]

    def by_box(self) -> dict[str, Any]:
        """For choice.js: in each box, the options that fit, as it would have them."""
        found = {}
        for name, box in self.boxes.items():
            same = name == self.rules.edition
            options = all_options(self.rules if same else Rules(carried_over(self.rules, box)))
            values = {k: RULES[k].shown(options[k]) for k in self.option_keys if fits(k, box)}
            found[name] = {"values": values, "leaflet": leaflet(box)}
        return found

    def chosen_rules(self) -> dict[str, Any]:
        """What to change. Another box brings its own for the options that are left out."""
        values, box, shown_for = self.values(), self.box, self.cleaned_data["options_for"]
        changed = set(self.changed_data)
        if "edition" in changed and shown_for == box.name:
            # Odds that were fitted to a unit have a name on the form, but no more.
            changed |= {k for k in self.option_keys if k != "profile" or values[k] in PROFILES}
        chosen = {k: values[k] for k in self.option_keys if k in changed and fits(k, box)}
        return chosen | ({"edition": box.definition or box.name} if "edition" in changed else {})
