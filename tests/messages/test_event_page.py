import re
from datetime import UTC, datetime

import icalendar
import pytest
from django.contrib.staticfiles import finders

from tests.support.specs import people
from tests.support.tournaments import api_client, make_tournament
from tournaments.feeds import store

FACTS = {
    "name": 'Zoë’s "Cup"; <b>',
    "description": "Bring snacks, and a pen.\r\n\r\n\r\n\r\nEND:VEVENT\n<script>alert(1)</script>",
    "place": "The Crown, 4 High St",
    "starts_at": "2127-03-14T19:00+01:00",
    "entrants": people(4),
    "registration": True,
}


def preview(response):
    return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', response.text))


def test_the_page_and_its_preview_say_when_where_and_what(olga, client):
    cup = make_tournament(olga, **FACTS)
    for path in (f"/tournaments/{cup.id}/", f"/tournaments/{cup.id}/join/"):
        page = client.get(f"{path}?key=secret")
        assert "<p>Bring snacks, and a pen.</p>" in page.text
        assert "<script>alert" not in page.text
        assert preview(page)["title"] == "Zoë’s &quot;Cup&quot;; &lt;b&gt;"
        assert preview(page)["url"] == f"http://testserver{path}"
        summary = "Fri 14 Mar 2127, 18:00 UTC · The Crown, 4 High St · Bring snacks, and a pen."
        assert preview(page)["description"].startswith(summary)
    assert finders.find(preview(page)["image"].removeprefix("http://testserver/static/"))


@pytest.mark.parametrize(
    "path", ["/tournaments/{}/calendar.ics", "/api/v1/tournaments/{}/calendar/"]
)
def test_the_calendar_file_reads_back(olga, client, path):
    cup = make_tournament(olga, **FACTS)
    [event] = icalendar.Calendar.from_ical(client.get(path.format(cup.id)).content).walk("VEVENT")
    assert (event["summary"], event["location"]) == (FACTS["name"], FACTS["place"])
    assert event["description"].startswith("Bring snacks, and a pen.\n\nEND:VEVENT\n")
    assert event.decoded("dtstart") == datetime(2127, 3, 14, 18, tzinfo=UTC)
    assert event.decoded("dtend") == datetime(2127, 3, 14, 21, tzinfo=UTC)
    assert client.get(path.format(make_tournament(olga).id)).status_code == 404


def test_a_private_tournament_has_no_preview_and_its_calendar_no_key(olga, client):
    cup = make_tournament(olga, visibility="private", **FACTS)
    home, key = f"/tournaments/{cup.id}/", cup.entrants.first().key
    for path in (f"{home}?key={key}", f"{home}join/?key={cup.join_key}", f"/me/{key}/"):
        page = client.get(path)
        assert "The Crown" in page.text
        assert preview(page) == {}
        assert "noindex" in page.text
    assert client.get(f"{home}calendar.ics").status_code == 404
    file = client.get(f"{home}calendar.ics?key={key}").text.replace("\r\n ", "")
    assert "The Crown" in file
    assert key not in file


def test_an_announcement_is_told_once_and_a_stale_page_takes_down_no_newer_one(olga, client):
    cup, api = make_tournament(olga, entrants=people(4)), api_client(olga)
    route = f"/api/v1/tournaments/{cup.id}/announcement/"
    for text in ("Pizza", "Pizza", "Last <call>"):
        assert api.put(route, {"text": text}).json() == {"text": text}
    assert api.put(route, {"text": "x" * 281}).json()["key"] == "text"
    client.force_login(olga)
    client.post(f"/tournaments/{cup.id}/messages/take-down/", {"seen": "Pizza"})
    home = f"/tournaments/{cup.id}/"
    pages = (home, f"{home}projector/", f"/me/{cup.entrants.first().key}/")
    assert all("Last &lt;call&gt;" in client.get(page).text for page in pages)
    api.delete(route)
    assert not any("Last &lt;call&gt;" in client.get(page).text for page in pages)
    told = [e["text"] for e in store.everything(cup.stream) if e["type"] == "announcement"]
    assert told == ["Pizza", "Last <call>", ""]


def test_a_copy_has_the_description_and_the_place_but_no_announcement(olga):
    cup, api = make_tournament(olga, **FACTS), api_client(olga)
    api.put(f"/api/v1/tournaments/{cup.id}/announcement/", {"text": "Pizza"})
    copy = api.post(f"/api/v1/tournaments/{cup.id}/copy/").json()
    assert (copy["description"], copy["place"]) == (cup.description, FACTS["place"])
    assert copy["announcement"] == ""
