import gzip
import json

import pytest

from tests.support.service import Install
from tests.support.specs import spec

PLAY = f"""
from tournaments.accounts.tokens import token_for_name
from tournaments.events.creating import create_tournament
from tournaments.events.rounds import start_tournament
from tournaments.events.spec import read_spec
from workers.runner import play_next
start_tournament(tournament=create_tournament(spec=read_spec({spec(name="Zoë’s Cup")!r}), by=None))
token_for_name(name="ada", organizer=True)
play_next()
"""
GO_ON = """
from tournaments.events.models import Tournament
from tournaments.events.ranking import current_standings
from workers.runner import play_next
while play_next(): pass
print(Tournament.objects.get().state, current_standings(Tournament.objects.get()))
"""


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """SQLite, backed up between two rounds."""
    made = Install(tmp_path_factory.mktemp("laptop"), embedded=True)
    made.python(PLAY)
    made.backup = made.folder / "event.backup"
    assert made.run("backup", made.backup).returncode == 0
    return made


def test_an_event_moves_to_another_database_and_goes_on(laptop, install, tmp_path):
    whole = laptop.backup.read_bytes()
    (cut := tmp_path / "cut").write_bytes(gzip.compress(gzip.decompress(whole).rsplit(b"\n", 3)[0]))
    refused = install.run("restore", cut)
    assert (refused.returncode, "damaged" in refused.stderr) == (2, True)

    assert install.run("restore", laptop.backup).returncode == 0
    assert "in use" in install.run("restore", laptop.backup).stderr
    install.run("backup", again := tmp_path / "again")
    assert rows(again) == rows(laptop.backup)
    outcome = install.python(GO_ON)
    assert outcome.startswith("finished")
    assert outcome == laptop.python(GO_ON)


def rows(backup):
    """PostgreSQL keeps the keys of an object, and sorts text, in an order of its own."""
    lines = gzip.decompress(backup.read_bytes()).splitlines()
    return sorted(json.dumps(json.loads(line), sort_keys=True) for line in lines)
