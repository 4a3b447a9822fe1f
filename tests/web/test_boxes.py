"""Choosing a box and its rules, a box of one's own, and a tournament's sheet of rules."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from engine import Rules
from engine.cards import KINDS
from engine.edition import Edition
from engine.editions import BUILT_IN
from engine.options import departures
from hitfire.edition_file import read_definition
from hitfire.web.boxes.choice import telling_cards
from tests.support.service import ROOT
from tests.support.setup import as_shown, club_night, page, started
from tests.support.specs import DRAGONS
from tests.support.tables import fresh, next_tables
from tests.support.tournaments import api_client
from tournaments.core.models import Tournament

NEW = {"name": "Cup", "preset": "club", "cards": "real"}
EXAMPLE = ROOT / "examples" / "dragons.toml"


@pytest.fixture
def desk(client, olga):
    client.force_login(olga)
    return client


def filled(desk, url, **typed):
    """The form as it shows, with `typed` on top. A tick that is False is left out."""
    values = as_shown(desk.get(url).context["form"]) | typed
    return {name: value for name, value in values.items() if value is not False}


def save(desk, tournament, name, **typed):
    """The form's errors."""
    answer = desk.post(url := page(tournament, name), filled(desk, url, **typed))
    return {} if answer.status_code == 302 else answer.context["form"].errors


def words(response):
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def test_no_two_boxes_show_the_same_cards_and_each_shows_its_sign():
    shown = {name: telling_cards(box) for name, box in BUILT_IN.items()}
    assert len({frozenset(cards) for cards in shown.values()}) == len(BUILT_IN)
    signs = {"attack-hit4": "wild-hit4", "mega-hit": "hit1", "attack-original": "trade"}
    for name, sign in (signs | {"classic-112": "wild-shuffle", "attack": "wild-attack"}).items():
        assert any(card.endswith(sign) for card in shown[name]), name


@pytest.mark.parametrize(
    ("rules", "marked"),
    [
        ({"edition": "attack"}, ["must_play"]),
        ({"edition": "blast"}, []),
        ({"edition": "classic"}, []),
        ({"edition": "mega-hit", "must_play": False}, []),
        ({"edition": "mega-hit", "must_play": False, "stacking": False}, ["stacking"]),
        ({"edition": DRAGONS, "bluffing": False}, ["stacking", "bluffing"]),
    ],
)
def test_departures_from_the_leaflet(rules, marked):
    assert departures(Rules(rules)) == marked


def test_a_new_tournament_takes_the_box_with_the_options_that_were_shown_for_it(desk):
    def made(**typed):
        desk.post("/tournaments/new/", filled(desk, "/tournaments/new/", **NEW, **typed))
        return Rules(Tournament.objects.latest("created_at").rules)

    # With no script, the options on the page are still those of the first box.
    assert made(edition="mega-hit").stacking
    assert not made(edition="classic").must_play
    assert not made(edition="mega-hit", options_for="mega-hit").stacking
    assert not made(edition="blast", options_for="blast", stacking="on").stacking
    rules = made(edition="classic", options_for="classic", seven_zero="on", scoring="elimination")
    assert (rules.seven_zero, rules.must_play, rules.scoring) == (True, True, "elimination")


def test_the_settings_show_only_the_options_that_fit(desk, olga):
    def shown(edition):
        text = desk.get(page(club_night(olga, rules={"edition": edition}), "settings")).text
        return set(re.findall(r'data-option="(\w+)">', text))

    always = {"scoring", "target", "max_games", "must_play"}
    assert shown("blast") == always
    assert shown("classic") == always | {"stacking", "bluffing", "seven_zero", "opening_reverse"}
    assert shown("mega-hit") == always | {"stacking", "profile", "after_attack", "opening_reverse"}


def test_a_box_of_ones_own_is_made_on_the_form_and_outlives_other_settings(desk, olga):
    tournament = club_night(olga, rules={"edition": "mega-hit", "target": 300})
    new = {"new_title": "Дракон <b>", "new_effect": "skip", "new_copies": 2}
    typed = {"hit2.points": 20, "hit1.copies": 0, "skip.title": "Freeze", **new}
    assert save(desk, tournament, "box", title="Our box", **typed) == {}
    assert save(desk, tournament, "settings", target=400) == {}
    rules = fresh(tournament).rules
    assert (rules["target"], rules["stacking"]) == (400, True)
    assert rules["edition"] == {
        "name": "our-box",
        "title": "Our box",
        "base": "mega-hit",
        "cards": {
            "skip": {"title": "Freeze"},
            "hit1": {"copies": 0},
            "hit2": {"points": 20},
            "wild-b": {"title": "Дракон <b>", "copies": 2, "effect": "skip"},
        },
    }
    shown = desk.get(page(tournament, "box"))
    assert "Дракон <b>" not in shown.text
    assert read_definition(shown.context["as_file"].encode(), "a") == rules["edition"]
    undone = {"hit2.points": "", "hit1.copies": 4, "skip.title": "", "wild-b.copies": 0}
    assert save(desk, tournament, "box", title="", **undone) == {}
    assert fresh(tournament).rules["edition"] == "mega-hit"


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"skip.copies": 6}, "skip.copies", "do not split evenly"),
        ({"new_title": "Fire", "new_effect": "discard-all"}, "new_effect", "a wild has none"),
        ({"new_title": "Skip"}, "new_title", "already has"),
        ({"new_copies": 2}, "new_title", "printed name"),
        ({"wild.copies": 200}, "__all__", "may have 250 cards"),
        ({f"{n}.copies": 0 for n in "123456789"}, "__all__", "two different numbers"),
    ],
)
def test_a_box_that_cannot_be_played_is_refused_beside_its_cause(desk, olga, typed, field, cause):
    tournament = club_night(olga, rules={"edition": "classic"})
    assert cause in save(desk, tournament, "box", **typed)[field][0]
    assert fresh(tournament).rules["edition"] == "classic"


