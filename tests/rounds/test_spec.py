import pytest

from hitfire.toml_file import parse_toml
from tests.support.specs import bots, spec
from tests.support.tournaments import api_client, make_user
from tournaments.core.models import Entrant, Tournament
from tournaments.core.spec import read_spec
from tournaments.errors import Refused

SWISS = {"format": "swiss", "table": 4, "rounds": 2}
FILE = """name = "Café Cup"
entrants = [{name = "Zoë", bot = "random"}, {name = "Bo", bot = "offensive"}]
rules = {edition = "blast"}
[[stages]]
format = "double-elimination"
table = 2
"""


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("changes", "key", "words"),
    [
        ({"entrantz": []}, "entrantz", '"entrants"'),
        ({"rules": {"edition": "atack"}}, "rules.edition", '"attack"'),
        ({"rules": {"targt": 5}}, "rules.targt", '"target"'),
        ({"stages": [{"format": "swis"}]}, "stages[1].format", '"swiss"'),
        ({"stages": [{**SWISS, "tabel": 4}]}, "stages[1].tabel", '"table"'),
        ({"stages": []}, "stages", "knockout"),
        ({"entrants": [*bots(3), {"name": "X", "bot": "ofensive"}]}, "entrants[4].bot", '"offens'),
        ({"entrants": [*bots(3), {"name": "X", "bot": "cmd:ls"}]}, "entrants[4].bot", "author"),
        ({"entrants": [*bots(3), {"name": "bot  1", "bot": "random"}]}, "entrants[4].name", "[1]"),
        ({"entrants": bots(1)}, "entrants", "needs 2 to 10,000 entrants, not 1"),
        ({"entrants": bots(10_001)}, "entrants", "10,000"),
        (
            {"rules": {"edition": "blast"}, "stages": [{**SWISS, "table": 7}]},
            "stages[1].table",
            "2 to 6",
        ),
        ({"pace": -1}, "pace", "0 to 60"),
        ({"name": ["Cup"]}, "name", "text"),
    ],
)
def test_a_bad_tournament_is_refused_by_its_key_and_nothing_is_stored(changes, key, words):
    response = api_client(make_user(organizer=True)).post("/api/v1/tournaments/", spec(**changes))
    assert (response.status_code, response.json()["key"]) == (400, key)
    assert key.split(".")[-1] in response.json()["detail"]
    assert words in response.json()["detail"]
    assert not Tournament.objects.exists()
    assert not Entrant.objects.exists()


@pytest.mark.parametrize(
    "saved",
    [
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.encode("cp1252"),
        FILE.replace("\n", "\r\n").encode(),
        FILE.replace("blast", "BLAST").replace("double-e", "Double E").encode(),
        FILE.replace("table = 2", 'table = "2"').encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert read_spec(parse_toml(saved, "cup.toml")) == read_spec(parse_toml(FILE.encode(), ""))


@pytest.mark.parametrize(
    ("text", "words"),
    [("name = “Cup”", "straight quotes"), ("a = " + "[" * 5000, "nested too deeply")],
)
def test_a_file_that_is_no_toml_says_why(text, words):
    with pytest.raises(Refused, match=words):
        parse_toml(text.encode(), "cup.toml")
