"""A real service with its workers, a real mail server and receiver, and real pages."""

import pytest
from playwright.sync_api import expect
from standardwebhooks import Webhook as Verifier

from tests.support import messages
from tests.support.browser import DESKTOP, assert_accessible, press
from tests.support.service import running, wait_for
from tests.support.specs import people, spec


@pytest.fixture
def hall(tmp_path):
    with messages.mail_server() as inbox, messages.receiver() as hooks:
        variables = {
            "SMTP_URL": f"smtp+plain://127.0.0.1:{inbox.port}",
            "HITFIRE_EMAIL_FROM": "club@example.org",
            "HITFIRE_WEBHOOK_NETWORKS": "127.0.0.1",
            "HITFIRE_LADDER": "off",
        }
        with running(tmp_path, **variables) as service:
            yield service, inbox, hooks


def test_a_draw_and_an_announcement_reach_everybody_past_a_receiver_that_hangs(hall, visit):
    service, inbox, hooks = hall
    api, hooks.answers["/hangs"] = service.api("olga", organizer=True), "hang"
    entrants = [{"name": "Ada", "email": "ada@example.org"}, *people(3)]

    def started(real_cards, **more):
        stages = [{"format": "swiss", "table": 4, "rounds": 1, "real_cards": real_cards}]
        cup = service.start_tournament(spec(entrants=entrants, stages=stages, **more))
        return cup, f"tournaments/{cup}/"

    cup, route = started(True, email_draws=True, visibility="private")
    _, phones_route = started(False, move_seconds=600)
    for path in ("/hangs", "/works"):
        secret = api.post(f"{route}webhooks/", json={"url": hooks.url + path}).json()["secret"]
    api.put(f"{route}self-scoring/", json={"allowed": True}).raise_for_status()
    for one in (route, phones_route):
        api.post(f"{one}rounds/current/start/").raise_for_status()

    wait_for(lambda: inbox.letters and hooks.bodies("/works") and hooks.bodies("/hangs"))
    [(_, headers, body)] = [post for post in hooks.posts if post[0] == "/works"]
    assert Verifier(secret).verify(body, headers)["type"] == "round.published"
    link = messages.links_in(inbox.letters[0])[0]
    phone_key = api.get(f"{phones_route}entrants/1/").json()["link"].split("/")[-2]

    player, sheet, table, projector = visit(), visit(), visit(), visit(DESKTOP)
    player.goto(service.hall_url + link)
    for page, key in ((sheet, link.split("/")[-2]), (table, phone_key)):
        page.goto(api.get(f"entries/{key}/").json()["play_link"])
    service.log_in(projector, "olga").goto(f"{service.hall_url}/tournaments/{cup}/projector/")
    organizer = service.log_in(visit(), "olga")
    organizer.goto(f"{service.hall_url}/tournaments/{cup}/messages/")
    text = "Pizza <b>is</b> here"
    organizer.get_by_label("Announcement").fill(text)
    press(organizer, "Announce")
    api.put(f"{phones_route}announcement/", json={"text": text})
    for page in (player, sheet, table, projector):
        expect(page.get_by_text(text)).to_be_visible()
    table.get_by_role("button", name="OK", exact=True).click()
    press(organizer, "Take it down")
    for page in (player, sheet, table, projector):
        expect(page.get_by_text(text)).to_be_hidden()

    organizer.goto(f"{service.hall_url}/tournaments/{cup}/messages/outbox/")
    expect(organizer.get_by_text("did not answer within 10 seconds").first).to_be_visible()
    assert_accessible(organizer)
    assert [one["type"] for one in hooks.bodies("/works")][1:] == ["tournament.announcement"]
    assert "Traceback" not in service.output
