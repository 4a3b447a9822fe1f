"""What programs written against a release use. Things may be added to it, and none taken away.

`openapi.json` is its description of the routes, `commands.json` its commands, and `names.json` what
`engine`, `hitfire.sdk` and `hitfire.rl` export, with the members that the manual names and their
parameters. Each `seeded-*.json` is a match among the house bots that its seats are named after.
"""

import copy
import json
import re
from functools import cache
from pathlib import Path

import pytest

from engine import Match, Rules, make_record, play_house, verify
from tests.frozen import surface

FILES = Path(__file__).parent
RELEASES = sorted(file.parent.name for file in FILES.glob("*/openapi.json"))
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
# 0.1.0 described these with the limits of their columns, and refused what it refuses today.
MISDESCRIBED = re.compile(r"PATCH \S+/entrants/\S+ body \S+\.(seed|fixed_table) has a stricter")


@cache
def frozen(release, name):
    return json.loads((FILES / release / f"{name}.json").read_text())


@pytest.mark.django_db
@pytest.mark.parametrize("release", RELEASES)
def test_every_route_takes_and_gives_what_it_did(client, release):
    today = client.get("/api/v1/schema/?format=json").json()
    assert [
        told
        for told in surface.api_breaks(frozen(release, "openapi"), today)
        if not (release == "0.1.0" and MISDESCRIBED.match(told))
    ] == []


@pytest.mark.parametrize(
    ("place", "value", "told"),
    [
        ("paths|/api/v1/play/|post", None, "POST /api/v1/play/ is gone"),
        ("paths|/api/v1/matches/{match_id}/seat/|get|parameters", [], "parameters.key is gone"),
        ("components|schemas|Seat|properties|total", None, "seats[].total is gone"),
        ("components|schemas|Seat|properties|total|type", "string", "is no integer any more"),
        ("components|schemas|CasualRequest|required", ["friends"], "requires friends"),
        (
            "components|schemas|CasualRequest|properties|friends|maximum",
            3,
            "has a stricter maximum",
        ),
    ],
)
def test_a_broken_route_is_noticed(place, value, told):
    old = frozen("0.1.0", "openapi")
    part = new = copy.deepcopy(old)
    *way, last = place.split("|")
    for key in way:
        part = part[key]
    part[last] = value
    if value is None:
        del part[last]
    assert any(found.endswith(told) for found in surface.api_breaks(old, new))


@pytest.mark.parametrize(
    ("release", "name"), [(r, n) for r in RELEASES for n in frozen(r, "names")]
)
def test_a_name_is_still_there_and_takes_the_same_calls(release, name):
    found, was = surface.look_up(name), frozen(release, "names")[name]
    if was is None:
        return
    now = surface.parameters(found)
    for position, (parameter, kind, *default) in enumerate(was):
        if kind in BY_POSITION:
            assert now[position][:2] == [parameter, kind]
        if kind.startswith("VAR_"):
            assert kind in [one[1] for one in now]
        else:
            assert parameter in [one[0] for one in now]
        if default:
            assert [one[2:] for one in now if one[0] == parameter] == [default]
    required = {one[0] for one in now if len(one) == 2 and not one[1].startswith("VAR_")}
    assert required <= {one[0] for one in was}


@pytest.mark.parametrize("release", RELEASES)
def test_every_command_takes_what_it_did(release):
    today = surface.commands()
    for command, inputs in frozen(release, "commands").items():
        assert command in today
        for spelling, was in inputs.items():
            assert spelling in today[command], command
            now, where = today[command][spelling], f"{command} {spelling}"
            assert now["values"] == was["values"] or now["values"] == -1, where
            assert now["repeats"] >= was["repeats"], where
            assert not now["choices"] or set(now["choices"]) >= set(was["choices"]), where
        for spelling, now in today[command].items():
            if now["required"]:
                assert inputs.get(spelling, {}).get("required"), f"{command} needs {spelling}"


@pytest.mark.parametrize(
    "file",
    sorted(FILES.glob("*/seeded-*.json")),
    ids=lambda file: f"{file.parent.name}-{file.stem}",
)
def test_a_seed_gives_the_match_that_it_gave(file):
    record, edition = json.loads(file.read_text()), file.stem.removeprefix("seeded-")
    assert verify(record).ok
    rules = Rules.from_dict({"edition": edition, "max_games": 3})
    bots = [seat["name"] for seat in record["seats"]]
    match = Match(rules, bots, record["seed"])
    play_house(match, bots)
    again = json.loads(json.dumps(make_record(rules, bots, match.seed, match.take_events())))
    assert list(surface.differences(record, again)) == []
