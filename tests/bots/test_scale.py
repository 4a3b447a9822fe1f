import random
from statistics import mean

import pytest

from tournaments.ladder.scale import START, START_SIGMA, Skill, Z, after_match, share


def test_intervals_hold_the_true_strength_about_95_times_in_100():
    luck, held, margins = random.Random(1), [], []
    for _ in range(12):
        true = [luck.gauss(START, 120) for _ in range(10)]
        skills = [Skill(START, START_SIGMA)] * 10
        for _ in range(1000):
            a, b = luck.sample(range(10), 2)
            won = luck.random() < 1 / (1 + 10 ** ((true[b] - true[a]) / 400))
            skills[a], skills[b] = after_match([skills[a], skills[b]], [1, 2] if won else [2, 1])
        shift = mean(skill.mu for skill in skills) - mean(true)
        held += [abs(s.mu - shift - t) < Z * s.sigma for s, t in zip(skills, true, strict=True)]
        margins += [Z * skill.sigma for skill in skills]
    assert 0.9 <= mean(held) < 1
    assert mean(margins) < 70


def test_a_table_of_four_moves_ratings_by_place():
    rated = after_match([Skill(START, START_SIGMA)] * 4, [2, 4, 1, 2])
    assert rated[2].mu > rated[0].mu == rated[3].mu > rated[1].mu


def test_a_share_has_wilsons_interval():
    assert share(8, 10) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
