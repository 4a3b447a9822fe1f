import pytest

from tournaments.formats import PlanError, StagePlan, check_plan

SWISS, FINAL = StagePlan("swiss", 4), StagePlan("knockout", 4)


@pytest.mark.parametrize(
    ("plans", "players", "key", "words"),
    [
        ([SWISS], 1, "entrants", "needs 2 to 10,000"),
        ([StagePlan("swiss", 4, cut=8), FINAL], 6, "cut", "2 to 6 of the 6"),
        ([StagePlan("swiss", 4, cut=4)], 8, "cut", "no next stage"),
        ([FINAL, SWISS], 8, "cut", "leaves one player"),
        ([StagePlan("knockout", 4, advance=4)], 8, "advance", "1 to 3 can go on"),
        ([StagePlan("knockout", 4, rounds=2)], 8, "rounds", "as many rounds as it needs"),
        ([StagePlan("round-robin", 4)], 101, "format", "up to 100 players"),
        ([StagePlan("swiss", 4, tiebreaks=("win",))], 8, "tiebreaks", 'did you mean "wins"'),
        ([StagePlan("swiss", 4, tiebreaks=("wins", "wins"))], 8, "tiebreaks", "twice"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused_with_the_reason(plans, players, key, words):
    with pytest.raises(PlanError, match=words) as refusal:
        check_plan(plans, players, 10)
    assert refusal.value.key == key
