"""A file, the API and the forms take the same keys, within the same limits."""

import re
from dataclasses import dataclass

import pytest
from django.core.exceptions import ValidationError

from api.inputs import StageSpecSerializer
from engine import Rules, RulesError
from hitfire.web.setup.entrants import AddForm, EntrantForm
from hitfire.web.setup.players import JoinForm
from hitfire.web.setup.settings import SettingsForm
from hitfire.web.setup.stages import StageForm
from tests.support.service import ROOT
from tests.support.setup import as_shown, club_night, page
from tournaments.core import spec
from tournaments.core.inputs import Input, read_inputs
from tournaments.core.models import Tournament
from tournaments.core.sections import Section
from tournaments.errors import Refused

# Each declaration, its component in the API's description, and its form.
DOORS = {
    "settings": (spec.CHANGEABLE, "PatchedSettingsRequest", SettingsForm(None)),
    "rules": (spec.RULES, "RulesRequest", SettingsForm(None)),
    "stage": (spec.STAGE, "StageSpecRequest", StageForm(None, {}, 1, ())),
    "entrant": (spec.ENTRANT, "EntrantSpecRequest", AddForm(None)),
    "correction": (spec.CORRECTABLE, "PatchedManagedEntrantRequest", EntrantForm(None)),
    "registration": (spec.PERSON, "RegistrationRequest", JoinForm(None)),
}


@pytest.fixture
def desk(client, olga):
    client.force_login(olga)
    return client


def takes(read, value):
    try:
        read(value)
    except (Refused, RulesError, ValidationError):
        return False
    return True


def edges(described, key):
    """Values that the description allows, and the nearest that it does not."""
    if "maximum" in described:
        low, high = described["minimum"], described["maximum"]
        return [low, high], [low - 1, high + 1]
    if "maxLength" in described:
        text = "@example.org" if key == "email" else ""
        longest = text.rjust(described["maxLength"], "a")
        return [longest], ["a" + longest]
    if "enum" in described:
        return [choice for choice in described["enum"] if choice], ["other"]
    return [], []


@pytest.mark.django_db
def test_file_api_and_form_agree_on_every_key_and_limit(client):
    schemas = client.get("/api/v1/schema/?format=json").json()["components"]["schemas"]
    tried = 0
    for door, (inputs, component, form) in DOORS.items():
        described = schemas[component]["properties"]
        assert described.keys() - {"rules", "season", "version"} == inputs.keys(), door
        assert form.fields.keys() >= inputs.keys(), door
        for key in inputs:

            def from_file(value, door=door, inputs=inputs, key=key):
                if door == "rules":
                    return Rules.from_dict({key: value})
                return read_inputs(Section({key: value}, inputs), inputs, partial=True)

            good, bad = edges(described[key], key)
            for value in good + bad:
                verdicts = takes(from_file, value), takes(form.fields[key].clean, value)
                assert verdicts == (value in good,) * 2, (door, key, value)
                tried += 1
    assert tried > 80
    assert schemas["SpecRequest"]["properties"].keys() >= spec.AT_CREATION.keys()
    assert spec.RULES.keys() >= Rules().to_dict().keys()
    assert not spec.RULES.keys() & spec.CHANGEABLE.keys()


def test_the_pages_show_every_input(desk, olga):
    tournament = club_night(olga, stages=[{"format": "swiss", "cut": 4}, {"format": "knockout"}])
    settings, stages = (desk.get(page(tournament, name)).text for name in ("settings", "stages"))
    assert set(re.findall(r'name="(\w+)"', settings)) >= {*spec.CHANGEABLE, *spec.RULES}
    assert set(re.findall(r'name="s1-(\w+)"', stages)) == {*spec.STAGE, "shown"}


def test_the_manual_names_every_key_of_a_file():
    manual = (ROOT / "docs" / "tournament-file.md").read_text(encoding="utf-8")
    keys = (*spec.AT_CREATION, *spec.STAGE, *spec.ENTRANT)
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_a_stage_option_of_a_new_kind_is_one_entry(desk, olga, monkeypatch):
    @dataclass(frozen=True)
    class Ladder(Input):
        def read(self, section, key):
            return [int(step) for step in section.text(key, longest=20).split("-") if step]

        def shown(self, stored):
            return "-".join(map(str, stored))

    # It borrows a column that is empty until the first draw.
    monkeypatch.setitem(spec.STAGE, "steps", Ladder("Steps", blank=True, column="players"))
    tournament = club_night(olga, stages=[{"format": "swiss", "steps": "5-3-2"}])
    assert "steps" in StageSpecSerializer().fields
    shown = as_shown(*desk.get(page(tournament, "stages")).context["forms"])
    assert shown["s1-steps"] == "5-3-2"
    desk.post(page(tournament, "stages"), shown | {"count": 1, "s1-steps": "4-1"})
    assert tournament.stages.get().players == [4, 1]


def test_tiebreaks_keep_their_order_and_skip_empty_places(desk, olga):
    tournament = club_night(olga)
    typed = {"count": 1, "s1-format": "swiss", "s1-table": 4}
    desk.post(page(tournament, "stages"), typed | {"s1-tiebreaks": ["wins", "", "opponents"]})
    assert tournament.stages.get().tiebreaks == ["wins", "opponents"]


def test_the_settings_page_keeps_fitted_odds_and_another_box_brings_its_own_rules(desk, olga):
    odds = {"name": "Unit 7", "fire": [0.5, 1], "weights": [1] * 12}
    url = page(club_night(olga, rules={"profile": odds}), "settings")

    def saved(**typed):
        assert desk.post(url, as_shown(desk.get(url).context["form"]) | typed).status_code == 302
        return Tournament.objects.get().rules

    rules = saved(after_attack="target")
    assert (rules["after_attack"], rules["profile"]["name"]) == ("target", "Unit 7")
    rules = saved(edition="blast")
    assert (rules["after_attack"], rules["profile"], rules["must_play"]) == ("target", None, False)
