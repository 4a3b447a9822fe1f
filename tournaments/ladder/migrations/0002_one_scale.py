"""Fits the ratings anew on a ladder that has counted tables of more than two.

Those tables stretched the scale. Their matches may be gone, but the head-to-head figures are whole.
"""

import math
from collections import defaultdict
from typing import Any

from django.db import migrations

START, START_SIGMA, SCALE = 1000, 250, 400 / math.log(10)


def likeliest(ratings: list[Any], meetings: dict[int, list[Any]]) -> dict[int, float]:
    """Bradley-Terry, by Newton's steps on one rating at a time."""
    mu = {rating.id: float(START) for rating in ratings}
    for _ in range(500):
        moved = 0.0
        for own in mu:
            slope, bend = (START - mu[own]) / START_SIGMA**2, 1 / START_SIGMA**2
            for met in meetings[own]:
                chance = 1 / (1 + math.exp((mu[met.other_id] - mu[own]) / SCALE))
                played = met.ahead + met.behind + met.level
                slope += (met.ahead + met.level / 2 - played * chance) / SCALE
                bend += played * chance * (1 - chance) / SCALE**2
            step = max(-100, min(100, slope / bend))
            mu[own] += step
            moved = max(moved, abs(step))
        # Results fix only the gaps, so single steps would be slow to find the level.
        shift = START - sum(mu.values()) / len(mu)
        mu = {own: value + shift for own, value in mu.items()}
        if moved < 0.01:
            break
    return mu


def refit(apps: Any, schema_editor: Any) -> None:
    Rating, Meeting = apps.get_model("ladder", "Rating"), apps.get_model("ladder", "Meeting")
    Point = apps.get_model("ladder", "Point")
    meetings, ladders = defaultdict(list), defaultdict(list)
    for met in Meeting.objects.all():
        meetings[met.rating_id].append(met)
    for rating in Rating.objects.filter(matches__gt=0):
        ladders[rating.edition].append(rating)
    for ratings in ladders.values():
        if any(
            sum(met.ahead + met.behind + met.level for met in meetings[rating.id]) > rating.matches
            for rating in ratings
        ):
            mu = likeliest(ratings, meetings)
            for rating in ratings:
                Rating.objects.filter(id=rating.id).update(mu=mu[rating.id])
                Point.objects.filter(rating=rating, matches=rating.matches).update(mu=mu[rating.id])


class Migration(migrations.Migration):
    dependencies = [("ladder", "0001_initial")]
    operations = [migrations.RunPython(refit, migrations.RunPython.noop)]
