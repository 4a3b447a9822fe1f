import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.bots import FIRST, ready_bot
from tests.support.competitions import entrant, make_competition
from tests.support.programs import zipped
from tests.support.tournaments import make_tournament, make_user
from tournaments.botplay import trials
from tournaments.bots.models import Bot
from tournaments.bots.programs import Program, read_program
from tournaments.bots.uploads import submit_bot
from tournaments.rounds.bot_entries import enter_own_bot

pytestmark = pytest.mark.django_db


def test_a_refused_upload_keeps_its_name_and_says_why(client):
    client.force_login(make_user("ada"))
    file = SimpleUploadedFile("bot.py", b"\0\1\2")
    page = client.post("/bots/submit/", {"name": "my-plan", "file": file})
    assert page.status_code == 400
    assert 'value="my-plan"' in page.text
    assert "binary" in page.context["form"].errors["file"][0]


def test_the_public_form_sends_an_entrant_to_their_open_competition(client):
    course = make_competition(make_user("olga", organizer=True))
    link = f'href="/competitions/{course.id}/"'
    for user, count in ((course.organizer, 0), (entrant(course, "ada", None), 1)):
        client.force_login(user)
        assert client.get("/bots/submit/").text.count(link) == count


def test_a_bots_page_offers_to_enter_it_only_where_it_is_not_entered(client):
    ada = make_user("ada")
    ready_bot(ada)
    ready_bot(ada, "other")
    enter_own_bot(tournament=make_tournament(entrants=[], takes_bots=True), name="mine", by=ada)
    client.force_login(ada)
    pages = [client.get(f"/bots/ada/{name}/").text for name in ("mine", "other")]
    assert [(">Enter<" in page, "See its entry" in page) for page in pages] == [
        (False, True),
        (True, False),
    ]


def test_source_and_traceback_are_the_authors_alone_and_stay_text(client):
    ada = make_user("ada")
    version = submit_bot(author=ada, name="mine", program=Program.python("<b>plan</b>", "mine.py"))
    trials.store_verdict(version=version, reason="SyntaxError: <b>plan</b>")
    client.force_login(make_user("bo"))
    assert "plan" not in client.get("/bots/ada/mine/").text
    assert client.get("/bots/ada/mine/versions/1/").status_code == 403
    assert client.post("/bots/ada/mine/ladder/").status_code == 403
    assert Bot.objects.get().on_ladder
    client.force_login(ada)
    for address in ("/bots/ada/mine/", "/bots/ada/mine/versions/1/"):
        text = client.get(address).text
        assert "&lt;b&gt;plan" in text
        assert "<b>plan" not in text


def test_each_python_file_of_a_zip_can_be_read_on_its_page(client):
    files = {"bot.py": FIRST, "aid/a&b.py": "PLAN = '<b>'", "weights.bin": b"\0\1"}
    program = read_program(zipped(files), "mine.zip")
    client.force_login(submit_bot(author=make_user("ada"), name="mine", program=program).bot.author)
    page = "/bots/ada/mine/versions/1/"
    assert client.get(page).text.count("?file=") == 1
    assert 'href="?file=aid/a%26b.py"' in client.get(page).text
    assert "PLAN = &#x27;&lt;b&gt;" in client.get(page, {"file": "aid/a&b.py"}).text
    assert "binary" in client.get(page, {"file": "weights.bin"}).text
    assert client.get(page, {"file": "../x.py"}).status_code == 404


@pytest.mark.parametrize(
    "address",
    [
        "/bots/ada/%00/",
        "/bots/ada/mine/?edition=%00",
        f"/bots/ada/mine/versions/{10**30}/",
        "/bots/ada/mine/logs/%00/",
        "/ladder/chess/",
        "/api/v1/bots/%00/",
        "/api/v1/ladder/%00/",
    ],
)
def test_an_address_that_names_nothing_is_not_found(client, address):
    client.force_login(ready_bot(make_user("ada")).bot.author)
    assert client.get(address).status_code == 404
