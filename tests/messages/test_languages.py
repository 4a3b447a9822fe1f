"""A worker has no request, and yet writes each message in its reader's language."""

import polib
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from hitfire.web.templatetags.hitfire import rejection
from tests.support import tables
from tests.support.clubs import make_club, make_evening, make_season
from tests.support.messages import deliver_everything
from tests.support.tournaments import api_client, make_tournament
from tournaments.accounts.models import User
from tournaments.outbox import mail
from tournaments.outbox.models import Delivery
from tournaments.privacy.downloads import of_entrant
from tournaments.privacy.people import erase_entrant

# Django remembers a language's catalog, so these are two that no other test uses.
DUTCH = {
    "Your link for %(tournament)s": "Je link voor %(tournament)s",
    "Your link for %(club)s": "Je link van %(club)s",
    "A new password for Hitfire": "Een nieuw wachtwoord",
    "To get no more email from this service:": "Geen e-mail meer:",
    "%(round)s: table %(table)s, seat %(seat)s": "%(round)s: tafel %(table)s, stoel %(seat)s",
    "Round %(number)s": "Ronde %(number)s",
    "in a chat|the draw of %(round)s": "de loting van %(round)s",
    "They have stopped all email from this service.": "Zij willen geen e-mail.",
    "%(words)s (In a trial game of %(edition)s for %(players)s.)": "%(words)s (Proef %(edition)s.)",
    "%(error)s on line %(line)s: %(message)s": "%(error)s op regel %(line)s: %(message)s",
}
ITALIAN = {
    "Your link for %(tournament)s": "Il tuo link per %(tournament)s",
    "Your link for %(club)s": "Il tuo link di %(club)s",
}


@pytest.fixture(autouse=True)
def catalogs(settings, tmp_path):
    for code, words in {"nl": DUTCH, "it": ITALIAN}.items():
        catalog = polib.POFile()
        catalog.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
        for key, text in words.items():
            context, _, english = key.rpartition("|")
            catalog.append(polib.POEntry(msgctxt=context or None, msgid=english, msgstr=text))
        (folder := tmp_path / code / "LC_MESSAGES").mkdir(parents=True)
        catalog.save_as_mofile(str(folder / "django.mo"))
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [(code, code) for code in ("en", "nl", "it")]


def post(user, language, path, body):
    answer = api_client(user).post(f"/api/v1/{path}/", body, headers={"Accept-Language": language})
    assert answer.status_code < 300, answer.text
    return answer


def subjects(inbox):
    deliver_everything()
    return {letter["To"].partition("@")[0]: letter["Subject"] for letter in inbox.letters}


def register(cup, name, language):
    entry = {"name": name, "email": f"{name.lower()}@example.org"}
    post(None, language, f"tournaments/{cup.id}/join", entry)


def test_who_registers_is_written_to_in_their_language_and_others_in_the_organizers(olga, inbox):
    with translation.override("it"):
        listed = [{"name": "Cy", "email": "cy@example.org"}, {"name": "No Mail"}]
        cup = make_tournament(olga, name="Cup", entrants=listed, registration=True)
    register(cup, "Ada", "nl")
    register(cup, "Bo", "en")
    post(olga, "en", f"tournaments/{cup.id}/email-links", {})
    assert subjects(inbox) == {
        "ada": "Je link voor Cup",
        "bo": "Your link for Cup",
        "cy": "Il tuo link per Cup",
    }
    assert "-- \nGeen e-mail meer:" in inbox.letters[0].get_content().replace("\r", "")


def test_a_member_is_written_to_in_the_language_in_which_they_once_registered(olga, inbox):
    with translation.override("it"):
        club = make_club(olga, name="Heron")
    for name in ("Ada", "Bo"):
        club.members.create(name=name, email=f"{name.lower()}@example.org")
    register(make_evening(olga, make_season(club), registration=True), "Ada", "nl")
    post(olga, "en", f"clubs/{club.id}/email-links", {})
    Delivery.objects.filter(member=None).delete()
    assert subjects(inbox) == {"ada": "Je link van Heron", "bo": "Il tuo link di Heron"}


def test_a_reset_comes_in_the_language_in_which_it_was_asked_for(olga, inbox):
    User.objects.update(email="olga@example.org")
    Client(headers={"Accept-Language": "nl"}).post("/forgotten/", {"name": "olga"})
    assert subjects(inbox) == {"olga": "Een nieuw wachtwoord"}


def test_a_draw_is_translated_for_players_and_chats_but_not_for_programs(olga, inbox, hooks):
    people = [{"name": name, "email": f"{name}@example.org"} for name in ("a", "b", "c", "d")]
    with translation.override("nl"):
        cup = tables.real_event(by=olga, name="Cup", entrants=people, email_draws=True)
    for format, language in (("discord", "nl"), ("slack", "en"), ("json", "nl")):
        webhook = {"url": f"{hooks.url}/{format}", "format": format}
        post(olga, language, f"tournaments/{cup.id}/webhooks", webhook)
    tables.next_tables(cup)
    assert subjects(inbox)["a"].startswith("Ronde 1: tafel 1, stoel ")
    assert hooks.bodies("/discord")[0]["content"].startswith("Cup: de loting van Ronde 1\n")
    assert hooks.bodies("/slack")[0]["text"].startswith("Cup: the draw of Round 1\n")
    assert hooks.bodies("/json")[0]["data"]["title"] == "Round 1"


def test_why_an_email_was_not_sent_is_stored_in_english_and_shown_translated(olga, inbox, client):
    cup = make_tournament(olga, entrants=[], registration=True)
    mail.set_stopped(key=mail.mailbox_of("ada@example.org").key, stopped=True)
    register(cup, "Ada", "nl")
    deliver_everything()
    assert Delivery.objects.get().reason == "They have stopped all email from this service."
    client.force_login(olga)
    page = client.get(reverse("outbox", args=[cup.id]), headers={"Accept-Language": "nl"})
    assert "Zij willen geen e-mail." in page.text


def test_a_language_is_in_a_persons_download_and_is_erased_with_them(olga):
    cup = make_tournament(olga, entrants=[], registration=True)
    register(cup, "Ada", "nl")
    assert of_entrant(cup.entrants.get())["entries"][0]["language"] == "nl"
    erase_entrant(entrant=cup.entrants.get(), by=olga)
    assert not cup.entrants.filter(language="nl").exists()


def test_a_rejection_is_translated_but_not_the_bots_own_words():
    own = "A new password for Hitfire"
    stored = f"KeyError on line 3: {own} (In a trial game of blast for 3.)\n{own}"
    with translation.override("nl"):
        assert rejection(stored) == f"KeyError op regel 3: {own} (Proef blast.)\n{own}"
