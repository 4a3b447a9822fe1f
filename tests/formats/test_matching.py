from itertools import combinations
from random import Random

import pytest

from tournaments.formats.seating import matching


@pytest.mark.parametrize("nodes", [0, 1, 2, 7, 12, 31])
def test_a_system_with_no_rustworkx_finds_the_same_pairs(nodes, monkeypatch):
    rng = Random(nodes)
    # Costs this large would lose their last digits as floats.
    edges = [
        (a, b, 10**28 * rng.randrange(2) + rng.randrange(10**6))
        for a, b in combinations(range(nodes), 2)
        if rng.random() < 0.6
    ]
    usual = matching.match(nodes, edges)
    monkeypatch.setattr(matching, "_heaviest", matching._in_python)
    assert matching.match(nodes, edges) == usual
