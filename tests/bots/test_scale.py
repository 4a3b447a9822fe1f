import random
from importlib import import_module
from statistics import mean

import pytest
from django.apps import apps

from tournaments.ladder.models import Meeting, Rating
from tournaments.ladder.scale import START, START_SIGMA, Z, share
from tournaments.standings.skills import Skill, after_match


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


@pytest.mark.parametrize("table", [2, 4, 8])
def test_a_lead_of_400_points_is_400_at_any_table(table):
    luck, true = random.Random(table), [0, 0, 100, 100, 200, 200, 300, 300, 400, 400]
    skills = [Skill(START, START_SIGMA)] * 10
    for _ in range(12_000 // table):
        seated = luck.sample(range(10), table)
        order = sorted(seated, key=lambda bot: luck.expovariate(10 ** (true[bot] / 400)))
        after = after_match([skills[bot] for bot in seated], [order.index(b) + 1 for b in seated])
        for bot, skill in zip(seated, after, strict=True):
            skills[bot] = skill
    lead = mean(skill.mu for skill in skills[-2:]) - mean(skill.mu for skill in skills[:2])
    assert lead == pytest.approx(400, abs=30)


def test_a_table_of_four_moves_ratings_by_place():
    rated = after_match([Skill(START, START_SIGMA)] * 4, [2, 4, 1, 2])
    assert rated[2].mu > rated[0].mu == rated[3].mu > rated[1].mu


@pytest.mark.django_db
def test_stored_ratings_from_larger_tables_are_fitted_anew():
    for edition, matches in (("attack", 400), ("blast", 1100)):
        high, low = (
            Rating.objects.create(edition=edition, name=name, mu=mu, matches=matches)
            for name, mu in (("shark", 1280), ("random", 720))
        )
        Meeting.objects.create(rating=high, other=low, ahead=1000, behind=100)
        Meeting.objects.create(rating=low, other=high, ahead=100, behind=1000)
    import_module("tournaments.ladder.migrations.0002_one_scale").refit(apps, None)
    stored = Rating.objects.order_by("edition", "mu").values_list("mu", flat=True)
    assert list(stored) == pytest.approx([800, 1200, 720, 1280], abs=1)


def test_a_share_has_wilsons_interval():
    assert share(8, 10) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
