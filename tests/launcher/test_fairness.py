import random

import pytest

from engine import Rules
from launcher import fairness, words
from launcher.errors import LauncherError


def presses(odds, count, seed):
    luck, dry, shots = random.Random(seed), 0, []
    for _ in range(count):
        fires = luck.random() < odds.fire[min(dry, len(odds.fire) - 1)]
        cards = luck.choices(range(1, 13), odds.sizes)[0] if odds.sizes else dry + 1
        shots.append(cards if fires else 0)
        dry = 0 if fires else dry + 1
    return fairness.tally([shots])


MODERN = fairness.odds("modern")


@pytest.mark.parametrize(("value", "freedom"), [(3.841, 1), (5.991, 2), (11.070, 5), (18.307, 10)])
def test_the_chi_square_tail_agrees_with_the_tables(value, freedom):
    assert fairness.chi_square_tail(value, freedom) == pytest.approx(0.05, abs=1e-4)


def test_presses_before_a_runs_first_shot_have_no_position():
    counts = fairness.tally([[0, 0, 3, 0, 5, 1], [0, 2]])
    assert (counts.presses, counts.shots) == (8, 4)
    assert (counts.tries[:3], counts.fired[:3]) == ([2, 1, 0], [1, 1, 0])


@pytest.mark.parametrize("model", ["modern", "blaster"])
def test_a_large_fair_fleet_raises_no_warning(model):
    odds = fairness.odds(model)
    findings = {unit: fairness.examine(presses(odds, 300, unit), odds) for unit in range(100)}
    assert fairness.suspects(findings) == set()


def test_units_that_shoot_too_few_cards_or_too_often_are_named():
    findings = {unit: fairness.examine(presses(MODERN, 400, unit), MODERN) for unit in range(20)}
    findings[20] = fairness.examine(presses(fairness.odds("original"), 400, 1), MODERN)
    eager = fairness.Odds((0.5, 0.11, 0.54, 1), MODERN.sizes)
    findings[21] = fairness.examine(presses(eager, 400, 1), MODERN)
    assert fairness.suspects(findings) == {20, 21}
    assert "differ in size" in words.oddity(findings[20])
    assert "press 1 after a shot" in words.oddity(findings[21])


def test_the_bar_for_a_warning_rises_with_the_size_of_the_fleet():
    odd, fair = fairness.Finding(0.004, "odd"), fairness.Finding(0.5, "")
    assert fairness.suspects({0: odd}) == {0}
    assert fairness.suspects({0: odd} | dict.fromkeys(range(1, 20), fair)) == set()


def test_one_missed_card_does_not_condemn_a_unit():
    counts = presses(MODERN, 300, 1)
    counts.tries[3] += 1
    assert fairness.examine(counts, MODERN).p > fairness.FALSE_ALARM


def test_a_fitted_profile_recovers_the_odds_and_the_engine_accepts_it():
    true = fairness.Odds((0.4, 0.3, 0.2, 0.5, 1), fairness.odds("original").sizes)
    fitted = fairness.fit(presses(true, 20_000, 1), "modern", "unit-7")
    assert fitted["fire"] == pytest.approx(true.fire, abs=0.03)
    shares = [weight / sum(fitted["weights"]) for weight in fitted["weights"]]
    assert shares == pytest.approx(true.sizes, abs=0.02)
    assert Rules.from_dict({"profile": fitted}).to_dict()["profile"]["fire"] == fitted["fire"]


def test_too_few_shots_give_no_profile():
    with pytest.raises(LauncherError, match="needs 30 shots"):
        fairness.fit(presses(MODERN, 20, 1), "modern", "unit-7")
