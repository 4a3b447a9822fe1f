import doctest
import importlib
import re

import pytest

from engine import Match, Rules, deck, play_house
from tests.engine.tables import EDITIONS
from tests.support.service import ROOT

DOCS = ROOT / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return "\n".join(re.findall(f"```{language}\n(.*?)```", text, re.S))


def test_the_examples_on_the_engines_page_give_what_it_says():
    examples = doctest.DocTestParser().get_doctest(
        blocks("engine.md", "pycon"), {}, "engine", "", 0
    )
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > 20 and not failed


@pytest.mark.parametrize(
    ("package", "page"),
    [("engine", "engine.md"), ("hitfire.sdk", "bot-protocol.md"), ("hitfire.rl", "research.md")],
)
def test_every_stable_name_is_on_its_page(package, page):
    assert f"[`{package}`]({page})" in (DOCS / "api.md").read_text(encoding="utf-8")
    code = re.findall(r"```.*?```|`.*?`", (DOCS / page).read_text(encoding="utf-8"), re.S)
    assert set(importlib.import_module(package).__all__) <= set(re.findall(r"\w+", " ".join(code)))


# Add to these with care, and never take a name out: programs rely on each one.
STABLE = {
    "engine": "COMPILED HOUSE_BOTS Follower Game HandError IllegalMove MalformedMove Match Rules "
    "RulesError Scoreboard Verdict card_points deck make_record parse_hand play_house seed_hash "
    "verify visible",
    "hitfire.sdk": "HOUSE_BOTS Encoding Game IllegalMove MalformedMove Rules card_points deck "
    "playouts",
    "hitfire.rl": "Encoding batch env raw_env",
}


@pytest.mark.parametrize("package", STABLE)
def test_a_package_exports_exactly_its_stable_names(package):
    module = importlib.import_module(package)
    assert {name for name in module.__all__ if hasattr(module, name)} == set(
        STABLE[package].split()
    )


@pytest.fixture
def documented():
    names = {}
    exec(blocks("records.md", "python"), names)
    return names


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_seed_deals_as_the_records_page_says(edition, documented):
    rules = Rules({"edition": edition, "target": 10**6})
    cards = [card for card, copies in deck(edition).items() for _ in range(copies)]
    put_back = rules.box.names_of(list(rules.box.put_back))
    for seed in map("Zoë {}".format, range(12)):
        match = Match(rules, [""] * 6, seed, external_hits=True, hold=True)
        for game in (1, 2):
            dealer, hands, top, pile = documented["deal"](seed, game, cards, range(6), put_back)
            deal = next(event for event in match.take_events() if event["type"] == "deal")
            assert (deal["top"], match.save()["game"]["pile"]) == (top, pile)
            assert list(map(sorted, deal["hands"])) == list(map(sorted, hands))
            assert game > 1 or deal["dealer"] == dealer
            match.external_hits = False
            play_house(match, ["random"] * 6, games=1)
            match.external_hits = True
            match.take_events()
            match.next_game()


def test_a_seed_fires_the_launcher_as_the_records_page_says(documented):
    match = Match(Rules({"max_games": 1}), ["", ""], "presses")
    play_house(match, ["random"] * 2)
    shots = [len(event["cards"]) for event in match.take_events() if event["type"] == "hit"]
    words, odds, presses = documented["stream"]("presses", "dispenser", 1), match.rules.odds, 0
    limits = [round(sum(odds.weights[:n]) / sum(odds.weights) * 65536) for n in range(13)]
    for shot in shots:
        fires, size = next(words) < round(odds.fire[presses] * 65536), next(words)
        assert shot == fires * next(n for n in range(13) if size < limits[n])
        presses = 0 if fires else presses + 1
    assert len(shots) > 10
