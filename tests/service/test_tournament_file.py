import pytest

from hitfire.service.run import run_file
from hitfire.toml_file import parse_toml
from tests.support.bots import FIRST
from tournaments.bots.models import Bot
from tournaments.errors import Refused

CUP = """name = "Zoë's Cup"
rules = {edition = "blast"}
entrants = [{name = "Ada", bot = "mine.py"}, {name = "Bo", bot = "random"}]
[[stages]]
format = "swiss"
table = 2
[[stages]]
format = "knockout"
table = 2
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_windows_saved_reads_like_a_clean_one(encoding):
    read = parse_toml(CUP.replace("\n", "\r\n").encode(encoding), "cup.toml")
    assert read == parse_toml(CUP.encode(), "cup.toml")
    assert read["name"] == "Zoë's Cup"


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('"swiss"', "“swiss”", "line 5.*straight quotes"),
        ('"swiss"', "swiss", "line 5.*needs quotes"),
        ("table = 2", "table =\xa02", "line 6.*no-break space"),
        ("name", "```toml\nname", "line 1.*backticks"),
        ("[[stages]]", "[stages]", "line 7.*double brackets"),
        ("mine.py", "bots\\mine.py", "line 3.*path with /"),
        ("{edition", "{\nedition", "line 2.*on one line"),
    ],
)
def test_a_common_slip_is_named_with_its_line(right, wrong, words):
    with pytest.raises(Refused, match=words):
        parse_toml(CUP.replace(right, wrong).encode(), "cup.toml")


def test_a_misspelt_bot_is_refused_before_another_bots_file_is_stored(db, tmp_path):
    (tmp_path / "mine.py").write_text(FIRST)
    (file := tmp_path / "cup.toml").write_bytes(CUP.replace("random", "randon").encode())
    with pytest.raises(Refused, match=r'entrants\[2\].bot: .*did you mean "random"'):
        run_file(file, workers=0)
    assert not Bot.objects.exists()


def test_an_edition_file_is_found_from_the_tournament_file(db, tmp_path):
    (tmp_path / "boxes").mkdir()
    (tmp_path / "boxes" / "few.toml").write_text('base = "classic"\ncards.wild.copies = 300\n')
    (file := tmp_path / "cup.toml").write_bytes(CUP.replace("blast", "boxes/few.toml").encode())
    with pytest.raises(Refused, match=r"rules.edition: boxes/few.toml: .*cards.wild.copies.* 250"):
        run_file(file, workers=0)
