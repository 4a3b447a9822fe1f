import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from hitfire import environment
from tests.support import tables
from tests.support.messages import deliver_everything, links_in
from tests.support.service import free_port
from tests.support.tournaments import api_client, make_tournament
from tournaments.accounts.signup import sign_up
from tournaments.outbox.models import Delivery

PEOPLE = [
    {"name": "Ada", "email": "ada@example.org"},
    {"name": "Bo", "email": "bo@example.org"},
    {"name": "Zoë", "email": "zo@example.org"},
    {"name": "No Mail"},
]
PASSWORD = "seven swift herons"


def email_links(cup, by, **body):
    return api_client(by).post(f"/api/v1/tournaments/{cup.id}/email-links/", body)


def test_each_player_gets_their_own_link_once_and_their_table_at_each_draw(olga, inbox):
    cup = tables.real_event(by=olga, entrants=PEOPLE, email_draws=True)
    assert [email_links(cup, olga).json()["queued"] for _ in "ab"] == [3, 0]
    deliver_everything()
    assert email_links(cup, olga).json()["queued"] == 0
    links = {e.email: f"/me/{e.key}/" for e in cup.entrants.exclude(email="")}
    assert {letter["To"]: links_in(letter)[0] for letter in inbox.letters} == links
    [match] = tables.next_tables(cup)
    deliver_everything()
    [zoe] = [letter for letter in inbox.letters[3:] if letter["To"] == "zo@example.org"]
    seat = tables.names(match).index("Zoë") + 1
    assert f"table 1, seat {seat}" in zoe["Subject"]
    assert zoe.get_content().startswith("Zoë plays at table 1")
    assert len(inbox.letters) == 6


def test_one_click_stops_email_and_the_organizer_sees_that(olga, inbox):
    cup = make_tournament(olga, entrants=PEOPLE)
    email_links(cup, olga, entrant=1)
    deliver_everything()
    [letter], program = inbox.letters, Client(enforce_csrf_checks=True)
    stop = links_in(letter)[1]
    assert letter["List-Unsubscribe"].strip() == f"<http://hall.test{stop}>"
    assert "Stop all email" in program.get(stop).text
    assert program.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    email_links(cup, olga, entrant=1)
    deliver_everything()
    assert len(inbox.letters) == 1
    assert "stopped all email" in Delivery.objects.first().reason
    program.post(stop, {"do": "resume"})
    email_links(cup, olga, entrant=1)
    deliver_everything()
    assert len(inbox.letters) == 2


def test_strangers_cannot_flood_an_address_and_the_rest_wait_their_turn(olga, inbox, settings):
    cup, settings.EMAILS_PER_HOUR = make_tournament(olga, entrants=[], registration=True), 3
    for number in range(6):
        entry = {"name": f"Ada {number}", "email": "ada@example.org"}
        assert api_client().post(f"/api/v1/tournaments/{cup.id}/join/", entry).status_code == 201
    deliver_everything()
    assert len(inbox.letters) == 3
    waiting = Delivery.objects.get(state="waiting")
    assert (waiting.attempts, waiting.reason) == (0, "This service sends 3 emails an hour.")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("451 Try later", "451 Try later"),
        ("550 No such mailbox", "550 No such mailbox"),
        ("hang", "did not answer within"),
        ("down", "Connection refused"),
    ],
)
def test_a_mail_server_in_trouble_loses_nothing(olga, inbox, settings, answer, words):
    cup, api, inbox.answer = make_tournament(olga, entrants=PEOPLE), api_client(olga), answer
    settings.EMAIL_TIMEOUT = 0.5 if answer == "hang" else 60
    settings.EMAIL_PORT = free_port() if answer == "down" else inbox.port
    email_links(cup, olga, entrant=1)
    deliver_everything()
    log = f"/api/v1/tournaments/{cup.id}/deliveries/"
    assert words in api.get(log).json()["results"][0]["reason"]
    inbox.answer, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = None, inbox.port, 60
    api.post(f"{log}retry/")
    deliver_everything()
    assert [letter["To"] for letter in inbox.letters] == ["ada@example.org"]


def test_a_link_that_waits_never_goes_to_the_address_of_somebody_who_was_replaced(olga, inbox):
    cup = tables.real_event(by=olga, entrants=PEOPLE)
    email_links(cup, olga, entrant=1)
    change = {"do": "substitute", "entrant": 1, "name": "Sub"}
    assert (
        api_client(olga).post(f"/api/v1/tournaments/{cup.id}/incidents/", change).status_code < 300
    )
    deliver_everything()
    assert (inbox.letters, Delivery.objects.get().state) == ([], "skipped")


def test_a_password_is_reset_only_through_a_confirmed_address(db, inbox, client):
    ada, stranger = sign_up(username="ada", password=PASSWORD), Client()
    client.force_login(ada)
    wrong = client.post("/account/email/", {"email": "ada@example.org", "current": "guess"})
    assert "not your current password" in wrong.text
    client.post("/account/email/", {"email": "Ada@Example.org", "current": PASSWORD})
    stranger.post("/forgotten/", {"name": "ada"})
    deliver_everything()
    [confirmation] = inbox.letters
    stranger.post(links_in(confirmation)[0])
    stranger.post(links_in(confirmation)[1])
    for name in ("nobody", "ADA@example.org"):
        asked = stranger.post("/forgotten/", {"name": name}, headers={"Host": "elsewhere.test"})
        assert asked.url == "/login/"
    deliver_everything()
    _, reset = inbox.letters
    assert "http://hall.test/reset/ada/" in reset.get_content()
    stranger.post(links_in(reset)[0], {"password": "eight slow storks"})
    assert tables.fresh(ada).check_password("eight slow storks")


def test_with_no_mail_server_everything_else_works(olga):
    cup = tables.real_event(by=olga, entrants=PEOPLE, email_draws=True, registration=True)
    entry = {"name": "Late", "email": "late@example.org"}
    assert api_client().post(f"/api/v1/tournaments/{cup.id}/join/", entry).status_code == 201
    tables.next_tables(cup)
    deliver_everything()
    assert "sends no email" in email_links(cup, olga).json()["detail"]
    assert not Delivery.objects.exists()


def test_the_mail_server_is_read_from_the_environment(monkeypatch):
    monkeypatch.setenv("SMTP_URL", "smtp://me%40example.org:p%2Fw@mail.example.org")
    with pytest.raises(ImproperlyConfigured, match="HITFIRE_EMAIL_FROM"):
        environment.mail_server()
    monkeypatch.setenv("HITFIRE_EMAIL_FROM", "Club <club@example.org>")
    found = environment.mail_server()
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "p/w")
    assert (found["EMAIL_PORT"], found["EMAIL_USE_TLS"]) == (587, True)
    monkeypatch.setenv("SMTP_URL", "smtp://me:p%C3%A4ss@mail.example.org")
    with pytest.raises(ImproperlyConfigured, match="must be ASCII"):
        environment.mail_server()
