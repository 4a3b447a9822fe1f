import json

from tests.support.bots import FIRST
from tests.support.competitions import in_a_day


def test_an_entrant_who_forgets_the_competition_is_told_so(service, tmp_path):
    with service.api("tutor", organizer=True) as api:
        course = api.post("competitions/", json={"name": "Games", "deadline": in_a_day()}).json()
    with service.api("forgetful") as api:
        api.post("competitions/join/", json={"code": course["code"], "name": "F", "agree": True})
    (file := tmp_path / "mybot.py").write_text(FIRST)
    line = ["bot", "submit", file, "--no-wait", "--json", "--server", service.url]
    line += ["--token", service.token("forgetful")]
    public = service.install.run(*line)
    assert f"does not count in Games. For that, add --competition {course['id']}" in public.stderr
    entered = service.install.run(*line, "--competition", course["id"])
    assert (json.loads(entered.stdout)["competition"], entered.stderr) == (course["id"], "")
