"""What releases from 0.2.0 on stored, as `freeze.py` kept it. Never write those files again."""

import gzip
import json
import shutil
from pathlib import Path

import orjson
import pytest

from tests.frozen.surface import differences
from tests.support.service import Install, Service
from tests.support.tournaments import make_user
from tournaments.files.archive import unpack
from tournaments.files.exports import export_tournament
from tournaments.files.imports import import_tournament

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/answers.json.gz"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
# Sentences may be reworded.
WORDING = {"detail", "reason", "reasons", "remarks", "text", "words"}


@pytest.fixture(params=["folder", "backup"])
def opened(request, release, tmp_path):
    whole = request.param == "folder"
    install = Install(tmp_path, embedded=whole, empty=whole, HITFIRE_LADDER="off", SECRET_KEY="")
    try:
        shutil.copy(release / "secret-key", tmp_path)
        if whole:
            database = gzip.decompress((release / "hitfire.sqlite3.gz").read_bytes())
            (tmp_path / "hitfire.sqlite3").write_bytes(database)
        done = install.run(*(["upgrade"] if whole else ["restore", release / "database.backup"]))
        assert done.returncode == 0, done.stderr
        yield install
    finally:
        install.close()


@each_release
def test_the_data_gives_the_answers_that_it_gave_and_plays_on(release, opened):
    text = gzip.decompress((release / "answers.json.gz").read_bytes()).decode()
    then = json.loads(text)
    now = json.loads(opened.python("from tests.frozen.stored import *; ask_again()", input=text))
    assert [path for path, (status, _) in now.items() if status != 200] == []
    assert [
        difference
        for path, was in then["answers"].items()
        for difference in differences(was, now[path][1], WORDING, path)
    ] == []

    with Service(opened).start().api() as api:
        api.headers["Authorization"] = f"Bearer {then['token']}"
        game = {"number": 2, "hands": [0, 100]}
        api.post(f"matches/{then['sheet']}/sheet/games/", json=game).raise_for_status()
        assert api.get(f"matches/{then['sheet']}/").json()["places"] == [1, 2]


@each_release
@pytest.mark.django_db
def test_the_export_imports_with_its_results(release):
    file = (release / "event.json").read_bytes()
    again = export_tournament(import_tournament(document=unpack(file), by=make_user()))
    was, now = json.loads(file), orjson.loads(orjson.dumps(again))
    for part in ("entrants", "stages"):
        assert list(differences(was[part], now[part], where=part)) == []
