import pytest

from hitfire.service.file_bots import submit_files
from tests.support.bots import FIRST
from tests.support.specs import spec
from tournaments.bots.lookups import visible_bots
from tournaments.bots.models import BotVersion
from tournaments.core.spec import read_spec
from tournaments.errors import Refused

pytestmark = pytest.mark.django_db


def naming(*files):
    entrants = [{"name": f"Bot {n}", "bot": file} for n, file in enumerate(["random", *files])]
    return read_spec(spec(entrants=entrants, stages=[{"format": "knockout", "table": 2}]))


def test_files_of_one_name_stay_apart_and_off_the_ladder(tmp_path):
    sources = {"a/bot.py": FIRST, "b\\bot.py": FIRST + "# other\n"}
    for name, source in sources.items():
        (tmp_path / name[0]).mkdir()
        (tmp_path / name[0] / "bot.py").write_text(source)
    entries = submit_files(naming(*sources), tmp_path)
    assert {name: entry.version.source for name, entry in entries.items()} == sources
    assert not visible_bots(None).exists()
    assert not BotVersion.objects.filter(bot__on_ladder=True).exists()


@pytest.mark.parametrize(
    ("content", "words"), [(None, "cannot be read"), (b"\0", "binary"), (b"x = (", "line 1")]
)
def test_one_bad_file_is_refused_with_its_reason_and_nothing_is_stored(tmp_path, content, words):
    (tmp_path / "good.py").write_text(FIRST)
    if content:
        (tmp_path / "bad.py").write_bytes(content)
    with pytest.raises(Refused, match=rf"entrants\[3\].bot: bad.py .*{words}"):
        submit_files(naming("good.py", "bad.py"), tmp_path)
    assert not BotVersion.objects.exists()
