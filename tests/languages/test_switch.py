"""The links that choose a language, and what a browser's own choice gives."""

import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("referer", "back"),
    [
        ("http://testserver/rules/?key=k", "http://testserver/rules/?key=k"),
        ("http://elsewhere.invalid/", "/"),
        ("", "/"),
    ],
)
def test_the_switch_leads_back_only_to_a_page_of_ours(client, referer, back):
    assert client.get("/languages/fr/", headers={"Referer": referer})["Location"] == back
    assert client.get("/login/", headers={"Accept-Language": "de"})["Content-Language"] == "fr"


def test_an_unknown_language_cannot_be_chosen(client):
    assert client.get("/languages/xx/").status_code == 404
    assert "django_language" not in client.cookies


def test_a_page_that_shows_a_code_once_has_no_switch_that_would_lose_it(client):
    assert "/languages/fr/" in client.get("/signup/").text
    shown = client.post("/signup/", {"username": "ada", "password": "chalk-and-slate"}).text
    assert "Your recovery code" in shown
    assert "/languages/fr/" not in shown


def test_the_api_words_its_refusal_in_the_callers_language_and_keeps_its_keys(client):
    english, french = (
        client.get("/api/v1/tournaments/?page=x", headers=headers).json()
        for headers in ({}, {"Accept-Language": "fr"})
    )
    assert english.pop("detail") != french.pop("detail")
    assert english == french == {"key": "page"}