def test_a_stale_page_keeps_a_card_that_somebody_else_added(desk, olga):
    tournament = club_night(olga)
    stale = filled(desk, url := page(tournament, "box"), **{"wild.points": 40})
    assert save(desk, tournament, "box", new_title="Red Alert", new_sort="colored") == {}
    assert desk.post(url, stale).status_code == 302
    assert fresh(tournament).rules["edition"]["cards"].keys() == {"wild", "own-red-alert"}


def test_an_edition_file_is_uploaded_or_refused_with_its_key(desk, olga):
    tournament = club_night(olga)

    def upload(data):
        sent = {"upload": 1, "edition_file": SimpleUploadedFile("mine.toml", data)}
        return desk.post(page(tournament, "box"), sent)

    wrong = upload(EXAMPLE.read_bytes().replace(b'"attack"', b'"atack"'))
    assert re.search(r'mine.toml: .*cards.wild-dragon.effect.*mean "attack"', words(wrong))
    assert "the limit is 10,000 bytes" in words(upload(b"#" * 10_001))
    assert upload(EXAMPLE.read_text().encode("utf-16")).status_code == 302
    rules = Rules(fresh(tournament).rules)
    assert (rules.edition, rules.stacking, rules.has_pile) == ("dragons", True, True)


def test_the_sheet_of_rules_states_this_tournaments_and_no_others(client, olga):
    rules = {"edition": DRAGONS, "scoring": "elimination", "target": 300, "seven_zero": True}
    tournament = club_night(olga, rules=rules)
    said = words(client.get(page(tournament, "rules")))
    for part in ("Dragon Fire × 4 · 75 points", "Skip × 8 · 25 points", "reaches 300 sits out"):
        assert part in said
    assert (said.count("Differs from the leaflet"), "launcher" in said) == (3, False)
    mega = words(client.get(page(club_night(olga, rules={"edition": "mega-hit"}), "rules")))
    assert "only a summary" in mega
    assert ("Hit 2 × 8 · 40 points" in mega, "challenge" in mega) == (True, False)


def test_a_player_of_a_private_tournament_reaches_the_sheet(client, olga):
    tournament = started(olga, visibility="private")
    [link] = re.findall(
        r'href="(/tournaments/\w+/rules/[^"]*)"',
        client.get(f"/me/{tournament.entrants.first().key}/").text,
    )
    assert client.get(link).status_code == 200
    assert client.get(link.partition("?")[0]).status_code != 200


def test_an_edition_of_known_effects_is_one_entry(desk, olga, monkeypatch):
    copies = {**dict.fromkeys("123456789", 8), "hit1": 8, "trade": 4, "wild-shuffle": 2}
    kinds = {symbol: KINDS[symbol]._replace(copies=n, points=n) for symbol, n in copies.items()}
    box = Edition(
        "party", title="UNO Party", sign="It is new.", kinds=kinds, dispenser="launcher",
        profile="modern",
    )  # fmt: skip
    monkeypatch.setitem(BUILT_IN, "party", box)
    assert "UNO Party It is new." in words(desk.get("/tournaments/new/"))
    desk.post("/tournaments/new/", filled(desk, "/tournaments/new/", **NEW, edition="party"))
    assert "Wild Shuffle Hands × 2 · 2 points" in words(
        desk.get(page(Tournament.objects.get(), "rules"))
    )
    table = next_tables(started(olga, rules={"edition": "party"}))[0]
    assert "party" in desk.get(f"/matches/{table.id}/score/").context["data"]["editions"]
    game = {"number": 1, "hands": [None, "red 1x", "wild shuffle", "b trade"]}
    sheet = api_client(olga).post(f"/api/v1/matches/{table.id}/sheet/games/", game).json()
    assert sheet["games"][0]["left"] == [0, 8, 2, 4]
