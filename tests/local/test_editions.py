"""The later editions and edition files, on the command line."""

import shutil
from pathlib import Path

import pytest

from engine import verify
from engine.declarations import read_declaration
from tests.support.service import ROOT
from workers.bots.trial import trial_rules

DRAGONS = ROOT / "examples" / "dragons.toml"
HOUSE_RULES = "--edition classic-112 --rule stacking=true --rule seven-zero=true"


def test_an_edition_file_plays_scores_and_goes_whole_into_the_record(hitfire):
    shutil.copy(DRAGONS, "box.toml")
    record = hitfire("play random shark --edition box.toml --target 50 --json").json()
    assert (
        hitfire("score --edition box.toml --json 'dragon fire r-skip +4'").json()["points"] == 150
    )
    assert hitfire("arena random shark --edition box.toml --games 4 --json").json()["games"] == 4
    assert record["rules"]["edition"]["cards"]["wild-dragon"]["effect"] == "attack"
    assert verify(record).ok


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (None, "Cannot read box.toml"),
        ("base = classic", "text needs quotes"),
        ('base = "blast"\nrules.stacking = true', 'box.toml: The edition\'s "rules.stacking"'),
        ("#" * 20_000, "the limit is 10,000 bytes"),
    ],
    ids=["missing", "syntax", "rule", "large"],
)
def test_a_bad_edition_file_is_refused_in_a_sentence(hitfire, text, said):
    if text:
        Path("box.toml").write_text(text)
    assert said in hitfire("score --edition box.toml r7", code=2).err


def test_a_hand_is_worth_what_its_edition_says(hitfire):
    assert hitfire("score --edition mega-hit --json r-hit2").json()["points"] == 40
    assert "is in mega-hit" in hitfire("score --edition attack r-hit1", code=2).err


def test_the_narration_tells_draws_answers_and_who_sits_out(hitfire):
    line = f"play random random random {HOUSE_RULES} --scoring elimination --target 300 --seed 2"
    told = hitfire(line).out
    for words in (
        *("draws 1 card", "must draw 2 cards", "passes.", "accepts.", "it was a bluff!"),
        *("passing every hand on", "swapping hands", "shuffling all hands", "out of the match"),
    ):
        assert words in told
    assert "launcher" not in told


def test_a_person_draws_passes_and_answers(hitfire):
    line = f"play me random {HOUSE_RULES} --max-games 2 --seed 1 --json"
    done = hitfire(line, typed="d\np\n" * 8 + "a\n1\n" * 3000)
    mine = {event["type"] for event in done.json()["events"] if event.get("seat") == 0}
    assert mine >= {"hit", "pass", "accept", "play"} and verify(done.json()).ok
    assert "You drew " in done.err and "You are to take 2 cards" in done.err


def test_a_file_bot_plays_an_edition_of_ones_own_with_no_fault(hitfire):
    shutil.copy(DRAGONS, "box.toml")
    hitfire("bot new mine.py")
    done = hitfire("arena mine.py random --edition box.toml --games 6 --jobs 1 --json").json()
    assert [bot["faults"] for bot in done["bots"]] == [0, 0]


def test_a_trial_follows_what_the_bot_declares():
    def tried(said):
        return [(r.edition, r.stacking) for r in trial_rules(read_declaration(said))]

    assert tried("") == [("attack", False), ("attack-original", False), ("blast", False)]
    assert tried("blast classic stacking") == [
        ("blast", False),
        ("classic", False),
        ("classic", True),
    ]
    assert tried("mega-hit custom") == [("mega-hit", True), ("own-mega-hit", True)]
